//! What a search has found.

use std::time::Duration;

use schlagwerk_position::Move;

use crate::Score;

/// How a score relates to the true one.
// The table relies on `Exact` having the bits of both others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper,
    /// This is the score.
    Exact,
}

/// A principal variation.
#[doc(alias = "PV")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// What it is worth to the side to move at the root.
    pub score: Score,
    /// Whether that is only a bound: the search ended before it knew more, or the moves do not reach the mate.
    pub bound: Bound,
    /// Its moves; none if the game is over at the root.
    pub moves: Vec<Move>,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The best lines, best first. There is always one.
    pub lines: Vec<Line>,
    /// The depth of the last complete iteration.
    pub depth: u32,
    /// The deepest ply that a principal variation reached.
    pub selective_depth: usize,
    /// The moves made, by all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// How much of the hash table this search has written, in thousandths.
    pub hash_full: usize,
}

impl Report {
    /// The move to play; `None` only if there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.lines[0].moves.first().copied()
    }

    /// The best line's score.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The nodes per second.
    pub fn speed(&self) -> u64 {
        nodes_per_second(self.nodes, self.time)
    }
}

pub(crate) fn nodes_per_second(nodes: u64, time: Duration) -> u64 {
    (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64
}
