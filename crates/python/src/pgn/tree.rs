//! Building the tree of `GameNode`s without running Python code for each move. `GameBuilder` is its twin.

use pyo3::{intern, prelude::*, types::PyList};

use super::movetext::Listener;
use crate::{board::Board, rules::Action};

/// A node, and the lists in it that will be added to.
struct Node<'py> {
    object: Bound<'py, PyAny>,
    variations: Bound<'py, PyList>,
    comments: Option<Bound<'py, PyList>>,
}

/// The comments and glyphs of a variation that has no move yet.
type Opening = Option<(Vec<String>, Vec<u64>)>;

pub(super) struct TreeBuilder<'py> {
    class: Bound<'py, PyAny>,
    allocate: Bound<'py, PyAny>,
    /// The last node of the current line.
    node: Node<'py>,
    opening: Opening,
    /// The same of the lines that enclose it.
    outer: Vec<(Node<'py>, Opening)>,
    pub(super) results: Vec<String>,
    pub(super) errors: Vec<PyErr>,
}

impl<'py> Node<'py> {
    fn of(object: Bound<'py, PyAny>) -> PyResult<Self> {
        let variations = object.getattr(intern!(object.py(), "variations"))?.cast_into()?;
        let comments = Some(object.getattr(intern!(object.py(), "comments"))?.cast_into()?);
        Ok(Self { object, variations, comments })
    }
}

impl<'py> TreeBuilder<'py> {
    pub(super) fn new(game: Bound<'py, PyAny>, class: Bound<'py, PyAny>) -> PyResult<Self> {
        let (allocate, node) = (class.getattr(intern!(class.py(), "__new__"))?, Node::of(game)?);
        Ok(Self {
            class,
            allocate,
            node,
            outer: Vec::new(),
            opening: None,
            results: Vec::new(),
            errors: Vec::new(),
        })
    }
}

impl<'py> Listener<'py> for TreeBuilder<'py> {
    fn play(&mut self, _: &Bound<'py, Board>, action: Action) -> PyResult<()> {
        let py = self.class.py();
        let (object, variations) = (self.allocate.call1((&self.class,))?, PyList::empty(py));
        object.setattr(intern!(py, "variations"), &variations)?;
        object.setattr(intern!(py, "_parent"), &self.node.object)?;
        object.setattr(intern!(py, "_move"), action)?;
        if let Some((comments, glyphs)) = self.opening.take() {
            object.setattr(intern!(py, "starting_comments"), comments)?;
            object.getattr(intern!(py, "starting_nags"))?.call_method1(intern!(py, "update"), (glyphs,))?;
        }
        self.node.variations.append(&object)?;
        self.node = Node { object, variations, comments: None };
        Ok(())
    }

    fn comment(&mut self, text: &str) -> PyResult<()> {
        let py = self.class.py();
        match (&mut self.opening, &self.node.comments) {
            _ if text.is_empty() => {}
            (Some((comments, _)), _) => comments.push(text.into()),
            (None, Some(comments)) => comments.append(text)?,
            (None, None) => {
                let comments = PyList::new(py, [text])?;
                self.node.object.setattr(intern!(py, "_comments"), &comments)?;
                self.node.comments = Some(comments);
            }
        }
        Ok(())
    }

    fn glyph(&mut self, glyph: u64) -> PyResult<()> {
        let py = self.class.py();
        match &mut self.opening {
            Some((_, glyphs)) => glyphs.push(glyph),
            None => drop(
                self.node.object.getattr(intern!(py, "nags"))?.call_method1(intern!(py, "add"), (glyph,))?,
            ),
        }
        Ok(())
    }

    fn begin_variation(&mut self) -> PyResult<bool> {
        let parent = Node::of(self.node.object.getattr(intern!(self.class.py(), "_parent"))?)?;
        self.outer
            .push((std::mem::replace(&mut self.node, parent), self.opening.replace(Default::default())));
        Ok(true)
    }

    fn end_variation(&mut self) -> PyResult<()> {
        let Some((node, opening)) = self.outer.pop() else { return Ok(()) };
        self.node = node;
        // What an empty variation says goes to the move before it.
        let (comments, glyphs) = self.opening.take().unwrap_or_default();
        comments.iter().try_for_each(|text| self.comment(text))?;
        glyphs.into_iter().try_for_each(|glyph| self.glyph(glyph))?;
        self.opening = opening;
        Ok(())
    }

    fn result(&mut self, result: &str) -> PyResult<()> {
        self.results.push(result.into());
        Ok(())
    }

    fn error(&mut self, error: PyErr) -> PyResult<()> {
        self.errors.push(error);
        Ok(())
    }
}
