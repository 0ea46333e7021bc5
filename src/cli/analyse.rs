//! `analyse`.

use anyhow::Result;
use schlagwerk::{
    Move, Position,
    search::{self, Limits, Line, Score},
};
use serde_json::json;

use crate::{
    Verdict,
    args::PositionArgs,
    interrupt::on_interrupt,
    searching::{LimitArgs, SearcherArgs, score_text},
    terminal::say_json,
};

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
        let (game, mut searcher) = (self.position.game()?, self.searcher.searcher()?);
        let (position, limits) =
            (game.position(), Limits { lines: self.lines.into(), ..self.limits.limits() });
        let stop = limits.stop.clone();
        on_interrupt(move || stop.request());
        let report = searcher.search_with_progress(&game, &limits, |report| {
            if !self.json && print_iteration(position, report).is_err() {
                limits.stop.request();
            }
        });
        self.searcher.note_failures();
        let uci = |mv: &Move| mv.uci(game.variant()).to_string();
        if self.json {
            let to_json = |line: &Line| {
                let (score, mate) = score_json(line.score);
                json!({"score": score, "mate": mate, "pv": line.moves.iter().map(uci).collect::<Vec<_>>()})
            };
            let mut object = to_json(&report.lines[0]);
            object["bestmove"] = json!(report.best_move().as_ref().map(uci));
            (object["depth"], object["nodes"], object["seconds"]) =
                (json!(report.depth), json!(report.nodes), json!(report.time.as_secs_f64()));
            object["tbhits"] = json!(report.tablebase_hits);
            object["lines"] = report.lines.iter().map(to_json).collect();
            say_json(&object)?;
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
        Ok(if limits.stop.is_requested() { Verdict::Interrupted } else { Verdict::Done })
    }
}

fn print_iteration(position: &Position, report: &search::Report) -> Result<()> {
    for line in &report.lines {
        let (depth, nodes, seconds) = (report.depth, report.nodes, report.time.as_secs_f64());
        say!(
            "depth {depth:>2} {:>7} {nodes:>11} nodes {seconds:>6.2} s  {}",
            score_text(line.score),
            position.san_line(line.moves.iter().copied())
        );
    }
    Ok(())
}

/// A score that is always a number and sorts rightly, and the moves to mate if there is one.
fn score_json(score: Score) -> (i32, Option<i32>) {
    const MATE: i32 = 100_000;
    match score {
        Score::Centipawns(centipawns) => (centipawns, None),
        Score::Mate(moves) => (if moves > 0 { MATE } else { -MATE } - moves, Some(moves)),
    }
}
