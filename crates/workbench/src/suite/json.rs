//! A suite that is a JSON list of objects.

use std::{collections::BTreeMap, io::Read};

use serde_json::value::RawValue;

use super::{
    cells::{Cell, Column},
    entry::LineError,
};

/// The largest list, which has to be read whole.
const MAX_MIB: usize = 64;

/// An object's FEN and its other values.
type Item = Result<(String, Vec<Cell>), LineError>;

/// A title may be in brackets too, but has words after the first.
pub(super) fn opens_list(line: &[u8]) -> bool {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_start();
    matches!(line, [b'[' | b'{', inside @ ..] if inside.trim_ascii_start().first().is_none_or(|c| c.is_ascii_punctuation()))
}

/// Hands each item to `accept`, with the number of line endings before it.
pub(super) fn read_list(input: impl Read, mut accept: impl FnMut(usize, Item)) {
    let mut bytes = Vec::new();
    match input.take((MAX_MIB << 20) as u64 + 1).read_to_end(&mut bytes) {
        Err(error) => return accept(0, Err(LineError::Input((&*error.to_string()).into()))),
        Ok(length) if length > MAX_MIB << 20 => return accept(0, Err(LineError::JsonTooLong(MAX_MIB))),
        Ok(_) => {}
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_matches(['\u{feff}', '\0', '\x1a']);
    let items: Vec<&RawValue> = match serde_json::from_str(text) {
        Ok(items) => items,
        Err(error) => return accept(error.line().saturating_sub(1), Err(not_json(&error))),
    };
    let (mut counted, mut endings) = (0, 0);
    for item in items {
        let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
        endings += text[counted..offset].matches('\n').count();
        counted = offset;
        accept(endings, read_item(item));
    }
}

fn not_json(error: &serde_json::Error) -> LineError {
    LineError::Json((&*error.to_string()).into())
}

fn read_item(item: &RawValue) -> Item {
    let values: BTreeMap<String, &RawValue> =
        serde_json::from_str(item.get()).map_err(|error| not_json(&error))?;
    // A number is kept as its text, since it may not fit in 64 bits.
    let cell = |(name, value): (&String, &&RawValue)| Cell {
        column: Column::named(name),
        text: serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned()),
    };
    let mut cells: Vec<Cell> = values.iter().map(cell).collect();
    let fens = (0..cells.len()).filter(|&at| cells[at].column == Column::Fen);
    let fen_at = fens.min_by_key(|&at| !cells[at].text.contains('/')).ok_or(LineError::NoColumn("fen"))?;
    Ok((cells.remove(fen_at).text, cells))
}
