//! `perft` and `perftree`.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result};
use schlagwerk::{
    Move, Position, Variant,
    perft::{Checkpoint, Count, Method, Options, Perft, Stats, count, total},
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
    #[arg(long, value_name = "FILE", conflicts_with = "unique")]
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
        let mut perft = Perft::new(options.clone())?;
        if let Some(bar) = progress_bar() {
            perft = perft.with_progress(bar);
        }
        let unique = self.unique.then(|| perft.unique(position, self.depth)).transpose()?;
        // Distinct positions can be counted at depths where the leaves overflow.
        let (nodes, divide, stats) = self.count(&perft, position).inspect_err(|_| {
            unique.iter().for_each(|count| note(format_args!("unique: {count}")));
        })?;
        let kinds = stats.iter().flat_map(|stats| stats.columns().into_iter().skip(1));
        let extras: Vec<_> = kinds.chain(unique.map(|count| ("unique", count.into()))).collect();
        let hash_mib = perft.hash_mib();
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

    /// The leaves, and their division and kinds if those are wanted.
    fn count(&self, perft: &Perft, position: &Position) -> Result<(u128, Divide, Option<Stats>)> {
        if let Some(path) = self.checkpoint.as_ref().filter(|_| self.depth > 0) {
            return self.resume(perft, position, path).with_context(|| path.display().to_string());
        }
        let stats = self.stats.then(|| perft.stats(position, self.depth)).transpose()?;
        if self.divide && self.depth > 0 {
            let divide = perft.divide(position, self.depth)?;
            return Ok((total(&divide)?, divide, stats));
        }
        let nodes = match stats {
            Some(stats) if self.count.options().method == Method::Fast => stats.nodes,
            _ => perft.count(position, self.depth)?,
        };
        Ok((nodes, Vec::new(), stats))
    }

    fn resume(
        &self,
        perft: &Perft,
        position: &Position,
        path: &Path,
    ) -> Result<(u128, Divide, Option<Stats>)> {
        let open = if self.stats { Checkpoint::open_with_stats } else { Checkpoint::open };
        let checkpoint = open(path, position, self.depth)?;
        let (pending, all) = (checkpoint.pending().len(), checkpoint.plan().pieces().len());
        if pending < all {
            note(format_args!("resuming with {} of {all} pieces done", all - pending));
        }
        let divide = perft.resume(&checkpoint)?;
        Ok((total(&divide)?, divide, self.stats.then(|| checkpoint.stats()).transpose()?))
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
