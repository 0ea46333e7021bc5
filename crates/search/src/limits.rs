//! When a search ends.

use std::time::Duration;

use schlagwerk_position::Move;
use schlagwerk_runtime::Stop;

/// The greatest depth.
pub const MAX_DEPTH: u32 = 120;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is given, if it will be.
    pub moves_to_go: Option<u32>,
}

/// The search ends at the first limit that it meets. The default has none but [`MAX_DEPTH`].
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The most nodes. It is exact with one thread.
    pub nodes: Option<u64>,
    /// Ends the search after the iteration that passes this many nodes, so that no work is wasted.
    pub soft_nodes: Option<u64>,
    /// The time to take.
    pub move_time: Option<Duration>,
    /// A clock, of which the search takes a fitting share.
    pub clock: Option<Clock>,
    /// Ends the search once it has found a mate in this many moves, or is far too deep to find one.
    pub mate: Option<u32>,
    /// The only moves to consider. If none of them is legal, all are considered.
    pub root_moves: Vec<Move>,
    /// How many best lines to find, if more than one.
    #[doc(alias = "MultiPV")]
    pub lines: usize,
    /// Ends the search, which still returns a legal move.
    pub stop: Stop,
    /// If there is one, the search ponders: it ignores its time limits until this is requested.
    pub end_of_pondering: Option<Stop>,
}

impl Limits {
    /// A search to a depth.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A search of some nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a time.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Whether the search would go on until it is stopped.
    pub fn is_unlimited(&self) -> bool {
        self.depth.or(self.mate).is_none()
            && self.nodes.or(self.soft_nodes).is_none()
            && self.move_time.is_none()
            && self.clock.is_none()
    }

    /// Whether the time limits are being ignored.
    pub fn is_pondering(&self) -> bool {
        self.end_of_pondering.as_ref().is_some_and(|end| !end.is_requested())
    }

    pub(crate) fn last_depth(&self) -> u32 {
        let for_mate = self.mate.map_or(MAX_DEPTH, |moves| moves.saturating_mul(4).saturating_add(14));
        self.depth.unwrap_or(for_mate).clamp(1, MAX_DEPTH)
    }
}
