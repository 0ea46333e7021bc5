//! `eval`.

use anyhow::Result;
use schlagwerk::eval::{Breakdown, Category, PieceValue};
use serde_json::{Map, Value, json};

use crate::{Verdict, args::PositionArgs, terminal::say_json};

/// Show the evaluation, piece by piece
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk eval --moves \"e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 h6 Nxf7\"")]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let breakdown = Breakdown::new(self.position.game()?.position());
        if self.json {
            let terms: Map<_, _> =
                breakdown.terms.iter().map(|&(name, value)| (name.into(), json!(value))).collect();
            say_json(
                &json!({"total": breakdown.total, "terms": terms, "pieces": breakdown.pieces.iter().map(piece_json).collect::<Vec<_>>()}),
            )?;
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
