//! The evaluation, piece by piece.

use schlagwerk_eval::{Breakdown, Category, PieceValue};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{
    game_at,
    json::{Object, PlacedPiece, to_json},
};

#[derive(Serialize)]
struct Answer {
    total: i32,
    terms: Object<&'static str, i32>,
    pieces: Vec<ValuedPiece>,
}

#[derive(Serialize)]
struct ValuedPiece {
    #[serde(flatten)]
    piece: PlacedPiece,
    value: i32,
    parts: Object<&'static str, i32>,
}

impl From<&PieceValue> for ValuedPiece {
    fn from(value: &PieceValue) -> Self {
        let parts = Category::ALL.map(|category| (category.name(), value.part(category)));
        Self {
            piece: PlacedPiece::new(value.piece, value.square),
            value: value.value(),
            parts: Object(parts.into()),
        }
    }
}

/// As JSON, a position's [`Breakdown`].
///
/// # Errors
/// If the FEN is no valid position.
#[wasm_bindgen]
pub fn breakdown(fen: &str) -> Result<String, JsError> {
    let Breakdown { pieces, terms, total } = Breakdown::new(game_at(fen)?.position());
    Ok(to_json(&Answer {
        total,
        terms: Object(terms.into()),
        pieces: pieces.iter().map(Into::into).collect(),
    }))
}
