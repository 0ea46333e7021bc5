//! Writing into NumPy's arrays with the interpreter lock released.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use schlagwerk_batch::{Encoding, Error, make_room};

use super::errors::batch_error;

/// The shape of one position's planes, and the number of actions.
#[pyfunction]
pub(super) fn shapes(encoding: &str) -> PyResult<([usize; 3], usize)> {
    let encoding: Encoding = encoding.parse().map_err(batch_error)?;
    Ok((encoding.plane_shape(), encoding.actions()))
}

pub(super) fn fill<T: Element>(
    out: &Bound<'_, PyArrayDyn<T>>,
    write: impl FnOnce(&mut [T]) -> Result<(), Error> + Send,
) -> PyResult<()> {
    let mut array = out.try_readwrite()?;
    let values = array.as_slice_mut()?;
    out.py().detach(|| write(values)).map_err(batch_error)
}

/// Fills an array of either type. One of `bool` comes as its bytes.
pub(super) fn fill_either(
    out: &Bound<'_, PyAny>,
    floats: impl FnOnce(&mut [f32]) -> Result<(), Error> + Send,
    bytes: impl FnOnce(&mut [u8]) -> Result<(), Error> + Send,
) -> PyResult<()> {
    match out.cast() {
        Ok(array) => fill(array, floats),
        Err(_) => fill(out.cast()?, bytes),
    }
}

/// A flat array with `N` values for each item.
#[inline(always)]
pub(super) fn column<'py, I: Sync, T: Element, const N: usize>(
    py: Python<'py>,
    items: &[I],
    row: impl Fn(&I) -> [T; N] + Sync,
) -> PyResult<Bound<'py, PyAny>> {
    /// Fewer take less time than it may take to get the lock back.
    const WORTH_RELEASING: usize = 1 << 14;
    let mut rows = Vec::new();
    make_room(&mut rows, items.len(), 1).map_err(batch_error)?;
    let mut extend = || rows.extend(items.iter().map(&row));
    if items.len() < WORTH_RELEASING {
        extend()
    } else {
        py.detach(extend)
    }
    Ok(PyArray1::from_vec(py, rows.into_flattened()).into_any())
}
