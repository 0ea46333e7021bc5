//! Playing a game's tokens out, with a board for each open variation.

use pyo3::{exceptions::PyValueError, intern, prelude::*};

use super::{
    line::Line,
    tokens::{self, Token},
};
use crate::{
    board::{Access, Board, is_subclassed},
    rules::Action,
};

/// What is told of a game's moves. The calls that return a `bool` say whether to go on with that move or line.
pub(super) trait Listener<'py> {
    fn begin_move(&mut self, _board: &Bound<'py, Board>, _san: &str) -> PyResult<bool> {
        Ok(true)
    }

    fn play(&mut self, before: &Bound<'py, Board>, action: Action) -> PyResult<()>;

    fn end_move(&mut self, _board: &Bound<'py, Board>) -> PyResult<()> {
        Ok(())
    }

    fn comment(&mut self, text: &str) -> PyResult<()>;
    fn glyph(&mut self, glyph: u64) -> PyResult<()>;
    fn begin_variation(&mut self) -> PyResult<bool>;
    fn end_variation(&mut self) -> PyResult<()>;
    fn result(&mut self, result: &str) -> PyResult<()>;
    fn error(&mut self, error: PyErr) -> PyResult<()>;
}

struct Player<'py> {
    board: Bound<'py, Board>,
    /// The boards of the lines that enclose this one.
    outer: Vec<Bound<'py, Board>>,
    /// How many open variations are being passed over, after an error or at the listener's wish.
    skipped: usize,
    /// Whether the outermost of them was never entered.
    is_declined: bool,
}

pub(super) fn play<'py>(
    readline: &Bound<'py, PyAny>,
    first_line: Line<'py>,
    board: Bound<'py, Board>,
    listener: &mut impl Listener<'py>,
) -> PyResult<()> {
    let mut player = Player { board, outer: Vec::new(), skipped: 0, is_declined: false };
    tokens::read::<true>(readline, first_line, |token| {
        if player.skipped == 0 { player.follow(token, listener) } else { player.pass_over(token, listener) }
    })
}

impl<'py> Player<'py> {
    #[inline]
    fn follow(&mut self, token: Token<'_>, listener: &mut impl Listener<'py>) -> PyResult<()> {
        match token {
            Token::Comment(text) => listener.comment(text),
            Token::Glyph(glyph) => listener.glyph(glyph),
            Token::Result(result) if self.outer.is_empty() => listener.result(result),
            Token::Move(san) | Token::Result(san) => self.play(san, listener),
            Token::Open if self.board.contents().history.backwards().next().is_none() => Ok(()),
            Token::Open if listener.begin_variation()? => self.open(),
            Token::Open => {
                (self.skipped, self.is_declined) = (1, true);
                Ok(())
            }
            Token::Close => self.close(listener),
        }
    }

    fn pass_over(&mut self, token: Token<'_>, listener: &mut impl Listener<'py>) -> PyResult<()> {
        let is_main_line = self.skipped == 1 && self.outer.is_empty() && !self.is_declined;
        match token {
            Token::Open => self.skipped += 1,
            Token::Result(result) if is_main_line => listener.result(result)?,
            Token::Close if !is_main_line => {
                self.skipped -= 1;
                if self.skipped == 0 {
                    if std::mem::take(&mut self.is_declined) {
                        listener.end_variation()?
                    } else {
                        self.close(listener)?
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn play(&mut self, san: &str, listener: &mut impl Listener<'py>) -> PyResult<()> {
        if listener.begin_move(&self.board, san)? {
            match Board::read_san(&self.board, san) {
                Ok(action) => {
                    listener.play(&self.board, action)?;
                    Board::play(&self.board, action)?;
                }
                Err(error) if error.is_instance_of::<PyValueError>(self.board.py()) => {
                    listener.error(error)?;
                    self.skipped = 1;
                }
                Err(error) => return Err(error),
            }
        }
        listener.end_move(&self.board)
    }

    fn open(&mut self) -> PyResult<()> {
        let py = self.board.py();
        let copy = if is_subclassed(&self.board) {
            self.board.call_method0(intern!(py, "copy"))?.cast_into()?
        } else {
            Board::duplicate(&self.board, None)?
        };
        copy.call_method0(intern!(py, "pop"))?;
        self.outer.push(std::mem::replace(&mut self.board, copy));
        Ok(())
    }

    fn close(&mut self, listener: &mut impl Listener<'py>) -> PyResult<()> {
        let Some(board) = self.outer.pop() else { return Ok(()) };
        self.board = board;
        listener.end_variation()
    }
}
