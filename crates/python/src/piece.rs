//! `Piece`.

use std::cell::Cell;

use pyo3::{
    intern,
    prelude::*,
    types::{PyTuple, PyType},
};
use schlagwerk_position::{self as chess, Color};

use crate::{
    convert::{Flag, Kind, Side, argument, comparison, piece_type, value_error},
    gil::{Gil, Holder, Pool},
};

/// A piece type with a colour.
#[pyclass(frozen, subclass, module = "schlagwerk")]
pub(crate) struct Piece(Gil<Cell<chess::Piece>>);

impl Holder for Piece {
    type Value = chess::Piece;

    fn holding(value: chess::Piece) -> Self {
        Self(Gil::new(Cell::new(value)))
    }

    fn cell(&self) -> &Gil<Cell<chess::Piece>> {
        &self.0
    }
}

argument!(
    /// A piece of either module.
    AnyPiece(chess::Piece) = |object| match object.cast::<Piece>() {
        Ok(piece) => Ok(piece.get().value(object.py())),
        Err(_) => read_foreign(&object),
    }
);

fn read_foreign(object: &Bound<'_, PyAny>) -> PyResult<chess::Piece> {
    let Kind(role) = object.getattr(intern!(object.py(), "piece_type"))?.extract()?;
    let Side(color) = object.getattr(intern!(object.py(), "color"))?.extract()?;
    Ok(chess::Piece::new(color, role))
}

impl<'py> IntoPyObject<'py> for AnyPiece {
    type Target = Piece;
    type Output = Bound<'py, Piece>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static POOL: Pool<Piece, 128> = Pool::new();
        POOL.object(py, self.0)
    }
}

#[pymethods]
impl Piece {
    #[new]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(piece_type, color)")]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyAny>>) -> Self {
        Self::holding(chess::Piece::WhitePawn)
    }

    fn __init__(&self, py: Python<'_>, piece_type: Kind, color: Side) {
        self.store(py, chess::Piece::new(color.0, piece_type.0));
    }

    /// The piece with a FEN letter.
    #[classmethod]
    fn from_symbol<'py>(class: &Bound<'py, PyType>, symbol: &str) -> PyResult<Bound<'py, PyAny>> {
        let piece = symbol.parse().ok().and_then(chess::Piece::from_char);
        let piece = piece.ok_or_else(|| value_error(format_args!("{symbol:?} is no piece's letter")))?;
        if class.is(class.py().get_type::<Self>()) {
            return Ok(AnyPiece(piece).into_pyobject(class.py())?.into_any());
        }
        class.call1((piece_type(piece.role()), piece.color() == Color::White))
    }

    #[getter]
    fn piece_type(&self, py: Python<'_>) -> u8 {
        piece_type(self.value(py).role())
    }

    #[setter]
    fn set_piece_type(&self, py: Python<'_>, piece_type: Kind) {
        self.store(py, chess::Piece::new(self.value(py).color(), piece_type.0));
    }

    #[getter]
    fn color(&self, py: Python<'_>) -> bool {
        self.value(py).color() == Color::White
    }

    #[setter]
    fn set_color(&self, py: Python<'_>, color: Side) {
        self.store(py, chess::Piece::new(color.0, self.value(py).role()));
    }

    /// The piece's FEN letter.
    fn symbol(&self, py: Python<'_>) -> char {
        self.value(py).char()
    }

    /// The piece's chess symbol.
    #[pyo3(signature = (*, invert_color = Flag(false)))]
    fn unicode_symbol(&self, py: Python<'_>, invert_color: Flag) -> char {
        if invert_color.0 { !self.value(py) } else { self.value(py) }.symbol()
    }

    fn __str__(&self, py: Python<'_>) -> char {
        self.symbol(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("Piece.from_symbol('{}')", self.symbol(py))
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> Py<PyAny> {
        let piece = if other.is_none() { None } else { other.extract::<AnyPiece>().ok() };
        comparison(other.py(), piece.map(|piece| piece.0 == self.value(other.py())))
    }

    /// From 0 to 11, White's first. Programs use it as an index.
    fn __hash__(&self, py: Python<'_>) -> usize {
        self.value(py).role().index() + 6 * self.value(py).color().index()
    }
}
