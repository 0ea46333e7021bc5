//! The rules of chess, Chess960 and double Chess960: positions, legal moves, games and notation.
//!
//! ```
//! use schlagwerk_position::Position;
//!
//! let mut position: Position = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".parse()?;
//! let key = position.key();
//! for mv in position.legal_moves() {
//!     let undo = position.make(mv);
//!     assert_ne!(position.key(), key);
//!     position.unmake(undo);
//! }
//! assert_eq!(position.key(), key);
//! # Ok::<(), schlagwerk_position::FenError>(())
//! ```
//!
//! Without the default `std` feature the crate needs only `alloc`; it then uses the
//! instruction set that it was compiled for. The `serde` feature stores positions as FEN.
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod board;
mod castling;
mod check;
mod chess960;
mod cpu;
mod exchange;
mod game;
mod group_keys;
pub mod keys;
mod make;
mod movegen;
mod moves;
mod notation;
mod outcome;
mod piece_view;
mod position;
mod setup;
mod variant;

pub use board::Board;
pub use castling::CastlingRights;
pub use cpu::{SimdLevel, SimdLevelError, with_cpu_features};
pub use exchange::EXCHANGE_VALUES;
pub use fearless_simd;
pub use game::Game;
pub use group_keys::GroupKeys;
pub use make::{Changes, Undo};
pub use movegen::{MAX_MOVES, MOVE_SLOTS, MoveList, PieceMoves, PieceMovesIter, Stage};
pub use moves::Move;
pub use notation::{
    Diagram, Epd, EpdError, Excerpt, FenError, FenStyle, MoveError, MoveNumber, Operation, PackError, Packed,
    PlainSan, San, UciMove,
};
pub use outcome::Outcome;
pub use piece_view::PieceView;
pub use position::Position;
#[doc(hidden)]
pub use schlagwerk_bitboard::tables;
pub use schlagwerk_bitboard::{Bitboard, Color, File, Piece, Rank, Role, Square, Squares, attacks};
pub use setup::{Repairs, Setup, SetupError};
pub use variant::Variant;
