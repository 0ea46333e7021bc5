//! The lines of a Python text file.

use pyo3::{prelude::*, types::PyString};

pub(super) type Line<'py> = Bound<'py, PyString>;

pub(super) fn next_line<'py>(readline: &Bound<'py, PyAny>) -> PyResult<Line<'py>> {
    Ok(readline.call0()?.cast_into()?)
}
