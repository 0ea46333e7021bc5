//! `suite`.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use schlagwerk::{Variant, perft::Perft};
use schlagwerk_workbench::{
    random::Sampler,
    suite::{BUILT_IN, Case, Found, Reader, Report, Runner},
};
use serde_json::{Value, json};

use crate::{
    Verdict,
    args::{CountArgs, ModeArgs, depth_parser},
    engines::{EngineArgs, with_advice},
    input::open_text,
    junit::JunitFile,
    terminal::{note, progress_bar, remark_lines, say_json, timing},
};

/// Run perft suites, on this program or another, or write a fresh one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  schlagwerk suite\n  schlagwerk suite mine.epd --engine ./my-engine --max-depth 4"
)]
#[command(mut_arg("chess960", |flag| flag.help("Generate Chess960 positions; a suite that is run needs no flag")))]
pub(crate) struct Args {
    /// Suite files; "-" is standard input [default: the built-in suite]
    files: Vec<PathBuf>,
    /// Skip deeper checks; with --generate, the depth to write [default there: 4]
    #[arg(long, value_name = "N", value_parser = depth_parser())]
    max_depth: Option<u32>,
    /// Skip checks that expect more leaves [default: none, but 200000000 for the built-in suite with --engine]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u128>,
    /// Check this program, in as many processes as --threads
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    #[command(flatten)]
    engine_args: EngineArgs,
    /// Also send the engine the built-in positions that no game can reach
    #[arg(long)]
    unreachable: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write JUnit XML to this file as well; with "-", print it in place of the text
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print a suite of this many positions that is rich in rare rules
    #[arg(long, value_name = "N", conflicts_with_all = ["files", "engine", "json", "junit"])]
    generate: Option<u32>,
    /// The seed for --generate
    #[arg(long, default_value_t = 1, requires = "generate")]
    seed: u64,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    count: CountArgs,
}

/// The built-in suite's deepest checks would take an ordinary engine minutes each.
const BUILT_IN_ENGINE_NODES: u128 = 200_000_000;

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        if let Some(count) = self.generate {
            return self.generate(count);
        }
        let junit = self.junit.as_deref().map(|path| JunitFile::claim(path, &self.files)).transpose()?;
        let mut report = if junit.is_some() { Report::itemised() } else { Report::default() };
        let start = Instant::now();
        // What was found before an error is still reported.
        let ending = self.check(&mut report);
        let time = start.elapsed();
        let error = ending.as_ref().err().map(|error| format!("{error:#}"));
        let written = junit.map_or(Ok(()), |junit| junit.write(&report, error.as_deref()));
        if report.positions + report.errors.count() > 0 {
            self.print(&report, time)?;
        }
        ending.and(written)?;
        Ok(match report.errors.count() {
            0 if report.is_pass() => Verdict::Done,
            0 => Verdict::FaultFound,
            _ => Verdict::BadInput,
        })
    }

    fn prints_junit(&self) -> bool {
        self.junit.as_deref().is_some_and(|path| path == "-")
    }

    fn check(&self, report: &mut Report) -> Result<()> {
        ensure!(!(self.json && self.prints_junit()), "--json and --junit cannot both go to standard output");
        // A mistyped name is reported before the files ahead of it have taken their time.
        for path in self.files.iter().filter(|&path| path != "-") {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        }
        let runner = self.runner()?;
        if self.files.is_empty() {
            runner.run(
                "built-in suite",
                Reader::new(BUILT_IN.as_bytes()).in_mode(Some(Variant::Chess960)),
                report,
            )?;
        }
        for path in &self.files {
            let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
            let lines_read = |report: &Report| report.positions + report.errors.count();
            let before = lines_read(report);
            runner.run(&name, Reader::new(open_text(path)?).in_mode(self.mode.declared()), report)?;
            ensure!(lines_read(report) > before, "{name} is empty: it holds no positions");
        }
        let has_result = report.passed + report.failed + report.errors.count() > 0;
        ensure!(has_result, "nothing was checked: all {} checks were skipped", report.skipped);
        Ok(())
    }

    fn runner(&self) -> Result<Runner> {
        let options = self.count.options();
        let mut runner = match &self.engine {
            Some(command) => Runner::for_engine(&self.engine_args.launcher(command)?, options.threads)
                .map_err(with_advice)?,
            None => Runner::new(options)?,
        };
        let spares_engine = self.files.is_empty() && self.engine.is_some();
        runner.max_depth = self.max_depth;
        runner.max_nodes =
            self.max_nodes.or((spares_engine && self.max_depth.is_none()).then_some(BUILT_IN_ENGINE_NODES));
        runner.skips_unreachable = spares_engine && !self.unreachable;
        runner.progress = progress_bar();
        Ok(runner)
    }

    fn print(&self, report: &Report, time: Duration) -> Result<()> {
        [remark_lines("note", &report.notes), remark_lines("error", &report.errors)]
            .concat()
            .into_iter()
            .for_each(note);
        if self.json {
            say_json(&to_json(report, time))?;
        } else if !self.prints_junit() && report.positions > 0 {
            for line in remark_lines("FAIL", &report.failures) {
                say!("{line}");
            }
            let Report { positions, passed, failed, skipped, .. } = report;
            say!("{positions} positions: {passed} checks passed, {failed} failed, {skipped} skipped");
            note(format_args!("{} nodes in {}", report.nodes, timing(report.nodes, time)));
        }
        Ok(())
    }

    fn generate(&self, count: u32) -> Result<Verdict> {
        let depth = self.max_depth.unwrap_or(4);
        ensure!(count > 0 && depth > 0, "a suite needs at least one position and a depth of at least 1");
        let mut sampler = Sampler::new(self.seed, self.mode.declared().unwrap_or_default());
        let perft = Perft::new(self.count.options())?;
        for _ in 0..count {
            let (root, rule) = sampler.rare_position();
            say!("{}", Case { id: Some(rule.into()), ..Case::solved(root, depth, &perft)? });
        }
        Ok(Verdict::Done)
    }
}

fn to_json(report: &Report, time: Duration) -> Value {
    let failures = report.failures.first.iter().map(|(place, failure)| {
        let (found, error) = match &failure.found {
            Found::Count(count) => (Some(count), None),
            other => (None, Some(other.to_string())),
        };
        json!({
            "file": *place.source, "line": place.line, "fen": failure.root.to_string(), "id": failure.id,
            "depth": failure.check.depth, "expected": failure.check.nodes, "found": found, "error": error,
        })
    });
    let errors = (report.errors.first.iter()).map(
        |(place, error)| json!({"file": *place.source, "line": place.line, "message": error.to_string()}),
    );
    json!({
        "positions": report.positions, "passed": report.passed, "failed": report.failed, "skipped": report.skipped,
        "unreadable": report.errors.count(), "nodes": report.nodes, "seconds": time.as_secs_f64(),
        "failures": failures.collect::<Vec<_>>(), "errors": errors.collect::<Vec<_>>(),
    })
}
