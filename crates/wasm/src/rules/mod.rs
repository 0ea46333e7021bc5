//! chess.js's model of a board, which may hold anything, on top of [`Position`](schlagwerk_position::Position).

mod desk;
mod draft;
mod fen;
mod order;
mod pgn;
mod record;
mod state;
mod view;

pub use desk::Desk;
pub use fen::read_fen;
pub use pgn::{read_game, read_games, read_sans, replay_game};
pub use view::view_piece;
