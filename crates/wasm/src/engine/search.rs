//! The search.

use std::{hash::RandomState, sync::Mutex, time::Duration};

use js_sys::{Function, Math};
use schlagwerk_position::Game;
use schlagwerk_search::{Chances, FULL_STRENGTH, Limits, Line, Report, Score, Searcher};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::listener::Listener;
use crate::{game_at, json::to_json};

/// One searcher serves all calls, so that a game's later moves gain from its table.
static SEARCHER: Mutex<Option<Searcher>> = Mutex::new(None);

#[derive(Deserialize)]
struct Request {
    fen: String,
    /// The moves that have been played from there.
    moves: String,
    depth: Option<u32>,
    nodes: Option<u64>,
    milliseconds: Option<u64>,
    lines: usize,
    level: Option<u32>,
    fresh: bool,
}

#[derive(Serialize)]
struct Answer {
    depth: u32,
    nodes: u64,
    milliseconds: f64,
    lines: Vec<Variation>,
}

#[derive(Serialize)]
struct Variation {
    centipawns: Option<i32>,
    mate: Option<i32>,
    wdl: [u32; 3],
    lan: Vec<String>,
    san: Vec<String>,
}

impl Variation {
    fn new(game: &Game, line: &Line) -> Self {
        let (centipawns, mate) = match line.score {
            Score::Centipawns(centipawns) => (Some(centipawns), None),
            Score::Mate(moves) => (None, Some(moves)),
        };
        let Chances { win, draw, loss } = line.chances(game.position());
        let (mut position, mut lan, mut san) = (game.position().clone(), Vec::new(), Vec::new());
        for &mv in &line.moves {
            lan.push(mv.uci(game.variant()).to_string());
            san.push(position.san(mv).to_string());
            position.make(mv);
        }
        Self { centipawns, mate, wdl: [win, draw, loss], lan, san }
    }
}

fn answer(game: &Game, Report { depth, nodes, time, lines, .. }: &Report) -> String {
    let lines = lines.iter().map(|line| Variation::new(game, line)).collect();
    to_json(&Answer { depth: *depth, nodes: *nodes, milliseconds: time.as_secs_f64() * 1e3, lines })
}

fn new_searcher() -> Result<Searcher, JsError> {
    // A level's errors come from a `RandomState`. WebAssembly has no entropy, so those come in a fixed series, and
    // each visit to a page would bring the same game unless some of them were passed over.
    for _ in 0..(Math::random() * 65536.0) as u32 {
        _ = RandomState::new();
    }
    Ok(Searcher::new()?)
}

/// Searches as a request in JSON says, and answers in JSON; `on_progress` gets the answer after each iteration.
///
/// # Errors
/// If the request or its position is invalid, there is no memory, or `on_progress` throws or searches.
#[wasm_bindgen]
pub fn search(request: &str, on_progress: Option<Function>) -> Result<String, JsValue> {
    let Request { fen, moves, depth, nodes, milliseconds, lines, level, fresh } =
        serde_json::from_str(request).map_err(JsError::from)?;
    let mut game = game_at(&fen)?;
    game.play_line(&moves).map_err(JsError::from)?;

    let mut kept = SEARCHER
        .try_lock()
        .map_err(|_| JsError::new("a search cannot start while another reports its progress"))?;
    let searcher = match &mut *kept {
        Some(searcher) => searcher,
        none => none.insert(new_searcher()?),
    };
    searcher.set_level(level.unwrap_or(FULL_STRENGTH));
    if fresh {
        searcher.clear();
    }
    let limits = Limits {
        depth,
        nodes,
        move_time: milliseconds.map(Duration::from_millis),
        lines,
        ..Limits::default()
    };
    let listener = on_progress.map(|function| Listener::new(function, &limits.stop));
    let report = searcher.search_with_progress(&game, &limits, |report| {
        listener.iter().for_each(|listener| listener.tell(answer(&game, report)));
    });
    listener.map_or(Ok(()), |listener| listener.rethrow())?;
    Ok(answer(&game, &report))
}
