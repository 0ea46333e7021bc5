//! Playing a game's tokens out on the board.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    sync::Arc,
};

use schlagwerk_position::{
    Color, PlainSan, SimdLevel,
    fearless_simd::{Simd, dispatch},
};

use crate::{
    Comment, Flow, Problem, Remark, Visitor,
    cursor::Cursor,
    lexer::{Lexer, Token},
    log::{Fault, Log},
    numbering::{Due, Numbering},
    plain,
    spelling::{self, UNKNOWN},
    text::{excerpt, is_blank},
};

/// One game's movetext, being read.
pub(crate) struct Movetext<'a, 'text> {
    pub(crate) lexer: &'a mut Lexer<'text>,
    pub(crate) cursor: Cursor,
    pub(crate) numbering: Numbering,
    pub(crate) result_tag: Option<&'a [u8]>,
    pub(crate) level: SimdLevel,
    pub(crate) log: &'a mut Log,
}

impl Movetext<'_, '_> {
    /// Reads to the end of the game, or to its first fault. `flow` says whether the visitor wants any of it.
    pub(crate) fn play(&mut self, flow: Flow, visitor: &mut impl Visitor) -> Result<(), Fault> {
        if flow == Flow::Continue {
            self.play_moves(visitor)?;
        }
        if self.lexer.has_ended {
            while let Some(comment) = self.lexer.postscript() {
                visitor.comment(Comment::new(comment));
            }
        } else {
            self.lexer.skip_game(self.level);
        }
        self.lexer.unclosed().map_or(Ok(()), Err)?;
        let result = self.result();
        visitor.end(&self.cursor.position, result);
        Ok(())
    }

