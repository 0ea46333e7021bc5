//! Cutting a stream into runs of whole games.

use std::io::{self, Read};

use crate::{
    Error, MAX_GAME_BYTES, Parser, Problem,
    boundary::{self, LOOKAHEAD},
    scan,
};

/// Small enough to stay in a core's cache between being read and being parsed.
const BATCH_BYTES: usize = 256 << 10;

/// Whole games, and their place in the input.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// Only the first `len` bytes count; the rest is room that need not be cleared again.
    buffer: Vec<u8>,
    len: usize,
    pub(crate) base: u64,
    pub(crate) line: usize,
}

impl Batch {
    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}

#[derive(Debug)]
pub(crate) struct Splitter<R> {
    input: R,
    /// What has been read of the games after the last batch.
    rest: Vec<u8>,
    base: u64,
    line: usize,
    /// How much to ask the input for. It grows, so that one short game costs no large buffer.
    appetite: usize,
    has_ended: bool,
    /// What ended the input early, which is reported after the games before it.
    failure: Option<Problem>,
}

impl<R: Read> Splitter<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, rest: Vec::new(), base: 0, line: 1, appetite: 4 << 10, has_ended: false, failure: None }
    }

    /// Replaces the batch with the next one, and says whether there is one.
    pub(crate) fn fill(&mut self, batch: &mut Batch) -> Result<bool, Error> {
        (batch.len, batch.base, batch.line) = (0, self.base, self.line);
        if self.has_ended {
            return self.failure.take().map_or(Ok(false), |problem| Err(Error { line: self.line, problem }));
        }
        batch.buffer.resize(batch.buffer.len().max(self.rest.len()), 0);
        batch.buffer[..self.rest.len()].copy_from_slice(&self.rest);
        batch.len = self.rest.len();

        let cut = self.read_to_cut(batch).unwrap_or_else(|problem| {
            (self.has_ended, self.failure) = (true, Some(problem));
            last_game_end(batch.text(), 0)
        });
        self.rest.clear();
        self.rest.extend(&batch.text()[cut..]);
        batch.len = cut;
        self.base += cut as u64;
        self.line += scan::count_lines(batch.text());
        Ok(true)
    }

    /// Reads on until the batch can be cut, and returns where. It asks for no more than that, so it suits a
    /// pipe.
    fn read_to_cut(&mut self, batch: &mut Batch) -> Result<usize, Problem> {
        let mut patience = BATCH_BYTES;
        loop {
            // The last read may have ended within a wall's tag.
            let searched = batch.len.saturating_sub(256);
            if self.read(batch)? == 0 {
                self.has_ended = true;
                return Ok(batch.len);
            }
            if let Some(wall) = boundary::last_wall(batch.text(), searched) {
                return Ok(wall);
            }
            // Games without tags or results have no walls, and must be gone through one by one.
            if batch.len >= patience {
                match last_game_end(batch.text(), 2 * LOOKAHEAD) {
                    0 if batch.len > MAX_GAME_BYTES + 2 * LOOKAHEAD => return Err(Problem::TooLong),
                    0 => patience = (2 * batch.len).min(MAX_GAME_BYTES + 2 * LOOKAHEAD + 1),
                    cut => return Ok(cut),
                }
            }
        }
    }

    fn read(&mut self, batch: &mut Batch) -> io::Result<usize> {
        let end = batch.len + self.appetite;
        if let Some(lack) = end.checked_sub(batch.buffer.len()) {
            batch.buffer.try_reserve(lack)?;
            batch.buffer.resize(end, 0);
        }
        let len = loop {
            match self.input.read(&mut batch.buffer[batch.len..end]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        batch.len += len;
        if len == self.appetite {
            self.appetite = (4 * len).min(BATCH_BYTES);
        }
        Ok(len)
    }
}

/// The end of the last game after which another begins, at least `margin` bytes before the end of the text; or
/// else 0.
fn last_game_end(text: &[u8], margin: usize) -> usize {
    let (mut games, mut cut, mut end) = (Parser::new(text), 0, 0);
    while let Some(game) = games.next_game().filter(|game| game.offset() as usize + margin <= text.len()) {
        _ = game.skip();
        (cut, end) = (end, games.progress.at);
    }
    cut
}
