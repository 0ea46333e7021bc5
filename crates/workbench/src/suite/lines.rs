//! Lines, however they end.

use std::{
    borrow::Cow,
    io::{self, BufRead},
};

/// The longest line.
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// Reads lines that end in a line feed, a carriage return or both, and counts them.
#[derive(Debug)]
pub struct Lines<R> {
    pub(super) input: R,
    /// The last line with its ending, or as much of it as the limit allows.
    pub(super) line: Vec<u8>,
    /// The number of the last line, from 1.
    pub number: usize,
}

impl<R: BufRead> Lines<R> {
    /// A reader at the start of `input`, which is UTF-8.
    pub fn new(input: R) -> Self {
        Self { input, line: Vec::new(), number: 0 }
    }

    /// Moves on to the next line, and says whether there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        if self.line.ends_with(b"\r") && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        self.line.clear();
        self.number += 1;
        loop {
            let buffer = self.input.fill_buf()?;
            let allowed = &buffer[..buffer.len().min(MAX_LINE_BYTES - self.line.len())];
            let ending = memchr::memchr2(b'\n', b'\r', allowed);
            let taken = ending.map_or(allowed.len(), |at| at + 1);
            self.line.extend(&allowed[..taken]);
            self.input.consume(taken);
            if ending.is_some() || taken == 0 {
                return Ok(!self.line.is_empty());
            }
        }
    }

    /// The current line, unless it is too long.
    pub fn text(&self) -> io::Result<Cow<'_, str>> {
        if self.line.len() == MAX_LINE_BYTES {
            return Err(io::Error::other(format!("the line is longer than {} KiB", MAX_LINE_BYTES >> 10)));
        }
        Ok(String::from_utf8_lossy(&self.line))
    }
}
