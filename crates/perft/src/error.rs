//! What can keep a count from being given.

use schlagwerk_memory::OutOfMemory;

use crate::{CheckpointError, MAX_DEPTH, MAX_THREADS};

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The depth is above [`MAX_DEPTH`].
    #[error("depth {0} is above the limit of {MAX_DEPTH}")]
    TooDeep(u32),
    /// The number of threads is zero or above [`MAX_THREADS`].
    #[error("{0} threads: the number must be from 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    /// The system refused to start the threads.
    #[error("cannot start threads: {0}")]
    Threads(String),
    /// The system refused the memory for a hash table.
    #[error(transparent)]
    Table(#[from] OutOfMemory),
    /// The distinct positions do not fit in the memory allowed.
    #[error(
        "the distinct positions need about {needed_mib} MiB of hash memory, and {allowed_mib} MiB are to be had"
    )]
    NeedsMemory {
        /// An estimate of what would do.
        needed_mib: u64,
        /// The limit that was met.
        allowed_mib: usize,
    },
    /// The count does not fit in 128 bits.
    #[error("the count does not fit in 128 bits")]
    Overflow,
    /// [`Options::stop`](crate::Options::stop) was set.
    #[error("stopped before the count was complete")]
    Stopped,
    /// The checkpoint cannot be used.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
}
