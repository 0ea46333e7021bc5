//! The native half of `schlagwerk.batch.Games`.

use std::num::{NonZeroU32, NonZeroUsize};

use numpy::{PyArrayDyn, PyReadonlyArray1};
use pyo3::prelude::*;
use schlagwerk_batch::{self as batch, History, Options, Slot, make_room};
use schlagwerk_position::{Color, Move, Variant};

use super::{
    arrays::{column, fill, fill_either},
    errors::{at_position, batch_error},
};
use crate::{
    convert::{move_error, value_error},
    source::with_game,
};

type Array<'py> = Bound<'py, PyAny>;

#[pyclass(module = "schlagwerk.batch._native")]
pub(crate) struct Games(batch::Games);

#[pymethods]
impl Games {
    /// `starts` is a number, or `Board`s and FENs. With a number, a seed asks for Chess960.
    #[new]
    fn new(
        starts: &Bound<'_, PyAny>,
        seed: Option<u64>,
        encoding: &str,
        max_plies: Option<NonZeroU32>,
        restart: bool,
        threads: Option<NonZeroUsize>,
        simd: &str,
    ) -> PyResult<Self> {
        let (encoding, simd) = (encoding.parse().map_err(batch_error)?, simd.parse().map_err(value_error)?);
        let (py, options) = (starts.py(), Options { encoding, max_plies, restart, threads, simd });
        let games = match (starts.extract(), seed) {
            (Ok(count), None) => py.detach(|| batch::Games::standard(count, options)),
            (Ok(count), Some(seed)) => py.detach(|| batch::Games::chess960(count, seed, options)),
            (Err(_), _) => batch::Games::from_starts(histories(starts)?, options),
        };
        games.map(Self).map_err(batch_error)
    }

    fn __len__(&self) -> usize {
        self.0.slots().len()
    }

    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> PyResult<(Array<'py>, Array<'py>)> {
        let (py, actions) = (actions.py(), actions.as_slice()?);
        py.detach(|| self.0.step(actions)).map_err(batch_error)?;
        let slots = self.0.slots();
        Ok((column(py, slots, |slot| [slot.reward()])?, column(py, slots, |slot| [slot.ending().is_some()])?))
    }

    fn write_planes(&self, out: &Array<'_>) -> PyResult<()> {
        fill_either(out, |floats| self.0.write_planes(floats), |bytes| self.0.write_planes(bytes))
    }

    fn write_masks(&self, out: &Array<'_>) -> PyResult<()> {
        fill_either(out, |floats| self.0.write_masks(floats), |bytes| self.0.write_masks(bytes))
    }

    fn write_legal_actions(&self, out: &Bound<'_, PyArrayDyn<i64>>) -> PyResult<()> {
        fill(out, |actions| self.0.write_legal_actions(actions))
    }

    fn move_counts<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        column(py, self.0.slots(), |slot| [slot.history().position().count_moves() as i64])
    }

    fn endings<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        column(py, self.0.slots(), |slot| [slot.ending().map_or(0, |ending| ending as u8)])
    }

    fn over<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        column(py, self.0.slots(), |slot| [slot.is_over()])
    }

    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        column(py, self.0.slots(), |slot| [slot.history().position().turn() == Color::White])
    }

    fn plies<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        column(py, self.0.slots(), |slot| [i64::from(slot.history().plies())])
    }

    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        column(py, self.0.slots(), |slot| [slot.history().position().key()])
    }

    /// Each game's FEN, and whether it is of Chess960.
    fn fens(&self) -> Vec<(String, bool)> {
        let histories = self.0.slots().iter().map(Slot::history);
        histories.map(|it| (it.position().to_string(), it.variant() == Variant::Chess960)).collect()
    }

    /// In UCI notation.
    fn to_moves(&self, actions: PyReadonlyArray1<'_, i64>) -> PyResult<Vec<Option<String>>> {
        let moves = self.0.moves(actions.as_slice()?).map_err(batch_error)?;
        let spell = |(mv, slot): (Option<Move>, &Slot)| Some(mv?.uci(slot.history().variant()).to_string());
        Ok(moves.into_iter().zip(self.0.slots()).map(spell).collect())
    }

    /// From UCI notation or SAN.
    fn to_actions(&self, py: Python<'_>, moves: Vec<String>) -> PyResult<Vec<usize>> {
        let action = |history: &History, text: &str| {
            let position = history.position();
            let mv = position
                .parse_move(text)
                .map_err(|error| move_error(&error, "move", text, &position.to_string()))?;
            let action = self.0.options().encoding.action(position.turn(), history.variant(), mv);
            action.ok_or_else(|| value_error("a pass has no action"))
        };
        let pairs = self.0.slots().iter().zip(&moves).enumerate();
        pairs
            .map(|(game, (slot, text))| action(slot.history(), text).map_err(|it| at_position(py, game, it)))
            .collect()
    }

    fn gather(&self, indices: PyReadonlyArray1<'_, usize>) -> PyResult<Self> {
        let (py, indices) = (indices.py(), indices.as_slice()?);
        py.detach(|| self.0.gather(indices)).map(Self).map_err(batch_error)
    }

    fn scatter(&mut self, indices: PyReadonlyArray1<'_, usize>, source: &Self) -> PyResult<()> {
        let (py, indices) = (indices.py(), indices.as_slice()?);
        py.detach(|| self.0.scatter(indices, &source.0)).map_err(batch_error)
    }

    fn restart(&mut self, indices: PyReadonlyArray1<'_, usize>) -> PyResult<()> {
        self.0.restart(indices.as_slice()?).map_err(batch_error)
    }
}

fn histories(sources: &Bound<'_, PyAny>) -> PyResult<Vec<History>> {
    let (py, mut histories) = (sources.py(), Vec::new());
    for (index, source) in sources.try_iter()?.enumerate() {
        make_room(&mut histories, index + 1, 1).map_err(batch_error)?;
        histories
            .push(with_game(&source?, |game| History::from(game)).map_err(|it| at_position(py, index, it))?);
        py.check_signals()?;
    }
    Ok(histories)
}
