//! What can keep a count from being given.

use std::io;

use schlagwerk_memory::OutOfMemory;
use schlagwerk_position::Excerpt;

use crate::{MAX_DEPTH, MAX_THREADS};

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    /// The system refused the memory that was asked for, or the least that would do.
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
    /// [`Options::stop`](crate::Options::stop) was requested.
    #[error("stopped before the count was complete")]
    Stopped,
    /// The checkpoint cannot be used.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
}

/// Why a checkpoint file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The file is something else, and is left as it is.
    #[error("the file is not a perft checkpoint")]
    Foreign,
    /// The file has this format version.
    #[error("the checkpoint has format version {0}, which this program does not read")]
    Version(Excerpt),
    /// The file belongs to another job.
    #[error("the checkpoint is for a different position or depth: depth {depth} of {position}")]
    OtherJob {
        /// The depth that it is for.
        depth: u32,
        /// The position that it is for.
        position: Excerpt,
    },
    /// The file is for a count with statistics where one without is wanted, or the reverse.
    #[error("the checkpoint is for a count {} statistics", if *has_stats { "with" } else { "without" })]
    OtherContent {
        /// Whether the file has statistics.
        has_stats: bool,
    },
    /// This line is cut short or fails its checksum.
    #[error(
        "line {0} of the checkpoint is damaged; delete it if it is a piece's line, and otherwise the file"
    )]
    Damaged(usize),
    /// Another run has the file open.
    #[error("the checkpoint is in use by another run")]
    InUse,
    /// Pieces are still to be counted.
    #[error("the checkpoint's job is not finished")]
    Unfinished,
    /// Reading or writing failed.
    #[error("cannot read or write the checkpoint: {0}")]
    Io(io::Error),
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
