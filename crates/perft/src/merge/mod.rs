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
mod job;
mod lines;
mod plies;
mod scratch;
mod table;
mod unique;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use budget::MIB;
pub use crew::Progress;
pub(crate) use crew::{Crew, Share};
pub(crate) use job::Job;
pub(crate) use table::GrowingTable;
pub(crate) use unique::unique;

use crate::Error;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Why an attempt has ended early.
enum Halt {
    /// A smaller one may fit in memory.
    Full,
    Failed(Error),
}

impl Halt {
    fn into_option<T>(result: Result<T, Self>) -> Result<Option<T>, Error> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Self::Full) => Ok(None),
            Err(Self::Failed(error)) => Err(error),
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
