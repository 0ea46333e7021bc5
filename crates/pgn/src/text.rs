//! Bytes as lines, and as text.

use std::borrow::Cow;

use schlagwerk_position::Excerpt;

/// A tag or comment as text. With the `encodings` feature, which is on by default, chardetng tells the
/// encoding of what is not UTF-8; without it, such bytes become U+FFFD.
///
/// ```
/// assert_eq!(schlagwerk_pgn::decode("Hübner".as_bytes()), "Hübner");
/// # #[cfg(feature = "encodings")]
/// assert_eq!(schlagwerk_pgn::decode(b"H\xfcbner"), "Hübner");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    #[cfg(feature = "encodings")]
    if str::from_utf8(bytes).is_err() {
        let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // PGN's own encoding is Latin-1, and a name is too short to overrule it lightly.
        let western_europe = Some(&b"fr"[..]);
        return detector
            .guess(western_europe, chardetng::Utf8Detection::Deny)
            .decode_without_bom_handling(bytes)
            .0;
    }
    String::from_utf8_lossy(bytes)
}

/// The start of `bytes`, within their first line, for a message.
#[cold]
pub(crate) fn excerpt(bytes: &[u8]) -> Excerpt {
    let start = &bytes[..bytes.len().min(512)];
    String::from_utf8_lossy(start[..line_end(start, 0)].trim_ascii_end()).as_ref().into()
}

/// White space, and the control characters that old systems leave in files.
#[inline(always)]
pub(crate) fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

#[inline(always)]
pub(crate) fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The first offset from `at` whose byte does not belong.
#[inline(always)]
pub(crate) fn skip(text: &[u8], at: usize, belongs: impl Fn(u8) -> bool) -> usize {
    at + text[at..].iter().take_while(|&&byte| belongs(byte)).count()
}

/// Where the run of bytes that belong, and that ends at `end`, begins.
#[inline(always)]
pub(crate) fn skip_back(text: &[u8], end: usize, belongs: impl Fn(u8) -> bool) -> usize {
    end - text[..end].iter().rev().take_while(|&&byte| belongs(byte)).count()
}

/// Passes over blanks within a line.
#[inline(always)]
pub(crate) fn skip_spaces(text: &[u8], at: usize) -> usize {
    skip(text, at, |byte| is_blank(byte) && !ends_line(byte))
}

pub(crate) fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len)
}

pub(crate) fn starts_line(text: &[u8], at: usize) -> bool {
    text[..at].last().is_none_or(|&byte| ends_line(byte))
}

/// `text`, cut off `len` bytes after `at`.
#[inline(always)]
pub(crate) fn within(text: &[u8], at: usize, len: usize) -> &[u8] {
    &text[..text.len().min(at + len)]
}
