//! Giving errors and notes their lines.

use crate::{Error, Note, Problem, Remark, scan};

/// So many notes wait to be taken; further ones are not kept.
const MAX_NOTES: usize = 1000;

/// A problem, and the offset at which it was found.
pub(crate) type Fault = (usize, Problem);

/// Lines are counted only when one is asked for, from the last that was.
#[derive(Debug)]
pub(crate) struct Log {
    offset: usize,
    line: usize,
    pub(crate) notes: Vec<Note>,
}

impl Default for Log {
    fn default() -> Self {
        Self { offset: 0, line: 1, notes: Vec::new() }
    }
}

impl Log {
    /// Goes on to another text, which begins in this line.
    pub(crate) fn restart(&mut self, line: usize) {
        (self.offset, self.line) = (0, line);
    }

    pub(crate) fn line(&mut self, text: &[u8], offset: usize) -> usize {
        if offset >= self.offset {
            self.line += scan::count_lines(&text[self.offset..offset]);
        } else {
            self.line -= scan::count_lines(&text[offset..self.offset]);
        }
        self.offset = offset;
        self.line
    }

    #[cold]
    pub(crate) fn error(&mut self, text: &[u8], (offset, problem): Fault) -> Error {
        Error { line: self.line(text, offset), problem }
    }

    #[cold]
    pub(crate) fn note(&mut self, text: &[u8], offset: usize, remark: Remark) {
        if self.notes.len() < MAX_NOTES {
            let line = self.line(text, offset);
            self.notes.push(Note { line, remark });
        }
    }
}
