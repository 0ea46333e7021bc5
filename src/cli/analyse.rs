//! `eval`, `analyse` and `bench`.

use std::{num::NonZeroU64, time::Duration};

use anyhow::Result;
use schlagwerk::{
    Color, Move, Position,
    eval::{Breakdown, Category, PieceValue},
    search::{self, BENCH_DEPTH, DEFAULT_HASH_MIB, Limits, Line, MAX_DEPTH, Score, Searcher},
};
use serde_json::{Map, Value, json};

use crate::{
    Verdict,
    args::{PositionArgs, parse_threads},
};

/// Show the evaluation, piece by piece
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk eval --moves \"e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 h6 Nxf7\"")]
pub(crate) struct EvalArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl EvalArgs {
    pub(crate) fn run(self) -> Result<Verdict> {
        let breakdown = Breakdown::new(self.position.game()?.0.position());
        if self.json {
            let terms: Map<_, _> =
                breakdown.terms.iter().map(|&(name, value)| (name.into(), json!(value))).collect();
            say!(
                "{}",
                json!({"total": breakdown.total, "terms": terms, "pieces": breakdown.pieces.iter().map(piece_json).collect::<Vec<_>>()})
            );
        } else {
            say!("{breakdown}");
        }
        Ok(Verdict::Done)
    }
}

fn piece_json(value: &PieceValue) -> Value {
    let PieceValue { piece, square, .. } = value;
    let mut object = json!({
        "square": square.to_string(), "piece": piece.char(), "color": piece.color().to_string(),
        "role": piece.role().to_string(), "value": value.value(),
    });
    Category::ALL.into_iter().for_each(|category| object[category.name()] = json!(value.part(category)));
    object
}

fn depth_parser() -> impl clap::builder::TypedValueParser<Value = u32> {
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
        let mut searcher = Searcher::new()?;
        searcher.set_threads(self.threads)?;
        searcher.set_hash_mib(self.hash)?;
        Ok(searcher)
    }
}

/// Search for the best move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk analyse --moves \"e4 c5\" --depth 16 --lines 3")]
pub(crate) struct Args {
    /// How many best lines to find
    #[arg(long, alias = "multipv", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    searcher: SearcherArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let ((game, variant), mut searcher) = (self.position.game()?, self.searcher.searcher()?);
        let (position, limits) = (game.position(), self.limits.limits());
        searcher.lines = self.lines.into();
        let report = searcher.search_with_progress(&game, &limits, |report| {
            if !self.json && print_iteration(position, report).is_err() {
                limits.signals.stop();
            }
        });
        let uci = |mv: &Move| mv.uci(variant).to_string();
        if self.json {
            let to_json = |line: &Line| {
                let (score, mate) = score_json(line.score);
                json!({"score": score, "mate": mate, "pv": line.moves.iter().map(uci).collect::<Vec<_>>()})
            };
            let mut object = to_json(&report.lines[0]);
            object["bestmove"] = json!(report.best_move().as_ref().map(uci));
            (object["depth"], object["nodes"], object["seconds"]) =
                (json!(report.depth), json!(report.nodes), json!(report.time.as_secs_f64()));
            object["lines"] = report.lines.iter().map(to_json).collect();
            say!("{object}");
        } else if let Some(mv) = report.best_move() {
            say!(
                "Best move: {} ({}), {} for {}",
                position.san(mv),
                uci(&mv),
                score_text(report.score()),
                position.turn()
            );
        } else if let Some(outcome) = game.outcome() {
            say!("There is no legal move: {outcome}");
        }
        Ok(Verdict::Done)
    }
}

fn print_iteration(position: &Position, report: &search::Report) -> Result<()> {
    for line in &report.lines {
        let (depth, nodes, seconds) = (report.depth, report.nodes, report.time.as_secs_f64());
        say!(
            "depth {depth:>2} {:>7} {nodes:>11} nodes {seconds:>6.2} s {}",
            score_text(line.score),
            san_line(position, &line.moves)
        );
    }
    Ok(())
}

/// Pawns, or `#` and the moves to mate.
pub(crate) fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) => format!("#{moves}"),
    }
}

/// A score that is always a number and sorts rightly, and the moves to mate if there is one.
fn score_json(score: Score) -> (i32, Option<i32>) {
    const MATE: i32 = 100_000;
    match score {
        Score::Centipawns(centipawns) => (centipawns, None),
        Score::Mate(moves) => (if moves > 0 { MATE } else { -MATE } - moves, Some(moves)),
    }
}

fn san_line(start: &Position, moves: &[Move]) -> String {
    let (mut position, mut text) = (start.clone(), String::new());
    for &mv in moves {
        if position.turn() == Color::White || text.is_empty() {
            text += &format!(" {}{}", position.fullmove_number(), [".", "..."][position.turn()]);
        }
        text += &format!(" {}", position.san(mv));
        position.make(mv);
    }
    text
}

/// Run a fixed search, and print its nodes and speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk bench")]
pub(crate) struct BenchArgs {
    /// The depth of each search
    #[arg(default_value_t = BENCH_DEPTH, value_parser = depth_parser())]
    depth: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    searcher: SearcherArgs,
}

impl BenchArgs {
    pub(crate) fn run(self) -> Result<Verdict> {
        let (nodes, time) = search::bench(&mut self.searcher.searcher()?, self.depth);
        let speed = (nodes as f64 / time.as_secs_f64()) as u64;
        if self.json {
            say!("{}", json!({"nodes": nodes, "nps": speed, "seconds": time.as_secs_f64()}));
        } else {
            say!("{nodes} nodes {speed} nps");
        }
        Ok(Verdict::Done)
    }
}
