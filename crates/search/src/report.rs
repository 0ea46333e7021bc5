//! What a search has found.

use std::time::Duration;

use schlagwerk_position::Move;

use crate::Score;

/// A principal variation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// What it is worth to the side to move at the root.
    pub score: Score,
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
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}
