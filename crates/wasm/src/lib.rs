//! What the npm package calls: the `rules` behind its `Chess`, and the `engine`.
//!
//! No game lives in WebAssembly's memory, which JavaScript's garbage collector cannot reach. Positions cross the
//! boundary as FEN, so there is nothing to free.

#[cfg(feature = "engine")]
mod engine;
mod json;
#[cfg(feature = "rules")]
mod rules;

#[cfg(feature = "engine")]
pub use engine::{breakdown, divide, perft, search};
#[cfg(feature = "rules")]
pub use rules::{Desk, read_fen, read_game, read_games, read_sans, replay_game, view_piece};

use schlagwerk_position::{Game, Setup};
use wasm_bindgen::JsError;

/// The game that begins at a FEN, whose `KQkq` are read as X-FEN.
fn game_at(fen: &str) -> Result<Game, JsError> {
    let game = fen.parse::<Setup>().and_then(|setup| Ok(Game::try_from(setup)?));
    game.map_err(invalid_fen)
}

fn invalid_fen(cause: impl std::fmt::Display) -> JsError {
    JsError::new(&format!("Invalid FEN: {cause}"))
}
