//! A searcher's settings.

use schlagwerk_memory::OutOfMemory;

/// The size of a new searcher's hash table.
pub const DEFAULT_HASH_MIB: usize = 16;

/// The largest hash table: 1 TiB.
pub const MAX_HASH_MIB: usize = 1 << 20;

/// The most threads.
pub const MAX_THREADS: usize = 1024;

/// The settings of a [`Searcher`](crate::Searcher).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The size of the hash table.
    pub hash_mib: usize,
    /// The number of threads, which search the same tree and share the table.
    pub threads: usize,
    /// Whether to prune, reduce, extend, play out captures and reuse scores. Without, the score is that of
    /// plain minimax to the same depth, which is of use only for testing.
    pub is_selective: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { hash_mib: DEFAULT_HASH_MIB, threads: 1, is_selective: true }
    }
}

/// Why a setting was refused. The searcher keeps the one that it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The table's size is zero or cannot be had.
    #[error(transparent)]
    Table(#[from] OutOfMemory),
    /// The number of threads is zero or above [`MAX_THREADS`].
    #[error("{0} threads: the number must be from 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    /// There is no memory for this many threads.
    #[error("cannot allocate the memory for {0} threads")]
    ThreadMemory(usize),
}
