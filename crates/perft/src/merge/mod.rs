//! Counts that use memory: each position is counted once, however many lines lead to it.
//!
//! From the roots down, each ply's distinct positions are a [frontier]. Its moves are [sorted](edges) by where
//! the mover's pieces end up, so that equal children lie together and a set in cache merges them. That order
//! also serves the next ply: a quiet move leaves the waiting side's pieces where they are, so positions that
//! share a child are mostly neighbours. The last two plies therefore need no frontier. The counts then flow back
//! up along the moves; or for a total, the numbers of [lines] go down.
//!
//! What does not fit in memory is done in parts. Only then is there a [table], which carries counts from
//! one part to the next.

mod budget;
mod crew;
mod distinct;
mod edges;
mod frontier;
mod halt;
mod job;
mod lines;
mod plies;
mod scratch;
mod table;
mod unique;

pub(crate) use budget::MIB;
pub use crew::Progress;
pub(crate) use crew::{Crew, Share};
pub(crate) use job::Job;
pub(crate) use table::GrowingTable;
pub(crate) use unique::unique;
