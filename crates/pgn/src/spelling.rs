//! The ways in which people write results, signs and moves. Single bytes above 127 are Windows-1252.

use schlagwerk_position::{Move, MoveError, Piece, Position, Role};

use crate::{
    Problem,
    text::{excerpt, is_blank},
};

pub(crate) const WHITE_WINS: &str = "1-0";
pub(crate) const BLACK_WINS: &str = "0-1";
pub(crate) const DRAW: &str = "1/2-1/2";
pub(crate) const UNKNOWN: &str = "*";

const DASHES: [&[u8]; 7] =
    [b"-", "–".as_bytes(), "—".as_bytes(), "‑".as_bytes(), "−".as_bytes(), b"\x96", b"\x97"];
const HALVES: [&[u8]; 5] = [b"1/2", b"0.5", b"0,5", "½".as_bytes(), b"\xbd"];
const ELLIPSES: [&[u8]; 2] = ["…".as_bytes(), b"\x85"];
/// A byte order mark and a no-break space.
const INVISIBLES: [&[u8]; 3] = ["\u{feff}".as_bytes(), "\u{a0}".as_bytes(), b"\xa0"];

/// Signs and their annotation glyphs. Those above 139 are ChessBase's, which other programs follow.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 38] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("□", 7),
    ("=", 10), ("∞", 13), ("~", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("+–", 18), ("+−", 18),
    ("-+", 19), ("–+", 19), ("−+", 19), ("+--", 20), ("--+", 21), ("⨀", 22), ("↑", 36), ("→", 40),
    ("=/∞", 44), ("⇆", 132), ("Δ", 140), ("⌓", 142), ("RR", 145), ("N", 146), ("TN", 146),
];

#[inline(always)]
fn strip_any<'a>(text: &'a [u8], prefixes: &[&[u8]]) -> Option<&'a [u8]> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(*prefix))
}

/// The text after an ellipsis that is one character.
#[inline]
pub(crate) fn strip_ellipsis(text: &[u8]) -> Option<&[u8]> {
    strip_any(text, &ELLIPSES)
}

/// The text after a character, other than ASCII, that only separates words.
#[inline]
pub(crate) fn strip_filler(text: &[u8]) -> Option<&[u8]> {
    strip_any(text, &INVISIBLES).or_else(|| strip_ellipsis(text))
}

/// The result that `text` begins with, and its length. `0-0` is not one, since it is also castling.
pub(crate) fn result(text: &[u8]) -> Option<(&'static str, usize)> {
    fn half_points(text: &[u8]) -> Option<(u8, &[u8])> {
        match (strip_any(text, &HALVES), text) {
            (Some(rest), _) => Some((1, rest)),
            (_, [b'0', rest @ ..]) => Some((0, rest)),
            (_, [b'1', rest @ ..]) => Some((2, rest)),
            _ => None,
        }
    }
    fn unspaced(text: &[u8]) -> &[u8] {
        text.strip_prefix(b" ").unwrap_or(text)
    }
    if let [b'*', rest @ ..] = text {
        return (!rest.starts_with(b"*")).then_some((UNKNOWN, 1));
    }
    let (white, after) = half_points(text)?;
    let dash = strip_any(unspaced(after), &DASHES).or_else(|| after.strip_prefix(b":"));
    let (result, rest) = match (white, dash.and_then(|rest| half_points(unspaced(rest)))) {
        (2, Some((0, rest))) => (WHITE_WINS, rest),
        (0, Some((2, rest))) => (BLACK_WINS, rest),
        (1, Some((1, rest))) => (DRAW, rest),
        (1, None) if text.starts_with(b"1/2") => (DRAW, after),
        _ => return None,
    };
    let goes_on = rest.first().is_some_and(|&byte| byte.is_ascii_alphanumeric() || b"-/".contains(&byte));
    (!goes_on).then_some((result, text.len() - rest.len()))
}

