//! Reading one line of input.

use std::sync::Arc;

use schlagwerk_runtime::{LineTooLong, Stop};

use crate::{complaint::Complaint, go::Job};

/// The longest line: a game of some 200,000 plies.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A line of input, ready for a [`Session`](crate::Session).
#[derive(Debug)]
pub struct Command(pub(crate) Kind);

#[derive(Debug)]
pub(crate) enum Kind {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// What it means depends on the options, so it is read in its turn.
    Position {
        start: Vec<String>,
        moves: Vec<String>,
    },
    /// A position that is too long to read must not leave the last one standing.
    OverlongPosition(LineTooLong),
    Job(Arc<Job>),
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    Bad(Complaint),
}

fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| c.is_whitespace() || c == '\u{feff}').filter(|word| !word.is_empty()).collect()
}

/// The words before a keyword, and those after it.
fn split_at_keyword<'a, 'w>(words: &'a [&'w str], keyword: &str) -> (&'a [&'w str], &'a [&'w str]) {
    match words.iter().position(|word| word.eq_ignore_ascii_case(keyword)) {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (words, &[]),
    }
}

/// The part of a line from the first of its `words` to the last, with the spaces between them as they are.
fn span<'a>(line: &'a str, words: &[&str]) -> &'a str {
    let start = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    words.first().zip(words.last()).map_or("", |(first, last)| &line[start(first)..start(last) + last.len()])
}

impl Command {
    /// `None` if there is nothing to do. Unknown words before a command are passed over, as UCI asks.
    pub fn parse(line: &str) -> Option<Self> {
        let words = words(line);
        words.first()?;
        let owned = |words: &[&str]| words.iter().map(ToString::to_string).collect();
        for (at, word) in words.iter().enumerate() {
            let rest = &words[at + 1..];
            return Some(Self(match word.to_ascii_lowercase().as_str() {
                "uci" => Kind::Uci,
                "isready" => Kind::IsReady,
                "ucinewgame" => Kind::NewGame,
                "setoption" => {
                    let (name, value) = split_at_keyword(rest, "value");
                    Kind::SetOption {
                        name: split_at_keyword(name, "name").1.join(" "),
                        value: span(line, value).into(),
                    }
                }
                "position" => {
                    let (start, moves) = split_at_keyword(rest, "moves");
                    Kind::Position { start: owned(start), moves: owned(moves) }
                }
                "go" => Kind::Job(Arc::new(Job::parse(rest))),
                "stop" => Kind::Stop,
                "ponderhit" => Kind::PonderHit,
                "quit" => Kind::Quit,
                "d" if words.len() == 1 => Kind::Display,
                "eval" if words.len() == 1 => Kind::Eval,
                "bench" if words.len() == 1 => Kind::Job(Arc::new(Job::bench())),
                "debug" | "register" => return None,
                _ => continue,
            }));
        }
        Some(Self(Kind::Bad(Complaint::UnknownCommand(line.trim().into()))))
    }

    /// What ends this command early, from another thread, if it is a `go` or `bench`.
    pub fn stop(&self) -> Option<&Stop> {
        self.job().map(|job| &job.limits.stop)
    }

    /// Whether this is `quit`.
    pub fn is_quit(&self) -> bool {
        matches!(self.0, Kind::Quit)
    }

    pub(crate) fn job(&self) -> Option<&Arc<Job>> {
        if let Kind::Job(job) = &self.0 { Some(job) } else { None }
    }

    /// The command for a line of which only the start was kept.
    pub(crate) fn overlong(start: &str, cause: LineTooLong) -> Self {
        let is_position = words(start).iter().any(|word| word.eq_ignore_ascii_case("position"));
        Self(if is_position { Kind::OverlongPosition(cause) } else { Kind::Bad(cause.into()) })
    }
}
