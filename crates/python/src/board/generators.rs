//! Listing moves.

use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyIterator, PyList, PyString},
};
use schlagwerk_position::Position;

use super::{Access, Board};
use crate::{
    convert::Mask,
    rules::{Kinds, Selection},
};

/// Python walks a list faster than it could call an iterator of ours.
fn moves<'py>(board: &Bound<'py, Board>, selection: Selection) -> PyResult<Bound<'py, PyIterator>> {
    let mut actions = Vec::with_capacity(64);
    board.settled().state.generate(selection, |action| actions.push(action));
    PyList::new(board.py(), actions)?.try_iter()
}

macro_rules! generate_methods {
    ($($(#[$doc:meta])+ $name:ident($legal:literal, $kinds:ident);)+) => {
        #[pymethods]
        impl Board {$(
            $(#[$doc])+
            #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
            fn $name<'py>(slf: &Bound<'py, Self>, from_mask: Mask, to_mask: Mask) -> PyResult<Bound<'py, PyIterator>> {
                moves(slf, Selection { legal: $legal, kinds: Kinds::$kinds, from: from_mask.0, to: to_mask.0 })
            }
        )+}
    };
}

generate_methods! {
    /// The legal moves between two masks. Castling counts as going to the rook's square.
    generate_legal_moves(true, All);
    /// The legal captures between two masks.
    generate_legal_captures(true, Captures);
    /// The legal captures en passant between two masks.
    generate_legal_ep(true, EnPassant);
    /// The legal castlings of a king in the first mask with a rook in the second.
    generate_castling_moves(true, Castling);
    /// The moves between two masks that are legal if checks are ignored.
    generate_pseudo_legal_moves(false, All);
    /// The captures between two masks that are legal if checks are ignored.
    generate_pseudo_legal_captures(false, Captures);
    /// The captures en passant between two masks that are legal if checks are ignored.
    generate_pseudo_legal_ep(false, EnPassant);
}

/// The board, unless its class has a method of its own by this name.
#[inline(always)]
fn unless_overridden<'a, 'py>(
    board: &'a Bound<'py, PyAny>,
    method: impl FnOnce() -> &'a Bound<'py, PyString>,
) -> Option<&'a Bound<'py, Board>> {
    let is_inherited = |board: &&Bound<'py, Board>| {
        let (name, base) = (method(), board.py().get_type::<Board>());
        matches!((board.get_type().getattr(name), base.getattr(name)), (Ok(theirs), Ok(ours)) if theirs.is(&ours))
    };
    board.cast_exact().ok().or_else(|| board.cast().ok().filter(is_inherited))
}

/// Defines a view of a board's moves, which goes through a subclass's own methods.
macro_rules! generator {
    ($(#[$doc:meta])+ $class:ident, $getter:ident, $legal:literal, $generate:ident, $test:ident) => {
        $(#[$doc])+
        #[pyclass(frozen, subclass, module = "schlagwerk")]
        pub(crate) struct $class {
            #[pyo3(get)]
            board: Py<PyAny>,
        }

        #[pymethods]
        impl Board {
            $(#[$doc])+
            #[getter]
            fn $getter(board: Py<Self>) -> $class {
                $class { board: board.into_any() }
            }
        }

        impl $class {
            const SELECTION: Selection = Selection { legal: $legal, ..Selection::LEGAL };

            #[inline(always)]
            fn plain_board<'a, 'py>(&'a self, py: Python<'py>) -> Option<&'a Bound<'py, Board>> {
                unless_overridden(self.board.bind(py), || intern!(py, stringify!($generate)))
            }
        }

        #[pymethods]
        impl $class {
            #[new]
            fn new(board: Py<PyAny>) -> Self {
                Self { board }
            }

            fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
                match self.plain_board(py) {
                    Some(board) => moves(board, Self::SELECTION),
                    None => self.board.bind(py).call_method0(intern!(py, stringify!($generate)))?.try_iter(),
                }
            }

            /// The number of moves.
            fn count(&self, py: Python<'_>) -> PyResult<usize> {
                self.__len__(py).or_else(|_| self.__iter__(py)?.try_fold(0, |count, mv| mv.map(|_| count + 1)))
            }

            /// `list` asks for it, and must not make a subclass generate its moves twice.
            fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
                let board = self.plain_board(py).ok_or_else(|| PyTypeError::new_err("use count() on this board"))?;
                let state = &board.settled().state;
                let counted = state.position().filter(|_| $legal).map(Position::count_moves);
                Ok(counted.unwrap_or_else(|| state.count(Self::SELECTION)))
            }

            fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
                Ok(self.count(py)? > 0)
            }

            fn __contains__(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
                let (py, board) = (r#move.py(), self.board.bind(r#move.py()));
                match board.cast_exact() {
                    Ok(board) => Ok(Board::$test(board, r#move.extract()?)),
                    Err(_) => board.call_method1(intern!(py, stringify!($test)), (r#move,))?.is_truthy(),
                }
            }

            fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
                visit.call(&self.board)
            }
        }
    };
}

generator!(
    /// The legal moves, which follow the board: they can be iterated, counted and asked for a move.
    LegalMoveGenerator,
    legal_moves,
    true,
    generate_legal_moves,
    is_legal
);
generator!(
    /// The moves that are legal if checks are ignored, which follow the board.
    PseudoLegalMoveGenerator,
    pseudo_legal_moves,
    false,
    generate_pseudo_legal_moves,
    is_pseudo_legal
);
