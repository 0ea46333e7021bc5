//! The position that movetext has reached.

use schlagwerk_position::{Move, Position, Undo};

use crate::{Problem, error::MAX_NESTING};

#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    pub(crate) position: Position,
    last: Option<Undo>,
    enclosing: Vec<(Position, Undo)>,
}

impl Cursor {
    pub(crate) fn new(position: Position) -> Self {
        Self { position, last: None, enclosing: Vec::new() }
    }

    /// Plays a legal move or a pass.
    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move) {
        self.last = Some(self.position.make(mv));
    }

    /// Whether a variation may begin here.
    pub(crate) fn check_open(&self) -> Result<(), Problem> {
        match self.last {
            None => Err(Problem::Variation),
            Some(_) if self.depth() == MAX_NESTING => Err(Problem::TooDeep),
            Some(_) => Ok(()),
        }
    }

    /// Begins an alternative to the last move.
    pub(crate) fn open(&mut self) -> Result<(), Problem> {
        self.check_open()?;
        let last = self.last.take().ok_or(Problem::Variation)?;
        self.enclosing.push((self.position.clone(), last.clone()));
        self.position.unmake(last);
        Ok(())
    }

    pub(crate) fn close(&mut self) -> Result<(), Problem> {
        let (position, last) = self.enclosing.pop().ok_or(Problem::Variation)?;
        (self.position, self.last) = (position, Some(last));
        Ok(())
    }

    /// The number of open variations.
    pub(crate) fn depth(&self) -> usize {
        self.enclosing.len()
    }
}
