//! Lines, however they end, in bounded memory.

use std::{
    borrow::Cow,
    error::Error,
    fmt,
    io::{self, BufRead},
};

/// A line has reached this limit, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineTooLong(pub usize);

impl fmt::Display for LineTooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, unit) = if self.0 >= 1 << 20 { (self.0 >> 20, "MiB") } else { (self.0 >> 10, "KiB") };
        write!(f, "the line is longer than {size} {unit}")
    }
}

impl Error for LineTooLong {}

/// Reads lines that end in a line feed, a carriage return or both, and counts them. It never waits for more
/// than the current line, so it suits a pipe.
///
/// ```
/// let mut lines = schlagwerk_runtime::Lines::new("uci\r\nisready".as_bytes(), 1024);
/// assert!(lines.advance()? && lines.advance()?);
/// assert_eq!((lines.number(), lines.bytes()), (2, &b"isready"[..]));
/// assert!(!lines.advance()?);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    input: R,
    limit: usize,
    /// The current line with its ending, or as much of it as the limit allows.
    line: Vec<u8>,
    number: usize,
    bytes_read: u64,
}

impl<R: BufRead> Lines<R> {
    /// A reader at the start of `input`, which keeps at most `limit` bytes of a line.
    pub fn new(input: R, limit: usize) -> Self {
        Self { input, limit: limit.max(1), line: Vec::new(), number: 0, bytes_read: 0 }
    }

    /// Moves on to the next line, past the rest of one that was too long, and says whether there is one.
    ///
    /// # Errors
    /// If the input fails.
    pub fn advance(&mut self) -> io::Result<bool> {
        while self.is_too_long() {
            self.fill()?;
        }
        if self.line.ends_with(b"\r") && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
            self.bytes_read += 1;
        }
        self.number += 1;
        self.fill()?;
        Ok(!self.line.is_empty())
    }

    /// The number of the current line, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Where the current line starts in the input; after the last line, the input's length.
    pub fn offset(&self) -> u64 {
        self.bytes_read - self.line.len() as u64
    }

    /// The current line with the first byte of its ending, or the start of one that is too long.
    pub fn bytes(&self) -> &[u8] {
        &self.line
    }

    /// Whether the current line has an ending, which the last one of an input may lack.
    pub fn has_ending(&self) -> bool {
        matches!(self.line.last(), Some(b'\n' | b'\r'))
    }

    /// The current line without its ending. Bytes that are not UTF-8 become U+FFFD.
    ///
    /// # Errors
    /// If the line is too long.
    pub fn text(&self) -> Result<Cow<'_, str>, LineTooLong> {
        if self.is_too_long() {
            return Err(LineTooLong(self.limit));
        }
        Ok(String::from_utf8_lossy(&self.line[..self.line.len() - usize::from(self.has_ending())]))
    }

    /// The input that follows [`Self::bytes`].
    pub fn rest(&mut self) -> &mut R {
        &mut self.input
    }

    fn is_too_long(&self) -> bool {
        self.line.len() == self.limit && !self.has_ending()
    }

    /// Reads up to the next ending, the limit or the end of the input.
    fn fill(&mut self) -> io::Result<()> {
        self.line.clear();
        while !self.has_ending() && !self.is_too_long() {
            let buffer = match self.input.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let allowed = &buffer[..buffer.len().min(self.limit - self.line.len())];
            let taken = memchr::memchr2(b'\n', b'\r', allowed).map_or(allowed.len(), |at| at + 1);
            self.line.extend(&allowed[..taken]);
            self.input.consume(taken);
            self.bytes_read += taken as u64;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_the_buffer_and_a_long_one_costs_only_itself() {
        let input = "a\r\nbc\rtoo long to keep\r\n\nend";
        let expected = [(0, Some("a")), (3, Some("bc")), (6, None), (24, Some("")), (25, Some("end"))];
        for capacity in 1..input.len() {
            let mut lines = Lines::new(io::BufReader::with_capacity(capacity, input.as_bytes()), 4);
            for (number, (offset, text)) in (1..).zip(expected) {
                assert!(lines.advance().unwrap());
                assert_eq!(
                    (lines.number(), lines.offset(), lines.text().ok().as_deref()),
                    (number, offset, text)
                );
            }
            assert!(!lines.advance().unwrap());
            assert_eq!(lines.offset(), input.len() as u64);
        }
    }
}
