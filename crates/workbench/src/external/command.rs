//! How a program is run, and what it is asked.

use std::{fmt, path::Path, str::FromStr};

use crate::Root;

/// How a program is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// One process, with `position` and a perft command on its standard input.
    #[default]
    Uci,
    /// A process for each question, with the arguments `DEPTH FEN [MOVES]`.
    Perftree,
}

/// The name is not that of a [`Protocol`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected uci or perftree")]
#[non_exhaustive]
pub struct UnknownProtocol;

impl FromStr for Protocol {
    type Err = UnknownProtocol;

    fn from_str(name: &str) -> Result<Self, UnknownProtocol> {
        match name.to_ascii_lowercase().as_str() {
            "uci" => Ok(Self::Uci),
            "perftree" => Ok(Self::Perftree),
            _ => Err(UnknownProtocol),
        }
    }
}

/// What asks a UCI engine for a perft, such as `splitperft {depth}`. If it has `{fen}` as well, that takes the
/// place of the `position` command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerftCommand(String);

/// A [`PerftCommand`] has nowhere to put the depth.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a command with {{depth}} in it, such as 'perft {{depth}}'")]
#[non_exhaustive]
pub struct NoDepthInCommand;

impl PerftCommand {
    /// The commands that engines are known to have, the commonest first.
    pub(super) fn known() -> Vec<Self> {
        let known = [
            "go perft {depth}",
            "perft {depth}",
            "perft {depth} {fen}",
            "divide {depth}",
            "splitperft {depth}",
        ];
        known.map(|command| Self(command.into())).into()
    }

    pub(super) fn holds_position(&self) -> bool {
        self.0.contains("{fen}")
    }

    pub(super) fn fill(&self, root: &Root, depth: u32) -> String {
        self.0.replace("{depth}", &depth.to_string()).replace("{fen}", &root.to_string())
    }
}

impl FromStr for PerftCommand {
    type Err = NoDepthInCommand;

    fn from_str(text: &str) -> Result<Self, NoDepthInCommand> {
        text.contains("{depth}").then(|| Self(text.trim().into())).ok_or(NoDepthInCommand)
    }
}

impl fmt::Display for PerftCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A program and its arguments; `None` if there is no program, or a quote is not closed.
pub(super) fn split(command: &str, as_windows: bool) -> Option<Vec<String>> {
    let words = match as_windows {
        _ if Path::new(command).is_file() => vec![command.into()],
        true => winsplit::split(command),
        false => shlex::split(command)?,
    };
    Some(words).filter(|words| !words.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_as_its_system_does() {
        let on_windows = split(r#""C:\Program Files\python.exe" C:\engines\my.py \\host\it's"#, true);
        assert_eq!(
            on_windows.unwrap(),
            [r"C:\Program Files\python.exe", r"C:\engines\my.py", r"\\host\it's"]
        );
        assert_eq!(split(r"python my\ engine.py 'a b'", false).unwrap(), ["python", "my engine.py", "a b"]);
        assert_eq!([split(" ", true), split("'open", false)], [None, None]);
    }
}
