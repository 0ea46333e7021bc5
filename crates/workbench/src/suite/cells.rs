//! Values that come with a name: a row under a header, or a JSON object.

use std::sync::Arc;

use super::{
    entry::LineError,
    words::{is_padding, opens_comment, parse_number, split_digits},
};

/// What a column holds, by its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Fen,
    Id,
    Depth,
    Nodes,
    NodesAt(u128),
    Other(Arc<str>),
}

impl Column {
    pub(super) fn named(name: &str) -> Self {
        let key: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let key = key.to_ascii_lowercase();
        match split_digits(&key) {
            ("fen" | "epd" | "position" | "board", "") => Self::Fen,
            ("id" | "name" | "description", "") => Self::Id,
            ("depth" | "ply" | "plies", "") => Self::Depth,
            ("nodes" | "count" | "leaves" | "expected" | "perft", "")
            | ("nodecount" | "leafnodes" | "expectednodes" | "totalnodes", "") => Self::Nodes,
            ("" | "d" | "depth" | "perft" | "ply" | "nodes", digits) => {
                digits.parse().map_or_else(|_| Self::Other(name.into()), Self::NodesAt)
            }
            _ => Self::Other(name.into()),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) column: Column,
    pub(super) text: String,
}

impl Cell {
    /// The number in the cell, which a comment may follow; `None` if it is empty.
    pub(super) fn number(&self) -> Result<Option<u128>, LineError> {
        let words = self.text.split(is_padding).take_while(|word| !opens_comment(word));
        let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        (!text.is_empty()).then(|| parse_number(&text)).transpose()
    }
}
