//! What `schlagwerk.syzygy` is built on.

use std::path::PathBuf;

use pyo3::{
    create_exception,
    exceptions::{PyKeyError, PyOSError},
    prelude::*,
};
use schlagwerk_position::Position;
use schlagwerk_syzygy::Error;

use crate::board::{Access, Board};

create_exception!(
    schlagwerk.syzygy,
    MissingTableError,
    PyKeyError,
    "A table that the probe needs is missing."
);

/// Syzygy tables, which are mapped into memory when they are first probed.
#[pyclass(module = "schlagwerk._core")]
#[derive(Default)]
pub(crate) struct Tables(schlagwerk_syzygy::Tablebase);

fn probe<T>(board: &Bound<'_, Board>, ask: impl FnOnce(&Position) -> Result<T, Error>) -> PyResult<T> {
    let position = board.settled().state.validated();
    let position =
        position.map_err(|error| PyKeyError::new_err(format!("tablebases hold no position with {error}")))?;
    ask(&position).map_err(|error| match error {
        Error::Missing(_) => MissingTableError::new_err(error.to_string()),
        Error::Castling | Error::TooManyMen(_) => PyKeyError::new_err(error.to_string()),
        _ => PyOSError::new_err(error.to_string()),
    })
}

#[pymethods]
impl Tables {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn add_file(&mut self, path: PathBuf) -> bool {
        self.0.add_file(path)
    }

    fn wdl(&self, board: &Bound<'_, Board>) -> PyResult<i8> {
        probe(board, |position| self.0.wdl(position)).map(|wdl| wdl as i8)
    }

    fn dtz(&self, board: &Bound<'_, Board>) -> PyResult<i32> {
        probe(board, |position| self.0.dtz(position))
    }
}
