//! One game with its tags, comments and variations.

use std::ops::Range;

use crate::Problem;
use schlagwerk_position::{Game, Move, MoveError, Position, Undo, Variant};

/// The deepest nesting of variations.
const MAX_NESTING: usize = 1000;

/// A piece of movetext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element<'a> {
    /// A move, or [`Move::NULL`] for `--`.
    Move(Move),
    /// A numeric annotation glyph: `!` is 1, `?` 2, `!!` 3, `??` 4, `!?` 5 and `?!` 6.
    Annotation(u8),
    /// A comment, without its braces.
    Comment(&'a str),
    /// The start of an alternative to the last move.
    StartVariation,
    /// The end of the innermost open variation.
    EndVariation,
}

/// An element whose text, if it has any, lies in the record's one string.
#[derive(Clone, Debug)]
enum Stored {
    Comment(Range<usize>),
    Other(Element<'static>),
}

/// A game as PGN holds it, with every move known to be legal. It displays as PGN.
#[derive(Clone, Debug)]
pub struct Record {
    start: Position,
    variant: Variant,
    /// The text of all tags and comments, so that a game costs a few allocations and not hundreds.
    text: String,
    tags: Vec<(Range<usize>, Range<usize>)>,
    elements: Vec<Stored>,
    cursor: Cursor,
    pub(crate) result: &'static str,
}

/// The position that a run of elements has reached.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    pub(crate) position: Position,
    last: Option<Undo>,
    enclosing: Vec<(Position, Option<Undo>)>,
}

impl Cursor {
    pub(crate) fn new(position: Position) -> Self {
        Self { position, last: None, enclosing: Vec::new() }
    }

    /// Follows an element whose move, if it has one, is legal or a pass.
    #[inline(always)]
    pub(crate) fn follow(&mut self, element: Element<'_>) -> Result<(), Problem> {
        match element {
            Element::Move(mv) => self.last = Some(self.position.make(mv)),
            Element::StartVariation if self.enclosing.len() == MAX_NESTING => return Err(Problem::TooDeep),
            Element::StartVariation => {
                let last = self.last.take().ok_or(Problem::Variation)?;
                self.enclosing.push((self.position.clone(), Some(last.clone())));
                self.position.unmake(last);
            }
            Element::EndVariation => {
                (self.position, self.last) = self.enclosing.pop().ok_or(Problem::Variation)?
            }
            Element::Annotation(_) | Element::Comment(_) => {}
        }
        Ok(())
    }

    pub(crate) fn depth(&self) -> usize {
        self.enclosing.len()
    }
}

impl Record {
    /// A game with no tags and no moves. The writer adds the tags that a set-up position needs.
    pub fn new(start: Position) -> Self {
        let cursor = Cursor::new(start.clone());
        Self {
            variant: start.variant(),
            start,
            text: String::new(),
            tags: Vec::new(),
            elements: Vec::new(),
            cursor,
            result: "*",
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The castling mode, which the `Variant` tag declares.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The position after the last element: the end of the main line, once all variations are closed.
    pub fn end(&self) -> &Position {
        &self.cursor.position
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        self.result
    }

    /// The tags' names and values, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (&self.text[name.clone()], &self.text[value.clone()]))
    }

    /// The value of a tag, whose name may be in either letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds a tag, or changes its value. The `Result` tag also sets the [result](Self::result).
    pub fn set_tag(&mut self, name: &str, value: &str) {
        let old = self.tags().position(|(other, _)| other.eq_ignore_ascii_case(name));
        self.append_tag(name, value);
        if let Some(old) = old {
            self.tags.swap_remove(old);
        }
    }

    /// The movetext, in order.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.elements.iter().map(|stored| match stored {
            Stored::Comment(range) => Element::Comment(&self.text[range.clone()]),
            Stored::Other(element) => *element,
        })
    }

    /// The moves outside all variations.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        let mut depth = 0;
        self.elements().filter_map(move |element| {
            depth += usize::from(element == Element::StartVariation);
            depth -= usize::from(element == Element::EndVariation);
            if let (0, Element::Move(mv)) = (depth, element) { Some(mv) } else { None }
        })
    }

    /// The main line, played out.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone(), self.variant);
        self.main_line().for_each(|mv| game.make(mv));
        game
    }

    /// Appends an element, if it is legal where the last one left off.
    pub fn push(&mut self, element: Element<'_>) -> Result<(), Problem> {
        match element {
            Element::Move(mv) if !self.end().can_play(mv) => Err(MoveError::illegal(mv).into()),
            _ => self.push_legal(element),
        }
    }

    #[inline(always)]
    pub(crate) fn push_legal(&mut self, element: Element<'_>) -> Result<(), Problem> {
        self.cursor.follow(element)?;
        let stored = match element {
            Element::Comment(comment) => Stored::Comment(self.store(comment)),
            Element::Move(mv) => Stored::Other(Element::Move(mv)),
            Element::Annotation(glyph) => Stored::Other(Element::Annotation(glyph)),
            Element::StartVariation => Stored::Other(Element::StartVariation),
            Element::EndVariation => Stored::Other(Element::EndVariation),
        };
        self.elements.push(stored);
        Ok(())
    }

    pub(crate) fn append_tag(&mut self, name: &str, value: &str) {
        if name.eq_ignore_ascii_case("Result") {
            self.result = crate::lexer::result(value).unwrap_or("*");
        }
        let tag = (self.store(name), self.store(value));
        self.tags.push(tag);
    }

    /// Sets the start position, before any move is pushed.
    pub(crate) fn set_start(&mut self, game: &Game) {
        (self.start, self.variant) = (game.position().clone(), game.variant());
        self.cursor = Cursor::new(self.start.clone());
    }

    /// Makes room for a game of usual length.
    pub(crate) fn reserve(&mut self) {
        self.text.reserve(2048);
        self.tags.reserve(24);
        self.elements.reserve(256);
    }

    pub(crate) fn open_variations(&self) -> usize {
        self.cursor.depth()
    }

    fn store(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }
}

impl From<&Game> for Record {
    /// The game's moves under the seven standard tags, with its result if a rule has ended it.
    fn from(game: &Game) -> Self {
        let mut record = Self::new(game.start());
        let result = game.claimable_outcome().map_or("*", |outcome| outcome.result());
        let roster = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
        for (name, value) in roster.into_iter().zip(["?", "?", "????.??.??", "?", "?", "?", result]) {
            record.append_tag(name, value);
        }
        record.variant = game.variant();
        if record.variant == Variant::Chess960 {
            record.append_tag("Variant", "Chess960");
        }
        for mv in game.moves() {
            record.push_legal(Element::Move(mv)).expect("a game's moves are legal");
        }
        record
    }
}
