//! Where the pieces stand, and what they attack.

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use schlagwerk_position::{self as chess, Bitboard, Color, Rank, Role, Square, attacks};

use super::{Access, BaseBoard};
use crate::{
    convert::{At, Flag, Kind, Mask, Side, piece_type, value_error},
    piece::AnyPiece,
    rules::{attackers, board_fen, descending, parse_board, pin_line, sole_king},
    square_set::Set,
};

macro_rules! role_masks {
    ($($name:ident $role:ident)+) => {
        #[pymethods]
        impl BaseBoard {$(
            #[getter]
            fn $name(slf: &Bound<'_, Self>) -> u64 {
                slf.contents().state.board().by_role(Role::$role).0
            }
        )+}
    };
}

role_masks!(pawns Pawn knights Knight bishops Bishop rooks Rook queens Queen kings King);

#[pymethods]
impl BaseBoard {
    #[getter]
    fn occupied(slf: &Bound<'_, Self>) -> u64 {
        slf.contents().state.board().occupied().0
    }

    /// Black's pieces and White's, as masks, so that a colour indexes them.
    #[getter]
    fn occupied_co<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let [black, white] =
            [Color::Black, Color::White].map(|color| slf.contents().state.board().by_color(color).0);
        (black, white).into_pyobject(slf.py())
    }

    /// The pieces that were once pawns, as a mask.
    #[getter]
    fn promoted(slf: &Bound<'_, Self>) -> u64 {
        slf.contents().state.fields().promoted.0
    }

    #[setter]
    fn set_promoted(slf: &Bound<'_, Self>, promoted: Mask) {
        slf.contents().state.edit(|_, fields| fields.promoted = promoted.0);
    }

    /// The number of pieces.
    fn piece_count(slf: &Bound<'_, Self>) -> u32 {
        Self::occupied(slf).count_ones()
    }

    /// One side's pieces of one type, as a mask.
    #[inline(always)]
    pub(crate) fn pieces_mask(slf: &Bound<'_, Self>, piece_type: Kind, color: Side) -> u64 {
        slf.contents().state.board().pieces(color.0, piece_type.0).0
    }

    /// One side's pieces of one type.
    #[inline(always)]
    pub(crate) fn pieces(slf: &Bound<'_, Self>, piece_type: Kind, color: Side) -> Set {
        Set(Bitboard(Self::pieces_mask(slf, piece_type, color)))
    }

    /// The piece on a square.
    #[inline(always)]
    pub(crate) fn piece_at(slf: &Bound<'_, Self>, square: At) -> Option<AnyPiece> {
        slf.contents().state.board().piece_at(square.0).map(AnyPiece)
    }

    /// The type of the piece on a square.
    #[inline(always)]
    pub(crate) fn piece_type_at(slf: &Bound<'_, Self>, square: At) -> Option<u8> {
        slf.contents().state.role_at(square.0).map(piece_type)
    }

    /// The colour of the piece on a square.
    #[inline(always)]
    pub(crate) fn color_at(slf: &Bound<'_, Self>, square: At) -> Option<bool> {
        Self::piece_at(slf, square).map(|piece| piece.0.color() == Color::White)
    }

    /// The square of a side's king, if it has exactly one.
    fn king(slf: &Bound<'_, Self>, color: Side) -> Option<usize> {
        sole_king(slf.contents().state.board(), color.0).map(Square::index)
    }

    /// Each piece by its square, from h8 down.
    #[pyo3(signature = (*, mask = Mask::ALL))]
    fn piece_map<'py>(slf: &Bound<'py, Self>, mask: Mask) -> PyResult<Bound<'py, PyDict>> {
        let (board, map) = (slf.contents().state.board().clone(), PyDict::new(slf.py()));
        for square in descending(board.occupied() & mask.0) {
            map.set_item(square.index(), board.piece_at(square).map(AnyPiece))?;
        }
        Ok(map)
    }

    /// `attacks`, as a mask.
    fn attacks_mask(slf: &Bound<'_, Self>, square: At) -> u64 {
        let contents = slf.contents();
        let board = contents.state.board();
        board.piece_at(square.0).map_or(0, |piece| attacks::of(piece, square.0, board.occupied()).0)
    }

    /// The squares that the piece on a square attacks.
    fn attacks(slf: &Bound<'_, Self>, square: At) -> Set {
        Set(Bitboard(Self::attacks_mask(slf, square)))
    }

    /// One side's pieces that attack a square. `occupied` are the squares that stop sliders.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers(slf: &Bound<'_, Self>, color: Side, square: At, occupied: Option<Set>) -> Set {
        let contents = slf.contents();
        let board = contents.state.board();
        Set(attackers(board, color.0, square.0, occupied.map_or(board.occupied(), |set| set.0)))
    }

    /// `attackers`, as a mask.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers_mask(slf: &Bound<'_, Self>, color: Side, square: At, occupied: Option<Set>) -> u64 {
        Self::attackers(slf, color, square, occupied).0.0
    }

    /// Whether a side attacks a square.
    #[pyo3(signature = (color, square, occupied = None))]
    fn is_attacked_by(slf: &Bound<'_, Self>, color: Side, square: At, occupied: Option<Set>) -> bool {
        Self::attackers(slf, color, square, occupied).0.any()
    }

    /// The whole line to which a piece on the square is pinned against that side's king, or all squares.
    fn pin(slf: &Bound<'_, Self>, color: Side, square: At) -> Set {
        Set(pin_line(slf.contents().state.board(), color.0, square.0))
    }

    /// `pin`, as a mask.
    fn pin_mask(slf: &Bound<'_, Self>, color: Side, square: At) -> u64 {
        Self::pin(slf, color, square).0.0
    }

    /// Whether the square alone stands between that side's king and an enemy slider.
    fn is_pinned(slf: &Bound<'_, Self>, color: Side, square: At) -> bool {
        Self::pin(slf, color, square).0 != Bitboard::FULL
    }

    /// Removes the piece on a square, and returns it.
    fn remove_piece_at(slf: &Bound<'_, Self>, square: At) -> PyResult<Option<AnyPiece>> {
        slf.rearrange(|board, fields| {
            fields.promoted -= square.0;
            board.remove(square.0).map(AnyPiece)
        })
    }

    /// Places a piece, or with `None` removes one.
    #[pyo3(signature = (square, piece, *, promoted = Flag(false)))]
    fn set_piece_at(
        slf: &Bound<'_, Self>,
        square: At,
        piece: Option<AnyPiece>,
        promoted: Flag,
    ) -> PyResult<()> {
        let Some(AnyPiece(piece)) = piece else { return Self::remove_piece_at(slf, square).map(drop) };
        slf.rearrange(|board, fields| {
            fields.promoted = (fields.promoted - square.0) | Bitboard::from(square.0).only_if(promoted.0);
            board.place(piece, square.0);
        })
    }

    /// Replaces all pieces by those of a mapping from squares.
    fn set_piece_map(slf: &Bound<'_, Self>, pieces: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut placed = chess::Board::EMPTY;
        for item in pieces.call_method0("items")?.try_iter()? {
            let (At(square), AnyPiece(piece)) = item?.extract()?;
            placed.place(piece, square);
        }
        slf.rearrange(|board, fields| (*board, fields.promoted) = (placed, Bitboard::EMPTY))
    }

    /// The first field of a FEN. With `promoted`, a `~` marks each piece that was a pawn.
    #[pyo3(signature = (*, promoted = Flag(false)))]
    fn board_fen(slf: &Bound<'_, Self>, promoted: Flag) -> String {
        let state = &slf.contents().state;
        board_fen(state.board(), state.fields().promoted.only_if(promoted.0))
    }

    /// Replaces all pieces by those of the first field of a FEN.
    pub(super) fn set_board_fen(slf: &Bound<'_, Self>, fen: &str) -> PyResult<()> {
        let parsed = parse_board(fen.trim())
            .map_err(|fault| value_error(format_args!("invalid fen {fen:?}: {fault}")))?;
        slf.rearrange(|board, fields| (*board, fields.promoted) = parsed)
    }

    /// Moves all pieces by a function of masks, such as `flip_vertical`.
    fn apply_transform(slf: &Bound<'_, Self>, f: &Bound<'_, PyAny>) -> PyResult<()> {
        let state = slf.contents().state.clone();
        let image = |squares: Bitboard| PyResult::Ok(f.call1((squares.0,))?.extract::<Mask>()?.0);
        let (mut moved, promoted) = (chess::Board::EMPTY, image(state.fields().promoted)?);
        for piece in chess::Piece::ALL {
            for square in image(state.board().pieces(piece.color(), piece.role()))? {
                moved.place(piece, square);
            }
        }
        slf.rearrange(|board, fields| (*board, fields.promoted) = (moved, promoted))
    }

    /// Reverses the ranks and swaps the colours.
    pub(super) fn apply_mirror(slf: &Bound<'_, Self>) -> PyResult<()> {
        slf.rearrange(|board, fields| {
            for (piece, square) in std::mem::take(board).iter() {
                board.place(!piece, square.relative_to(Color::Black));
            }
            fields.promoted = fields.promoted.flipped();
        })
    }

    fn __str__(slf: &Bound<'_, Self>) -> String {
        let (contents, mut text) = (slf.contents(), String::with_capacity(128));
        for square in Rank::ALL.into_iter().rev().flat_map(Bitboard::rank) {
            text.push(contents.state.board().piece_at(square).map_or('.', chess::Piece::char));
            text.push(if square.file() == chess::File::H { '\n' } else { ' ' });
        }
        text.pop();
        text
    }
}
