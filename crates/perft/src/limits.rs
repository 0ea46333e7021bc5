//! The bounds on a job.

/// The greatest depth. Even two bare kings have more than 2^128 lines at depth 50.
pub const MAX_DEPTH: u32 = 255;

/// The most threads.
pub const MAX_THREADS: usize = 1024;
