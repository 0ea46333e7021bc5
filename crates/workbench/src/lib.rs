//! Tools for testing any chess move generator: perft suites, a bug finder and a benchmark.
//!
//! ```
//! use schlagwerk_workbench::suite::{Reader, Report, Runner};
//!
//! let text = "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 ;D2 67";
//! let mut report = Report::default();
//! Runner::default().run("typed in", Reader::new(text.as_bytes()), &mut report)?;
//! assert_eq!((report.passed, report.failed), (1, 1));
//! # Ok::<(), schlagwerk_workbench::Error>(())
//! ```
#![forbid(unsafe_code)]

pub mod debug;
mod error;
pub mod external;
mod number;
pub mod random;
mod root;
pub mod speed;
pub mod suite;

pub use error::Error;
pub use root::Root;
