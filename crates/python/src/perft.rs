//! Counting leaves.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use pyo3::{
    exceptions::{PyMemoryError, PyOSError, PyOverflowError},
    prelude::*,
};
use schlagwerk_perft::{CheckpointError, Error, Options, Perft};
use schlagwerk_position::Position;

use crate::convert::{interruptibly, to_position, value_error, variant_of};

pub(crate) fn perft_error(error: Error) -> PyErr {
    match error {
        Error::Table(_) => PyMemoryError::new_err(error.to_string()),
        Error::Overflow => PyOverflowError::new_err(error.to_string()),
        Error::Checkpoint(CheckpointError::Io(_)) => PyOSError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

pub(crate) fn to_depth(depth: i64) -> PyResult<u32> {
    depth.try_into().map_err(|_| value_error(format_args!("depth {depth} is out of range")))
}

/// A hash table and threads, kept for many counts of about one size.
#[pyclass(frozen, module = "schlagwerk._core")]
pub(crate) struct Counter {
    perft: Perft,
    stop: Arc<AtomicBool>,
}

impl Counter {
    /// A job that is over at once is not worth a thread to watch it.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        depth: u32,
        work: impl FnOnce(&Perft) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.stop.store(false, Relaxed);
        let result = if depth <= 3 {
            work(&self.perft)
        } else {
            interruptibly(py, || self.stop.store(true, Relaxed), || work(&self.perft))?
        };
        result.map_err(perft_error)
    }
}

#[pymethods]
impl Counter {
    #[new]
    fn new(
        position: &Bound<'_, PyAny>,
        depth: i64,
        method: &str,
        threads: Option<usize>,
        hash_mib: Option<usize>,
    ) -> PyResult<Self> {
        let options =
            Options { method: method.parse().map_err(value_error)?, threads, hash_mib, ..Options::default() };
        let stop = options.stop.clone();
        Ok(Self {
            perft: Perft::for_job(options, &to_position(position)?, to_depth(depth)?).map_err(perft_error)?,
            stop,
        })
    }

    /// The leaves below each position.
    fn count(&self, py: Python<'_>, positions: Vec<Bound<'_, PyAny>>, depth: u32) -> PyResult<Vec<u128>> {
        let positions: Vec<Position> = positions.iter().map(to_position).collect::<PyResult<_>>()?;
        self.run(py, depth, |perft| positions.iter().map(|position| perft.count(position, depth)).collect())
    }
}

/// The number of move sequences of `depth` plies from a `Board` or a FEN. By default it uses all cores and a
/// hash table sized to the job.
#[pyfunction]
#[pyo3(signature = (position, depth, *, method = "fast", threads = None, hash_mib = None))]
pub(crate) fn perft(
    position: &Bound<'_, PyAny>,
    depth: i64,
    method: &str,
    threads: Option<usize>,
    hash_mib: Option<usize>,
) -> PyResult<u128> {
    Ok(Counter::new(position, depth, method, threads, hash_mib)?.count(
        position.py(),
        vec![position.clone()],
        to_depth(depth)?,
    )?[0])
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
    let (counter, root, depth) =
        (Counter::new(position, depth, method, threads, hash_mib)?, to_position(position)?, to_depth(depth)?);
    let variant = variant_of(position, &root);
    let counts = counter.run(position.py(), depth, |perft| perft.divide(&root, depth))?;
    Ok(counts.into_iter().map(|(mv, count)| (mv.uci(variant).to_string(), count)).collect())
}
