//! Reading one line of input.

use std::sync::Arc;

use schlagwerk_position::{Excerpt, Game, Repairs, Setup, Variant};

use crate::{MAX_LINE_BYTES, go::Job};

pub(crate) enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    Position(Result<Box<Situation>, String>),
    Go(Arc<Job>),
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    /// The line is not a command, for this reason.
    Bad(String),
}

/// What a `position` command sets up.
#[derive(Default)]
pub(crate) struct Situation {
    pub(crate) game: Game,
    /// The castling notation that the position before the moves needs.
    pub(crate) variant: Variant,
    pub(crate) repairs: Repairs,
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

impl Command {
    /// `None` if there is nothing to do. Unknown words before a command are passed over, as UCI asks.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let words = words(line);
        words.first()?;
        for (at, word) in words.iter().enumerate() {
            let rest = &words[at + 1..];
            return Some(match word.to_ascii_lowercase().as_str() {
                "uci" => Self::Uci,
                "isready" => Self::IsReady,
                "ucinewgame" => Self::NewGame,
                "setoption" => {
                    let (name, value) = split_at_keyword(rest, "value");
                    Self::SetOption {
                        name: split_at_keyword(name, "name").1.join(" "),
                        value: value.join(" "),
                    }
                }
                "position" => Self::Position(parse_position(rest)),
                "go" => Self::Go(Arc::new(Job::parse(rest))),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "quit" => Self::Quit,
                "d" if words.len() == 1 => Self::Display,
                "eval" if words.len() == 1 => Self::Eval,
                "debug" | "register" => return None,
                _ => continue,
            });
        }
        Some(Self::Bad(format!("unknown command {}", Excerpt::from(line.trim()))))
    }

    /// A position that is too long to read must not leave the last one standing.
    pub(crate) fn overlong(start: &str) -> Option<Self> {
        let cause = format!("the line is longer than {} MiB", MAX_LINE_BYTES >> 20);
        let is_position = words(start).iter().any(|word| word.eq_ignore_ascii_case("position"));
        Some(if is_position { Self::Position(Err(cause)) } else { Self::Bad(cause) })
    }
}

fn parse_position(words: &[&str]) -> Result<Box<Situation>, String> {
    let (start, moves) = split_at_keyword(words, "moves");
    let setup = match start {
        [word] if word.eq_ignore_ascii_case("startpos") => Setup::standard(),
        [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => {
            fen.join(" ").parse().map_err(|error| format!("{error}"))?
        }
        _ => {
            return Err(format!(
                "expected startpos or fen, and then moves, not {}",
                Excerpt::from(&*start.join(" "))
            ));
        }
    };
    let repairs = setup.repairs();
    let mut game = Game::from(setup.validate().map_err(|error| error.to_string())?);
    let variant = game.position().variant();
    for &text in moves {
        if text != "0000" || !game.make_null() {
            game.make(
                game.position()
                    .parse_move(text)
                    .map_err(|error| format!("{error} in {}", game.position()))?,
            );
        }
    }
    Ok(Box::new(Situation { game, variant, repairs }))
}
