//! Counting leaves.

use std::collections::BTreeMap;

use pyo3::{
    exceptions::{PyMemoryError, PyOSError, PyOverflowError},
    prelude::*,
};
use schlagwerk_perft::{CheckpointError, Error, Options, Perft, Stop};
use schlagwerk_position::Position;

use crate::{
    convert::value_error,
    interrupt::interruptibly,
    source::{to_position, to_position_and_variant},
};

pub(crate) fn perft_error(error: Error) -> PyErr {
    match error {
        Error::Table(_) | Error::NeedsMemory { .. } => PyMemoryError::new_err(error.to_string()),
        Error::Overflow => PyOverflowError::new_err(error.to_string()),
        Error::Checkpoint(CheckpointError::Io(_)) => PyOSError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

pub(crate) fn to_depth(depth: i64) -> PyResult<u32> {
    depth.try_into().map_err(|_| value_error(format_args!("depth {depth} is out of range")))
}

fn to_options(method: &str, threads: Option<usize>, hash_mib: Option<usize>) -> PyResult<Options> {
    Ok(Options { method: method.parse().map_err(value_error)?, threads, hash_mib, ..Options::default() })
}

/// A job that is over at once is not worth a thread to watch it.
fn run<T: Send>(
    py: Python<'_>,
    depth: u32,
    stop: &Stop,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    if depth <= 3 { work() } else { interruptibly(py, stop, work)? }.map_err(perft_error)
}

fn count_once<T: Send>(
    py: Python<'_>,
    depth: i64,
    options: Options,
    count: impl FnOnce(&Perft, u32) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let depth = to_depth(depth)?;
    run(py, depth, &options.stop.clone(), || count(&Perft::new(options)?, depth))
}

/// Memory that is kept for many counts, each on its caller's thread, until it is stopped.
#[pyclass(frozen, module = "schlagwerk._core")]
pub(crate) struct Counter {
    perft: Perft,
    stop: Stop,
}

#[pymethods]
impl Counter {
    #[new]
    fn new(hash_mib: usize) -> PyResult<Self> {
        let options = Options { threads: Some(1), hash_mib: Some(hash_mib), ..Options::default() };
        let stop = options.stop.clone();
        Ok(Self { perft: Perft::new(options).map_err(perft_error)?, stop })
    }

    /// Ends this and all later counts.
    fn stop(&self) {
        self.stop.request();
    }

    /// The leaves below each position.
    fn count(&self, py: Python<'_>, positions: Vec<Bound<'_, PyAny>>, depth: u32) -> PyResult<Vec<u128>> {
        let positions: Vec<Position> = positions.iter().map(to_position).collect::<PyResult<_>>()?;
        run(py, depth, &self.stop, || self.perft.count_each(&positions, depth))
    }
}

/// The number of move sequences of `depth` plies from a `Board` or a FEN. By default it uses all cores, and
/// as much memory as helps, up to 1 GiB.
#[pyfunction]
#[pyo3(signature = (position, depth, *, method = "fast", threads = None, hash_mib = None))]
pub(crate) fn perft(
    position: &Bound<'_, PyAny>,
    depth: i64,
    method: &str,
    threads: Option<usize>,
    hash_mib: Option<usize>,
) -> PyResult<u128> {
    let (root, options) = (to_position(position)?, to_options(method, threads, hash_mib)?);
    count_once(position.py(), depth, options, |perft, depth| perft.count(&root, depth))
}

/// `perft` below each legal move, by the move in UCI notation.
#[pyfunction]
#[pyo3(signature = (position, depth, *, method = "fast", threads = None, hash_mib = None))]
pub(crate) fn divide(
    position: &Bound<'_, PyAny>,
    depth: i64,
    method: &str,
    threads: Option<usize>,
    hash_mib: Option<usize>,
) -> PyResult<BTreeMap<String, u128>> {
    let (root, variant) = to_position_and_variant(position)?;
    let options = to_options(method, threads, hash_mib)?;
    let counts = count_once(position.py(), depth, options, |perft, depth| perft.divide(&root, depth))?;
    Ok(counts.into_iter().map(|(mv, count)| (mv.uci(variant).to_string(), count)).collect())
}
