//! `Move`.

use pyo3::{prelude::*, sync::PyOnceLock};
use schlagwerk_position::{Square, UciMove};

use crate::convert::{InvalidMoveError, piece_type, to_role, to_square};

/// A move from one square to another, perhaps with a promotion. It cannot be changed.
#[pyclass(frozen, eq, hash, from_py_object, module = "schlagwerk")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Move(pub(crate) UciMove);

impl Move {
    /// The Python object of a move. Those without a promotion are made once and shared, since making an
    /// object takes far longer than generating a move.
    pub(crate) fn shared(py: Python<'_>, mv: UciMove) -> PyResult<Py<Self>> {
        static PLAIN: PyOnceLock<Vec<Py<Move>>> = PyOnceLock::new();
        if mv.promotion.is_some() {
            return Py::new(py, Self(mv));
        }
        let all = || {
            Square::ALL
                .iter()
                .flat_map(|&from| {
                    Square::ALL.map(|to| Py::new(py, Self(UciMove { from, to, promotion: None })))
                })
                .collect()
        };
        Ok(PLAIN.get_or_try_init(py, all)?[64 * mv.from.index() + mv.to.index()].clone_ref(py))
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn new(from_square: i64, to_square: i64, promotion: Option<usize>) -> PyResult<Self> {
        Ok(Self(UciMove {
            from: self::to_square(from_square)?,
            to: self::to_square(to_square)?,
            promotion: promotion.map(to_role).transpose()?,
        }))
    }

    /// Reads a move in UCI notation.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Self> {
        uci.parse().map(Self).map_err(|error| InvalidMoveError::new_err(format!("{error}")))
    }

    /// The move that passes the turn. It is false.
    #[staticmethod]
    fn null() -> Self {
        Self(UciMove::NULL)
    }

    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.0.from.index()
    }

    #[getter(to_square)]
    fn target(&self) -> usize {
        self.0.to.index()
    }

    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.0.promotion.map(piece_type)
    }

    /// The move in UCI notation.
    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.0)
    }

    fn __bool__(&self) -> bool {
        self.0 != UciMove::NULL
    }

    fn __getnewargs__(&self) -> (usize, usize, Option<usize>) {
        (self.origin(), self.target(), self.promotion())
    }
}
