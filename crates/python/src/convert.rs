//! Between python-chess's conventions and ours.

use std::fmt::Display;

use pyo3::{
    create_exception,
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
};
use schlagwerk_position::{Color, Game, MoveError, Position, Role, Setup, Square, Variant};

create_exception!(schlagwerk, InvalidMoveError, PyValueError, "The text is not a move.");
create_exception!(schlagwerk, IllegalMoveError, PyValueError, "The move is not legal here.");
create_exception!(schlagwerk, AmbiguousMoveError, PyValueError, "Several legal moves fit the text.");

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(crate) fn move_error(error: MoveError, position: &Position) -> PyErr {
    match error {
        MoveError::Malformed(_) => InvalidMoveError::new_err(error.to_string()),
        MoveError::Ambiguous(_) => AmbiguousMoveError::new_err(format!("{error} in {position}")),
        _ => IllegalMoveError::new_err(format!("{error} in {position}")),
    }
}

pub(crate) fn to_square(index: i64) -> PyResult<Square> {
    let square = usize::try_from(index).ok().and_then(Square::from_index);
    square.ok_or_else(|| PyIndexError::new_err(format!("square {index} is not from 0 to 63")))
}

/// White is true.
pub(crate) fn to_color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

/// Piece types count from 1.
pub(crate) fn to_role(piece_type: usize) -> PyResult<Role> {
    Role::from_index(piece_type.wrapping_sub(1))
        .ok_or_else(|| value_error(format_args!("piece type {piece_type} is not from 1 to 6")))
}

pub(crate) fn piece_type(role: Role) -> usize {
    role.index() + 1
}

#[inline(always)]
pub(crate) fn to_game(fen: &str, variant: Variant) -> PyResult<Game> {
    Setup::from_fen(fen, Some(variant)).map_err(value_error)?.try_into().map_err(value_error)
}
