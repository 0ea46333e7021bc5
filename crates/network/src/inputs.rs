//! How a board becomes the network's inputs. A trainer must number them in the same way.

use schlagwerk_position::{Board, Color, File, Piece, Square};

/// The number of inputs: one for each piece on each square.
#[doc(alias = "features")]
pub const INPUTS: usize = 12 * 64;

/// The number of output layers, of which the number of men picks one.
pub const BUCKETS: usize = 8;

/// A piece on a square, before any [`View`] of it: `128 × role + 64 × colour + square`.
#[inline(always)]
pub fn placement(piece: Piece, square: Square) -> u16 {
    (piece.index() * 64 + square.index()) as u16
}

/// The output layer for a board: one for each four men, from 1–4 up to 29 or more.
#[inline(always)]
pub fn bucket(board: &Board) -> usize {
    (board.occupied().len().saturating_sub(1) / 4).min(BUCKETS - 1)
}

/// How one side sees the board: as if it were White, with its king on the queen's wing.
#[doc(alias = "perspective")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The bits of a placement to flip.
    flips: u16,
}

impl View {
    /// The view of a side whose king stands on a square.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        const FILES: u16 = 7;
        const RANKS_AND_COLOR: u16 = 56 | 64;
        Self { flips: FILES * u16::from(king.file() >= File::E) + RANKS_AND_COLOR * side as u16 }
    }

    /// The input that a [`placement`] turns on.
    #[inline(always)]
    pub fn input(self, placement: u16) -> usize {
        (placement ^ self.flips).into()
    }
}
