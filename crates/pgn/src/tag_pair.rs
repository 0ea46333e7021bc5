//! One tag, however it is quoted.

use std::ops::Range;

use crate::{
    boundary::{LOOKAHEAD, is_name_byte},
    text::{ends_line, is_blank, line_end, skip, skip_back, within},
};

/// Where a tag's name, which is not empty, and its value lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub(crate) name: Range<usize>,
    pub(crate) value: Range<usize>,
    /// Whether the value needs to be [unescaped](unescape).
    pub(crate) is_escaped: bool,
}

impl Pair {
    /// The tag whose bracket is at `at`, and its end.
    pub(crate) fn read(text: &[u8], at: usize) -> Option<(Self, usize)> {
        let start = skip(text, at + 1, is_blank);
        let mut name = Some(start..skip(text, start, is_name_byte)).filter(|name| !name.is_empty())?;
        let after = skip(text, name.end, is_blank);
        let stop = skip(text, after, |byte| !ends_line(byte) && !matches!(byte, b'"' | b'[' | b']'));
        let trimmed = skip_back(text, stop, is_blank);
        let (value, end) = match text.get(stop)? {
            b']' => (after..trimmed.max(after), stop + 1),
            b'"' => {
                // `[White Elo "2000"]` is not the tag `White`.
                name.end = trimmed;
                quoted_value(text, stop + 1)?
            }
            _ => return None,
        };
        let is_escaped = text[value.clone()].iter().any(|&byte| byte == b'\\' || ends_line(byte));
        Some((Self { name, value, is_escaped }, end))
    }
}

/// A value ends at a quote before a bracket, since many files do not escape the quotes within it. If its
/// line has none, the writer did not escape a last backslash, or left out the quote or the bracket, or went
/// on in the next line.
fn quoted_value(text: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let closed_at = |quote: usize| {
        let bracket = skip(within(text, quote, 256), quote + 1, is_blank);
        (text.get(bracket) == Some(&b']')).then_some((start..quote, bracket + 1))
    };
    let (mut at, mut despite_escape) = (start, None);
    while text.get(at).is_some_and(|&byte| !ends_line(byte)) {
        match text[at..] {
            [b'\\', b'\\', ..] => at += 1,
            [b'\\', b'"', ..] => {
                at += 1;
                despite_escape = closed_at(at).or(despite_escape);
            }
            [b'"', ..] if closed_at(at).is_some() => return closed_at(at),
            _ => {}
        }
        at += 1;
    }
    let end = skip_back(text, line_end(text, at), is_blank);
    let half_closed = matches!(text[start..end], [.., b'"' | b']']).then(|| (start..end - 1, end));
    despite_escape.or(half_closed).or_else(|| {
        let later = (at..within(text, at, LOOKAHEAD).len()).take_while(|&at| text[at] != b'[');
        later.filter(|&at| text[at] == b'"').find_map(closed_at)
    })
}

/// Appends a value with its escapes undone, and a space for each line break.
pub(crate) fn unescape(mut value: &[u8], out: &mut Vec<u8>) {
    loop {
        let (byte, rest) = match value {
            [] => return,
            [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] => (b' ', rest),
            [b'\\', byte @ (b'\\' | b'"'), rest @ ..] | [byte, rest @ ..] => (*byte, rest),
        };
        out.push(byte);
        value = rest;
    }
}
