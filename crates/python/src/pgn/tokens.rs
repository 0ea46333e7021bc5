//! The tokens of a game's moves, which end at an empty line. Text that is no token is passed over.

use pyo3::prelude::*;

use super::line::{Line, next_line};
use crate::rules::san_length;

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Move(&'a str),
    Comment(&'a str),
    Glyph(u64),
    Open,
    Close,
    Result(&'static str),
}

const SPELT_MOVES: [&str; 8] = ["O-O-O", "O-O", "0-0-0", "0-0", "--", "Z0", "0000", "@@@@"];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
const SIGNS: [(&str, u64); 6] = [("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2)];

/// Reads to the end of the game. Without `ALL`, it looks only for comments, which may hide an empty line.
pub(super) fn read<'py, const ALL: bool>(
    readline: &Bound<'py, PyAny>,
    mut line: Line<'py>,
    mut take: impl FnMut(Token<'_>) -> PyResult<()>,
) -> PyResult<()> {
    // A comment that an earlier line has opened.
    let mut open: Option<String> = None;
    loop {
        let text = line.to_string_lossy();
        let mut rest = &*text;
        if let Some(comment) = &mut open {
            let end = rest.split_once('}');
            comment.push_str(end.map_or(rest, |(last, _)| last));
            if end.is_some() || rest.is_empty() {
                take(Token::Comment(unpadded(comment)))?;
                open = None;
            }
            rest = end.map_or("", |(_, after)| after);
        } else if rest.trim_start().is_empty() {
            return Ok(());
        } else if rest.starts_with('%') {
            rest = "";
        }
        if text.is_empty() {
            return Ok(());
        }
        while let Some(first) = rest.bytes().next() {
            match first {
                b' ' | b'.' => rest = &rest[1..],
                b'{' => match rest[1..].split_once('}') {
                    Some((comment, after)) => {
                        take(Token::Comment(unpadded(comment))).map(|()| rest = after)?
                    }
                    None => (open, rest) = (Some(rest[1..].into()), ""),
                },
                b';' => {
                    let comment = rest[1..].trim_end_matches(['\r', '\n']);
                    take(Token::Comment(comment.strip_prefix(' ').unwrap_or(comment)))?;
                    rest = "";
                }
                _ if !ALL => {
                    rest = &rest
                        [rest.bytes().position(|byte| matches!(byte, b'{' | b';')).unwrap_or(rest.len())..]
                }
                _ => match token(rest) {
                    Some((token, length)) => take(token).map(|()| rest = &rest[length..])?,
                    None => rest = &rest[rest.ceil_char_boundary(1)..],
                },
            }
        }
        drop(text);
        line = next_line(readline)?;
    }
}

fn unpadded(comment: &str) -> &str {
    let comment = comment.strip_prefix(' ').unwrap_or(comment);
    comment.strip_suffix(' ').unwrap_or(comment)
}

/// The token at the start of `text`, and its length.
#[inline]
fn token(text: &str) -> Option<(Token<'_>, usize)> {
    let bytes = text.as_bytes();
    let of_length = |length: usize| (Token::Move(&text[..length]), length);
    match bytes[0] {
        b'(' => Some((Token::Open, 1)),
        b')' => Some((Token::Close, 1)),
        b'$' => {
            let digits = bytes[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            Some((Token::Glyph(text[1..=digits].parse().ok()?), digits + 1))
        }
        b'!' | b'?' => SIGNS
            .iter()
            .find(|(sign, _)| text.starts_with(sign))
            .map(|&(sign, glyph)| (Token::Glyph(glyph), sign.len())),
        b'0'..=b'9'
            if matches!(bytes.get(1), Some(b'.'))
                || matches!(bytes.get(2), Some(b'.')) && bytes[1] < b'A' =>
        {
            None
        }
        _ => (san_length(bytes).map(of_length))
            .or_else(|| SPELT_MOVES.iter().find(|&mv| text.starts_with(mv)).map(|mv| of_length(mv.len())))
            .or_else(|| {
                RESULTS.iter().find(|&end| text.starts_with(end)).map(|end| (Token::Result(end), end.len()))
            })
            .or_else(|| foreign_move_length(text).map(of_length)),
    }
}

/// A drop, or a move with an unknown piece letter. To pass over the letter would make it a pawn's move.
fn foreign_move_length(text: &str) -> Option<usize> {
    let letter =
        text.chars().next().filter(|&letter| letter.is_alphabetic() || ('♔'..='♟').contains(&letter));
    let rest = text[letter.map_or(0, char::len_utf8)..].trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
    let prefix = &text[..text.len() - rest.len()];
    match rest.as_bytes() {
        [b'@', b'a'..=b'h', b'1'..=b'8', ..] => Some(prefix.len() + 3),
        [b'A'..=b'Z', ..] => None,
        rest if !matches!(prefix.as_bytes(), [] | [b'a'..=b'h' | b'x' | b'P']) => {
            Some(prefix.len() + san_length(rest)?)
        }
        _ => None,
    }
}
