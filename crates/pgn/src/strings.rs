//! The tags and comments of a record, in one string, so that a game costs a few allocations and not hundreds.

use crate::decode;

/// The place of one tag name, tag value or comment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    start: usize,
    end: usize,
}

impl Span {
    /// The place of `part`, if it is a part of `whole` or is empty.
    #[inline(always)]
    pub(crate) fn within(whole: &[u8], part: &[u8]) -> Option<Self> {
        let start = part.first().map_or(Some(0), |first| whole.element_offset(first))?;
        Some(Self { start, end: start + part.len() })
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
    pub(crate) fn new<'a>(bytes: &[u8], spans: impl Iterator<Item = &'a mut Span>) -> Self {
        // Spans end at ASCII, so in UTF-8 they cut no character.
        let whole = str::from_utf8(bytes).ok();
        let mut strings = Self { text: whole.unwrap_or_default().into(), originals: Vec::new() };
        if whole.is_none() || memchr::memchr(b'\r', bytes).is_some() {
            for span in spans {
                let part = &bytes[span.start..span.end];
                if whole.is_none() || part.contains(&b'\r') {
                    *span = strings.push(part);
                }
            }
        }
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
