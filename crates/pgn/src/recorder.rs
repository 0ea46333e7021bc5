//! The visitor that builds a record.

use schlagwerk_position::{Move, Position, Variant};

use crate::{
    Comment, Flow, Note, Record, Tags, Visitor,
    cursor::Cursor,
    record::Stored,
    spelling::UNKNOWN,
    start::STANDARD_START,
    strings::{Span, Strings},
};

/// Notes only where the tags and comments lie, so that they can be copied all at once.
pub(crate) struct Recorder<'a> {
    /// The text from the game's start on.
    text: &'a [u8],
    /// The tag values that are not in the text as they stand, each with the index of its tag.
    unescaped: Vec<(usize, Vec<u8>)>,
    start: Position,
    variant: Variant,
    tags: Vec<(Span, Span)>,
    elements: Vec<Stored>,
    result: &'static str,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        // There is room for a game of usual length.
        let (unescaped, tags, elements) = (Vec::new(), Vec::new(), Vec::with_capacity(256));
        Self {
            text,
            unescaped,
            start: STANDARD_START.clone(),
            variant: Variant::Standard,
            tags,
            elements,
            result: UNKNOWN,
        }
    }

    /// The record of a game of this many bytes.
    pub(crate) fn finish(self, len: usize, cursor: Cursor, notes: Vec<Note>) -> Record {
        let Self { text, unescaped, start, variant, mut tags, mut elements, result } = self;
        let comments = elements.iter_mut().filter_map(|stored| match stored {
            Stored::Comment(span) => Some(span),
            _ => None,
        });
        let mut strings = Strings::new(
            &text[..len],
            tags.iter_mut().flat_map(|(name, value)| [name, value]).chain(comments),
        );
        unescaped.iter().for_each(|(index, value)| tags[*index].1 = strings.push(value));
        Record { start, variant, strings, tags, elements, cursor, result, notes }
    }
}

impl Visitor for Recorder<'_> {
    fn begin(&mut self, tags: Tags<'_>, start: &Position, variant: Variant) -> Flow {
        (self.start, self.variant) = (start.clone(), variant);
        let spans = tags.iter().enumerate().map(|(index, (name, value))| {
            let span = Span::within(self.text, value);
            if span.is_none() {
                self.unescaped.push((index, value.into()));
            }
            (Span::within(self.text, name).unwrap_or_default(), span.unwrap_or_default())
        });
        self.tags = spans.collect();
        Flow::Continue
    }

    #[inline(always)]
    fn play(&mut self, _: &Position, mv: Move) -> Flow {
        self.elements.push(Stored::Move(mv));
        Flow::Continue
    }

    fn annotation(&mut self, glyph: u8) {
        self.elements.push(Stored::Annotation(glyph));
    }

    #[inline(always)]
    fn comment(&mut self, comment: Comment<'_>) {
        let span = Span::within(self.text, comment.bytes()).unwrap_or_default();
        self.elements.push(Stored::Comment(span));
    }

    fn begin_variation(&mut self) -> Flow {
        self.elements.push(Stored::StartVariation);
        Flow::Continue
    }

    fn end_variation(&mut self) {
        // A side line that is bad from its first move leaves nothing.
        if self.elements.pop_if(|last| matches!(last, Stored::StartVariation)).is_none() {
            self.elements.push(Stored::EndVariation);
        }
    }

    fn end(&mut self, _: &Position, result: &'static str) {
        self.result = result;
    }
}
