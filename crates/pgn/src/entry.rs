//! A game whose tags have been read, and the state that leads from one game to the next.

use std::{mem, sync::Arc};

use schlagwerk_position::{
    SimdLevel, Variant,
    fearless_simd::{Simd, dispatch},
};

use crate::{
    Error, Record, Remark, Tags, Visitor, between,
    cursor::Cursor,
    lexer::Lexer,
    log::{Fault, Log},
    movetext::Movetext,
    numbering::Numbering,
    recorder::Recorder,
    start::Start,
    tags::Section,
};

/// How far a text has been read. It does not borrow the text, so that a reader can own both.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    /// The end of the last game, or of its tags if it `has_unread_moves`.
    pub(crate) at: usize,
    game_start: usize,
    has_unread_moves: bool,
    section: Section,
    pub(crate) log: Log,
    pub(crate) declared: Option<Variant>,
    pub(crate) level: SimdLevel,
}

impl Progress {
    /// Reads the tags of the next game, and says whether there is one.
    pub(crate) fn advance(&mut self, text: &[u8]) -> bool {
        dispatch!(self.level.token(), simd => self.advance_with(simd, text))
    }

    #[inline(always)]
    fn advance_with<S: Simd>(&mut self, simd: S, text: &[u8]) -> bool {
        if self.has_unread_moves {
            let mut lexer = Lexer::new(text, self.at);
            lexer.skip_game_with(simd);
            if let Some((at, problem)) = self.finish(&lexer) {
                self.log.note(text, at, Remark::Skipped(Arc::new(problem)));
            }
        }
        let Some(start) = between::find_game(text, self.at, &mut self.log) else {
            self.at = text.len();
            return false;
        };
        self.at = self.section.read(simd, text, start, &mut self.log);
        (self.game_start, self.has_unread_moves) = (start, true);
        true
    }

    /// Leaves the game that the lexer has skipped, and returns the fault that even this shows.
    #[inline(always)]
    fn finish(&mut self, lexer: &Lexer<'_>) -> Option<Fault> {
        (self.at, self.has_unread_moves) = (lexer.at, false);
        self.section.fault.take().or_else(|| lexer.unclosed())
    }
}

/// A game of which only the tags have been read. To drop it is to skip its moves, at several gigabytes a
/// second.
///
/// ```
/// let text = b"[White \"A\"] 1. e4 * [White \"B\"] 1. d4 d5 *";
/// let mut games = schlagwerk_pgn::Parser::new(text);
/// while let Some(game) = games.next_game() {
///     if game.tags().get("White") == Some(b"B") {
///         assert_eq!(game.record()?.main_line().count(), 2);
///     }
/// }
/// # Ok::<(), schlagwerk_pgn::Error>(())
/// ```
#[derive(Debug)]
pub struct Entry<'a> {
    pub(crate) text: &'a [u8],
    /// Where `text` begins in the input.
    pub(crate) base: u64,
    pub(crate) progress: &'a mut Progress,
}

impl<'a> Entry<'a> {
    /// The tags.
    #[inline]
    pub fn tags(&self) -> Tags<'_> {
        Tags { text: self.text, section: &self.progress.section }
    }

    /// The number of bytes of input before the game.
    pub fn offset(&self) -> u64 {
        self.base + self.progress.game_start as u64
    }

    /// The line, counted from 1, in which the game begins.
    pub fn line(&mut self) -> usize {
        self.progress.log.line(self.text, self.progress.game_start)
    }

    /// Skips the moves, and returns the whole game as it is written.
    ///
    /// # Errors
    /// If a tag is unreadable, or a comment or variation is never closed.
    pub fn skip(self) -> Result<&'a [u8], Error> {
        let mut lexer = Lexer::new(self.text, self.progress.at);
        lexer.skip_game(self.progress.level);
        match self.progress.finish(&lexer) {
            Some(fault) => Err(self.progress.log.error(self.text, fault)),
            None => Ok(self.text[self.progress.game_start..self.progress.at].trim_ascii_end()),
        }
    }

    /// Plays the game, and tells the visitor of it.
    ///
    /// # Errors
    /// At the first problem in the tags or the main line. One in a side line is only a [note](crate::Note).
    pub fn visit(mut self, visitor: &mut impl Visitor) -> Result<(), Error> {
        self.play(visitor).map(drop)
    }

    /// The whole game, with the notes that have not been taken yet.
    ///
    /// # Errors
    /// As [`Self::visit`].
    pub fn record(mut self) -> Result<Record, Error> {
        let start = self.progress.game_start;
        let mut recorder = Recorder::new(&self.text[start..]);
        let cursor = self.play(&mut recorder)?;
        Ok(recorder.finish(self.progress.at - start, cursor, mem::take(&mut self.progress.log.notes)))
    }

    fn play(&mut self, visitor: &mut impl Visitor) -> Result<Cursor, Error> {
        let mut lexer = Lexer::new(self.text, self.progress.at);
        let earlier_notes = self.progress.log.notes.len();
        self.play_from(&mut lexer, visitor).map_err(|fault| {
            // The error says enough, and the next record should not get this game's notes.
            self.progress.log.notes.truncate(earlier_notes);
            lexer.skip_game(self.progress.level);
            self.progress.finish(&lexer);
            self.progress.log.error(self.text, fault)
        })
    }

    fn play_from(&mut self, lexer: &mut Lexer<'a>, visitor: &mut impl Visitor) -> Result<Cursor, Fault> {
        let Progress { section, log, declared, level, at, has_unread_moves, .. } = self.progress;
        section.fault.take().map_or(Ok(()), Err)?;
        let tags = Tags { text: self.text, section };
        let Start { position, variant, has_fen } = Start::new(tags, *declared, log)?;
        let flow = visitor.begin(tags, &position, variant);
        let (cursor, numbering) = (Cursor::new(position), Numbering::new(has_fen));
        let mut movetext =
            Movetext { lexer, cursor, numbering, result_tag: tags.get("Result"), level: *level, log };
        movetext.play(flow, visitor)?;
        (*at, *has_unread_moves) = (movetext.lexer.at, false);
        Ok(movetext.cursor)
    }
}
