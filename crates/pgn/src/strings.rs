//! The tags and comments of a record, in one string, so that a game costs a few allocations and not hundreds.

use crate::decode;

/// The place of one tag name, tag value or comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    start: usize,
    end: usize,
}

impl Span {
    #[inline(always)]
    pub(crate) fn ending(end: usize, len: usize) -> Self {
        Self { start: end - len, end }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Strings {
    text: String,
    /// The bytes of the spans that were not UTF-8, in order.
    originals: Vec<(Span, Box<[u8]>)>,
}

impl Strings {
    /// The text of these spans of `bytes`, which are changed to point into it.
    pub(crate) fn new<'a>(bytes: Vec<u8>, spans: impl Iterator<Item = &'a mut Span>) -> Self {
        // Without a branch for each byte, this is vectorised.
        if bytes.iter().fold(true, |is_plain, &byte| is_plain & byte.is_ascii() & (byte != b'\r')) {
            return Self { text: String::from_utf8(bytes).expect("ASCII is UTF-8"), originals: Vec::new() };
        }
        let mut strings = Self { text: String::with_capacity(bytes.len()), originals: Vec::new() };
        spans.for_each(|span| *span = strings.push(&bytes[span.start..span.end]));
        strings
    }

    /// Adds a string, with each of its line endings as a line feed.
    pub(crate) fn push(&mut self, bytes: &[u8]) -> Span {
        let (start, text) = (self.text.len(), decode(bytes));
        if text.contains('\r') {
            self.text += &text.replace("\r\n", "\n").replace('\r', "\n");
        } else {
            self.text += &text;
        }
        let span = Span { start, end: self.text.len() };
        if text.as_bytes() != bytes {
            self.originals.push((span, bytes.into()));
        }
        span
    }

    #[inline]
    pub(crate) fn text(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    /// The string in the encoding in which it came.
    #[inline]
    pub(crate) fn bytes(&self, span: Span) -> &[u8] {
        match self.originals.binary_search_by_key(&span, |&(span, _)| span) {
            Ok(index) => &self.originals[index].1,
            Err(_) => self.text(span).as_bytes(),
        }
    }
}
