//! A bitboard chess engine core: the rules, perft, evaluation and search.
//!
//! ```
//! let mut position: schlagwerk::Position = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".parse()?;
//! for mv in position.legal_moves() {
//!     let undo = position.make(mv);
//!     println!("{mv} {:016x}", position.key());
//!     position.unmake(undo);
//! }
//! assert_eq!(schlagwerk::perft::perft(&position, 2)?, 30);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate gathers the `schlagwerk-*` crates, each of which can be used alone. Turn off the default `cli`
//! feature to leave out the binary's dependencies; `book` and `syzygy` then bring those two modules back. The
//! `batch` feature adds many games at once, for engines that learn.

#[cfg(feature = "batch")]
pub use schlagwerk_batch as batch;
#[cfg(feature = "book")]
pub use schlagwerk_book as book;
pub use schlagwerk_eval as eval;
pub use schlagwerk_network as network;
pub use schlagwerk_perft as perft;
pub use schlagwerk_pgn as pgn;
pub use schlagwerk_position::{
    Bitboard, Board, CastlingRights, Changes, Color, Diagram, EXCHANGE_VALUES, Epd, EpdError, Excerpt,
    FenError, FenStyle, File, Game, GroupKeys, MAX_MOVES, MOVE_SLOTS, Move, MoveError, MoveList, MoveNumber,
    Operation, Outcome, PackError, Packed, Piece, PieceMoves, PieceMovesIter, PieceView, Position, Rank,
    Repairs, Role, San, Setup, SetupError, SimdLevel, SimdLevelError, Square, Squares, Stage, UciMove, Undo,
    Variant, attacks, fearless_simd, keys, with_cpu_features,
};
pub use schlagwerk_runtime::Stop;
pub use schlagwerk_search as search;
#[cfg(feature = "syzygy")]
pub use schlagwerk_syzygy as syzygy;
pub use schlagwerk_uci as uci;

/// The version, with the compiler, target and profile of this build.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (", env!("SCHLAGWERK_BUILD"), ")");

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
