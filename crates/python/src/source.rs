//! A position given as a `Board` or as a FEN.

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};
use schlagwerk_position::{Game, Position, Setup, Variant};

use crate::{
    board::{Access, Board, Contents},
    convert::value_error,
};

/// Reads a valid `Board`, or else a FEN, which is of standard chess unless it has file letters for rights.
#[inline(always)]
pub(crate) fn with_game<T>(source: &Bound<'_, PyAny>, read: impl FnOnce(&Game) -> T) -> PyResult<T> {
    let game = match source.cast::<Board>() {
        Ok(board) => replay(&board.settled())?,
        Err(_) => to_position_and_variant(source).map(|(position, variant)| Game::new(position, variant))?,
    };
    Ok(read(&game))
}

/// The game of the last moves that were legal and that no edit has come between.
fn replay(Contents { state, history, .. }: &Contents) -> PyResult<Game> {
    let (mut start, mut moves) = (state.validated().map_err(value_error)?, Vec::new());
    for entry in history.backwards() {
        let Some(before) = entry.state.position() else { break };
        let Some(mv) = before.find_move_or_pass(entry.action.uci()).filter(|&mv| before.after(mv) == start)
        else {
            break;
        };
        moves.push(mv);
        start = before.clone();
    }
    let mut game = Game::new(start, state.variant());
    moves.into_iter().rev().for_each(|mv| game.make(mv));
    Ok(game)
}

pub(crate) fn to_position(source: &Bound<'_, PyAny>) -> PyResult<Position> {
    Ok(to_position_and_variant(source)?.0)
}

#[inline(always)]
pub(crate) fn to_position_and_variant(source: &Bound<'_, PyAny>) -> PyResult<(Position, Variant)> {
    if let Ok(board) = source.cast::<Board>() {
        let state = &board.settled().state;
        return Ok((state.validated().map_err(value_error)?, state.variant()));
    }
    let fen = source.cast::<PyString>().map_err(|_| PyTypeError::new_err("expected a Board or a FEN"))?;
    let setup = Setup::from_fen(fen.to_str()?, Some(Variant::Standard)).map_err(value_error)?;
    let variant = setup.variant.unwrap_or_default();
    Ok((setup.validate().map_err(value_error)?, variant))
}
