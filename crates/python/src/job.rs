//! A perft in pieces, for a cluster to count.

use std::path::PathBuf;

use pyo3::prelude::*;
use schlagwerk_perft::{Checkpoint, total};
use schlagwerk_position::FenStyle;

use crate::{
    convert::value_error,
    perft::{perft_error, to_depth},
    source::to_position,
};

/// A perft split into distinct positions, whose counts are recorded as they come in.
#[pyclass(module = "schlagwerk._core")]
pub(crate) struct Job {
    checkpoint: Option<Checkpoint>,
    depth: u32,
}

impl Job {
    fn checkpoint(&self) -> PyResult<&Checkpoint> {
        self.checkpoint.as_ref().ok_or_else(|| value_error("the job is closed"))
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(position: &Bound<'_, PyAny>, depth: i64, checkpoint: Option<PathBuf>) -> PyResult<Self> {
        let (position, depth) = (to_position(position)?, to_depth(depth)?);
        let checkpoint = match checkpoint.filter(|_| depth > 0) {
            Some(path) => Checkpoint::open(&path, &position, depth),
            None => Checkpoint::in_memory(&position, depth),
        };
        Ok(Self { checkpoint: Some(checkpoint.map_err(perft_error)?), depth })
    }

    #[getter]
    fn piece_depth(&self) -> PyResult<u32> {
        Ok(self.checkpoint()?.plan().piece_depth())
    }

    /// The index and the FEN of each piece that has no count yet.
    fn pending(&self) -> PyResult<Vec<(usize, String)>> {
        let checkpoint = self.checkpoint()?;
        let pieces = checkpoint.plan().pieces();
        Ok(checkpoint
            .pending()
            .into_iter()
            .map(|piece| (piece, pieces[piece].fen(FenStyle::Shredder).to_string()))
            .collect())
    }

    fn record(&self, piece: usize, count: u128) -> PyResult<()> {
        let checkpoint = self.checkpoint()?;
        checkpoint.plan().pieces().get(piece).ok_or_else(|| value_error("there is no such piece"))?;
        checkpoint.record(piece, count).map_err(perft_error)
    }

    fn total(&self) -> PyResult<u128> {
        if self.depth == 0 {
            return Ok(1);
        }
        self.checkpoint()?.divide().and_then(|counts| total(&counts)).map_err(perft_error)
    }

    /// Lets go of the checkpoint's lock.
    fn close(&mut self) {
        self.checkpoint = None;
    }
}
