//! Reading what the player types.

use std::io::{self, IsTerminal, StdinLock, Write};

use anyhow::Result;
use rustyline::{Config, DefaultEditor, error::ReadlineError};
use schlagwerk_runtime::Lines;

const MAX_LINE_BYTES: usize = 1 << 16;

pub(super) enum Prompt {
    /// With line editing and history.
    Terminal(Box<DefaultEditor>),
    /// The editor would read a pipe's lines with no limit.
    Pipe(Lines<StdinLock<'static>>),
}

pub(super) enum Typed {
    Line(String),
    End,
    /// Ctrl-C, which is no signal while a line is edited.
    Interrupt,
}

impl Prompt {
    pub(super) fn new() -> Result<Self> {
        Ok(if io::stdin().is_terminal() && io::stdout().is_terminal() {
            Self::Terminal(
                DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?.into(),
            )
        } else {
            Self::Pipe(Lines::new(io::stdin().lock(), MAX_LINE_BYTES))
        })
    }

    pub(super) fn ask(&mut self, prompt: &str) -> Result<Typed> {
        match self {
            Self::Terminal(editor) => match editor.readline(prompt) {
                Ok(line) => Ok(Typed::Line(line)),
                Err(ReadlineError::Eof) => Ok(Typed::End),
                Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
                // A key that is not UTF-8 must not cost the game.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(Typed::Line(String::new()))
                }
                Err(error) => Err(error.into()),
            },
            Self::Pipe(lines) => {
                write!(io::stdout(), "{prompt}")?;
                io::stdout().flush()?;
                Ok(if lines.advance()? {
                    Typed::Line(String::from_utf8_lossy(lines.bytes()).into())
                } else {
                    Typed::End
                })
            }
        }
    }
}
