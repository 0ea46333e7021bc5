//! FEN from a user.

use schlagwerk_position::{Setup, SetupError, Variant};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::state::State;
use crate::{invalid_fen, json::to_json};

#[derive(Serialize)]
struct Reading {
    fen: String,
    offered: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// As JSON: the `fen` in its usual form, the en passant square that it `offered`, and a `note` if rights were
/// dropped.
///
/// # Errors
/// If the text is no FEN; or if it `validates`, and the rules are not defined. As in chess.js, the side not to
/// move may be in check.
#[wasm_bindgen(js_name = readFen)]
pub fn read_fen(text: &str, validates: bool, is_chess960: bool) -> Result<String, JsError> {
    let setup = Setup::from_fen(text, Some(Variant::chess960_if(is_chess960))).map_err(invalid_fen)?;
    let fault =
        setup.clone().validate().err().filter(|fault| !matches!(fault, SetupError::KingCanBeCaptured(_)));
    if let Some(fault) = fault.filter(|_| validates) {
        return Err(invalid_fen(fault));
    }
    let offered = setup.en_passant.map(|square| square.to_string()).unwrap_or_default();
    Ok(to_json(&Reading { offered, note: setup.repairs().note(), fen: State::from(setup).fen() }))
}
