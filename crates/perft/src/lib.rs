//! Perft: the number of move sequences of a given length, counted exactly and very fast.
//!
//! ```
//! use schlagwerk_perft::{Method, Options, Perft, perft};
//! use schlagwerk_position::Position;
//!
//! let start = Position::default();
//! assert_eq!(perft(&start, 5)?, 4_865_609);
//!
//! let options = Options { method: Method::Bulk, threads: Some(1), ..Options::default() };
//! let counts = Perft::for_job(options, &start, 3)?.divide(&start, 3)?;
//! assert_eq!(counts.iter().map(|(_, count)| count).sum::<u128>(), 8902);
//! # Ok::<(), schlagwerk_perft::Error>(())
//! ```
//!
//! The project's `docs/perft.md` explains the method.
#![forbid(unsafe_code)]

mod checkpoint;
mod error;
mod leaves;
mod options;
mod plan;
mod runner;
mod snapshot;
mod stats;
mod table;
mod tiers;
mod unique;
mod walk;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use error::Error;
pub use options::{MAX_DEPTH, MAX_THREADS, Method, Options};
pub use plan::Plan;
pub use runner::{Perft, Progress, perft, total};
pub use schlagwerk_lanes::count_moves;
pub use stats::Stats;
