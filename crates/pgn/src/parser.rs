//! Reading games from bytes in memory.

use std::mem;

use schlagwerk_position::{SimdLevel, Variant};

use crate::{Entry, Error, Note, Record, entry::Progress};

/// The games in a text, which it borrows. It is an iterator over their records; [`Self::next_game`] is the
/// faster way, which copies nothing.
#[derive(Debug)]
pub struct Parser<'a> {
    pub(crate) text: &'a [u8],
    /// Where `text` begins in the input.
    pub(crate) base: u64,
    pub(crate) progress: Progress,
}

impl<'a> Parser<'a> {
    /// A parser at the start of `text`.
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, base: 0, progress: Progress::default() }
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

    /// Reads the tags of the next game.
    #[inline]
    pub fn next_game(&mut self) -> Option<Entry<'_>> {
        let Self { text, base, ref mut progress } = *self;
        progress.advance(text).then_some(Entry { text, base, progress })
    }

    /// The notes so far that no record has taken; at most the first thousand.
    pub fn take_notes(&mut self) -> Vec<Note> {
        mem::take(&mut self.progress.log.notes)
    }
}

impl Iterator for Parser<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().map(Entry::record)
    }
}
