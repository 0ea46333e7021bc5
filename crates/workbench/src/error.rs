//! What ends a whole run.

use crate::external::StartError;

/// Why a run cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Our own count could not be made.
    #[error(transparent)]
    Perft(#[from] schlagwerk_perft::Error),
    /// The other program could not be used at all.
    #[error(transparent)]
    Engine(#[from] StartError),
    /// The positions to try cannot be put to the other program.
    #[error("the position needs Chess960, and the engine does not offer UCI_Chess960")]
    NoChess960,
}
