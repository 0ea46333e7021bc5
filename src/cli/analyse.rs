//! `analyse`.

use anyhow::Result;
use schlagwerk::{
    Color, Move, Position,
    search::{self, Line, Score},
};
use serde_json::json;

use crate::{
    Verdict,
    args::PositionArgs,
    searching::{LimitArgs, SearcherArgs, score_text},
    terminal::on_interrupt,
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
        let ((game, variant), mut searcher) = (self.position.game()?, self.searcher.searcher()?);
        let (position, limits) = (game.position(), self.limits.limits());
        searcher.lines = self.lines.into();
        let signals = limits.signals.clone();
        on_interrupt(move || signals.stop());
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
        Ok(if limits.signals.is_stopped() { Verdict::Interrupted } else { Verdict::Done })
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
