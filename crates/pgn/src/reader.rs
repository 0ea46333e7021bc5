//! Reading games from a stream.

use std::{io::Read, mem};

use schlagwerk_position::{SimdLevel, Variant};

use crate::{
    Entry, Error, Note, Record,
    entry::Progress,
    splitter::{Batch, Splitter},
};

/// An iterator over the games of a stream, which it buffers by itself. A bad game is an error, after which
/// the next game is read. [`Self::next_game`] is the faster way, which builds no [`Record`].
#[derive(Debug)]
pub struct Reader<R> {
    pub(crate) splitter: Splitter<R>,
    pub(crate) batch: Batch,
    pub(crate) progress: Progress,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        Self { splitter: Splitter::new(input), batch: Batch::default(), progress: Progress::default() }
    }

    /// Declares the castling mode of the games that have no `Variant` tag.
    #[must_use]
    pub fn with_variant(mut self, declared: Option<Variant>) -> Self {
        self.progress.declared = declared;
        self
    }

    /// Uses this instruction set in place of the best.
    #[must_use]
    pub fn with_simd(mut self, level: SimdLevel) -> Self {
        self.progress.level = level;
        self
    }

    /// Reads the tags of the next game; `None` at the end of the stream.
    ///
    /// # Errors
    /// If the stream fails, or a game is [too long](crate::MAX_GAME_BYTES). No game follows.
    pub fn next_game(&mut self) -> Result<Option<Entry<'_>>, Error> {
        while !self.progress.advance(self.batch.text()) {
            self.progress.at = 0;
            if !self.splitter.fill(&mut self.batch)? {
                return Ok(None);
            }
            self.progress.log.restart(self.batch.line);
        }
        Ok(Some(Entry { text: self.batch.text(), base: self.batch.base, progress: &mut self.progress }))
    }

    /// The notes so far that no record has taken; at most the first thousand.
    pub fn take_notes(&mut self) -> Vec<Note> {
        mem::take(&mut self.progress.log.notes)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().transpose().map(|game| game?.record())
    }
}
