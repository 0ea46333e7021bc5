//! What kind of move a move is, and what only this engine core knows of a board.

use pyo3::prelude::*;
use schlagwerk_position::Square;

use super::{Access, Board};
use crate::{
    convert::{At, Kind, illegal_move, value_error},
    moves::AnyMove,
    rules::{Action, State},
    square_set::Set,
};

fn after(board: &Bound<'_, Board>, action: Action) -> PyResult<State> {
    let state = &board.settled().state;
    state.after(action).ok_or_else(|| illegal_move(action, &state.fen()))
}

/// `None` is taken for no move, as the null move is.
pub(super) fn or_null(mv: Option<AnyMove>) -> Action {
    mv.map_or(Action::NULL, |mv| mv.0)
}

#[pymethods]
impl Board {
    /// Whether a move is legal.
    pub(super) fn is_legal(slf: &Bound<'_, Self>, r#move: Option<AnyMove>) -> bool {
        slf.settled().state.is_legal(or_null(r#move))
    }

    /// Whether a move is legal if checks are ignored. Castling must be wholly legal.
    pub(super) fn is_pseudo_legal(slf: &Bound<'_, Self>, r#move: Option<AnyMove>) -> bool {
        slf.contents().state.is_pseudo_legal(or_null(r#move))
    }

    /// Whether a move leaves the mover's king attacked.
    fn is_into_check(slf: &Bound<'_, Self>, r#move: AnyMove) -> bool {
        slf.settled().state.is_into_check(r#move.0)
    }

    /// Whether the side that has just moved has left its king attacked.
    fn was_into_check(slf: &Bound<'_, Self>) -> bool {
        slf.contents().state.was_into_check()
    }

    /// Whether a move gives check.
    fn gives_check(slf: &Bound<'_, Self>, r#move: AnyMove) -> PyResult<bool> {
        if let Some((position, mv)) = slf.settled().state.legal_move(r#move.0) {
            return Ok(position.gives_check(mv));
        }
        Ok(after(slf, r#move.0)?.checkers().any())
    }

    /// Whether a move mates.
    fn gives_checkmate(slf: &Bound<'_, Self>, r#move: AnyMove) -> PyResult<bool> {
        Ok(after(slf, r#move.0)?.is_checkmate())
    }

    /// Whether a move takes a piece.
    fn is_capture(slf: &Bound<'_, Self>, r#move: AnyMove) -> bool {
        slf.contents().state.is_capture(r#move.0)
    }

    /// Whether a move takes en passant.
    fn is_en_passant(slf: &Bound<'_, Self>, r#move: AnyMove) -> bool {
        slf.contents().state.is_en_passant(r#move.0)
    }

    /// Whether a move is a capture or a pawn's.
    fn is_zeroing(slf: &Bound<'_, Self>, r#move: AnyMove) -> bool {
        slf.contents().state.is_zeroing(r#move.0)
    }

    /// Whether a move is zeroing, or gives up a right to castle or to take en passant.
    fn is_irreversible(slf: &Bound<'_, Self>, r#move: AnyMove) -> bool {
        slf.contents().state.is_irreversible(r#move.0)
    }

    /// Whether a move is castling.
    fn is_castling(slf: &Bound<'_, Self>, r#move: AnyMove) -> bool {
        slf.contents().state.is_castling(r#move.0)
    }

    /// Whether a move is castling short.
    fn is_kingside_castling(slf: &Bound<'_, Self>, r#move: AnyMove) -> bool {
        Self::is_castling(slf, r#move) && r#move.0.to.file() > r#move.0.from.file()
    }

    /// Whether a move is castling long.
    fn is_queenside_castling(slf: &Bound<'_, Self>, r#move: AnyMove) -> bool {
        Self::is_castling(slf, r#move) && r#move.0.to.file() < r#move.0.from.file()
    }

    /// The legal move between two squares. A pawn becomes a queen unless `promotion` says otherwise.
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn find_move(
        slf: &Bound<'_, Self>,
        from_square: At,
        to_square: At,
        promotion: Option<Kind>,
    ) -> PyResult<Action> {
        let (state, At(from), At(to)) = (&slf.settled().state, from_square, to_square);
        let found = state.find_move(from, to, promotion.map(|kind| kind.0));
        found.ok_or_else(|| illegal_move(Action::new(from, to), &state.fen()))
    }

    /// The pieces that give check.
    fn checkers(slf: &Bound<'_, Self>) -> Set {
        Set(slf.contents().state.checkers())
    }

    /// `checkers`, as a mask.
    fn checkers_mask(slf: &Bound<'_, Self>) -> u64 {
        Self::checkers(slf).0.0
    }

    /// Whether the side to move is in check.
    fn is_check(slf: &Bound<'_, Self>) -> bool {
        Self::checkers(slf).0.any()
    }

    /// The Zobrist key of a valid position. It is not Polyglot's.
    fn key(slf: &Bound<'_, Self>) -> PyResult<u64> {
        Ok(slf.settled().state.validated().map_err(value_error)?.key())
    }

    /// The centipawns that a legal move wins in the exchange on its target square.
    fn exchange_value(slf: &Bound<'_, Self>, r#move: AnyMove) -> PyResult<i32> {
        let state = &slf.settled().state;
        let position = state.validated().map_err(value_error)?;
        let mv =
            position.find_move_or_pass(r#move.0.uci()).ok_or_else(|| illegal_move(r#move.0, &state.fen()))?;
        Ok(position.exchange_value(mv))
    }

    /// A piece's reachable and valid squares.
    fn _view(slf: &Bound<'_, Self>, square: At) -> PyResult<Option<(Set, Set)>> {
        let state = &slf.settled().state;
        let position = state.validated().map_err(value_error)?;
        let piece = position.view(square.0).map(|piece| piece.with_variant(state.variant()));
        Ok(piece.map(|piece| (Set(piece.reachable()), Set(piece.valid()))))
    }

    /// The en passant square that `fen` would name.
    fn _ep_square(slf: &Bound<'_, Self>, en_passant: &str) -> Option<usize> {
        slf.contents().state.ep_square(en_passant.into()).map(Square::index)
    }
}
