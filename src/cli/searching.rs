//! What the commands that search share.

use std::{
    ffi::OsString,
    num::NonZeroU64,
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use schlagwerk::{
    network::{BuiltInEvaluator, Evaluation, Network},
    search::{DEFAULT_HASH_MIB, Limits, MAX_DEPTH, Options, Score, Searcher},
    syzygy::Tablebase,
};

use crate::{args::parse_threads, terminal::note};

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
pub(crate) struct NetworkArg {
    /// A network's file, to use in place of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

impl NetworkArg {
    pub(crate) fn open(&self) -> Result<Network> {
        let Some(path) = &self.network else { return Ok(Network::built_in().clone()) };
        Network::open(path).with_context(|| format!("cannot read {}", path.display()))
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
    /// A folder of Syzygy tables, or several, separated as in PATH; may be repeated
    #[arg(long, value_name = "DIR")]
    syzygy: Vec<OsString>,
    /// What to evaluate by: network or pieces
    #[arg(long, value_name = "NAME", default_value = "network", conflicts_with = "network")]
    evaluation: Evaluation,
    #[command(flatten)]
    network: NetworkArg,
    #[arg(skip)]
    tablebase: OnceLock<Arc<Tablebase>>,
}

impl SearcherArgs {
    pub(crate) fn searcher(&self) -> Result<Searcher> {
        let options = Options { hash_mib: self.hash, threads: self.threads, ..Options::default() };
        let evaluator = match self.evaluation {
            Evaluation::Network => BuiltInEvaluator::from(self.network.open()?),
            Evaluation::Pieces => self.evaluation.into(),
        };
        let mut searcher = Searcher::with_options(evaluator, options)?;
        if !self.syzygy.is_empty() {
            let opened = open_tablebase(&self.syzygy)?;
            searcher.set_tablebase(Some(self.tablebase.get_or_init(|| opened.into()).clone()));
        }
        Ok(searcher)
    }

    /// Names the tables that the searches had to do without.
    pub(crate) fn note_failures(&self) {
        let failures = self.tablebase.get().into_iter().flat_map(|tablebase| tablebase.failures());
        failures.for_each(|failure| note(format_args!("note: {failure}")));
    }
}

pub(crate) fn open_tablebase(lists: &[OsString]) -> Result<Tablebase> {
    let mut tablebase = Tablebase::new();
    for list in lists {
        tablebase.add_directories(list).into_iter().try_for_each(Err)?;
    }
    ensure!(
        tablebase.max_men() > 0,
        "there is no WDL table (.rtbw) in {}",
        lists.join(", ".as_ref()).display()
    );
    Ok(tablebase)
}

/// Pawns, or `#` and the moves to mate, or a tablebase's result.
pub(crate) fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) if score.is_tablebase_result() => {
            if centipawns > 0 { "TB win" } else { "TB loss" }.into()
        }
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) => format!("#{moves}"),
    }
}
