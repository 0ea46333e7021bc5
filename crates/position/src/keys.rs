//! Zobrist keys.

use crate::{Bitboard, Board, Color, Piece, Square};

include!(concat!(env!("OUT_DIR"), "/keys.rs"));

/// The hashes that a position keeps up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    pub(crate) position: u64,
    pub(crate) pawns: u64,
    /// A sum, where the others are exclusive-ors, so that two equal pieces do not cancel.
    pub(crate) material: u64,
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
        self.material = self.material.wrapping_add(MATERIAL[piece]);
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, piece: Piece, square: Square) {
        self.toggle(PIECES[piece][square]);
        self.material = self.material.wrapping_sub(MATERIAL[piece]);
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

    /// Castling rooks and en passant squares lie on different ranks, so one table serves both.
    #[inline(always)]
    pub(crate) fn toggle_rights(&mut self, squares: Bitboard) {
        for square in squares {
            self.position ^= RIGHTS[square];
        }
    }

    #[inline(always)]
    fn toggle(&mut self, [key, pawn_key]: [u64; 2]) {
        self.position ^= key;
        self.pawns ^= pawn_key;
    }
}
