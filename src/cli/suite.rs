//! `suite`.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use schlagwerk::Variant;
use schlagwerk_workbench::{
    random::Sampler,
    suite::{BUILT_IN, Case, Found, Reader, Remarks, Report, Runner},
};
use serde_json::{Value, json};

use crate::{
    Verdict,
    args::{CountArgs, EngineArgs, depth_parser},
    input::open_text,
    terminal::{note, progress_bar, remark_lines, say_json, timing},
};

/// Run perft suites, on this program or another, or write a fresh one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  schlagwerk suite\n  schlagwerk suite mine.epd --engine ./my-engine --max-depth 4"
)]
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
    /// Generate Chess960 positions; a suite that is run needs no flag
    #[arg(long)]
    chess960: bool,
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
        let start = Instant::now();
        let junit_is_output = self.junit.as_deref() == Some("-".as_ref());
        ensure!(!(self.json && junit_is_output), "--json and --junit cannot both go to standard output");
        let mut report = if self.junit.is_some() { Report::itemised() } else { Report::default() };
        // What was found before an error is still reported.
        let ending = self.check(&mut report);
        if report.positions + report.problems.count() == 0 {
            return ending.map(|()| Verdict::BadInput);
        }
        let time = start.elapsed();
        [remark_lines("note", &report.notes), remark_lines("error", &report.problems)]
            .concat()
            .into_iter()
            .for_each(note);
        let is_silent = junit_is_output || report.positions == 0;
        if self.json {
            say_json(&to_json(&report, time))?;
        } else if !is_silent {
            for line in remark_lines("FAIL", &report.failures) {
                say!("{line}");
            }
            let Report { positions, passed, failed, skipped, .. } = report;
            say!("{positions} positions: {passed} checks passed, {failed} failed, {skipped} skipped");
            note(format_args!("{} nodes in {}", report.nodes, timing(report.nodes, time)));
        }
        if let Some(path) = &self.junit {
            write_junit(&report, path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        ending?;
        if report.problems.count() > 0 {
            return Ok(Verdict::BadInput);
        }
        ensure!(
            report.passed + report.failed > 0,
            "nothing was checked: all {} checks were skipped",
            report.skipped
        );
        Ok(if report.is_pass() { Verdict::Done } else { Verdict::FaultFound })
    }

    fn check(&self, report: &mut Report) -> Result<()> {
        let spares_engine = self.files.is_empty() && self.engine.is_some() && self.max_depth.is_none();
        let runner = Runner {
            options: self.count.options(),
            max_depth: self.max_depth,
            max_nodes: self.max_nodes.or(spares_engine.then_some(BUILT_IN_ENGINE_NODES)),
            engine: self.engine.as_deref().map(|command| self.engine_args.launcher(command)),
            progress: progress_bar(),
        };
        if self.files.is_empty() {
            runner.run("built-in suite", Reader::new(BUILT_IN.as_bytes()), report)?;
        }
        // A mistyped name is reported before the files ahead of it have taken their time.
        for path in self.files.iter().filter(|&path| path != "-") {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        }
        for path in &self.files {
            let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
            let lines_read = |report: &Report| report.positions + report.problems.count();
            let before = lines_read(report);
            runner.run(&name, Reader::new(open_text(path)?), report)?;
            ensure!(lines_read(report) > before, "{name} is empty: it holds no positions");
        }
        Ok(())
    }

    fn generate(&self, count: u32) -> Result<Verdict> {
        let depth = self.max_depth.unwrap_or(4);
        ensure!(count > 0 && depth > 0, "a suite needs at least one position and a depth of at least 1");
        let mut sampler =
            Sampler::new(self.seed, if self.chess960 { Variant::Chess960 } else { Variant::Standard });
        for _ in 0..count {
            let (root, rule) = sampler.rare_position();
            say!("{} ;id \"{rule}\"", Case::solved_with(root, depth, &self.count.options())?);
        }
        Ok(Verdict::Done)
    }
}

fn write_junit(report: &Report, path: &Path) -> io::Result<()> {
    let out: Box<dyn Write> =
        if path == "-" { Box::new(io::stdout()) } else { Box::new(File::create(path)?) };
    let mut out = BufWriter::new(out);
    report.write_junit(&mut out)?;
    out.flush()
}

fn to_json(report: &Report, time: Duration) -> Value {
    let failures = report.failures.first.iter().map(|(place, failure)| {
        let (found, error) = match &failure.found {
            Found::Count(count) => (Some(count), None),
            Found::Breakdown(breakdown) => (None, Some(breakdown.to_string())),
        };
        json!({
            "file": *place.source, "line": place.line, "fen": failure.root.to_string(), "depth": failure.check.depth,
            "expected": failure.check.nodes, "found": found, "error": error,
        })
    });
    let messages = |remarks: &Remarks<String>| -> Vec<Value> {
        remarks
            .first
            .iter()
            .map(|(place, text)| json!({"file": *place.source, "line": place.line, "message": text}))
            .collect()
    };
    json!({
        "positions": report.positions, "passed": report.passed, "failed": report.failed, "skipped": report.skipped,
        "unreadable": report.problems.count(), "nodes": report.nodes, "seconds": time.as_secs_f64(),
        "failures": failures.collect::<Vec<_>>(), "errors": messages(&report.problems),
    })
}
