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

pub(crate) struct Recorder {
    start: Position,
    variant: Variant,
    /// The tags and comments as they are written, to be turned into text all at once.
    bytes: Vec<u8>,
    tags: Vec<(Span, Span)>,
    elements: Vec<Stored>,
    result: &'static str,
}

impl Default for Recorder {
    /// With room for a game of usual length.
    fn default() -> Self {
        let (bytes, tags, elements) = (Vec::with_capacity(2048), Vec::new(), Vec::with_capacity(256));
        Self {
            start: STANDARD_START.clone(),
            variant: Variant::Standard,
            bytes,
            tags,
            elements,
            result: UNKNOWN,
        }
    }
}

impl Recorder {
    pub(crate) fn finish(self, cursor: Cursor, notes: Vec<Note>) -> Record {
        let Self { start, variant, bytes, mut tags, mut elements, result } = self;
        let comments = elements.iter_mut().filter_map(|stored| match stored {
            Stored::Comment(span) => Some(span),
            _ => None,
        });
        let strings =
            Strings::new(bytes, tags.iter_mut().flat_map(|(name, value)| [name, value]).chain(comments));
        Record { start, variant, strings, tags, elements, cursor, result, notes }
    }

    #[inline(always)]
    fn store(&mut self, bytes: &[u8]) -> Span {
        self.bytes.extend_from_slice(bytes);
        Span::ending(self.bytes.len(), bytes.len())
    }
}

impl Visitor for Recorder {
    fn begin(&mut self, tags: Tags<'_>, start: &Position, variant: Variant) -> Flow {
        (self.start, self.variant) = (start.clone(), variant);
        self.tags = tags.iter().map(|(name, value)| (self.store(name), self.store(value))).collect();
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
        let span = self.store(comment.bytes());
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
