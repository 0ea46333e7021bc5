//! The `schlagwerk` command: arguments in and text out, with no chess in between.

#[macro_use]
mod terminal;
mod analyse;
mod args;
mod bench;
mod book;
mod debug;
mod engines;
mod eval;
mod game_file;
mod input;
mod interrupt;
mod junit;
mod moves;
mod perft;
mod pgn;
mod play;
mod probe;
mod searching;
mod solve;
mod speed;
mod suite;
mod suite_files;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};

/// A bitboard chess engine core. With no command it speaks UCI.
#[derive(Parser)]
#[command(name = "schlagwerk", version = schlagwerk::VERSION, after_help = "Example:\n  schlagwerk perft 7")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Perft(perft::Args),
    Suite(suite::Args),
    Debug(debug::Args),
    Perftree(perft::PerftreeArgs),
    Speed(speed::Args),
    Moves(moves::Args),
    Pgn(pgn::Args),
    Eval(eval::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Solve(solve::Args),
    Play(play::Args),
    Probe(probe::Args),
    Book(book::Args),
    Bench(bench::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(schlagwerk completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended, once it has said all there is to say.
#[derive(Clone, Copy)]
enum Verdict {
    Done = 0,
    FaultFound = 1,
    BadInput = 2,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

fn run(command: Option<Command>) -> Result<Verdict> {
    match command {
        None => {
            schlagwerk::uci::run(io::stdin().lock(), io::stdout())?;
            Ok(Verdict::Done)
        }
        Some(Command::Eval(args)) => args.run(),
        Some(Command::Analyse(args)) => args.run(),
        Some(Command::Solve(args)) => args.run(),
        Some(Command::Play(args)) => args.run(),
        Some(Command::Probe(args)) => args.run(),
        Some(Command::Book(args)) => args.run(),
        Some(Command::Bench(args)) => args.run(),
        Some(Command::Perft(args)) => args.run(),
        Some(Command::Suite(args)) => args.run(),
        Some(Command::Debug(args)) => args.run(),
        Some(Command::Perftree(args)) => args.run(),
        Some(Command::Speed(args)) => args.run(),
        Some(Command::Moves(args)) => args.run(),
        Some(Command::Pgn(args)) => args.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "schlagwerk", &mut script);
            say!("{}", String::from_utf8_lossy(&script));
            Ok(Verdict::Done)
        }
    }
}

fn main() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(help) if matches!(help.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => help.exit(),
        Err(error) => {
            let cause = first_paragraph(&error);
            junit::report_usage_error(&cause);
            Err(anyhow::anyhow!(cause))
        }
    };
    match result {
        Ok(verdict) => ExitCode::from(verdict as u8),
        Err(error) if is_closed_pipe(&error) => ExitCode::from(CLOSED_PIPE),
        Err(error) => {
            terminal::note(format_args!("error: {error:#}"));
            ExitCode::from(Verdict::BadInput as u8)
        }
    }
}

/// The cause of a usage error, on one line.
fn first_paragraph(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    cause.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What a shell reports for a program whose output was cut off. Success could hide a failed check.
const CLOSED_PIPE: u8 = 141;

/// The reader has seen enough, as `head` does, which needs no message.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
