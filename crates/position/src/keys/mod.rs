//! Zobrist keys, the same in every build.
//!
//! A position's [key](crate::Position::key) is the exclusive-or of a key for each [`piece`], one for each
//! [`right`], and [`BLACK_TO_MOVE`]. An engine can build keys of its own from the same parts.
//!
//! ```
//! use schlagwerk_position::{Piece, Position, Square, keys};
//!
//! let kings: Position = "4k3/8/8/8/8/8/8/4K3 w".parse()?;
//! assert_eq!(kings.key(), keys::piece(Piece::WhiteKing, Square::E1) ^ keys::piece(Piece::BlackKing, Square::E8));
//! # Ok::<(), schlagwerk_position::FenError>(())
//! ```

mod drawn;

use drawn::MATERIAL;

use crate::{Bitboard, Board, Color, Piece, Role, Square};

/// What Black's turn adds to a position's key.
pub const BLACK_TO_MOVE: u64 = drawn::TURN[0];

/// Each key beside its share in the pawn key, so that updating both takes no branch.
static PIECES: [[[u64; 2]; Square::NUM]; Piece::NUM] = {
    let mut pieces = [[[0; 2]; _]; _];
    let mut at = 0;
    while at < drawn::PIECES.len() {
        let (piece, key) = (Piece::ALL[at / Square::NUM], drawn::PIECES[at]);
        pieces[piece.index()][at % Square::NUM] =
            [key, if matches!(piece.role(), Role::Pawn) { key } else { 0 }];
        at += 1;
    }
    pieces
};

/// The key of a piece on a square.
#[inline]
pub const fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index()][square.index()][0]
}

/// The key of a castling right, by its rook's square, or of a legal en passant capture, by its target. They
/// lie on different ranks, so one table serves both.
#[inline]
pub const fn right(square: Square) -> u64 {
    drawn::RIGHTS[square.index()]
}

/// The hashes that a position keeps up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Keys {
    /// A sum, where the others are exclusive-ors, so that two equal pieces do not cancel.
    pub(crate) material: u64,
    pub(crate) position: u64,
    pub(crate) pawns: u64,
}

impl Keys {
    #[inline]
    pub(crate) fn new(board: &Board, turn: Color, rights: Bitboard) -> Self {
        let mut keys = Self::default();
        for (piece, square) in board.iter() {
            keys.add(piece, square);
        }
        keys.toggle_rights(rights);
        keys.position ^= BLACK_TO_MOVE * turn as u64;
        keys
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, piece: Piece, square: Square) {
        self.toggle(PIECES[piece][square]);
        self.count(piece, 1);
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, piece: Piece, square: Square) {
        self.toggle(PIECES[piece][square]);
        self.count(piece, -1);
    }

    /// Changes the material alone.
    #[inline(always)]
    pub(crate) fn count(&mut self, piece: Piece, change: i64) {
        self.material = self.material.wrapping_add(MATERIAL[piece].wrapping_mul(change as u64));
    }

    #[inline(always)]
    pub(crate) fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.toggle(PIECES[piece][from]);
        self.toggle(PIECES[piece][to]);
    }

    #[inline(always)]
    pub(crate) fn toggle_turn(&mut self) {
        self.position ^= BLACK_TO_MOVE;
    }

    #[inline(always)]
    pub(crate) fn toggle_rights(&mut self, squares: Bitboard) {
        for square in squares {
            self.position ^= right(square);
        }
    }

    #[inline(always)]
    fn toggle(&mut self, [key, pawn_key]: [u64; 2]) {
        self.position ^= key;
        self.pawns ^= pawn_key;
    }
}
