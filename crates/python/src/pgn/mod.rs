//! Reading PGN for `schlagwerk.pgn`.
//!
//! Programs rely on where python-chess leaves a file after each game, on what it passes over, and on games that
//! begin on invalid boards or go on after an error. `schlagwerk_pgn` answers all of these differently, so this
//! reads line by line onto a `Board`.

mod line;
mod movetext;
mod tags;
mod tokens;
mod tree;
mod visitor;

use pyo3::{
    intern,
    prelude::*,
    types::{PyDict, PyString},
};

use self::{movetext::Listener, tokens::Token, tree::TreeBuilder, visitor::PythonVisitor};
use crate::board::Board;

/// One game in a text file.
#[pyclass(frozen, module = "schlagwerk._core")]
pub(crate) struct PgnGame {
    readline: Py<PyAny>,
    #[pyo3(get)]
    tags: Vec<(Py<PyString>, Py<PyString>)>,
    /// The line after the tags.
    first_line: Py<PyString>,
}

#[pymethods]
impl PgnGame {
    /// Reads the tags of the next game, if there is one.
    #[staticmethod]
    fn begin(handle: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let readline = handle.getattr(intern!(handle.py(), "readline"))?;
        let section = tags::read(&readline)?;
        Ok(section.map(|(tags, line)| Self { readline: readline.unbind(), tags, first_line: line.unbind() }))
    }

    /// Puts the tags into a dictionary.
    fn store_tags(&self, tags: &Bound<'_, PyDict>) -> PyResult<()> {
        self.tags.iter().try_for_each(|(name, value)| tags.set_item(name, value))
    }

    /// Passes over the moves.
    fn skip(&self, py: Python<'_>) -> PyResult<()> {
        tokens::read::<false>(self.readline.bind(py), self.first_line.bind(py).clone(), |_: Token<'_>| Ok(()))
    }

    /// Plays the moves on the board, and tells a visitor of them.
    fn visit(
        &self,
        board: Bound<'_, Board>,
        visitor: Bound<'_, PyAny>,
        skip: Bound<'_, PyAny>,
    ) -> PyResult<()> {
        self.play(board, &mut PythonVisitor { visitor, skip })
    }

    /// Adds the moves to a game as `GameBuilder` would, and returns the result and the errors.
    fn build<'py>(
        &self,
        board: Bound<'py, Board>,
        game: Bound<'py, PyAny>,
        node_class: Bound<'py, PyAny>,
    ) -> PyResult<(Vec<String>, Vec<PyErr>)> {
        let mut builder = TreeBuilder::new(game, node_class)?;
        self.play(board, &mut builder)?;
        Ok((builder.results, builder.errors))
    }
}

impl PgnGame {
    fn play<'py>(&self, board: Bound<'py, Board>, listener: &mut impl Listener<'py>) -> PyResult<()> {
        let py = board.py();
        movetext::play(self.readline.bind(py), self.first_line.bind(py).clone(), board, listener)
    }
}
