//! What `schlagwerk.polyglot` is built on.

use std::path::PathBuf;

use pyo3::{exceptions::PyOSError, prelude::*};
use schlagwerk_book::{Entry, Error, Key, NUMBERS};
use schlagwerk_position::{Role, Square};

use crate::{
    board::{Access, Board},
    rules::Action,
};

/// The Polyglot key of a board.
#[pyfunction]
pub(crate) fn polyglot_key(board: &Bound<'_, Board>) -> u64 {
    Key::from(&board.contents().state.setup()).0
}

#[pyfunction]
pub(crate) fn polyglot_numbers() -> Vec<u64> {
    NUMBERS.into()
}

/// A Polyglot book, mapped into memory.
#[pyclass(frozen, module = "schlagwerk._core")]
pub(crate) struct Book(schlagwerk_book::Book);

/// The key, the move's bits, the weight, the learning value and the move.
type Row = (u64, u16, u16, u32, Action);

fn row(Entry { key, move_bits, weight, learn }: Entry) -> Row {
    let bits = usize::from(move_bits);
    let (from, to) = (Square::wrapping(bits >> 6), Square::wrapping(bits));
    let role = Role::from_index(bits >> 12 & 7).filter(|&role| role != Role::Pawn);
    let (promotion, drop) = if from == to { (None, role) } else { (role, None) };
    (key.0, move_bits, weight, learn, Action { from, to, promotion, drop })
}

#[pymethods]
impl Book {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        schlagwerk_book::Book::open(path).map(Self).map_err(|error| match &error {
            Error::Unreadable(_, cause) => std::io::Error::new(cause.kind(), error.to_string()).into(),
            _ => PyOSError::new_err(error.to_string()),
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn entry(&self, index: usize) -> Option<Row> {
        self.0.get(index).map(row)
    }

    fn entries(&self, key: u64) -> Vec<Row> {
        self.0.entries(Key(key)).map(row).collect()
    }
}
