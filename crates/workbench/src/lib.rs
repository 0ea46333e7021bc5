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
pub mod external;
pub mod random;
mod root;
pub mod speed;
pub mod suite;

pub use root::Root;

/// Why a run cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Our own count could not be made.
    #[error(transparent)]
    Perft(#[from] schlagwerk_perft::Error),
    /// The other program could not be used at all.
    #[error(transparent)]
    Engine(#[from] external::StartError),
    /// The one position to try cannot be put to the other program.
    #[error("the position needs Chess960, and the engine does not offer UCI_Chess960")]
    NoChess960,
}
