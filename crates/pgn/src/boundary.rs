//! Where games and comments end.
//!
//! A game ends at its result, at the next game's tags, or at a move number 1 that begins a line. What decides
//! this looks at most [`LOOKAHEAD`] bytes past the end, and never past a [wall](is_wall). So a text can be cut
//! at a wall, or at the end of a game with enough after it, and its parts are read as the whole is.

use crate::{
    spelling::{BLACK_WINS, DRAW, UNKNOWN, WHITE_WINS},
    text::{is_blank, skip, skip_back, starts_line, within},
};

pub(crate) const LOOKAHEAD: usize = 16 << 10;

/// The tags that every game should have, in their order.
pub(crate) const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

const EVENT: &[u8] = b"[Event \"";

/// How deep a comment may have braces within it. The limit keeps the search for their end linear.
const MAX_BRACES: usize = 8;

#[inline(always)]
pub(crate) fn is_name_byte(byte: u8) -> bool {
    !is_blank(byte) && !matches!(byte, b'"' | b'[' | b']')
}

/// The byte that stands for this one in a name that is written.
#[inline(always)]
pub(crate) fn name_byte(byte: u8) -> u8 {
    if is_name_byte(byte) { byte } else { b'_' }
}

/// Whether two names are written alike, but for their letter case.
#[inline]
pub(crate) fn is_same_name(a: &[u8], b: &[u8]) -> bool {
    let is_same = |(&a, &b)| a == b || name_byte(a).eq_ignore_ascii_case(&name_byte(b));
    a.len() == b.len() && a.iter().zip(b).all(is_same)
}

pub(crate) fn is_roster(name: &[u8]) -> bool {
    ROSTER.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

/// Whether there is surely a tag at `at`: a bracket, a name and a quote, which the roster's may go without.
#[inline(always)]
pub(crate) fn opens_tag(text: &[u8], at: usize) -> bool {
    text.get(at) == Some(&b'[') && (text[at..].starts_with(EVENT) || has_name_and_quote(text, at))
}

fn has_name_and_quote(text: &[u8], at: usize) -> bool {
    let text = within(text, at, 256);
    let start = skip(text, at + 1, is_blank);
    let end = skip(text, start, is_name_byte);
    let is_quoted = text.get(skip(text, end, is_blank)) == Some(&b'"');
    end > start && (is_quoted || text.get(end) == Some(&b' ') && is_roster(&text[start..end]))
}

/// Whether a game begins at `at` whatever came before: a tag begins a line, and a result ends the last one.
pub(crate) fn is_wall(text: &[u8], at: usize) -> bool {
    let follows_result = || {
        let before = &text[..skip_back(text, at, is_blank)];
        [WHITE_WINS, BLACK_WINS, DRAW, UNKNOWN].iter().any(|result| before.ends_with(result.as_bytes()))
    };
    starts_line(text, at) && follows_result() && opens_tag(text, at)
}

/// The last wall at or after `from`.
pub(crate) fn last_wall(text: &[u8], from: usize) -> Option<usize> {
    memchr::memrchr_iter(b'[', &text[from..]).map(|at| from + at).find(|&at| is_wall(text, at))
}

/// The offset of the brace that closes the comment at `open`.
///
/// # Errors
/// If it is never closed: the offset at which the next game begins.
pub(crate) fn comment_end(text: &[u8], open: usize) -> Result<usize, usize> {
    // An `Event` tag is a quotation only if the comment's own closing brace soon follows.
    let (mut event, mut braces) = (None, 0);
    for at in memchr::memchr3_iter(b'{', b'}', b'[', &text[open + 1..]).map(|len| open + 1 + len) {
        match text[at] {
            _ if event.is_some_and(|event| braces > 0 || at > event + LOOKAHEAD) => break,
            b'}' => return Ok(outer_end(text, at, braces).unwrap_or(at)),
            b'{' => braces += 1,
            _ if is_wall(text, at) => return Err(event.unwrap_or(at)),
            _ if starts_line(text, at) && text[at..].starts_with(EVENT) => _ = event.get_or_insert(at),
            _ => {}
        }
    }
    Err(event.unwrap_or(text.len()))
}

/// By the standard, comments do not nest. But if `braces` more closing ones follow, which would otherwise be
/// strays, the writer meant them to.
fn outer_end(text: &[u8], inner_end: usize, mut braces: usize) -> Option<usize> {
    for at in inner_end + 1..within(text, inner_end, LOOKAHEAD).len() {
        match text[at] {
            _ if !(1..=MAX_BRACES).contains(&braces) => break,
            b'}' if braces == 1 => return Some(at),
            b'}' => braces -= 1,
            b'{' => braces += 1,
            b';' => break,
            b'%' if starts_line(text, at) => break,
            b'[' if opens_tag(text, at) => break,
            _ => {}
        }
    }
    None
}
