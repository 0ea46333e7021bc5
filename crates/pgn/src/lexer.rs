//! The tokens of one line of PGN.

use std::borrow::Cow;

pub(crate) enum Token<'a> {
    Tag {
        name: &'a str,
        value: Cow<'a, str>,
    },
    /// A comment, which goes on in the next line if it is `open`.
    Comment {
        text: &'a str,
        open: bool,
    },
    Annotation(u8),
    StartVariation,
    EndVariation,
    Result(&'static str),
    Move(&'a str),
    Unreadable(&'a str),
}

/// The result that a word spells.
pub(crate) fn result(word: &str) -> Option<&'static str> {
    match word {
        "1-0" | "1–0" => Some("1-0"),
        "0-1" | "0–1" => Some("0-1"),
        "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" | "1/2" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}

/// The annotation glyph that a sign for the state of the game stands for.
fn assessment(word: &str) -> Option<u8> {
    match word {
        "=" => Some(10),
        "∞" => Some(13),
        "+=" | "+/=" | "⩲" => Some(14),
        "=+" | "=/+" | "⩱" => Some(15),
        "+/-" | "±" => Some(16),
        "-/+" | "∓" => Some(17),
        "+-" => Some(18),
        "-+" => Some(19),
        _ => None,
    }
}

/// The bytes that end a word of ASCII.
static ENDS_WORD: [bool; 256] = {
    let mut table = [true; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] =
            matches!(byte as u8, 0..=b' ' | b'{' | b'(' | b')' | b'[' | b';' | b'$' | b'!' | b'?' | b'.');
        byte += 1;
    }
    table
};

/// Most words are short, and looking at eight bytes at once spares the loop whose end the CPU cannot predict.
#[inline(always)]
fn split_word(text: &str) -> (&str, &str) {
    let ends = |byte: &u8| ENDS_WORD[usize::from(*byte)];
    let first_eight = text.as_bytes().first_chunk::<8>();
    let (word, rest) = match first_eight
        .map_or(0, |bytes| bytes.iter().rfold(0u32, |marks, byte| marks << 1 | u32::from(ends(byte))))
    {
        0 => split_while(text, |byte| !ends(&byte)),
        marks => text.split_at(marks.trailing_zeros() as usize),
    };
    if rest.bytes().next().is_none_or(|byte| byte.is_ascii()) {
        return (word, rest);
    }
    let end = text.find(|c: char| FILLERS.contains(&c) || c.is_ascii() && ends(&(c as u8)));
    text.split_at(end.unwrap_or(text.len()))
}

fn split_while(text: &str, belongs: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !belongs(byte)).unwrap_or(text.len()))
}

/// The first token of `text`, and the text after it. Move numbers are passed over.
#[inline(always)]
pub(crate) fn next_token(mut text: &str) -> Option<(Token<'_>, &str)> {
    loop {
        text = split_while(text, |byte| byte <= b' ' || byte == b'.').1;
        return Some(match *text.as_bytes().first()? {
            b'{' => comment(&text[1..]),
            b';' => {
                let (comment, rest) = split_while(&text[1..], |byte| byte != b'\r');
                (Token::Comment { text: comment, open: false }, rest)
            }
            b'[' => tag(&text[1..]).unwrap_or((Token::Unreadable(text.trim_end()), "")),
            b'(' => (Token::StartVariation, &text[1..]),
            b')' => (Token::EndVariation, &text[1..]),
            b'$' => {
                let (digits, rest) = split_while(&text[1..], |byte| byte.is_ascii_digit());
                (digits.parse().map_or(Token::Unreadable(&text[..=digits.len()]), Token::Annotation), rest)
            }
            b'!' | b'?' => {
                let (marks, rest) = split_while(text, |byte| matches!(byte, b'!' | b'?'));
                let glyph = ["!", "?", "!!", "??", "!?", "?!"].iter().position(|&known| known == marks);
                (glyph.map_or(Token::Unreadable(marks), |glyph| Token::Annotation(glyph as u8 + 1)), rest)
            }
            first => {
                if (first == b'e' || !first.is_ascii())
                    && let Some(rest) = skip_filler(text)
                {
                    text = rest;
                    continue;
                }
                let (word, rest) = split_word(text);
                if first.is_ascii_alphabetic() {
                    (Token::Move(word), rest)
                } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
                    text = rest;
                    continue;
                } else if let Some(glyph) = assessment(word) {
                    (Token::Annotation(glyph), rest)
                } else {
                    (result(word).map_or(Token::Move(word), Token::Result), rest)
                }
            }
        });
    }
}

/// An ellipsis, a byte order mark and a no-break space.
const FILLERS: [char; 3] = ['…', '\u{feff}', '\u{a0}'];

/// Passes over what says nothing.
#[inline(always)]
fn skip_filler(text: &str) -> Option<&str> {
    text.strip_prefix("e.p.").or_else(|| text.strip_prefix(FILLERS))
}

/// The comment that `text` is the inside of.
#[inline(always)]
pub(crate) fn comment(text: &str) -> (Token<'_>, &str) {
    match memchr::memchr(b'}', text.as_bytes()) {
        Some(end) => (Token::Comment { text: &text[..end], open: false }, &text[end + 1..]),
        None => (Token::Comment { text, open: true }, ""),
    }
}

/// Reads `Name "value"]`. The value ends at a quote before a bracket, since many files do not escape quotes.
fn tag(text: &str) -> Option<(Token<'_>, &str)> {
    let (name, rest) =
        split_while(text.trim_ascii_start(), |byte| byte > b' ' && !matches!(byte, b'"' | b']'));
    let inside = rest.trim_ascii_start().strip_prefix('"').filter(|_| !name.is_empty())?;
    let mut value = Cow::Borrowed("");
    let mut unread = inside;
    loop {
        let (plain, rest) = unread.split_at(memchr::memchr2(b'"', b'\\', unread.as_bytes())?);
        value += plain;
        let (mark, after) = rest.split_at(1);
        let (literal, after) = match after.trim_ascii_start().strip_prefix(']') {
            Some(rest) if mark == "\"" => return Some((Token::Tag { name, value }, rest)),
            _ if mark == "\\" && after.starts_with(['"', '\\']) => after.split_at(1),
            _ => (mark, after),
        };
        value += literal;
        unread = after;
    }
}
