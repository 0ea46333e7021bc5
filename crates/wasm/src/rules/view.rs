//! One piece's reachable and valid squares, and why they differ.

use schlagwerk_position::{Bitboard, Game, Move, PieceView, Role, Square};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{
    draft::{castling_spoilers, checkers},
    order::{names, square_numbered},
};
use crate::{
    game_at,
    json::{PlacedPiece, to_json},
};

#[derive(Serialize)]
struct View {
    #[serde(flatten)]
    piece: PlacedPiece,
    reachable: Vec<String>,
    valid: Vec<String>,
    refusals: Vec<Refusal>,
}

/// Why a reachable square is not valid, and `by` which enemy pieces.
#[derive(Serialize)]
struct Refusal {
    square: String,
    reason: &'static str,
    by: Vec<String>,
}

fn explain(game: &Game, view: &PieceView<'_>, to: Square) -> (&'static str, Bitboard) {
    let (position, color, from) = (game.position(), view.color(), view.square());
    let board = position.board();
    let castling = position.castlings(color).find(|mv| mv.from() == from && mv.uci(game.variant()).to == to);
    let is_en_passant =
        view.role() == Role::Pawn && position.en_passant() == Some(to) && from.file() != to.file();
    let mv = castling.unwrap_or(if is_en_passant { Move::en_passant(from, to) } else { Move::new(from, to) });
    let (before, after) = (checkers(board, color), checkers(&board.after(mv), color));
    match () {
        _ if to == position.king(!color) => ("king", to.into()),
        _ if mv.is_castling() && before.any() => ("castling-in-check", before),
        _ if mv.is_castling() => ("castling-attacked", castling_spoilers(board, color, mv) | after),
        _ if view.role() == Role::King => ("attacked", after),
        _ if (before & after).any() => ("check", before & after),
        _ => ("pin", after),
    }
}

/// As JSON, the view of the piece on a square, which is numbered from a8; nothing if it is empty.
///
/// # Errors
/// If the FEN is no valid position.
#[wasm_bindgen(js_name = viewPiece)]
pub fn view_piece(fen: &str, square: u8) -> Result<Option<String>, JsError> {
    let game = game_at(fen)?;
    Ok(game.view(square_numbered(square)).map(|view| {
        let (reachable, valid) = (view.reachable(), view.valid());
        let refusal = |to: Square| {
            let (reason, by) = explain(&game, &view, to);
            Refusal { square: to.to_string(), reason, by: names(by) }
        };
        to_json(&View {
            piece: PlacedPiece::new(view.piece(), view.square()),
            reachable: names(reachable),
            valid: names(valid),
            refusals: (reachable - valid).into_iter().map(refusal).collect(),
        })
    }))
}
