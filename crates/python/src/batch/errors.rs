//! Errors that say which of many positions or games they are about.

use pyo3::{
    exceptions::{PyIndexError, PyMemoryError, PyValueError},
    prelude::*,
};
use schlagwerk_batch::Error;

use crate::convert::IllegalMoveError;

pub(super) fn batch_error(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::IllegalAction { .. } => IllegalMoveError::new_err(message),
        Error::NoSuchGame { .. } => PyIndexError::new_err(message),
        Error::OutOfMemory(_) => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub(super) fn at_position(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    PyErr::from_type(error.get_type(py), format!("position {index}: {}", error.value(py)))
}
