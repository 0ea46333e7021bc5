//! What a program does in place of answering.

use std::{fmt, io, process::ExitStatus, time::Duration};

use schlagwerk_position::Excerpt;

/// Why a program gave no answer to one question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mishap {
    /// The system would not run it.
    #[error("the system cannot run it: {0}")]
    Spawn(io::ErrorKind),
    /// It ended with this status, or only closed its output; its last words, if it had any.
    #[error("the engine crashed ({}{})", Ending(.0), Quote(", saying", .1))]
    Crash(Option<ExitStatus>, Option<Excerpt>),
    /// It did not finish its answer in this time; its last line, if it printed any.
    #[error("the engine timed out after {:.1} s{}", .0.as_secs_f64(), Quote("; its last line was", .1))]
    Timeout(Duration, Option<Excerpt>),
    /// It printed far more than any answer holds.
    #[error("the engine flooded its output")]
    Flood,
    /// It printed this in place of an answer.
    #[error("the engine answered nonsense: {0}")]
    Nonsense(Excerpt),
}

struct Ending<'a>(&'a Option<ExitStatus>);

impl fmt::Display for Ending<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(status) => status.fmt(f),
            None => f.write_str("it closed its output"),
        }
    }
}

struct Quote<'a>(&'a str, &'a Option<Excerpt>);

impl fmt::Display for Quote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.as_ref().map_or(Ok(()), |line| write!(f, "{} {line}", self.0))
    }
}
