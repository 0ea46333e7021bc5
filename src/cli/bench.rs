//! `bench`.

use anyhow::Result;
use schlagwerk::search::{self, BENCH_DEPTH};
use serde_json::json;

use crate::{
    Verdict,
    searching::{SearcherArgs, depth_parser},
    terminal::say_json,
};

/// Run a fixed search, and print its nodes and speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk bench")]
pub(crate) struct Args {
    /// The depth of each search
    #[arg(default_value_t = BENCH_DEPTH, value_parser = depth_parser())]
    depth: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    searcher: SearcherArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let bench = search::bench(&mut self.searcher.searcher()?, self.depth);
        if self.json {
            say_json(
                &json!({"nodes": bench.nodes, "nps": bench.speed(), "seconds": bench.time.as_secs_f64()}),
            )?;
        } else {
            say!("{bench}");
        }
        Ok(Verdict::Done)
    }
}
