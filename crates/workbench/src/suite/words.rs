//! The smallest parts of a suite: separators, numbers, and the look of data.

use schlagwerk_perft::MAX_DEPTH;

use super::{case::Check, entry::LineError};
use crate::number::digits;

pub(super) const SEPARATORS: [char; 4] = [';', ',', '\t', '|'];

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '“' | '”' | '\0' | '\x1a' | '\u{feff}')
}

/// Padding or a separator.
pub(super) fn is_filler(c: char) -> bool {
    is_padding(c) || SEPARATORS.contains(&c)
}

/// What may stand between a keyword and its number.
pub(super) fn is_gap(c: char) -> bool {
    is_filler(c) || matches!(c, ':' | '=')
}

/// Whether a word begins a comment. A spreadsheet's `#N/A` or `#REF!` stands where a count should be.
pub(super) fn opens_comment(word: &str) -> bool {
    let is_error_value = word == "#N/A" || word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
    word.starts_with('#') && !is_error_value || word.starts_with("//")
}

/// The text after a keyword in either case, if it starts with that word.
pub(super) fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (word, rest) = text.split_at_checked(keyword.len())?;
    let is_whole = word.eq_ignore_ascii_case(keyword) && rest.starts_with(|c| is_padding(c) || c == ':');
    is_whole.then(|| rest.trim_start_matches(':'))
}

/// A word's name and the digits, or whatever else, that follow it.
pub(super) fn split_digits(word: &str) -> (&str, &str) {
    word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()))
}

pub(super) fn is_depth_keyword(name: &str) -> bool {
    ["d", "depth", "perft"].iter().any(|keyword| name.eq_ignore_ascii_case(keyword))
}

/// How many boards a text seems to hold, well formed or not.
pub(super) fn boards(text: &str) -> usize {
    text.split(is_filler).filter(|word| word.matches('/').count() >= 4).count()
}

/// The first word of something like `D2 400` or `perft 2 400`.
pub(super) fn find_check(text: &str) -> Option<&str> {
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let opens_check = |&at: &usize| {
        let (name, digits) = split_digits(words[at]);
        let has_number =
            |offset| words.get(at + offset).is_some_and(|word: &&str| parse_number(word).is_ok());
        let has_depth = if digits.is_empty() { has_number(2) } else { parse_number(digits).is_ok() };
        is_depth_keyword(name) && has_depth && has_number(1)
    };
    (0..words.len()).find(opens_check).map(|at| words[at])
}

/// Whether a line seems to hold a board, counts or a best move, and so must not be passed over.
pub(super) fn has_data(line: &str) -> bool {
    let numbers = line.split(SEPARATORS).filter(|cell| parse_number(cell.trim_matches(is_padding)).is_ok());
    let has_answer =
        line.contains(';') && line.split_whitespace().any(|word| ["bm", "am", "dm"].contains(&word));
    boards(line) > 0 || find_check(line).is_some() || numbers.count() >= 2 || has_answer
}

pub(super) fn parse_number(word: &str) -> Result<u128, LineError> {
    word.parse().or_else(|_| {
        let digits = digits(word).ok_or_else(|| LineError::NotANumber(word.into()))?;
        digits.parse().map_err(|_| LineError::TooLarge(word.into()))
    })
}

pub(super) fn check(depth: u128, nodes: u128) -> Result<Check, LineError> {
    match u32::try_from(depth) {
        Ok(depth @ 0..=MAX_DEPTH) => Ok(Check { depth, nodes }),
        _ => Err(LineError::TooDeep(depth)),
    }
}
