//! `eval`.

use anyhow::Result;
use schlagwerk::{
    eval::{Breakdown, Category, PieceValue},
    network::Worths,
};
use serde_json::{Map, Value, json};

use crate::{Verdict, args::PositionArgs, searching::NetworkArg, terminal::say_json};

/// Show the evaluation, piece by piece
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk eval --moves \"e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 h6 Nxf7\"")]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    network: NetworkArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let game = self.position.game()?;
        let (breakdown, worths) =
            (Breakdown::new(game.position()), Worths::new(&self.network.open()?, game.position()));
        if self.json {
            let terms: Map<_, _> =
                breakdown.terms.iter().map(|&(name, value)| (name.into(), json!(value))).collect();
            let pieces: Vec<_> = breakdown.pieces.iter().map(|piece| piece_json(piece, &worths)).collect();
            say_json(
                &json!({"total": breakdown.total, "network": worths.total, "terms": terms, "pieces": pieces}),
            )?;
        } else {
            say!("{breakdown}\n\n{worths}");
        }
        Ok(Verdict::Done)
    }
}

fn piece_json(value: &PieceValue, worths: &Worths) -> Value {
    let PieceValue { piece, square, .. } = value;
    let mut object = json!({
        "square": square.to_string(), "piece": piece.char(), "color": piece.color().to_string(),
        "role": piece.role().to_string(), "value": value.value(), "network": worths.of(*square),
    });
    Category::ALL.into_iter().for_each(|category| object[category.name()] = json!(value.part(category)));
    object
}
