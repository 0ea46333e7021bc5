//! `debug`.

use anyhow::Result;
use schlagwerk::perft::MAX_DEPTH;
use schlagwerk_workbench::debug::{Fault, Findings, Hunt};
use serde_json::json;

use crate::{
    Verdict,
    args::PositionArgs,
    engines::{EngineArgs, with_advice},
    terminal::say_json,
};

/// Find the bug in another program's move generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk debug --engine ./my-engine")]
#[command(mut_arg("chess960", |flag| flag.help("Also try Chess960 on a perftree script")))]
pub(crate) struct Args {
    /// The program to examine
    #[arg(long, value_name = "CMD")]
    engine: String,
    #[command(flatten)]
    engine_args: EngineArgs,
    /// The greatest depth [default: as deep as takes a moment, up to 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Also try positions that no game can reach
    #[arg(long)]
    unreachable: bool,
    /// The seed of the random positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let hunt = Hunt {
            root: self.position.root()?,
            depth: self.depth,
            unreachable: self.unreachable,
            chess960: self.position.mode.chess960,
            seed: self.seed,
            timeout: self.engine_args.timeout,
        };
        let Findings { fault, checks } =
            hunt.run(&self.engine_args.launcher(&self.engine)?).map_err(with_advice)?;
        let Some((Fault { kind, root, line, depth, mv, symptom, rule }, case)) = fault else {
            if self.json {
                say_json(&json!({"fault": null, "fen": null, "move": null, "checks": checks}))?;
            } else {
                say!("No fault found in {checks} checks.");
            }
            return Ok(Verdict::Done);
        };
        if self.json {
            let object = json!({
                "fault": kind.to_string(), "fen": root.to_string(), "move": mv.map(|mv| mv.to_string()),
                "moves": root.notate(&line), "depth": depth, "symptom": symptom, "rule": rule,
                "suite_line": case.to_string(), "checks": checks,
            });
            say_json(&object)?;
        } else {
            say!("{}\n", root.position.board());
            say!("Fault:      {kind}{}", mv.map_or(String::new(), |mv| format!(" {mv}")));
            say!("FEN:        {root}\nSymptom:    {symptom}\nRule:       {rule}\nSuite line: {case}");
        }
        Ok(Verdict::FaultFound)
    }
}
