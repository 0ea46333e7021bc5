//! `schlagwerk._core`: the calls that must be fast. The Python package adds the conveniences.

mod batch;
mod board;
mod book;
mod convert;
mod engine;
mod geometry;
mod gil;
mod interrupt;
mod job;
mod moves;
mod perft;
mod pgn;
mod piece;
mod rules;
mod source;
mod square_set;
mod syzygy;

#[pyo3::pymodule(gil_used = true)]
mod _core {
    use pyo3::{exceptions::PyImportError, prelude::*};

    #[pymodule_export]
    use crate::{
        batch::{bitboards, legal_move_masks, move_counts, native, scores},
        board::{BaseBoard, Board, LegalMoveGenerator, PseudoLegalMoveGenerator},
        book::{Book, polyglot_key, polyglot_numbers},
        convert::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError},
        engine::{Searcher, breakdown, evaluate},
        geometry::{
            between, flip_anti_diagonal, flip_diagonal, flip_horizontal, flip_vertical, piece_attacks, ray,
            rotate_90, rotate_180, rotate_270, scan_forward, scan_reversed, square_distance,
            square_knight_distance, square_manhattan_distance,
        },
        job::Job,
        moves::Move,
        perft::{Counter, divide, perft},
        pgn::PgnGame,
        piece::Piece,
        square_set::SquareSet,
        syzygy::{MissingTableError, Tables},
    };

    #[pymodule_init]
    fn prepare(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // The boards rely on the interpreter lock, which a free-threaded build can be told to do without.
        if module.py().import("sys")?.getattr("version")?.contains("free-threading")? {
            return Err(PyImportError::new_err("schlagwerk does not support free-threaded Python"));
        }
        crate::board::install_shortcuts(module.py())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
