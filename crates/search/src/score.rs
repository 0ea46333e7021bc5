//! Scores, inside the search and outside it.

use std::fmt;

use crate::KnownResult;

/// The deepest line, quiescence and extensions included.
pub(crate) const MAX_PLY: usize = 160;

pub(crate) const DRAW: i32 = 0;
pub(crate) const MATE: i32 = 32_000;
pub(crate) const INFINITE: i32 = MATE + 1;

/// Wins count down by their distance, in two bands: mates, and below them the wins that a tablebase knows.
const BAND: i32 = 2 * MAX_PLY as i32;
const KNOWN_WIN: i32 = MATE - BAND;

/// The highest score that is not a proven win.
pub(crate) const MAX_EVAL: i32 = KNOWN_WIN - BAND;

pub(crate) fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

pub(crate) fn known_at(result: KnownResult, ply: usize) -> i32 {
    result as i32 * (KNOWN_WIN - ply as i32)
}

pub(crate) fn is_mate(score: i32) -> bool {
    score.abs() > KNOWN_WIN
}

/// Whether a score is a proven win or loss.
pub(crate) fn is_decisive(score: i32) -> bool {
    score.abs() > MAX_EVAL
}

/// The plies from the root to the mate or the tablebase's position that a decisive score stands for.
pub(crate) fn distance(score: i32) -> i32 {
    (MATE - score.abs()) % BAND
}

pub(crate) fn is_lost(score: i32) -> bool {
    score < -MAX_EVAL
}

/// What a position is worth to the side to move. It displays as UCI writes it: `cp 25` or `mate -3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn. A win that a tablebase knows is [`Self::TABLEBASE_WIN`] less the plies until the
    /// line enters the tablebase, and no evaluation comes within 1,000 of that.
    Centipawns(i32),
    /// Mate in this many moves: given if positive, suffered if negative, and suffered already if zero.
    Mate(i32),
}

impl Score {
    /// The centipawns of a position that a tablebase knows to be won, as GUIs expect them.
    pub const TABLEBASE_WIN: i32 = 20_000;
    const MAX_CENTIPAWNS: i32 = Self::TABLEBASE_WIN - 1000;

    /// Whether this is a win or a loss that a tablebase knows.
    pub fn is_tablebase_result(self) -> bool {
        matches!(self, Self::Centipawns(centipawns) if centipawns.abs() > Self::MAX_CENTIPAWNS)
    }

    pub(crate) fn from_internal(score: i32) -> Self {
        match score {
            _ if !is_decisive(score) => {
                Self::Centipawns(score.clamp(-Self::MAX_CENTIPAWNS, Self::MAX_CENTIPAWNS))
            }
            _ if !is_mate(score) => {
                Self::Centipawns(score.signum() * (Self::TABLEBASE_WIN - distance(score)))
            }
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
