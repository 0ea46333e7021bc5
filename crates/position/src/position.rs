//! A valid position and what can be read straight from it.

use core::{
    hash::{Hash, Hasher},
    mem::offset_of,
};

use crate::{Bitboard, Board, Color, Move, Piece, Role, Square, keys::Keys};

/// A position in which the rules of chess are well defined. It holds no history and nothing on the heap.
///
/// It comes from a FEN or a [`Setup`](crate::Setup), displays as FEN, and defaults to the start position.
///
/// ```
/// use schlagwerk_position::{Color, Position};
///
/// let mut position = Position::default();
/// position.make(position.parse_move("e4")?);
/// assert_eq!(position.turn(), Color::Black);
/// assert_eq!(position.to_string(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// # Ok::<(), schlagwerk_position::MoveError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) state: State,
}

/// All but the pieces. The order keeps the compiler from saving `rights` and `ply` through a vector register,
/// which the next `make` would wait for.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    /// The castling rooks, on the back ranks, and the en passant square if the capture is legal.
    pub(crate) rights: Bitboard,
    pub(crate) keys: Keys,
    /// The clocks are wider than a FEN's, so that making a move need not test for overflow.
    pub(crate) halfmove_clock: u64,
    /// Twice the fullmove number, plus one if Black is to move.
    pub(crate) ply: u64,
    pub(crate) checkers: Bitboard,
    pub(crate) pinned: Bitboard,
}

/// The C header states this layout, and reads it directly.
const _: () = {
    assert!(size_of::<Position>() == 192 && align_of::<Position>() <= 8);
    assert!(offset_of!(Position, board) == 0 && offset_of!(Position, state.rights) == 128);
    assert!(
        offset_of!(Position, state.keys.material) == 136 && offset_of!(Position, state.keys.position) == 144
    );
    assert!(
        offset_of!(Position, state.keys.pawns) == 152 && offset_of!(Position, state.halfmove_clock) == 160
    );
    assert!(offset_of!(Position, state.ply) == 168 && offset_of!(Position, state.checkers) == 176);
    assert!(offset_of!(Position, state.pinned) == 184);
};

impl Position {
    /// The pieces.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        Color::wrapping(self.state.ply as usize)
    }

    /// The pieces of the side to move.
    #[inline]
    pub fn us(&self) -> Bitboard {
        self.board.by_color(self.turn())
    }

    /// The pieces of the side not to move.
    #[inline]
    pub fn them(&self) -> Bitboard {
        self.board.by_color(!self.turn())
    }

    /// The square of a side's king.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.board.pieces(color, Role::King).first_or_a1()
    }

    /// The rooks, of both sides, that have the right to castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.state.rights & Bitboard::BACK_RANKS
    }

    /// The square on which a pawn may land by capturing en passant; `None` unless such a capture is legal.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        (self.state.rights - Bitboard::BACK_RANKS).first()
    }

    /// The plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock.try_into().unwrap_or(u32::MAX)
    }

    /// The number of the move being played: 1 at the start, and one more after each of Black's moves.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        (self.state.ply / 2).try_into().unwrap_or(u32::MAX)
    }

    /// The Zobrist key of the pieces, the turn, the castling rights and a legal en passant capture.
    #[inline]
    pub fn key(&self) -> u64 {
        self.state.keys.position
    }

    /// The Zobrist key of the pawns alone.
    #[inline]
    pub fn pawn_key(&self) -> u64 {
        self.state.keys.pawns
    }

    /// A key of how many there are of each piece, wherever they stand.
    #[inline]
    pub fn material_key(&self) -> u64 {
        self.state.keys.material
    }

    /// The role of the piece that a legal move takes.
    #[inline]
    pub fn captured_role(&self, mv: Move) -> Option<Role> {
        self.piece_at(mv.victim_square()).filter(|_| !mv.is_castling() & (mv != Move::NULL)).map(Piece::role)
    }

    /// Whether a legal move is a capture or a promotion, as [`Stage::Noisy`](crate::Stage::Noisy) lists.
    #[inline]
    pub fn is_noisy(&self, mv: Move) -> bool {
        (self.them().contains(mv.to()) | !(mv.is_plain() | mv.is_castling())) & (mv != Move::NULL)
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}
