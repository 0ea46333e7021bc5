//! Answers that have a structure, as JSON.

use schlagwerk_position::{Color, Piece, Square};
use serde::Serialize;

pub(crate) fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("the keys of every answer are text")
}

pub(crate) fn color_letter(color: Color) -> char {
    ['w', 'b'][color]
}

/// A piece where it stands, as `Chess.board` gives it.
#[derive(Serialize)]
pub(crate) struct PlacedPiece {
    square: String,
    r#type: char,
    color: char,
}

impl PlacedPiece {
    pub(crate) fn new(piece: Piece, square: Square) -> Self {
        Self { square: square.to_string(), r#type: piece.role().char(), color: color_letter(piece.color()) }
    }
}

/// Names and values that become an object, in their order.
pub(crate) struct Object<K, V>(pub(crate) Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Object<K, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
