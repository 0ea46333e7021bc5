//! Reading games from a stream.

use std::{
    io::{self, BufRead, Read},
    mem,
};

use crate::{
    Element, Record,
    lexer::{self, Token},
};
use schlagwerk_position::{Excerpt, FenError, Game, Move, MoveError, Position, Setup, Variant};

/// The longest game, and so the longest line, in bytes.
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// A game that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Error {
    /// The line, counted from 1, of the game's first problem.
    pub line: usize,
    /// What is wrong there.
    pub problem: Problem,
}

/// What is wrong with a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A move is malformed, illegal or ambiguous.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The `FEN` tag is bad.
    #[error("bad FEN tag: {0}")]
    Fen(#[from] FenError),
    /// The `Variant` tag names a game other than chess or Chess960.
    #[error("not standard chess: variant {0}")]
    OtherVariant(Excerpt),
    /// The text is no tag, move or annotation.
    #[error("unreadable text {0}")]
    Unreadable(Excerpt),
    /// A variation is not closed, is closed twice, or has no move before it.
    #[error("a variation's parenthesis is out of place")]
    Variation,
    /// Variations are nested too deeply.
    #[error("variations are nested more than 1000 deep")]
    TooDeep,
    /// A comment has no closing brace.
    #[error("a comment is never closed")]
    UnclosedComment,
    /// The game is longer than [`MAX_GAME_BYTES`]. Reading ends here.
    #[error("a game is longer than {} MiB", MAX_GAME_BYTES >> 20)]
    TooLong,
    /// The stream failed. Reading ends here.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// An iterator over the games of a stream, which holds one game at a time. A bad game is an error, after
/// which the next game is read. Bytes that are not UTF-8 become U+FFFD.
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    line: String,
    /// How much of `line` has been read.
    offset: usize,
    line_number: usize,
    has_failed: bool,
    standard_start: Position,
    declared: Option<Variant>,
}

/// The game being read.
struct Draft {
    record: Record,
    declared: Option<Variant>,
    first_error: Option<Error>,
    has_tags: bool,
    has_moves: bool,
    /// Whether a blank line has followed the tags, so that another tag begins another game.
    tags_have_ended: bool,
    /// A comment that runs over several lines, and the line where it began.
    open_comment: Option<(String, usize)>,
    bytes: usize,
}

impl Draft {
    #[inline(always)]
    fn accept(&mut self, token: Token<'_>, line: usize) -> Result<(), Problem> {
        let element = match token {
            Token::Tag { name, value } => return self.accept_tag(name, &value),
            Token::Comment { text, open: true } => {
                self.open_comment.get_or_insert((String::new(), line)).0.push_str(text);
                return Ok(());
            }
            Token::Comment { text, open: false } => match self.open_comment.take() {
                Some((start, _)) => {
                    return self.record.push_legal(Element::Comment((start + text).replace('\r', "").trim()));
                }
                None => Element::Comment(text.trim_ascii()),
            },
            Token::Annotation(glyph) => Element::Annotation(glyph),
            Token::StartVariation => Element::StartVariation,
            Token::EndVariation => Element::EndVariation,
            Token::Result(result) => {
                if self.record.open_variations() == 0 {
                    self.record.result = result;
                }
                return Ok(());
            }
            Token::Move(text) => {
                self.has_moves = true;
                Element::Move(self.parse_move(text)?)
            }
            Token::Unreadable(text) => return Err(Problem::Unreadable(text.into())),
        };
        self.record.push_legal(element)
    }

