//! Many positions in, one NumPy array out.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};
use schlagwerk_batch::make_room;
use schlagwerk_eval::{Evaluator, PieceEvaluator};
use schlagwerk_position::{Color, Position, Role, SimdLevel, Variant};

use super::errors::{at_position, batch_error};
use crate::source::to_position_and_variant;

/// The positions that are worked on between two looks at Ctrl-C; few enough to stay in the cache.
const CHUNK: usize = 256;

/// An array with one `row_shape` of values for each position, which `extend` appends with the lock released.
fn tabulate<'py, T: Element>(
    positions: &Bound<'py, PyAny>,
    row_shape: &[usize],
    mut extend: impl FnMut(&[Position], &[Variant], &mut Vec<T>) + Send,
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    if positions.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected many positions, not one FEN"));
    }
    let (py, mut sources) = (positions.py(), positions.try_iter()?);
    let expected_rows = positions.len().unwrap_or(0);
    let (mut values, mut chunk, mut variants, mut rows) = (Vec::new(), Vec::new(), Vec::new(), 0);
    loop {
        chunk.clear();
        variants.clear();
        for source in sources.by_ref().take(CHUNK) {
            let (position, variant) = to_position_and_variant(&source?)
                .map_err(|error| at_position(py, rows + chunk.len(), error))?;
            variants.push(variant);
            chunk.push(position);
        }
        if chunk.is_empty() {
            return PyArray1::from_vec(py, values).reshape([&[rows], row_shape].concat());
        }
        rows += chunk.len();
        make_room(&mut values, rows.max(expected_rows), row_shape.iter().product()).map_err(batch_error)?;
        py.detach(|| extend(&chunk, &variants, &mut values));
        py.check_signals()?;
    }
}

/// The number of legal moves in each position: `uint16`, shape `(n,)`.
#[pyfunction]
pub(crate) fn move_counts<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArrayDyn<u16>>> {
    tabulate(positions, &[], |chunk, _, counts| {
        counts.extend(schlagwerk_perft::count_moves(chunk, SimdLevel::detect()))
    })
}

/// Whether each origin and target make a legal move: `bool`, shape `(n, 64, 64)`. Castling is where UCI
/// notation has it.
#[pyfunction]
pub(crate) fn legal_move_masks<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
    tabulate(positions, &[64, 64], |chunk, variants, masks| {
        for (position, &variant) in chunk.iter().zip(variants) {
            let start = masks.len();
            masks.resize(start + 64 * 64, false);
            for mv in position.legal_moves().iter().map(|mv| mv.uci(variant)) {
                masks[start + 64 * mv.from.index() + mv.to.index()] = true;
            }
        }
    })
}

/// White's pawns, knights, bishops, rooks, queens and king, then Black's: `uint64`, shape `(n, 12)`.
#[pyfunction]
pub(crate) fn bitboards<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArrayDyn<u64>>> {
    let of = |position: &Position| {
        Color::ALL.map(|color| Role::ALL.map(|role| position.board().pieces(color, role).0))
    };
    tabulate(positions, &[12], |chunk, _, sets| sets.extend(chunk.iter().flat_map(of).flatten()))
}

/// The static evaluation in centipawns, from White's view: `int32`, shape `(n,)`.
#[pyfunction]
pub(crate) fn scores<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
    let mut evaluator = PieceEvaluator::default();
    tabulate(positions, &[], |chunk, _, scores| {
        scores.extend(chunk.iter().map(|position| evaluator.evaluate(position) * [1, -1][position.turn()]))
    })
}
