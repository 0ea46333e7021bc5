//! A move at the root, and what has been found of it.

use schlagwerk_position::Move;

use crate::{Bound, KnownMove};

#[derive(Clone, Debug)]
pub(crate) struct RootMove {
    /// The move, and what is expected to follow it.
    pub(crate) line: Vec<Move>,
    /// Orders the moves in the current pass: the lowest value unless the move has raised alpha.
    pub(crate) rank: i32,
    /// The last score that was exact or a lower bound.
    pub(crate) score: i32,
    pub(crate) bound: Bound,
    pub(crate) nodes: u64,
    /// What the tablebase says, if the root is in it.
    pub(crate) known: Option<KnownMove>,
}

impl RootMove {
    /// No score makes up for a lower class.
    pub(crate) fn class(&self) -> i32 {
        self.known.map_or(0, |known| known.rank)
    }

    /// How many of some moves, which are sorted by class, share that of the first.
    pub(crate) fn rivals(moves: &[Self]) -> usize {
        moves.partition_point(|mv| mv.class() == moves[0].class())
    }
}
