//! `perft` and `perftree`.

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use schlagwerk::{
    Move, Position, Variant,
    perft::{Checkpoint, Count, Options, Perft, count, total},
};
use serde_json::{Map, Value, json};

use crate::{
    Verdict,
    args::{CountArgs, ModeArgs, PositionArgs, depth_parser},
    input::{parse_fen, play_moves},
    terminal::{note, progress_bar, say_json, timing},
};

type Divide = Vec<(Move, u128)>;

/// Count the leaves of the move tree
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk perft 6 --moves \"e4 e5\" --divide")]
pub(crate) struct Args {
    /// The number of plies
    #[arg(value_parser = depth_parser(), allow_negative_numbers = true)]
    depth: u32,
    /// Give the count below each move as well
    #[arg(long)]
    divide: bool,
    /// Classify the leaves: captures, checks, checkmates and so on
    #[arg(long)]
    stats: bool,
    /// Count the distinct positions at the depth
    #[arg(long)]
    unique: bool,
    /// Save progress to this file, and resume from it if it is there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["stats", "unique"])]
    checkpoint: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    count: CountArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let game = self.position.game()?;
        let (position, options) = (game.position(), self.count.options());
        let start = Instant::now();
        let extras = self.classify(position)?;
        // Distinct positions can be counted at depths where the leaves overflow.
        let (nodes, divide, hash_mib) = self.count(position).inspect_err(|_| {
            extras.iter().for_each(|(name, count)| note(format_args!("{name}: {count}")));
        })?;
        let (time, divide) = (start.elapsed(), named(&divide, game.variant()));

        if self.json {
            let mut object = json!({
                "nodes": nodes, "seconds": time.as_secs_f64(), "method": options.method.to_string(),
                "simd": options.simd.name(), "hash_mib": hash_mib, "depth": self.depth, "fen": position.to_string(),
            });
            if self.divide {
                object["divide"] = Value::Object(
                    divide.into_iter().map(|(mv, count)| (mv, json!(count))).collect::<Map<_, _>>(),
                );
            }
            extras.into_iter().for_each(|(name, count)| object[name] = json!(count));
            say_json(&object)?;
            return Ok(Verdict::Done);
        }
        if self.divide {
            say!("{}", divide.iter().map(|(mv, count)| format!("{mv}: {count}\n")).collect::<String>());
        }
        for (name, count) in extras {
            say!("{}{}: {count}", name[..1].to_uppercase(), name[1..].replace('_', " "));
        }
        let hash = if hash_mib == 0 { "no".into() } else { format!("{hash_mib} MiB of") };
        note(format_args!(
            "{}, method {}, {}, {hash} hash",
            timing(nodes, time),
            options.method,
            options.simd
        ));
        say!("Nodes searched: {nodes}");
        Ok(Verdict::Done)
    }

    /// The counts of `--stats` and `--unique`, by name.
    fn classify(&self, position: &Position) -> Result<Vec<(&'static str, u128)>> {
        let counter = || Perft::without_table(self.count.options()).map(with_progress_bar);
        let mut counts = Vec::new();
        if self.stats {
            counts.extend(&counter()?.stats(position, self.depth)?.columns()[1..]);
        }
        if self.unique {
            counts.push(("unique", counter()?.unique(position, self.depth)?.into()));
        }
        Ok(counts)
    }

    /// The leaves, their division if it is wanted, and the size of the table that was used.
    fn count(&self, position: &Position) -> Result<(u128, Divide, usize)> {
        let perft = with_progress_bar(Perft::for_job(self.count.options(), position, self.depth)?);
        let divide = match &self.checkpoint {
            _ if self.depth == 0 => return Ok((1, Vec::new(), 0)),
            Some(path) => {
                let name = || path.display().to_string();
                let checkpoint = Checkpoint::open(path, position, self.depth).with_context(name)?;
                let (pending, all) = (checkpoint.pending().len(), checkpoint.plan().pieces().len());
                if pending < all {
                    note(format_args!("resuming with {} of {all} pieces done", all - pending));
                }
                perft.resume(&checkpoint).with_context(name)?
            }
            None if self.divide => perft.divide(position, self.depth)?,
            None => return Ok((perft.count(position, self.depth)?, Vec::new(), perft.hash_mib())),
        };
        Ok((total(&divide)?, divide, perft.hash_mib()))
    }
}

fn with_progress_bar(perft: Perft) -> Perft {
    match progress_bar() {
        Some(bar) => perft.with_progress(bar),
        None => perft,
    }
}

/// The moves in UCI notation, in alphabetical order.
fn named(divide: &[(Move, u128)], variant: Variant) -> Vec<(String, u128)> {
    let mut named: Vec<_> = divide.iter().map(|(mv, count)| (mv.uci(variant).to_string(), *count)).collect();
    named.sort();
    named
}

/// Answer the script protocol of the perftree debugger
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk perftree 3 \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\" \"e1g1 e8d7\"")]
pub(crate) struct PerftreeArgs {
    /// The number of plies
    #[arg(value_parser = depth_parser(), allow_negative_numbers = true)]
    depth: u32,
    /// The position
    fen: String,
    /// Moves to play first
    moves: Vec<String>,
    #[command(flatten)]
    mode: ModeArgs,
}

impl PerftreeArgs {
    pub(crate) fn run(self) -> Result<Verdict> {
        let mut game = parse_fen(&self.fen, self.mode.declared())?.0;
        play_moves(&mut game, &self.moves.join(" "))?;
        let Count { nodes, divide, .. } = count(game.position(), self.depth, Options::default())?;
        let lines: String =
            named(&divide, game.variant()).iter().map(|(mv, count)| format!("{mv} {count}\n")).collect();
        say!("{lines}\n{nodes}");
        Ok(Verdict::Done)
    }
}
