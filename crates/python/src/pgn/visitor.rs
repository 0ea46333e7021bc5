//! Telling a Python visitor of a game's moves.

use pyo3::{call::PyCallArgs, intern, prelude::*, types::PyString};

use super::movetext::Listener;
use crate::{board::Board, rules::Action};

pub(super) struct PythonVisitor<'py> {
    pub(super) visitor: Bound<'py, PyAny>,
    /// The answer with which it declines.
    pub(super) skip: Bound<'py, PyAny>,
}

impl<'py> PythonVisitor<'py> {
    fn ask(&self, method: &Bound<'py, PyString>, arguments: impl PyCallArgs<'py>) -> PyResult<bool> {
        Ok(!self.visitor.call_method1(method, arguments)?.is(&self.skip))
    }
}

macro_rules! ask {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        $self.ask(intern!($self.visitor.py(), stringify!($method)), ($($argument,)*))
    };
}

impl<'py> Listener<'py> for PythonVisitor<'py> {
    fn begin_move(&mut self, board: &Bound<'py, Board>, san: &str) -> PyResult<bool> {
        ask!(self.begin_parse_san(board, san))
    }

    fn play(&mut self, before: &Bound<'py, Board>, action: Action) -> PyResult<()> {
        ask!(self.visit_move(before, action)).map(drop)
    }

    fn end_move(&mut self, board: &Bound<'py, Board>) -> PyResult<()> {
        ask!(self.visit_board(board)).map(drop)
    }

    fn comment(&mut self, text: &str) -> PyResult<()> {
        ask!(self.visit_comment(text)).map(drop)
    }

    fn glyph(&mut self, glyph: u64) -> PyResult<()> {
        ask!(self.visit_nag(glyph)).map(drop)
    }

    fn begin_variation(&mut self) -> PyResult<bool> {
        ask!(self.begin_variation())
    }

    fn end_variation(&mut self) -> PyResult<()> {
        ask!(self.end_variation()).map(drop)
    }

    fn result(&mut self, result: &str) -> PyResult<()> {
        ask!(self.visit_result(result)).map(drop)
    }

    fn error(&mut self, error: PyErr) -> PyResult<()> {
        ask!(self.handle_error(error)).map(drop)
    }
}
