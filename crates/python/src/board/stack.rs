//! Making and taking back moves.

use pyo3::{exceptions::PyIndexError, intern, prelude::*, types::PyList};

use super::{Access, Board, Contents, is_subclassed};
use crate::{convert::illegal_move, moves::AnyMove, rules::Action};

#[cold]
fn empty_stack() -> PyErr {
    PyIndexError::new_err("the move stack is empty")
}

impl Board {
    /// Calls `push`, which a subclass may have replaced.
    #[inline]
    pub(crate) fn play(slf: &Bound<'_, Self>, action: Action) -> PyResult<()> {
        if is_subclassed(slf) {
            return slf.call_method1(intern!(slf.py(), "push"), (action,)).map(drop);
        }
        Self::push(slf, AnyMove(action))
    }
}

#[pymethods]
impl Board {
    /// Plays a move, or passes with the null move. Whether it is legal is not checked.
    #[inline(always)]
    pub(crate) fn push(slf: &Bound<'_, Self>, r#move: AnyMove) -> PyResult<()> {
        let mut contents = slf.settled();
        let Contents { state, history, list } = &mut *contents;
        let recorded = history.push(state, r#move.0).ok_or_else(|| illegal_move(r#move.0, &state.fen()))?;
        list.as_ref().map_or(Ok(()), |list| list.bind(slf.py()).append(recorded))
    }

    /// Takes back the last move, and returns it.
    #[inline(always)]
    pub(crate) fn pop<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let listed = slf.list().map(|list| list.call_method0(intern!(slf.py(), "pop"))).transpose()?;
        let mut contents = slf.contents();
        let Contents { state, history, .. } = &mut *contents;
        let action = history.pop(state).ok_or_else(empty_stack)?;
        listed.map_or_else(|| Ok(action.into_pyobject(slf.py())?.into_any()), Ok)
    }

    /// The last move.
    fn peek<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        if let Some(list) = slf.list() {
            return list.get_item(list.len().checked_sub(1).ok_or_else(empty_stack)?);
        }
        let action = slf.contents().history.backwards().next().ok_or_else(empty_stack)?.action;
        Ok(action.into_pyobject(slf.py())?.into_any())
    }

    /// The moves played: one list, which follows the board.
    #[getter]
    fn move_stack<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        if let Some(list) = slf.list() {
            return Ok(list);
        }
        let history = slf.contents().history.clone();
        let list = PyList::new(slf.py(), history.latest(usize::MAX).into_iter().map(|entry| entry.action))?;
        Self::set_move_stack(slf, list.clone());
        Ok(list)
    }

    #[setter]
    fn set_move_stack(slf: &Bound<'_, Self>, moves: Bound<'_, PyList>) {
        let replaced = slf.contents().list.replace(moves.unbind());
        drop(replaced);
    }

    /// Forgets the moves that led here.
    #[pyo3(name = "clear_stack")]
    fn forget_moves(slf: &Bound<'_, Self>) -> PyResult<()> {
        slf.clear_stack()
    }
}
