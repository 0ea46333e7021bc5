//! The native half of `schlagwerk.batch.read_pgn`.

use std::{
    fs::File,
    io,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use pyo3::{
    exceptions::{PyOSError, PyRuntimeError},
    prelude::*,
};
use schlagwerk_batch::{
    pgn::{self, Event, LoadError, Options, Sample, Shard},
    piece_codes,
};
use schlagwerk_pgn::{Problem, Selection};
use schlagwerk_position::{Color, Variant, with_cpu_features};
use schlagwerk_runtime::as_text;

use super::{
    arrays::{column, fill_either},
    errors::batch_error,
};
use crate::convert::value_error;

/// The arguments of `read_pgn`, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Arguments {
    batch_size: NonZeroUsize,
    encoding: String,
    planes: bool,
    shard: (u32, u32),
    chess960: Option<bool>,
    threads: Option<NonZeroUsize>,
    players: Vec<String>,
    white: Option<String>,
    black: Option<String>,
    min_rating: Option<u32>,
    max_rating: Option<u32>,
    results: Vec<String>,
    time_controls: Vec<String>,
    tags: Vec<(String, String)>,
}

/// The mutex is never locked: Python wants a class that threads can share, and sees to it that they take turns.
#[pyclass(module = "schlagwerk.batch._native")]
pub(crate) struct Loader {
    inner: Mutex<pgn::Loader>,
    path: PathBuf,
}

#[pymethods]
impl Loader {
    #[new]
    fn new(given: Arguments) -> PyResult<Self> {
        let controls = given.time_controls.iter().map(|text| text.parse().map_err(value_error));
        let selection = Selection {
            players: given.players.iter().map(|name| name.as_str().into()).collect(),
            white: given.white.as_deref().map(Into::into),
            black: given.black.as_deref().map(Into::into),
            min_rating: given.min_rating,
            max_rating: given.max_rating,
            results: given.results,
            controls: controls.collect::<PyResult<_>>()?,
            tags: given.tags,
        };
        let options = Options {
            batch_size: given.batch_size,
            encoding: given.encoding.parse().map_err(batch_error)?,
            planes: given.planes,
            selection,
            shard: Shard::new(given.shard.0, given.shard.1)
                .ok_or_else(|| value_error("a shard is (index, count), with the index below the count"))?,
            variant: given.chess960.map(Variant::chess960_if),
            threads: given.threads,
        };
        Ok(Self { inner: Mutex::new(pgn::Loader::new(options)), path: PathBuf::new() })
    }

    fn open(&mut self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.path = path;
        let text = py.detach(|| as_text(File::open(&self.path)?));
        let text = text.map_err(|error| io::Error::new(error.kind(), self.in_file(error)))?;
        self.loader().open(text).map_err(|error| self.load_error(error))
    }

    /// Reads until the batch is `full`, the file is at its `end`, or there is a bad `game` or a `note` to tell of.
    fn advance(&mut self, py: Python<'_>) -> PyResult<(&'static str, String)> {
        loop {
            match py.detach(|| self.loader().advance()).map_err(|error| self.load_error(error))? {
                Event::Full => return Ok(("full", String::new())),
                Event::End => return Ok(("end", String::new())),
                Event::BadGame(error) => return Ok(("game", self.in_file(error))),
                Event::Note(note) => return Ok(("note", self.in_file(note))),
                _ => py.check_signals()?,
            }
        }
    }

    fn rows(&mut self) -> usize {
        self.loader().batch().samples().len()
    }

    fn clear(&mut self) {
        self.loader().clear();
    }

    fn write_planes(&mut self, out: &Bound<'_, PyAny>) -> PyResult<()> {
        let batch = self.loader().batch();
        fill_either(out, |floats| batch.write_planes(floats), |bytes| batch.write_planes(bytes))
    }

    fn write_masks(&mut self, out: &Bound<'_, PyAny>) -> PyResult<()> {
        let batch = self.loader().batch();
        fill_either(out, |floats| batch.write_masks(floats), |bytes| batch.write_masks(bytes))
    }

    /// One of the small fields, flat.
    fn column<'py>(&mut self, py: Python<'py>, field: &str) -> PyResult<Bound<'py, PyAny>> {
        let samples = self.loader().batch().samples();
        let narrow = |number: u32| i32::try_from(number).unwrap_or(i32::MAX);
        match field {
            "boards" => column(py, samples, |it| {
                with_cpu_features(
                    #[inline(always)]
                    || piece_codes(&it.position),
                )
            }),
            "turns" => column(py, samples, |it| [it.position.turn() == Color::White]),
            "castling" => column(py, samples, |it| {
                let [white, black] = Color::ALL.map(|side| it.position.castling_rights(side));
                [white.short, white.long, black.short, black.long].map(|rook| rook.is_some())
            }),
            "en_passant" => column(py, samples, |it| [it.position.en_passant().map_or(-1, |to| to as i8)]),
            "halfmove_clocks" => column(py, samples, |it| [narrow(it.position.halfmove_clock())]),
            "keys" => column(py, samples, |it| [it.position.key()]),
            "moves" => column(py, samples, uci_bytes),
            "actions" => column(py, samples, |it| [i64::from(it.action)]),
            "results" => column(py, samples, |it| [it.game.result]),
            // Adding zero turns -0 into 0.
            "values" => column(py, samples, |it| [it.game.result * [1.0, -1.0][it.position.turn()] + 0.0]),
            "ratings" => column(py, samples, |it| it.game.ratings.map(narrow)),
            "clocks" => column(py, samples, |it| [it.played.clock]),
            "evaluations" => column(py, samples, |it| [it.played.evaluation]),
            "plies" => column(py, samples, |it| [narrow(it.ply)]),
            "games" => column(py, samples, |it| [it.game_number as i64]),
            _ => Err(value_error(format_args!("unknown field {field:?}"))),
        }
    }
}

impl Loader {
    fn loader(&mut self) -> &mut pgn::Loader {
        self.inner.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn in_file(&self, what: impl std::fmt::Display) -> String {
        format!("{}: {what}", self.path.display())
    }

    fn load_error(&self, error: LoadError) -> PyErr {
        match error {
            LoadError::Batch(error) => batch_error(error),
            LoadError::Stream(error) if matches!(error.problem, Problem::Io(_)) => {
                PyOSError::new_err(self.in_file(error))
            }
            LoadError::Stream(error) => value_error(self.in_file(error)),
            _ => PyRuntimeError::new_err(self.in_file(error)),
        }
    }
}

/// The origin, the target, and the piece type of a promotion or 0.
fn uci_bytes(sample: &Sample) -> [u8; 3] {
    let mv = sample.played.mv.uci(sample.game.variant);
    [mv.from as u8, mv.to as u8, mv.promotion.map_or(0, |role| role as u8 + 1)]
}
