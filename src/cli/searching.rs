//! What the commands that search share.

use std::{num::NonZeroU64, time::Duration};

use anyhow::Result;
use schlagwerk::{
    eval::PieceEvaluator,
    search::{DEFAULT_HASH_MIB, Limits, MAX_DEPTH, Options, Score, Searcher},
};

use crate::args::parse_threads;

pub(crate) fn depth_parser() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search (one second, unless a limit is given)")]
pub(crate) struct LimitArgs {
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = depth_parser())]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
}

impl LimitArgs {
    pub(crate) fn limits(&self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        let limits =
            Limits { depth: self.depth, nodes: self.nodes.map(u64::from), move_time, ..Limits::default() };
        if limits.is_unlimited() { Limits::move_time(Duration::from_secs(1)) } else { limits }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct SearcherArgs {
    /// The threads of one search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_threads)]
    threads: usize,
    /// The hash table's size
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_HASH_MIB)]
    hash: usize,
}

impl SearcherArgs {
    pub(crate) fn searcher(&self) -> Result<Searcher> {
        let options = Options { hash_mib: self.hash, threads: self.threads, ..Options::default() };
        Ok(Searcher::with_options(PieceEvaluator::default(), options)?)
    }
}

/// Pawns, or `#` and the moves to mate.
pub(crate) fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) => format!("#{moves}"),
    }
}
