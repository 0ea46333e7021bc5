//! What is wrong with a command. Each becomes an `info string`.

use schlagwerk_position::{Excerpt, FenError, MoveError, Position};
use schlagwerk_runtime::LineTooLong;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Complaint {
    #[error("unknown command {0}")]
    UnknownCommand(Excerpt),
    #[error("passed over {0}")]
    UnknownWords(Excerpt),
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
    #[error("bad number {text} after {keyword}")]
    Number { keyword: &'static str, text: Excerpt },
    #[error("bad position: expected startpos or fen, and then moves, not {0}")]
    Start(Excerpt),
    #[error("bad position: {0}")]
    Fen(#[from] FenError),
    #[error("bad position: {0} in {1}")]
    Move(MoveError, Box<Position>),
    #[error("there is no position, since the last position command was refused")]
    NoPosition,
    #[error("stopped")]
    Stopped,
    #[error("searchmoves: {0}")]
    SearchMove(MoveError),
    #[error("unknown option {0}")]
    UnknownOption(Excerpt),
    #[error("{name} must be from {min} to {max}, not {text}")]
    Spin { name: &'static str, min: usize, max: usize, text: Excerpt },
    #[error("{0} must be true or false, not {1}")]
    Check(&'static str, Excerpt),
    #[error("{0} stays as it was: {1}")]
    Setting(&'static str, String),
    #[error(transparent)]
    Searcher(#[from] schlagwerk_search::Error),
}
