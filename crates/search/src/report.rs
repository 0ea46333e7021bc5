//! What a search has found.

use std::time::Duration;

use schlagwerk_position::{Move, Position};

use crate::{ChanceModel, Chances, KnownResult, Score};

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
    /// Its result, if the root is in the tablebase or has no move.
    pub result: Option<KnownResult>,
}

impl Line {
    /// How often the side to move at the `root` wins, draws and loses with this score, by [`ChanceModel::FITTED`].
    pub fn chances(&self, root: &Position) -> Chances {
        match self.score {
            Score::Mate(1..) => Chances { win: 1000, draw: 0, loss: 0 },
            Score::Mate(_) => Chances { win: 0, draw: 0, loss: 1000 },
            _ if self.result == Some(KnownResult::Draw) => Chances { win: 0, draw: 1000, loss: 0 },
            Score::Centipawns(centipawns) => ChanceModel::FITTED.chances(centipawns, root),
        }
    }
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
    /// The positions that were found in the tablebase, by all threads.
    #[doc(alias = "tbhits")]
    pub tablebase_hits: u64,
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
