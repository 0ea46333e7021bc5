//! Perft: the number of move sequences of a given length, counted exactly and very fast.
//!
//! ```
//! use schlagwerk_perft::{Method, Options, count, perft};
//! use schlagwerk_position::Position;
//!
//! let start = Position::default();
//! assert_eq!(perft(&start, 5)?, 4_865_609);
//!
//! let options = Options { method: Method::Bulk, threads: Some(1), ..Options::default() };
//! let counted = count(&start, 3, options)?;
//! assert_eq!((counted.nodes, counted.divide.len()), (8902, 20));
//! # Ok::<(), schlagwerk_perft::Error>(())
//! ```
//!
//! A [`Perft`] keeps its threads and memory for many counts. The project's `docs/perft.md` explains the method.
#![forbid(unsafe_code)]

mod checkpoint;
mod children;
mod error;
mod leaves;
mod limits;
mod measure;
mod merge;
mod options;
mod plan;
mod resume;
mod runner;
mod sliced;
mod snapshot;
mod stats;
mod walk;

pub use checkpoint::Checkpoint;
pub use error::{CheckpointError, Error};
pub use limits::{MAX_DEPTH, MAX_THREADS};
pub use merge::Progress;
pub use options::{Method, Options, UnknownMethod};
pub use plan::{Plan, total};
pub use runner::{Count, Perft, count, perft};
pub use schlagwerk_lanes::count_moves;
pub use schlagwerk_runtime::Stop;
pub use stats::Stats;
