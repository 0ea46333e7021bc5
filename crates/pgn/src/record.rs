//! One game with its tags, comments and variations.

use schlagwerk_position::{Game, Move, MoveError, Position, Variant};

use crate::{
    Note, Problem,
    boundary::{ROSTER, is_same_name},
    cursor::Cursor,
    spelling::{self, UNKNOWN},
    strings::{Span, Strings},
};

/// The values of the [`ROSTER`] that say that nothing is known.
pub(crate) const UNKNOWNS: [&str; 7] = ["?", "?", "????.??.??", "?", "?", "?", UNKNOWN];

/// A piece of movetext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element<'a> {
    /// A move, or [`Move::NULL`] for `--`.
    Move(Move),
    /// A numeric annotation glyph: `!` is 1, `?` 2, `!!` 3, `??` 4, `!?` 5 and `?!` 6.
    Annotation(u8),
    /// A comment, without its braces. [`Comment`](crate::Comment) reads the numbers in it.
    Comment(&'a str),
    /// The start of an alternative to the last move.
    StartVariation,
    /// The end of the innermost open variation.
    EndVariation,
}

/// An element whose text, if it has any, lies in the record's strings.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stored {
    Move(Move),
    Annotation(u8),
    Comment(Span),
    StartVariation,
    EndVariation,
}

/// A game as PGN holds it, with every move known to be legal.
///
/// Its tags and comments are [text](crate::decode), and it displays as PGN. [`Self::export`] writes them in
/// the bytes in which they were read.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) start: Position,
    pub(crate) variant: Variant,
    pub(crate) strings: Strings,
    pub(crate) tags: Vec<(Span, Span)>,
    pub(crate) elements: Vec<Stored>,
    pub(crate) cursor: Cursor,
    pub(crate) result: &'static str,
    pub(crate) notes: Vec<Note>,
}

impl Record {
    /// A game with no tags and no moves. The writer adds the tags that it needs.
    pub fn new(start: Position) -> Self {
        Self {
            variant: start.variant(),
            cursor: Cursor::new(start.clone()),
            start,
            strings: Strings::default(),
            tags: Vec::new(),
            elements: Vec::new(),
            result: UNKNOWN,
            notes: Vec::new(),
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

    /// What was passed over or put right in reading this game, and since the last record.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The tags' names and values, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|&(name, value)| (self.strings.text(name), self.strings.text(value)))
    }

    /// The value of a tag, whose name may be in either letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tag_index(name).map(|index| self.strings.text(self.tags[index].1))
    }

    /// The value of a tag, in the encoding in which it was read.
    pub fn tag_bytes(&self, name: &str) -> Option<&[u8]> {
        self.tag_index(name).map(|index| self.strings.bytes(self.tags[index].1))
    }

    /// Adds a tag, or changes its value. The `Result` tag also sets the [result](Self::result).
    pub fn set_tag(&mut self, name: &str, value: &str) {
        if name.eq_ignore_ascii_case("Result") {
            self.result = spelling::whole_result(value.as_bytes()).unwrap_or(UNKNOWN);
        }
        let tag = (self.strings.push(name.as_bytes()), self.strings.push(value.as_bytes()));
        match self.tag_index(name) {
            Some(index) => self.tags[index] = tag,
            None => self.tags.push(tag),
        }
    }

    /// The movetext, in order.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.elements.iter().map(|stored| match *stored {
            Stored::Move(mv) => Element::Move(mv),
            Stored::Annotation(glyph) => Element::Annotation(glyph),
            Stored::Comment(span) => Element::Comment(self.strings.text(span)),
            Stored::StartVariation => Element::StartVariation,
            Stored::EndVariation => Element::EndVariation,
        })
    }

    /// The moves outside all variations.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        let mut depth = 0;
        self.elements.iter().filter_map(move |stored| match *stored {
            Stored::Move(mv) if depth == 0 => Some(mv),
            _ => {
                depth += stored.nesting();
                None
            }
        })
    }

    /// The main line, played out.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone(), self.variant);
        self.main_line().for_each(|mv| game.make(mv));
        game
    }

    /// Appends an element.
    ///
    /// # Errors
    /// If it is not legal where the last one left off.
    pub fn push(&mut self, element: Element<'_>) -> Result<(), Problem> {
        let stored = match element {
            Element::Move(mv) if !self.end().can_play(mv) => return Err(MoveError::illegal(mv).into()),
            Element::Move(mv) => Stored::Move(mv),
            Element::Annotation(glyph) => Stored::Annotation(glyph),
            Element::Comment(comment) => Stored::Comment(self.strings.push(comment.as_bytes())),
            Element::StartVariation => Stored::StartVariation,
            Element::EndVariation => Stored::EndVariation,
        };
        stored.follow(&mut self.cursor)?;
        self.elements.push(stored);
        Ok(())
    }

    /// Removes the comments and annotation glyphs.
    pub fn remove_comments(&mut self) {
        self.elements.retain(|stored| !matches!(stored, Stored::Comment(_) | Stored::Annotation(_)));
    }

    /// Removes the variations, with all that is in them.
    pub fn remove_variations(&mut self) {
        let mut depth = 0;
        self.elements.retain(|stored| {
            depth += stored.nesting();
            depth == 0 && stored.nesting() == 0
        });
        while self.cursor.close().is_ok() {}
    }

    fn tag_index(&self, name: &str) -> Option<usize> {
        self.tags
            .iter()
            .position(|&(other, _)| is_same_name(self.strings.text(other).as_bytes(), name.as_bytes()))
    }
}

impl Stored {
    /// What the element adds to the number of open variations.
    fn nesting(self) -> i32 {
        i32::from(matches!(self, Self::StartVariation)) - i32::from(matches!(self, Self::EndVariation))
    }

    /// Moves the cursor past the element, whose move, if it has one, can be played.
    #[inline(always)]
    pub(crate) fn follow(self, cursor: &mut Cursor) -> Result<(), Problem> {
        match self {
            Self::Move(mv) => cursor.play(mv),
            Self::StartVariation => cursor.open()?,
            Self::EndVariation => cursor.close()?,
            Self::Annotation(_) | Self::Comment(_) => {}
        }
        Ok(())
    }
}

impl From<&Game> for Record {
    /// The game's moves under the seven standard tags, with its result if a rule has ended it.
    fn from(game: &Game) -> Self {
        let mut record = Self { variant: game.variant(), ..Self::new(game.start()) };
        ROSTER.into_iter().zip(UNKNOWNS).for_each(|(name, value)| record.set_tag(name, value));
        record.set_tag("Result", game.claimable_outcome().map_or(UNKNOWN, |outcome| outcome.result()));
        if record.variant == Variant::Chess960 {
            record.set_tag("Variant", "Chess960");
        }
        for mv in game.moves() {
            record.cursor.play(mv);
            record.elements.push(Stored::Move(mv));
        }
        record
    }
}