/// The result that a `Result` tag spells.
pub(crate) fn whole_result(value: &[u8]) -> Option<&'static str> {
    if let Some(result) =
        [WHITE_WINS, BLACK_WINS, DRAW, UNKNOWN].into_iter().find(|result| result.as_bytes() == value)
    {
        return Some(result);
    }
    // The writer turns each blank into a space, which must not make a result of what was none.
    let words: Vec<_> = value.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty()).collect();
    let value = words.join(&b' ');
    result(&value).filter(|&(_, len)| len == value.len()).map(|(result, _)| result)
}

/// The annotation glyph that a sign stands for.
pub(crate) fn sign(word: &[u8]) -> Option<u8> {
    SIGNS.iter().find(|(sign, _)| sign.as_bytes() == word).map(|&(_, glyph)| glyph)
}

/// Whether a word says nothing new: a mark set apart from its move, or a rule drawn between games.
pub(crate) fn is_idle(word: &[u8]) -> bool {
    matches!(word, b"e.p." | b"e.p" | b"ep" | b"+" | b"++" | b"#")
        || word.len() > 2 && word.iter().all(|byte| b"-=_*#~+".contains(byte)) && sign(word).is_none()
}

/// Whether a word has the form of a move, in any language.
pub(crate) fn is_move_like(mut word: &[u8]) -> bool {
    while let [rest @ .., b'+' | b'#'] = word {
        word = rest;
    }
    let hints = match word {
        [hints @ .., b'a'..=b'h', b'1'..=b'8']
        | [hints @ .., b'a'..=b'h', b'1' | b'8', b'A'..=b'z']
        | [hints @ .., b'a'..=b'h', b'1' | b'8', b'=', _] => hints,
        _ => return matches!(word, b"O-O" | b"O-O-O" | b"0-0" | b"0-0-0" | b"--" | b"Z0"),
    };
    let after_piece = if let [b'A'..=b'Z', rest @ ..] = hints { rest } else { hints };
    hints.len() <= 8
        && after_piece
            .iter()
            .all(|byte| matches!(byte, b'a'..=b'h' | b'1'..=b'8' | b'x' | b':' | b'-' | 128..))
}

/// Reads a move in any spelling.
#[inline(never)]
pub(crate) fn read_move(position: &Position, word: &[u8]) -> Result<Move, Problem> {
    let respelt;
    let text = match str::from_utf8(word) {
        Ok(text) if text.bytes().all(|byte| byte.is_ascii() && byte != b'/') => text,
        _ => {
            respelt = respell(word);
            &respelt
        }
    };
    // The German `Dxe5` would otherwise be the d-pawn's capture.
    let mut letters = text.chars();
    if letters.next().is_some_and(|first| first.is_uppercase() && Role::from_char(first).is_none())
        && text.bytes().any(|byte| byte.is_ascii_lowercase())
        && is_move_like(word)
    {
        return Err(Problem::LocalLetters(excerpt(word)));
    }
    position.parse_move(text).map_err(|error| match error {
        MoveError::Malformed(_) if !word.iter().any(u8::is_ascii_alphanumeric) => {
            Problem::Unreadable(excerpt(word))
        }
        _ => error.into(),
    })
}

/// A move with letters for its figurines, and with plain dashes.
#[cold]
fn respell(mut word: &[u8]) -> String {
    let figurine = |text: &[u8]| {
        let piece = Piece::ALL
            .into_iter()
            .find(|piece| text.starts_with(piece.symbol().encode_utf8(&mut [0; 4]).as_bytes()))?;
        Some((piece.role().char().to_ascii_uppercase() as u8, piece.symbol().len_utf8()))
    };
    let mut plain = Vec::new();
    while let [first, ..] = *word {
        let (byte, len) = match (strip_any(word, &DASHES), strip_any(word, &["×".as_bytes(), b"\xd7"])) {
            (Some(rest), _) => (b'-', word.len() - rest.len()),
            (_, Some(rest)) => (b'x', word.len() - rest.len()),
            _ if first == b'/' => (b'=', 1),
            _ => figurine(word).unwrap_or((first, 1)),
        };
        plain.push(byte);
        word = &word[len..];
    }
    String::from_utf8_lossy(&plain).into()
}
