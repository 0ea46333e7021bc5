//! `probe`.

use std::ffi::OsString;

use anyhow::Result;
use schlagwerk::syzygy::{self, RankedMove, Wdl};
use serde_json::json;

use crate::{Verdict, args::PositionArgs, searching::open_tablebase, terminal::say_json};

/// Show the tablebase's verdict on a position and on each move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk probe --syzygy tables --fen \"8/8/8/8/8/2k5/8/KBN5 w\"")]
pub(crate) struct Args {
    /// A folder of Syzygy tables, or several, separated as in PATH; may be repeated
    #[arg(long, value_name = "DIR", required = true)]
    syzygy: Vec<OsString>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let (game, tablebase) = (self.position.game()?, open_tablebase(&self.syzygy)?);
        let position = game.position();
        let (verdict, moves) = (tablebase.verdict(position)?, tablebase.rank_moves(&game)?);
        let names = |ranked: &RankedMove| {
            (ranked.mv.uci(game.variant()).to_string(), position.san(ranked.mv).to_string())
        };
        if self.json {
            let to_json = |ranked: &RankedMove| {
                let ((uci, san), syzygy::Verdict { wdl, dtz }) = (names(ranked), ranked.verdict);
                json!({"move": uci, "san": san, "wdl": wdl as i8, "dtz": dtz})
            };
            let moves: Vec<_> = moves.iter().map(to_json).collect();
            let (fen, wdl, dtz) = (position.to_string(), verdict.wdl as i8, verdict.dtz);
            say_json(&json!({"fen": fen, "wdl": wdl, "dtz": dtz, "moves": moves}))?;
            return Ok(Verdict::Done);
        }
        say!("{}\n\n{position}", position.board());
        match game.outcome().filter(|_| moves.is_empty()) {
            Some(outcome) => say!("There is no legal move: {outcome}"),
            None => say!("For {}: {}", position.turn(), describe(verdict)),
        }
        for ranked in &moves {
            let (uci, san) = names(ranked);
            say!("{uci:6}{san:9}{}", describe(ranked.verdict));
        }
        Ok(Verdict::Done)
    }
}

fn describe(syzygy::Verdict { wdl, dtz }: syzygy::Verdict) -> String {
    match wdl {
        Wdl::Draw => wdl.to_string(),
        Wdl::Win | Wdl::Loss => format!("{wdl}, DTZ {dtz}"),
        Wdl::CursedWin | Wdl::BlessedLoss => format!("{wdl}, DTZ {dtz}: a draw by the 50-move rule"),
    }
}