    #[inline(always)]
    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let position = self.record.end();
        position.parse_san(text).or_else(|error| position.parse_move(text).map_err(|_| error))
    }

    fn accept_tag(&mut self, name: &str, value: &str) -> Result<(), Problem> {
        self.has_tags = true;
        self.record.append_tag(name, value);
        if name.eq_ignore_ascii_case("Variant") {
            self.declared = match &*value.replace(' ', "").to_lowercase() {
                "" => self.declared,
                "standard" | "chess" | "normal" | "fromposition" => Some(Variant::Standard),
                "chess960" | "fischerandom" | "fischerrandom" => Some(Variant::Chess960),
                _ => return Err(Problem::OtherVariant(value.into())),
            };
        } else if !name.eq_ignore_ascii_case("FEN") {
            return Ok(());
        }
        // The two tags may come in either order.
        let setup = match self.record.tag("FEN") {
            Some(fen) => Setup::from_fen(fen, self.declared)?,
            None => Setup { variant: self.declared, ..Setup::standard() },
        };
        self.record.set_start(&Game::try_from(setup).map_err(FenError::from)?);
        Ok(())
    }

    /// Takes the comments and repeats of the result that follow it on its line, and returns the rest.
    fn accept_postscript<'a>(&mut self, mut text: &'a str, line: usize) -> &'a str {
        loop {
            text = match lexer::next_token(text) {
                Some((Token::Result(result), rest)) if result == self.record.result => rest,
                Some((comment @ Token::Comment { open: false, .. }, rest)) => {
                    _ = self.accept(comment, line);
                    rest
                }
                _ => return text,
            }
        }
    }

    /// Only the first tags are looked at, so that a flood of them takes no more than linear time.
    fn repeats_tag(&self, name: &str) -> bool {
        self.record.tags().take(64).any(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    fn finish(self, line: usize) -> Result<Record, Error> {
        match (self.first_error, self.open_comment) {
            (Some(error), _) => Err(error),
            (_, Some((_, line))) => Err(Error { line, problem: Problem::UnclosedComment }),
            _ if self.record.open_variations() > 0 => Err(Error { line, problem: Problem::Variation }),
            _ => Ok(self.record),
        }
    }
}

impl<R: BufRead> Reader<R> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        let standard_start = Position::default();
        Self {
            input,
            line: String::new(),
            offset: 0,
            line_number: 0,
            has_failed: false,
            standard_start,
            declared: None,
        }
    }

    /// Declares the castling mode of the games that have no `Variant` tag.
    #[must_use]
    pub fn with_variant(self, declared: Option<Variant>) -> Self {
        Self { declared, ..self }
    }

    /// Reads the next line into the game, and says whether there was one.
    fn next_line(&mut self, draft: &mut Draft) -> Result<bool, Problem> {
        let mut bytes = mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.offset = 0;
        self.line_number += 1;
        draft.bytes += self.input.by_ref().take(MAX_GAME_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        if draft.bytes > MAX_GAME_BYTES {
            return Err(Problem::TooLong);
        }
        self.line =
            String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
        self.line_number -= usize::from(self.line.is_empty());
        if draft.open_comment.is_none() {
            draft.tags_have_ended |= draft.has_tags && self.line.trim_ascii().is_empty();
            if self.line.starts_with('%') {
                self.offset = self.line.len();
            }
        }
        Ok(!self.line.is_empty())
    }

    /// Reads what is left of the line into the game, and says whether the game has ended.
    fn read_tokens(&mut self, draft: &mut Draft) -> bool {
        let mut text = &self.line[self.offset..];
        // A comment left open by mistake would otherwise swallow the games that follow.
        if draft.open_comment.is_some() && text.starts_with("[Event \"") {
            return true;
        }
        loop {
            let in_comment = draft.open_comment.is_some() && !text.is_empty();
            let next = if in_comment { Some(lexer::comment(text)) } else { lexer::next_token(text) };
            let Some((token, rest)) = next else { return false };
            if let Token::Tag { name, .. } = token
                && (draft.has_moves || draft.tags_have_ended && draft.repeats_tag(name))
            {
                self.offset = self.line.len() - text.len();
                return true;
            }
            let is_last = matches!(token, Token::Result(_)) && draft.record.open_variations() == 0;
            if let Err(problem) = draft.accept(token, self.line_number) {
                draft.first_error.get_or_insert(Error { line: self.line_number, problem });
            }
            text = rest;
            if is_last {
                self.offset = self.line.len() - draft.accept_postscript(text, self.line_number).len();
                return true;
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let mut draft = Draft {
            record: Record::new(self.standard_start.clone()),
            declared: self.declared,
            first_error: None,
            has_tags: false,
            has_moves: false,
            tags_have_ended: false,
            open_comment: None,
            bytes: 0,
        };
        if let Some(variant) = self.declared {
            draft.record.set_start(&Game::new(self.standard_start.clone(), variant));
        }
        draft.record.reserve();
        while !self.read_tokens(&mut draft) {
            match self.next_line(&mut draft) {
                Ok(true) => {}
                Ok(false) => {
                    let has_begun = draft.has_tags || draft.has_moves;
                    let is_faulty = draft.first_error.is_some() || draft.open_comment.is_some();
                    return (has_begun || is_faulty).then(|| draft.finish(self.line_number));
                }
                Err(problem) => {
                    self.has_failed = true;
                    return Some(Err(Error { line: self.line_number, problem }));
                }
            }
        }
        Some(draft.finish(self.line_number))
    }
}
