//! The turn, the rights and the counters. Assigning one leaves the move stack as it is.

use pyo3::{prelude::*, types::PyTuple};
use schlagwerk_position::{Bitboard, Color, File, Role, Square};

use super::{Access, Board};
use crate::{
    convert::{At, Flag, Mask, Side},
    rules::EnPassant,
};

#[pymethods]
impl Board {
    #[getter]
    fn turn(slf: &Bound<'_, Self>) -> bool {
        slf.contents().state.turn() == Color::White
    }

    #[setter]
    fn set_turn(slf: &Bound<'_, Self>, turn: Side) {
        slf.contents().state.edit(|_, fields| fields.turn = turn.0);
    }

    /// The rooks that have the right to castle, as a mask.
    #[getter]
    fn castling_rights(slf: &Bound<'_, Self>) -> u64 {
        slf.contents().state.fields().castling_rights.0
    }

    #[setter]
    fn set_castling_rights(slf: &Bound<'_, Self>, rights: Mask) {
        slf.contents().state.edit(|_, fields| fields.castling_rights = rights.0);
    }

    /// The square that a pawn has just skipped, whether or not it can be taken.
    #[getter]
    fn ep_square(slf: &Bound<'_, Self>) -> Option<usize> {
        slf.contents().state.fields().ep_square.map(Square::index)
    }

    #[setter]
    fn set_ep_square(slf: &Bound<'_, Self>, square: Option<At>) {
        slf.contents().state.edit(|_, fields| fields.ep_square = square.map(|at| at.0));
    }

    #[getter]
    fn halfmove_clock(slf: &Bound<'_, Self>) -> i64 {
        slf.contents().state.fields().halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(slf: &Bound<'_, Self>, plies: i64) {
        slf.contents().state.edit(|_, fields| fields.halfmove_clock = plies);
    }

    #[getter]
    fn fullmove_number(slf: &Bound<'_, Self>) -> i64 {
        slf.contents().state.fields().fullmove_number
    }

    #[setter]
    fn set_fullmove_number(slf: &Bound<'_, Self>, number: i64) {
        slf.contents().state.edit(|_, fields| fields.fullmove_number = number);
    }

    /// Whether any rook may have a right to castle, and castling is written as king-takes-rook.
    #[getter]
    fn chess960(slf: &Bound<'_, Self>) -> bool {
        slf.contents().state.fields().chess960
    }

    #[setter]
    fn set_chess960(slf: &Bound<'_, Self>, chess960: Flag) {
        slf.contents().state.edit(|_, fields| fields.chess960 = chess960.0);
    }

    /// The half-moves since the start of the game, by the move number.
    fn ply(slf: &Bound<'_, Self>) -> i64 {
        Self::fullmove_number(slf).saturating_sub(1).saturating_mul(2) | i64::from(!Self::turn(slf))
    }

    /// The castling rights whose king and rook are in place.
    fn clean_castling_rights(slf: &Bound<'_, Self>) -> u64 {
        slf.contents().state.clean_castling_rights().0
    }

    /// Whether a side has a right to castle.
    fn has_castling_rights(slf: &Bound<'_, Self>, color: Side) -> bool {
        slf.contents().state.castling_wings(color.0) != [Bitboard::EMPTY; 2]
    }

    /// Whether a side has a right to castle short.
    fn has_kingside_castling_rights(slf: &Bound<'_, Self>, color: Side) -> bool {
        slf.contents().state.castling_wings(color.0)[1].any()
    }

    /// Whether a side has a right to castle long.
    fn has_queenside_castling_rights(slf: &Bound<'_, Self>, color: Side) -> bool {
        slf.contents().state.castling_wings(color.0)[0].any()
    }

    /// Whether there is a right that only Chess960 has.
    fn has_chess960_castling_rights(slf: &Bound<'_, Self>) -> bool {
        let mut state = slf.contents().state.clone();
        state.edit(|_, fields| fields.chess960 = true);
        let rights = state.clean_castling_rights();
        let is_odd = |color| {
            (rights & state.board().by_color(color)).any()
                && (state.board().pieces(color, Role::King) & File::E).is_empty()
        };
        (rights - File::A - File::H).any() || Color::ALL.into_iter().any(is_odd)
    }

    /// Whether a pawn can take en passant if checks are ignored.
    fn has_pseudo_legal_en_passant(slf: &Bound<'_, Self>) -> bool {
        slf.contents().state.ep_square(EnPassant::PseudoLegal).is_some()
    }

    /// Whether a capture en passant is legal.
    fn has_legal_en_passant(slf: &Bound<'_, Self>) -> bool {
        slf.contents().state.legal_ep_square().is_some()
    }

    /// Whether `status` finds nothing.
    fn is_valid(slf: &Bound<'_, Self>) -> bool {
        Self::_status(slf) == 0
    }

    fn _status(slf: &Bound<'_, Self>) -> u32 {
        slf.contents().state.status()
    }

    /// python-chess does not document it, but many engines key their tables by it.
    fn _transposition_key<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let contents = slf.contents();
        let (board, turn, rights, ep_square) = contents.state.identity();
        let [p, n, b, r, q, k] = Role::ALL.map(|role| board.by_role(role).0);
        let [white, black] = Color::ALL.map(|color| board.by_color(color).0);
        drop(contents);
        (p, n, b, r, q, k, 0, white, black, turn == Color::White, rights.0, ep_square.map(Square::index))
            .into_pyobject(slf.py())
    }
}
