//! Playing a game's tokens out on the board.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    sync::Arc,
};

use schlagwerk_position::{
    Color, Move, SimdLevel,
    fearless_simd::{Simd, dispatch},
};

use crate::{
    Comment, Flow, Problem, Remark, Visitor,
    cursor::Cursor,
    lexer::{Lexer, Token},
    log::{Fault, Log},
    numbering::Numbering,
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
        if self.numbering.fits(&self.cursor.position, 1, false) {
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
        let flow = loop {
            // Each side has its own copy of the branches, since as a rule only one has move numbers.
            if self.cursor.position.turn() == Color::White
                && let Break(flow) = self.play_ply(simd, text, &mut at, visitor)
            {
                break flow;
            }
            if let Break(flow) = self.play_ply(simd, text, &mut at, visitor) {
                break flow;
            }
        };
        self.lexer.at = at;
        flow
    }

    /// Takes a number, a move and a comment; only the move must be there.
    #[inline(always)]
    fn play_ply<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        at: &mut usize,
        visitor: &mut impl Visitor,
    ) -> ControlFlow<Flow> {
        let ahead = |at: usize| text[at..].first_chunk().map_or(Break(Flow::Continue), Continue);
        let mut next = ahead(*at)?;
        if next[0] < b'A' {
            while is_blank(next[0]) {
                *at += 1;
                next = ahead(*at)?;
            }
            if let Some((number, is_blacks, len)) = plain::number(next)
                && self.numbering.fits(&self.cursor.position, number, is_blacks)
            {
                *at += len;
                self.lexer.has_begun = true;
                next = ahead(*at)?;
            }
        }
        let (mv, len) =
            plain::legal_move(&self.cursor.position, next).map_or(Break(Flow::Continue), Continue)?;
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
        self.cursor.play(mv);
        Continue(())
    }

    #[inline(always)]
    fn play_move(&mut self, mv: Move, visitor: &mut impl Visitor) -> Flow {
        let flow = visitor.play(&self.cursor.position, mv);
        self.cursor.play(mv);
        flow
    }

    /// Takes any token.
    #[inline(never)]
    fn follow(&mut self, token: Token<'_>, visitor: &mut impl Visitor) -> Result<Flow, Problem> {
        match token {
            Token::Word(word) if self.is_other_result(word) => {}
            Token::Word(word) => {
                return Ok(self.play_move(spelling::read_move(&self.cursor.position, word)?, visitor));
            }
            Token::Number { number, is_blacks }
                if self.numbering.fits(&self.cursor.position, number, is_blacks) => {}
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