    /// The tag's result, or else the one that ends the moves.
    fn result(&mut self) -> &'static str {
        let tagged = self.result_tag.and_then(spelling::whole_result).filter(|&result| result != UNKNOWN);
        let ending = self.lexer.result.filter(|&result| result != UNKNOWN);
        if let Some(other) = ending.filter(|&ending| tagged.is_some_and(|tagged| tagged != ending)) {
            self.log.note(self.lexer.text, self.lexer.start, Remark::OtherResult(other));
        }
        tagged.or(ending).unwrap_or(UNKNOWN)
    }

    /// Reads up to the end of the moves, or until the visitor wants no more.
    fn play_moves(&mut self, visitor: &mut impl Visitor) -> Result<(), Fault> {
        if self.numbering.fits(Due::at(&self.cursor.position), 1, false) {
            self.lexer.take_first_number();
        }
        while !self.lexer.has_ended {
            let mut step = Ok(dispatch!(self.level.token(), simd => self.play_plain(simd, visitor)));
            if matches!(step, Ok(Flow::Continue)) && !self.lexer.take_result(self.lexer.at) {
                let token = self.lexer.next_token();
                step = self.follow(token, visitor);
            }
            if !matches!(step, Ok(Flow::Continue)) && !self.leave_line(step.err(), visitor)? {
                break;
            }
        }
        Ok(())
    }

    /// Takes the usual tokens for as long as they last.
    #[inline(always)]
    fn play_plain<S: Simd>(&mut self, simd: S, visitor: &mut impl Visitor) -> Flow {
        let (text, mut at) = (self.lexer.text, self.lexer.at);
        let mut next = self.next_san(text, &mut at, Due::at(&self.cursor.position));
        let flow = loop {
            // Each side has its own copy of the branches, since as a rule only one has move numbers.
            if self.cursor.position.turn() == Color::White
                && let Break(flow) = self.play_ply(simd, text, &mut at, &mut next, visitor)
            {
                break flow;
            }
            if let Break(flow) = self.play_ply(simd, text, &mut at, &mut next, visitor) {
                break flow;
            }
        };
        self.lexer.at = at;
        flow
    }

    /// Plays the `next` move, which stands at `at`, and goes on to the one after it.
    #[inline(always)]
    fn play_ply<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        at: &mut usize,
        next: &mut Option<(PlainSan, usize)>,
        visitor: &mut impl Visitor,
    ) -> ControlFlow<Flow> {
        let Some((san, len)) = *next else { return Break(Flow::Continue) };
        let Some(mv) = san.find(&self.cursor.position) else { return Break(Flow::Continue) };
        *at += len;
        self.lexer.has_begun = true;
        if visitor.play(&self.cursor.position, mv) == Flow::Skip {
            self.cursor.play(mv);
            return Break(Flow::Skip);
        }
        if let Some((comment, len)) = plain::comment(simd, &text[*at..]) {
            *at += len;
            visitor.comment(Comment::new(comment));
        }
        // Making a move mispredicts, and work that has been begun before it is not lost.
        *next = self.next_san(text, at, Due::at(&self.cursor.position).next());
        self.cursor.play(mv);
        Continue(())
    }

    /// Passes over blanks and the number that is due, and reads the move there without taking it.
    #[inline(always)]
    fn next_san(&mut self, text: &[u8], at: &mut usize, due: Due) -> Option<(PlainSan, usize)> {
        let mut ahead = text[*at..].first_chunk()?;
        if ahead[0] < b'A' {
            while is_blank(ahead[0]) {
                *at += 1;
                ahead = text[*at..].first_chunk()?;
            }
            if let Some((number, is_blacks, len)) = plain::number(ahead)
                && self.numbering.fits(due, number, is_blacks)
            {
                *at += len;
                self.lexer.has_begun = true;
                ahead = text[*at..].first_chunk()?;
            }
        }
        plain::san(ahead)
    }

    /// Takes any token.
    #[inline(never)]
    fn follow(&mut self, token: Token<'_>, visitor: &mut impl Visitor) -> Result<Flow, Problem> {
        match token {
            Token::Word(word) if self.is_other_result(word) => {}
            Token::Word(word) => {
                let mv = spelling::read_move(&self.cursor.position, word)?;
                let flow = visitor.play(&self.cursor.position, mv);
                self.cursor.play(mv);
                return Ok(flow);
            }
            Token::Number { number, is_blacks }
                if self.numbering.fits(Due::at(&self.cursor.position), number, is_blacks) => {}
            Token::Number { number, is_blacks } => {
                self.numbering.explain(&self.cursor.position, number, is_blacks, *self.lexer, self.log)?;
            }
            Token::Comment(comment) => visitor.comment(Comment::new(comment)),
            Token::Annotation(glyph) => visitor.annotation(glyph),
            Token::UnknownAnnotation => self.note(Remark::Annotation(excerpt(self.lexer.spelt()))),
            Token::Open => match self.cursor.check_open() {
                Ok(()) if visitor.begin_variation() == Flow::Continue => self.cursor.open()?,
                Ok(()) => self.lexer.skip_variation(self.level),
                Err(problem) => {
                    self.note(Remark::SideLine(Arc::new(problem)));
                    self.lexer.skip_variation(self.level);
                }
            },
            Token::Close => {
                self.cursor.close()?;
                visitor.end_variation();
            }
            Token::End => {}
        }
        Ok(Flow::Continue)
    }

    /// Gives up the current line, for a problem or at the visitor's wish, and says whether there is an
    /// enclosing one to go on with.
    #[cold]
    fn leave_line(&mut self, problem: Option<Problem>, visitor: &mut impl Visitor) -> Result<bool, Fault> {
        if self.cursor.close().is_err() {
            return problem.map_or(Ok(false), |problem| Err((self.lexer.start, problem)));
        }
        problem.into_iter().for_each(|problem| self.note(Remark::SideLine(Arc::new(problem))));
        self.lexer.skip_variation(self.level);
        visitor.end_variation();
        Ok(true)
    }

    /// Whether a word ends the game by repeating a `Result` tag such as `0-0`, a double forfeit.
    fn is_other_result(&self, word: &[u8]) -> bool {
        let is_last = |mut lexer: Lexer<'_>| loop {
            match lexer.next_token() {
                Token::Comment(_) => {}
                token => break token == Token::End && lexer.result.is_none(),
            }
        };
        self.result_tag == Some(word) && is_last(*self.lexer)
    }

    fn note(&mut self, remark: Remark) {
        self.log.note(self.lexer.text, self.lexer.start, remark);
    }
}
