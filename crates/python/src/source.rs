//! A position given as a `Board` or as a FEN.

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};
use schlagwerk_position::{Game, Position, Variant};

use crate::{board::Board, convert::to_game};

/// Reads a `Board`, or else a FEN, which is of standard chess unless it has file letters for rights.
#[inline(always)]
pub(crate) fn with_game<T>(source: &Bound<'_, PyAny>, read: impl FnOnce(&Game) -> T) -> PyResult<T> {
    if let Ok(board) = source.cast::<Board>() {
        return Ok(read(&board.try_borrow()?.game));
    }
    let fen = source.cast::<PyString>().map_err(|_| PyTypeError::new_err("expected a Board or a FEN"))?;
    Ok(read(&to_game(fen.to_str()?, Variant::Standard)?))
}

pub(crate) fn to_position(source: &Bound<'_, PyAny>) -> PyResult<Position> {
    with_game(source, |game| game.position().clone())
}

pub(crate) fn to_position_and_variant(source: &Bound<'_, PyAny>) -> PyResult<(Position, Variant)> {
    with_game(source, |game| (game.position().clone(), game.variant()))
}
