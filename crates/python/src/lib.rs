//! `schlagwerk._core`: the calls that must be fast. The Python package adds the conveniences.

mod batch;
mod board;
mod convert;
mod engine;
mod interrupt;
mod job;
mod moves;
mod perft;
mod source;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        batch::{bitboards, legal_move_masks, move_counts, native, scores},
        board::{Board, LegalMoves},
        convert::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError},
        engine::{Searcher, breakdown, evaluate},
        job::Job,
        moves::Move,
        perft::{Counter, divide, perft},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
