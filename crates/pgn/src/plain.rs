//! The usual tokens, found in a few instructions. Each function gives what [`Lexer::next_token`] would, and the
//! length with one blank after it, or else nothing.
//!
//! [`Lexer::next_token`]: crate::lexer::Lexer::next_token

use schlagwerk_position::{PlainSan, fearless_simd::Simd};

use crate::{
    lexer::ends_word,
    scan,
    spelling::{BLACK_WINS, DRAW, WHITE_WINS},
    text::{ends_line, is_blank},
};

/// The bytes from a token's start.
pub(crate) type Ahead = [u8; 16];

/// A move number other than White's first, which may begin a game; and whether it is Black's.
#[inline(always)]
pub(crate) fn number(ahead: &Ahead) -> Option<(u32, bool, usize)> {
    let digit = |at: usize| u32::from(ahead[at] - b'0');
    let (number, len) = match ahead {
        [b'1'..=b'9', b'0'..=b'9', b'.', ..] => (10 * digit(0) + digit(1), 3),
        [b'2'..=b'9', b'.', ..] | [b'1', b'.', b'.', ..] => (digit(0), 2),
        _ => return None,
    };
    match ahead[len..] {
        [b' ' | b'\n', b'A'..=b'z', ..] => Some((number, false, len + 1)),
        [b'.', b'.', b' ', ..] => Some((number, true, len + 3)),
        [b'A'..=b'z', ..] => Some((number, false, len)),
        _ => None,
    }
}

/// A word that is a move.
#[inline(always)]
pub(crate) fn san(ahead: &Ahead) -> Option<(PlainSan, usize)> {
    let (san, len) = PlainSan::read(*ahead.first_chunk()?)?;
    let len = len + usize::from((ahead[len % 8] == b'+') | (ahead[len % 8] == b'#'));
    match ahead[len % 16] {
        0..=b' ' => Some((san, len + 1)),
        // A dot may go on as `e.p.`, and a comma as a result.
        b'.' | b',' => None,
        byte => ends_word(byte).then_some((san, len)),
    }
}

/// A short comment, which `text` begins with.
#[inline(always)]
pub(crate) fn comment<S: Simd>(simd: S, text: &[u8]) -> Option<(&[u8], usize)> {
    let [b'{', inside @ ..] = text else { return None };
    let len = scan::plain_comment(simd, inside)?;
    // Taking a branch here keeps the byte's load out of the way to the next token.
    is_blank(*inside.get(len + 1)?).then(|| (&inside[..len], len + 3))
}

/// A result at the end of its line, and its length alone.
#[inline(always)]
pub(crate) fn result(ahead: &Ahead) -> Option<(&'static str, usize)> {
    static RESULTS: [(&str, [u8; 4]); 2] = [(BLACK_WINS, *b"0-1\0"), (WHITE_WINS, *b"1-0\0")];
    // Who won cannot be predicted, so it is looked up.
    let word = u32::from_le_bytes(*ahead.first_chunk()?) & 0xff_ffff;
    let (result, spelling) = RESULTS[word as usize % 2];
    if word == u32::from_le_bytes(spelling) && ends_line(ahead[3]) {
        return Some((result, 3));
    }
    (ahead.starts_with(DRAW.as_bytes()) && ends_line(ahead[DRAW.len()])).then_some((DRAW, DRAW.len()))
}
