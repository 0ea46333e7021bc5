//! Between python-chess's conventions and ours, and running long calls.

use std::{fmt::Display, sync::mpsc, thread, time::Duration};

use pyo3::{
    create_exception,
    exceptions::{PyIndexError, PyTypeError, PyValueError},
    prelude::*,
    types::PyString,
};
use schlagwerk_position::{Color, Game, MoveError, Position, Role, Square, Variant};

use crate::board::Board;

create_exception!(schlagwerk, InvalidMoveError, PyValueError, "The text is not a move.");
create_exception!(schlagwerk, IllegalMoveError, PyValueError, "The move is not legal here.");
create_exception!(schlagwerk, AmbiguousMoveError, PyValueError, "Several legal moves fit the text.");

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(crate) fn move_error(error: MoveError, position: &Position) -> PyErr {
    match error {
        MoveError::Malformed(_) => InvalidMoveError::new_err(error.to_string()),
        MoveError::Illegal(_) => IllegalMoveError::new_err(format!("{error} in {position}")),
        MoveError::Ambiguous(_) => AmbiguousMoveError::new_err(format!("{error} in {position}")),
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

/// Reads a `Board`, or else a FEN.
#[inline(always)]
pub(crate) fn with_game<T>(source: &Bound<'_, PyAny>, read: impl FnOnce(&Game) -> T) -> PyResult<T> {
    if let Ok(board) = source.cast::<Board>() {
        return Ok(read(&board.try_borrow()?.game));
    }
    let fen = source.cast::<PyString>().map_err(|_| PyTypeError::new_err("expected a Board or a FEN"))?;
    Ok(read(&fen.to_str()?.parse::<Position>().map_err(value_error)?.into()))
}

/// How castling is written for `source`, which holds `position`.
pub(crate) fn variant_of(source: &Bound<'_, PyAny>, position: &Position) -> Variant {
    source.cast::<Board>().map_or_else(|_| position.variant(), |board| board.borrow().variant())
}

pub(crate) fn to_position(source: &Bound<'_, PyAny>) -> PyResult<Position> {
    with_game(source, |game| game.position().clone())
}

/// Runs `work` on another thread with the interpreter lock released. On Ctrl-C it calls `stop`, waits for
/// the work to end, and raises.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    stop: impl Fn(),
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    thread::scope(|scope| {
        let (sender, mut receiver) = mpsc::channel();
        thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, move || sender.send(work()).ok())?;
        loop {
            let result;
            (result, receiver) =
                py.detach(move || (receiver.recv_timeout(Duration::from_millis(20)), receiver));
            match result {
                Ok(value) => return Ok(value),
                Err(mpsc::RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| stop())?,
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(value_error("the work panicked")),
            }
        }
    })
}
