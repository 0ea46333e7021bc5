//! Scores, inside the search and outside it.

use std::fmt;

/// The deepest line, quiescence and extensions included.
pub(crate) const MAX_PLY: usize = 160;

pub(crate) const DRAW: i32 = 0;
pub(crate) const MATE: i32 = 32_000;
pub(crate) const INFINITE: i32 = MATE + 1;

/// The highest score that is not a mate.
pub(crate) const MAX_EVAL: i32 = MATE - 2 * MAX_PLY as i32;

pub(crate) fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

pub(crate) fn is_mate(score: i32) -> bool {
    score.abs() > MAX_EVAL
}

pub(crate) fn is_mated(score: i32) -> bool {
    score < -MAX_EVAL
}

/// What a position is worth to the side to move. It displays as UCI writes it: `cp 25` or `mate -3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Mate in this many moves: given if positive, suffered if negative, and suffered already if zero.
    Mate(i32),
}

impl Score {
    pub(crate) fn from_internal(score: i32) -> Self {
        match score {
            _ if !is_mate(score) => Self::Centipawns(score),
            1.. => Self::Mate((MATE - score + 1) / 2),
            _ => Self::Mate(-(MATE + score) / 2),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(centipawns) => write!(f, "cp {centipawns}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}
