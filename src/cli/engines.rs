//! The arguments of the commands that run another program.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use schlagwerk_workbench::{
    Error,
    external::{self, Launcher, PerftCommand, Protocol, StartError},
};

use crate::{Verdict, interrupt::on_interrupt, terminal::note};

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a positive number of seconds")
}

#[derive(clap::Args)]
pub(crate) struct EngineArgs {
    /// How the engine is asked: uci, or perftree (a script that takes DEPTH FEN [MOVES])
    #[arg(long, default_value = "uci", requires = "engine")]
    protocol: Protocol,
    /// What asks the engine for a perft, with {depth} and perhaps {fen} in it [default: the usual ones are tried]
    #[arg(long, value_name = "TEXT", requires = "engine")]
    perft_command: Option<PerftCommand>,
    /// The longest wait for one answer [default: fitted to the count and to the engine's speed]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "engine")]
    pub(crate) timeout: Option<Duration>,
}

impl EngineArgs {
    pub(crate) fn launcher(&self, command: &str) -> Result<Launcher> {
        ensure!(
            self.protocol == Protocol::Uci || self.perft_command.is_none(),
            "--perft-command is for a UCI engine, and a perftree script is sent no command"
        );
        on_interrupt(|| external::kill_all(|| std::process::exit(Verdict::Interrupted as i32)));
        let (perft_command, timeout) = (self.perft_command.clone(), self.timeout);
        Ok(Launcher { command: command.into(), protocol: self.protocol, perft_command, timeout })
    }
}

/// Says what was tried on a program that we cannot talk to, and which option may help.
pub(crate) fn with_advice(error: Error) -> anyhow::Error {
    match &error {
        Error::Engine(StartError::NoPerft(_, attempts)) => {
            attempts.iter().for_each(|attempt| note(format_args!("note: {attempt}")));
            anyhow!("{error}; if it has another, give that as in --perft-command 'myperft {{depth}}'")
        }
        Error::Engine(StartError::NoUci(..)) => {
            anyhow!(
                "{error}; even with --perft-command it must answer those, and a script needs --protocol perftree"
            )
        }
        _ => error.into(),
    }
}
