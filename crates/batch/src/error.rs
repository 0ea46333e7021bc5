//! What a call on many games can refuse.

use schlagwerk_position::Excerpt;

/// Why a call was refused. It has changed no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An action is no legal move.
    #[error("game {game}: action {action} is not legal in {fen}")]
    IllegalAction {
        /// The index of the first such game.
        game: usize,
        /// What it was given.
        action: i64,
        /// Its position.
        fen: String,
    },
    /// An index is past the last game.
    #[error("there is no game {index} among {games}")]
    NoSuchGame {
        /// The index.
        index: usize,
        /// The number of games.
        games: usize,
    },
    /// A slice has the wrong length.
    #[error("expected {expected} values, not {found}")]
    Length {
        /// The right length.
        expected: usize,
        /// The slice's.
        found: usize,
    },
    /// The rows of a list of actions are too short.
    #[error("game {game} has more legal moves than the {width} that a row holds")]
    TooManyMoves {
        /// The index of the first such game.
        game: usize,
        /// The length of a row.
        width: usize,
    },
    /// The name is not that of an [`Encoding`](crate::Encoding).
    #[error("unknown encoding {0}: expected alphazero, pgx or lc0")]
    UnknownEncoding(Excerpt),
    /// The memory could not be had.
    #[error("cannot allocate memory for {0} positions")]
    OutOfMemory(usize),
}

pub(crate) fn expect_length(expected: usize, found: usize) -> Result<(), Error> {
    if expected == found { Ok(()) } else { Err(Error::Length { expected, found }) }
}
