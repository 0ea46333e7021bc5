//! Perft, whole or in pieces.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use pyo3::{
    exceptions::{PyMemoryError, PyOSError, PyOverflowError},
    prelude::*,
};
use schlagwerk_perft::{Checkpoint, CheckpointError, Error, Options, Perft, Plan, total};
use schlagwerk_position::Position;

use crate::convert::{interruptibly, to_position, value_error, variant_of};

fn perft_error(error: Error) -> PyErr {
    match error {
        Error::Table(_) => PyMemoryError::new_err(error.to_string()),
        Error::Overflow => PyOverflowError::new_err(error.to_string()),
        Error::Checkpoint(CheckpointError::Io(_)) => PyOSError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

fn to_depth(depth: i64) -> PyResult<u32> {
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

enum Record {
    InFile(Checkpoint),
    InMemory(Plan, Vec<Option<u128>>),
    Closed,
}

/// A perft split into distinct positions, whose counts are recorded as they come in.
#[pyclass(module = "schlagwerk._core")]
pub(crate) struct Job(Record);

impl Job {
    fn plan(&self) -> PyResult<&Plan> {
        match &self.0 {
            Record::InFile(checkpoint) => Ok(checkpoint.plan()),
            Record::InMemory(plan, _) => Ok(plan),
            Record::Closed => Err(value_error("the job is closed")),
        }
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(position: &Bound<'_, PyAny>, depth: i64, checkpoint: Option<PathBuf>) -> PyResult<Self> {
        let (position, depth) = (to_position(position)?, to_depth(depth)?);
        let record = match checkpoint {
            Some(path) => Checkpoint::open(&path, &position, depth).map(Record::InFile),
            None => Plan::new(&position, depth)
                .map(|plan| (vec![None; plan.pieces().len()], plan))
                .map(|(counts, plan)| Record::InMemory(plan, counts)),
        };
        record.map(Self).map_err(perft_error)
    }

    #[getter]
    fn piece_depth(&self) -> PyResult<u32> {
        Ok(self.plan()?.piece_depth())
    }

    /// The index and the FEN of each piece that has no count yet.
    fn pending(&self) -> PyResult<Vec<(usize, String)>> {
        let pieces = self.plan()?.pieces();
        let pending = match &self.0 {
            Record::InFile(checkpoint) => checkpoint.pending(),
            Record::InMemory(_, counts) => {
                (0..counts.len()).filter(|&piece| counts[piece].is_none()).collect()
            }
            Record::Closed => Vec::new(),
        };
        Ok(pending.into_iter().map(|piece| (piece, pieces[piece].to_string())).collect())
    }

    fn record(&mut self, piece: usize, count: u128) -> PyResult<()> {
        self.plan()?.pieces().get(piece).ok_or_else(|| value_error("there is no such piece"))?;
        match &mut self.0 {
            Record::InFile(checkpoint) => checkpoint.record(piece, count).map_err(perft_error)?,
            Record::InMemory(_, counts) => counts[piece] = Some(count),
            Record::Closed => {}
        }
        Ok(())
    }

    fn total(&self) -> PyResult<u128> {
        let counts = match &self.0 {
            Record::InFile(checkpoint) => checkpoint.divide(),
            Record::InMemory(plan, counts) => plan.divide(
                &counts
                    .iter()
                    .copied()
                    .collect::<Option<Vec<_>>>()
                    .ok_or_else(|| value_error("pieces are pending"))?,
            ),
            Record::Closed => return Err(value_error("the job is closed")),
        };
        counts.and_then(|counts| total(&counts)).map_err(perft_error)
    }

    /// Lets go of the checkpoint's lock.
    fn close(&mut self) {
        self.0 = Record::Closed;
    }
}
