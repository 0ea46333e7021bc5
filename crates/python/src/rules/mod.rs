//! python-chess's model of a board, which may hold anything and takes any move.
//!
//! A [`State`] that is a valid position hands each question to [`Position`](schlagwerk_position::Position). On
//! any other, moves come from each piece's reachable squares and a trial of the move.

mod action;
mod attack;
mod castling;
mod ending;
mod fen;
mod generate;
mod history;
mod play;
mod san;
mod state;
mod status;

pub(crate) use action::Action;
pub(crate) use attack::{attackers, pin_line, sole_king};
pub(crate) use ending::Termination;
pub(crate) use fen::{EnPassant, board_fen, parse_board};
pub(crate) use generate::{Kinds, Selection};
pub(crate) use history::History;
pub(crate) use san::san_length;
pub(crate) use state::{Fields, State};

use schlagwerk_position::{Bitboard, Square};

/// The squares from h8 down, which is the order of python-chess's moves.
pub(crate) fn descending(mut squares: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || squares.last().inspect(|&square| squares ^= square))
}
