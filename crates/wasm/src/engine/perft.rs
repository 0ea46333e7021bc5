//! Counting leaves.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use js_sys::Function;
use schlagwerk_perft::{Error, Options, Perft};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::listener::Listener;
use crate::{game_at, json::to_json};

/// A count that a listener starts would find this thread's buffers in use.
static IS_COUNTING: AtomicBool = AtomicBool::new(false);

fn run<R>(
    hash_mib: Option<usize>,
    on_progress: Option<Function>,
    job: impl FnOnce(&Perft) -> Result<R, Error>,
) -> Result<R, JsValue> {
    let options = Options { threads: Some(1), hash_mib, ..Options::default() };
    let listener = on_progress.map(|function| Arc::new(Listener::new(function, &options.stop)));
    let mut perft = Perft::new(options).map_err(JsError::from)?;
    if let Some(listener) = listener.clone() {
        perft = perft.with_progress(Box::new(move |done, all| listener.tell(done as f64 / all as f64)));
    }
    if IS_COUNTING.swap(true, Relaxed) {
        return Err(JsError::new("a count cannot start while another reports its progress").into());
    }
    let result = job(&perft);
    IS_COUNTING.store(false, Relaxed);
    listener.map_or(Ok(()), |listener| listener.rethrow())?;
    Ok(result.map_err(JsError::from)?)
}

/// The leaves `depth` plies below a position. `on_progress` is told the share that is done.
///
/// # Errors
/// If the FEN is no valid position, a limit is passed, or `on_progress` throws.
#[wasm_bindgen]
pub fn perft(
    fen: &str,
    depth: u32,
    hash_mib: Option<usize>,
    on_progress: Option<Function>,
) -> Result<u128, JsValue> {
    let game = game_at(fen)?;
    run(hash_mib, on_progress, |perft| perft.count(game.position(), depth))
}

#[derive(Serialize)]
struct Branch {
    lan: String,
    san: String,
    /// As text, since JSON's numbers are not exact beyond 2^53.
    nodes: String,
}

/// As JSON, [`perft`] for each legal move.
///
/// # Errors
/// As [`perft`].
#[wasm_bindgen]
pub fn divide(
    fen: &str,
    depth: u32,
    hash_mib: Option<usize>,
    on_progress: Option<Function>,
) -> Result<String, JsValue> {
    let game = game_at(fen)?;
    let counts = run(hash_mib, on_progress, |perft| perft.divide(game.position(), depth))?;
    let branches = counts.into_iter().map(|(mv, nodes)| Branch {
        lan: mv.uci(game.variant()).to_string(),
        san: game.position().san(mv).to_string(),
        nodes: nodes.to_string(),
    });
    Ok(to_json(&branches.collect::<Vec<_>>()))
}
