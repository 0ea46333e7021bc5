//! The tokens of one game's movetext. [`Lexer::next_token`] says what they are; `plain` and `skip` only find
//! the usual ones faster.

use crate::{
    Problem,
    boundary::{self, LOOKAHEAD},
    log::Fault,
    spelling,
    text::{ends_line, is_blank, line_end, skip, skip_back, skip_spaces, starts_line, within},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// A move, unless it proves to be nothing.
    Word(&'a [u8]),
    /// A move number, which an ellipsis marks as Black's.
    Number {
        number: u32,
        is_blacks: bool,
    },
    Comment(&'a [u8]),
    Annotation(u8),
    UnknownAnnotation,
    Open,
    Close,
    /// The game is over, but for its [postscript](Lexer::postscript).
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lexer<'a> {
    pub(crate) text: &'a [u8],
    /// Where the last token began.
    pub(crate) start: usize,
    pub(crate) at: usize,
    /// The number of open variations.
    pub(crate) depth: usize,
    /// Whether there has been a move or a number.
    pub(crate) has_begun: bool,
    pub(crate) has_ended: bool,
    pub(crate) result: Option<&'static str>,
    /// Where the outermost open variation began.
    variation: usize,
    unclosed_comment: Option<usize>,
}

/// Whether a byte is no part of the word before it.
#[inline(always)]
pub(crate) const fn ends_word(byte: u8) -> bool {
    matches!(
        byte,
        0..=b' ' | b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$' | b'!' | b'?' | b'.' | b',' | b'*'
    )
}

/// Passes over blanks and what else only separates tokens.
#[inline]
pub(crate) fn skip_fillers(text: &[u8], mut at: usize) -> usize {
    loop {
        at = skip(text, at, |byte| is_blank(byte) || matches!(byte, b'.' | b','));
        match text.get(at).filter(|byte| !byte.is_ascii()).and_then(|_| spelling::strip_filler(&text[at..])) {
            Some(rest) => at = text.len() - rest.len(),
            None => return at,
        }
    }
}

impl<'a> Lexer<'a> {
    #[inline]
    pub(crate) fn new(text: &'a [u8], at: usize) -> Self {
        let (has_begun, has_ended) = (false, false);
        Self {
            text,
            start: at,
            at,
            depth: 0,
            has_begun,
            has_ended,
            result: None,
            variation: 0,
            unclosed_comment: None,
        }
    }

    /// The last token as it is written.
    pub(crate) fn spelt(&self) -> &'a [u8] {
        &self.text[self.start..self.at]
    }

    /// What was still open when the game ended. It may have swallowed moves, or games.
    #[inline]
    pub(crate) fn unclosed(&self) -> Option<Fault> {
        match self.unclosed_comment {
            Some(at) => Some((at, Problem::UnclosedComment)),
            None => (self.depth > 0).then_some((self.variation, Problem::Variation)),
        }
    }

    #[inline(never)]
    pub(crate) fn next_token(&mut self) -> Token<'a> {
        loop {
            self.at = skip_fillers(self.text, self.at);
            self.start = self.at;
            if let Some(token) = self.token_here() {
                return token;
            }
        }
    }

    /// The next comment in the line of the result, which may also be repeated there.
    pub(crate) fn postscript(&mut self) -> Option<&'a [u8]> {
        let result = self.result?;
        loop {
            self.at = skip_spaces(self.text, self.at);
            self.start = self.at;
            if let b'{' | b';' = self.text.get(self.at)? {
                let Some(Token::Comment(comment)) = self.token_here() else { return None };
                return Some(comment);
            }
            self.at += spelling::result(&self.text[self.at..]).filter(|&(again, _)| again == result)?.1;
        }
    }

    /// Takes what stands at `self.at`, which is `None` if it says nothing.
    #[inline]
    fn token_here(&mut self) -> Option<Token<'a>> {
        let (text, at) = (self.text, self.at);
        let Some(&first) = text.get(at) else { return Some(self.end()) };
        self.at += 1;
        Some(match first {
            b'{' => match boundary::comment_end(text, at) {
                Ok(close) => {
                    self.at = close + 1;
                    Token::Comment(&text[at + 1..close])
                }
                Err(end) => {
                    (self.at, self.unclosed_comment) = (end, Some(at));
                    self.end()
                }
            },
            b';' => {
                self.at = line_end(text, at);
                Token::Comment(&text[at + 1..self.at])
            }
            b'%' if starts_line(text, at) => {
                self.at = line_end(text, at);
                return None;
            }
            b'[' if boundary::opens_tag(text, at) => {
                self.at = at;
                self.end()
            }
            b'(' => {
                self.variation = if self.depth == 0 { at } else { self.variation };
                self.depth += 1;
                Token::Open
            }
            b')' => {
                self.depth = self.depth.saturating_sub(1);
                Token::Close
            }
            b'$' => {
                self.at = skip(text, self.at, |byte| byte.is_ascii_digit());
                u8::try_from(number(&text[at + 1..self.at]))
                    .ok()
                    .filter(|_| self.at > at + 1)
                    .map_or(Token::UnknownAnnotation, Token::Annotation)
            }
            b'!' | b'?' => {
                self.at = skip(text, at, |byte| matches!(byte, b'!' | b'?'));
                spelling::sign(self.spelt()).map_or(Token::UnknownAnnotation, Token::Annotation)
            }
            _ => match spelling::result(&text[at..]) {
                Some((result, len)) => {
                    self.at = at + len;
                    self.result = (self.depth == 0).then_some(result);
                    self.result.map(|_| self.end())?
                }
                None if matches!(first, b'1'..=b'9') => self.move_number(),
                None => self.word()?,
            },
        })
    }

    fn end(&mut self) -> Token<'a> {
        self.has_ended = true;
        Token::End
    }

    fn move_number(&mut self) -> Token<'a> {
        let (text, start) = (self.text, self.start);
        let digits_end = skip(text, start, |byte| byte.is_ascii_digit());
        self.at = skip(text, digits_end, |byte| byte == b'.');
        // `12...`, `12. ...` and `12…`
        let near = within(text, self.at, LOOKAHEAD);
        let next = &near[skip_spaces(near, self.at)..];
        let is_blacks =
            self.at - digits_end >= 3 || next.starts_with(b"..") || spelling::strip_ellipsis(next).is_some();
        let number = number(&text[start..digits_end]);
        let is_first_in_line =
            || starts_line(text, skip_back(text, start, |byte| is_blank(byte) && !ends_line(byte)));
        if number == 1 && !is_blacks && self.has_begun && self.depth == 0 && is_first_in_line() {
            self.at = start;
            return self.end();
        }
        self.has_begun = true;
        Token::Number { number, is_blacks }
    }

    fn word(&mut self) -> Option<Token<'a>> {
        let (text, start) = (self.text, self.start);
        let is_filler = |at: usize| {
            !text[at].is_ascii()
                && (text[at - 1].is_ascii() || text[at] >= 0xc0)
                && spelling::strip_filler(&text[at..]).is_some()
        };
        self.at = match text[start] {
            b'*' => skip(text, start, |byte| byte == b'*'),
            _ => {
                (start + 1..text.len()).find(|&at| ends_word(text[at]) || is_filler(at)).unwrap_or(text.len())
            }
        };
        if text[self.at - 1..].starts_with(b"e.p") {
            self.at += 2 + usize::from(text.get(self.at + 2) == Some(&b'.'));
        }
        let word = self.spelt();
        let (word, mark) = match word {
            [word @ .., b'e', b'.', b'p', b'.'] | [word @ .., b'e', b'.', b'p'] | [word @ .., b'e', b'p']
                if spelling::is_move_like(word) =>
            {
                (word, true)
            }
            _ => (word, false),
        };
        if !mark && !spelling::is_move_like(word) {
            if spelling::is_idle(word) {
                return None;
            } else if let Some(glyph) = spelling::sign(word) {
                return Some(Token::Annotation(glyph));
            } else if let Some(len) = (2..word.len().min(12)).find(|&len| self.is_glued(len)) {
                self.at = start + len;
                self.has_begun = true;
                return Some(Token::Word(self.spelt()));
            }
        }
        self.has_begun = true;
        Some(Token::Word(word))
    }

    /// Whether the word is a move of this length, with a sign or the result glued to it.
    fn is_glued(&self, len: usize) -> bool {
        let (mv, tail) = self.spelt().split_at(len);
        let rest = &self.text[self.start + len..];
        let is_sign = || !tail[0].is_ascii_alphabetic() && spelling::sign(tail).is_some();
        let is_result = || spelling::result(rest).is_some_and(|(_, len)| !rest[..len].contains(&b' '));
        spelling::is_move_like(mv) && (is_sign() || is_result())
    }
}

fn number(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |sum: u32, digit| sum.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
}
