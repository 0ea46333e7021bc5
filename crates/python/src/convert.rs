//! Between python-chess's conventions and ours.

use std::fmt::Display;

use pyo3::{
    create_exception,
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
    types::PyBool,
};
use schlagwerk_position::{Bitboard, Color, MoveError, Role, Square};

create_exception!(schlagwerk, InvalidMoveError, PyValueError, "The text is not a move.");
create_exception!(schlagwerk, IllegalMoveError, PyValueError, "The move is not legal here.");
create_exception!(schlagwerk, AmbiguousMoveError, PyValueError, "Several legal moves fit the text.");

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Programs look for `illegal san` and its like in the message.
#[cold]
pub(crate) fn move_error(error: &MoveError, notation: &str, text: &str, fen: &str) -> PyErr {
    let text = text.escape_debug();
    match error {
        MoveError::Malformed(_) => InvalidMoveError::new_err(format!("invalid {notation}: '{text}'")),
        MoveError::Ambiguous(_) => {
            AmbiguousMoveError::new_err(format!("ambiguous {notation}: '{text}' in {fen}"))
        }
        _ => IllegalMoveError::new_err(format!("illegal {notation}: '{text}' in {fen}")),
    }
}

#[cold]
pub(crate) fn illegal_move(mv: impl Display, fen: &str) -> PyErr {
    IllegalMoveError::new_err(format!("illegal move {mv} in {fen}"))
}

/// A negative number counts from the end, as it does in a list.
#[inline(always)]
pub(crate) fn to_square(index: i64) -> PyResult<Square> {
    if (-64..64).contains(&index) { Ok(Square::wrapping(index as usize)) } else { Err(off_the_board(index)) }
}

#[cold]
fn off_the_board(index: i64) -> PyErr {
    PyIndexError::new_err(format!("square {index} is not from 0 to 63"))
}

/// Piece types count from 1.
#[inline(always)]
pub(crate) fn to_role(piece_type: i64) -> PyResult<Role> {
    Role::from_index((piece_type as usize).wrapping_sub(1)).ok_or_else(|| no_piece_type(piece_type))
}

#[cold]
fn no_piece_type(number: i64) -> PyErr {
    value_error(format_args!("piece type {number} is not from 1 to 6"))
}

pub(crate) fn piece_type(role: Role) -> u8 {
    role as u8 + 1
}

/// Defines an argument type that is read by a function.
macro_rules! argument {
    ($(#[$doc:meta])* $name:ident($inner:ty) = |$object:ident| $read:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name(pub(crate) $inner);

        impl<'py> FromPyObject<'_, 'py> for $name {
            type Error = PyErr;

            #[inline(always)]
            fn extract($object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                $read.map(Self)
            }
        }
    };
}
pub(crate) use argument;

argument!(At(Square) = |object| to_square(object.extract()?));
argument!(Kind(Role) = |object| to_role(object.extract()?));
argument!(
    /// White is true, or 1.
    Side(Color) = |object| match object.cast_exact::<PyBool>() {
        Ok(flag) => Ok(flag.is_true()),
        Err(_) => object.extract::<i64>().map(|number| number != 0).or_else(|_| object.extract::<bool>()),
    }
    .map(|is_white| if is_white { Color::White } else { Color::Black })
);
argument!(
    /// Any object, by its truth.
    Flag(bool) = |object| object.is_truthy()
);
argument!(
    /// The low 64 bits of anything that is an integer, such as `~board.occupied` or a `SquareSet`.
    Mask(Bitboard) = |object| low_bits(&object).map(Bitboard)
);

impl Mask {
    pub(crate) const ALL: Self = Self(Bitboard::FULL);
}

#[inline(always)]
#[expect(unsafe_code, reason = "PyO3's conversions refuse a negative number")]
fn low_bits(object: &Bound<'_, PyAny>) -> PyResult<u64> {
    // SAFETY: The object is alive, and the thread is attached.
    let bits = unsafe { pyo3::ffi::PyLong_AsUnsignedLongLongMask(object.as_ptr()) };
    if bits == u64::MAX { PyErr::take(object.py()).map_or(Ok(bits), Err) } else { Ok(bits) }
}

/// What `__eq__` returns; `None` leaves the answer to the other object.
pub(crate) fn comparison(py: Python<'_>, is_equal: Option<bool>) -> Py<PyAny> {
    is_equal.map_or_else(
        || py.NotImplemented(),
        |is_equal| PyBool::new(py, is_equal).to_owned().into_any().unbind(),
    )
}
