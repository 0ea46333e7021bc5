//! `speed`.

use std::{io::BufRead, path::PathBuf};

use anyhow::Result;
use schlagwerk::SimdLevel;
use schlagwerk_workbench::{
    speed::{Benchmark, Row},
    suite::{Reader, STANDARD},
};
use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::{
    Verdict,
    args::ModeArgs,
    engines::{EngineArgs, with_advice},
    input::open_text,
    suite_files::read_all,
    terminal::{metric, printable, progress_bar, say_json},
};

/// Benchmark move generation on one thread, with other programs beside it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk speed --engine stockfish")]
pub(crate) struct Args {
    /// A file of FENs or a suite; "-" is standard input [default: the six standard positions]
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// Another program to run the same perfts; may be repeated
    #[arg(long, value_name = "CMD")]
    engine: Vec<String>,
    #[command(flatten)]
    engine_args: EngineArgs,
    /// How often each row is measured
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// About how many leaves one perft run has
    #[arg(long, value_name = "N", default_value_t = 300_000_000)]
    nodes: u64,
    /// The instruction set: auto, avx512, avx2, sse4.2, neon or baseline
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    simd: SimdLevel,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    mode: ModeArgs,
}

const OWN_ROWS: usize = 5;
const BAR_WIDTH: f64 = 30.0;

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let (name, input): (_, Box<dyn BufRead>) = match &self.positions {
            Some(path) => (path.display().to_string(), Box::new(open_text(path)?)),
            None => ("built-in positions".into(), Box::new(STANDARD.as_bytes())),
        };
        let entries = Reader::new(input).in_mode(self.mode.declared()).without_counts();
        let (cases, 0) = read_all(&name, entries, |_, case| Ok(*case))? else { return Ok(Verdict::BadInput) };
        let engines =
            self.engine.iter().map(|command| self.engine_args.launcher(command)).collect::<Result<_>>()?;
        let benchmark =
            Benchmark { cases, engines, simd: self.simd, runs: self.runs.into(), leaves: self.nodes.into() };
        let (mut rows, bar) = (Vec::new(), progress_bar());
        benchmark
            .run(|row| {
                rows.push(row);
                bar.as_ref().inspect(|bar| bar(rows.len(), OWN_ROWS + self.engine.len()));
            })
            .map_err(with_advice)?;
        drop(bar);

        let (positions, perft_rates) = (benchmark.cases.len(), rows.iter().filter_map(perft_rate));
        let (slowest, fastest) =
            (perft_rates.clone().fold(f64::MAX, f64::min), perft_rates.fold(0.0, f64::max));
        if self.json {
            let rows: Vec<Value> = rows.iter().map(|row| to_json(row, slowest)).collect();
            let (cpu, simd, build) = (cpu_name(), self.simd.name(), schlagwerk::VERSION);
            say_json(&json!({
                "cpu": cpu, "simd": simd, "build": build, "positions": positions, "runs": self.runs, "rows": rows,
            }))?;
        } else {
            say!("CPU:   {}, {}\nBuild: {}", cpu_name(), self.simd, schlagwerk::VERSION);
            say!(
                "Work:  {positions} positions, one thread, no hash, counts verified, median of {} runs\n",
                self.runs
            );
            let width = rows.iter().map(|row| row.name.chars().count()).max().unwrap_or_default();
            say!("{:width$}  {:<20} {:>6} {:>7}", "", "rate", "spread", "ratio");
            for row in &rows {
                say!("{:width$}  {}", printable(&row.name), columns(row, slowest, fastest));
            }
        }
        Ok(if rows.iter().all(|row| row.times.is_ok()) { Verdict::Done } else { Verdict::FaultFound })
    }
}

fn cpu_name() -> String {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let cpu = system.as_ref().ok().and_then(|system| system.cpus().first());
    cpu.map_or("unknown", |cpu| cpu.brand()).trim().to_owned()
}

fn perft_rate(row: &Row) -> Option<f64> {
    row.rate().filter(|&rate| row.unit == "nodes" && rate > 0.0)
}

fn columns(row: &Row, slowest: f64, fastest: f64) -> String {
    if let Err(failure) = &row.times {
        return format!("FAIL: {failure}");
    }
    let rate = format!("{}{}/s", metric(row.rate().unwrap_or_default()), row.unit);
    let comparison = perft_rate(row).map_or(String::new(), |rate| {
        format!(" {:>6.1}x {}", rate / slowest, "█".repeat((BAR_WIDTH * rate / fastest).ceil() as usize))
    });
    format!("{rate:<20} {:>5.1}%{comparison}", 100.0 * row.spread().unwrap_or_default())
}

fn to_json(row: &Row, slowest: f64) -> Value {
    json!({
        "name": row.name, "unit": row.unit, "count": row.count, "per_second": row.rate(),
        "median_seconds": row.median().map(|time| time.as_secs_f64()), "spread": row.spread(),
        "ratio": perft_rate(row).map(|rate| rate / slowest), "error": row.times.as_ref().err().map(ToString::to_string),
    })
}
