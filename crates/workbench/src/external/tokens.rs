//! A line of a program's output, as words, numbers and moves.

use schlagwerk_position::{Role, UciMove};

use crate::number::{digits, parts_groups};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// In lower case and without digits, so that `d2` and `d3` are one label.
    Word(String),
    /// `None` if it is not whole.
    Number(Option<u128>),
    Move(UciMove),
    /// `O-O`, or with `is_long` `O-O-O`.
    Castling {
        is_long: bool,
    },
    /// Any other character but white space.
    Mark,
}

impl Token {
    pub(super) fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub(super) fn number(&self) -> Option<Option<u128>> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub(super) fn is_move(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Castling { .. })
    }
}

/// Takes a line apart. With `spaces_group`, `8 902` is one number.
pub(super) fn tokens(line: &str, spaces_group: bool) -> Vec<Token> {
    let line = without_colours(line).to_lowercase();
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start());
    while let Some(first) = rest.chars().next() {
        // A rank of a FEN, such as `b2b4`, can look like a move.
        let is_rank = |after: &str| line[..line.len() - rest.len()].ends_with('/') || after.starts_with('/');
        let stands_apart = |after: &str| !after.starts_with(char::is_alphanumeric) && !is_rank(after);
        let (token, after) = match take_move(rest).filter(|(_, after)| stands_apart(after)) {
            Some(found) => found,
            None if first.is_ascii_digit() => take_number(rest, spaces_group),
            None if first.is_alphabetic() => {
                let (word, after) =
                    rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()));
                (Token::Word(word.replace(char::is_numeric, "")), after)
            }
            None => (Token::Mark, &rest[first.len_utf8()..]),
        };
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// Whether a line says that the program has not understood.
pub(super) fn is_complaint(tokens: &[Token]) -> bool {
    let first = tokens.iter().filter_map(Token::word).find(|word| !["info", "string"].contains(word));
    matches!(
        first,
        Some("unknown" | "unrecognized" | "unrecognised" | "unable" | "error" | "invalid" | "illegal")
    )
}

/// Whether a line is a search's.
pub(super) fn is_search(tokens: &[Token]) -> bool {
    let mut words = tokens.iter().filter_map(Token::word);
    match words.next() {
        Some("info") => words.any(|word| ["score", "pv", "seldepth"].contains(&word)),
        first => first == Some("bestmove"),
    }
}

fn without_colours(line: &str) -> String {
    let mut parts = line.split('\x1b');
    let first = parts.next().unwrap_or_default();
    let rest =
        parts.map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text));
    std::iter::once(first).chain(rest).collect()
}

/// A move such as `e2e4`, `ng1-f3`, `b7xa8=q`, `e5d6ep` or `o-o`.
fn take_move(text: &str) -> Option<(Token, &str)> {
    for (spelling, is_long) in [("o-o-o", true), ("0-0-0", true), ("o-o", false), ("0-0", false)] {
        if let Some(after) = text.strip_prefix(spelling) {
            return Some((Token::Castling { is_long }, after));
        }
    }
    // `0000` is the null move if a count follows it, and otherwise a number.
    if let Some(after) =
        text.strip_prefix("0000").filter(|after| after.contains(|c: char| c.is_ascii_digit()))
    {
        return Some((Token::Move(UciMove::NULL), after));
    }
    let take_square =
        |text| str::split_at_checked(text, 2).and_then(|(name, after)| Some((name.parse().ok()?, after)));
    let (from, after) =
        take_square(text).or_else(|| take_square(text.strip_prefix(['k', 'q', 'r', 'b', 'n', 'p'])?))?;
    let (to, after) = take_square(after.strip_prefix(['-', 'x']).unwrap_or(after))?;
    let mut letters = after.strip_prefix('=').unwrap_or(after).chars();
    let promotion = letters.next().and_then(Role::from_char);
    let after =
        if promotion.is_some() { letters.as_str() } else { after.strip_prefix("ep").unwrap_or(after) };
    Some((Token::Move(UciMove { from, to, promotion }), after))
}

fn take_number(text: &str, spaces_group: bool) -> (Token, &str) {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut after = text.trim_start_matches(is_digit);
    while let Some(more) = after.strip_prefix(|c| parts_groups(c) && (c != ' ' || spaces_group))
        && let group = more.len() - more.trim_start_matches(is_digit).len()
        && (group == 3 || group > 0 && after.starts_with('.'))
    {
        after = &more[group..];
    }
    (Token::Number(digits(&text[..text.len() - after.len()]).and_then(|digits| digits.parse().ok())), after)
}
