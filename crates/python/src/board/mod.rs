//! `BaseBoard` and `Board`. Each file adds one group of methods, and the Python package adds those that no loop
//! calls.

mod ending;
mod fields;
mod generators;
mod lifecycle;
mod notation;
mod pieces;
mod questions;
mod shortcuts;
mod stack;

use std::cell::{RefCell, RefMut};

pub(crate) use generators::{LegalMoveGenerator, PseudoLegalMoveGenerator};
use pyo3::{prelude::*, types::PyList};
use schlagwerk_position as chess;
pub(crate) use shortcuts::install as install_shortcuts;

use crate::{
    gil::Gil,
    rules::{Fields, History, State},
};

/// Pieces on squares, with no side to move and no rights.
#[pyclass(frozen, subclass, dict, weakref, module = "schlagwerk")]
pub(crate) struct BaseBoard(Gil<RefCell<Contents>>);

/// Any pieces and rights, and the moves that led to them.
#[pyclass(frozen, subclass, extends = BaseBoard, module = "schlagwerk")]
pub(crate) struct Board;

/// No Python code may run while it is borrowed.
pub(crate) struct Contents {
    pub(crate) state: State,
    pub(crate) history: History,
    /// `move_stack`, once it has been asked for. From then on it is kept in step.
    list: Option<Py<PyList>>,
}

impl Contents {
    const fn new(state: State) -> Self {
        Self { state, history: History::EMPTY, list: None }
    }

    /// Copies that outlast the borrow.
    fn detached(&self) -> (State, History) {
        (self.state.clone(), self.history.clone())
    }

    const fn empty() -> Self {
        Self::new(State::new(chess::Board::EMPTY, Fields::CLEARED))
    }
}

impl BaseBoard {
    fn holding(contents: Contents) -> Self {
        Self(Gil::new(RefCell::new(contents)))
    }
}

/// The way to the contents of either class.
pub(crate) trait Access<'py> {
    fn base(&self) -> &Bound<'py, BaseBoard>;

    #[inline(always)]
    fn contents<'a>(&'a self) -> RefMut<'a, Contents>
    where
        'py: 'a,
    {
        self.base().get().0.get(self.base().py()).borrow_mut()
    }

    /// The contents, ready for questions about moves.
    #[inline(always)]
    fn settled<'a>(&'a self) -> RefMut<'a, Contents>
    where
        'py: 'a,
    {
        let mut contents = self.contents();
        contents.state.settle();
        contents
    }

    /// Changes the pieces or rights, and clears the move stack.
    fn rearrange<T>(&self, edit: impl FnOnce(&mut chess::Board, &mut Fields) -> T) -> PyResult<T> {
        let result = self.contents().state.edit(edit);
        self.clear_stack().map(|()| result)
    }

    fn clear_stack(&self) -> PyResult<()> {
        self.contents().history = History::EMPTY;
        self.list().map_or(Ok(()), |list| list.del_slice(0, list.len()))
    }

    #[inline(always)]
    fn list(&self) -> Option<Bound<'py, PyList>> {
        self.contents().list.as_ref().map(|list| list.bind(self.base().py()).clone())
    }
}

impl<'py> Access<'py> for Bound<'py, BaseBoard> {
    #[inline(always)]
    fn base(&self) -> &Self {
        self
    }
}

impl<'py> Access<'py> for Bound<'py, Board> {
    #[inline(always)]
    fn base(&self) -> &Bound<'py, BaseBoard> {
        self.as_super()
    }
}

/// Whether the board is of a user's class, whose own methods must then be called.
#[inline(always)]
pub(crate) fn is_subclassed(board: &Bound<'_, Board>) -> bool {
    !board.is_exact_instance_of::<Board>()
}
