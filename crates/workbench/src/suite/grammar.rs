//! The grammar of one line of a suite.
//!
//! ```text
//! line   = FEN fields | ("epd" | "fen") FEN fields | "id" name | "perft" depth count
//! fields = { separator | "D"depth count | "perft" depth count | EPD operation | number }
//! ```
//!
//! A separator is a semicolon, a comma, a tab or a bar. Bare numbers are what a header says, or else counts
//! from depth 1, or a depth and a count.

use schlagwerk_perft::{MAX_DEPTH, perft};
use schlagwerk_position::{Excerpt, MAX_MOVES, Position, Repairs, Setup};

use super::{Case, Check, header::Header};
use crate::Root;

pub(super) enum Line {
    /// Nothing but white space, separators, a comment or a block's name.
    Blank,
    /// A position. One that opens a block may get its checks from the lines that follow.
    Position { case: Box<Case>, repairs: Repairs, opens_block: bool },
    /// A check for the open block.
    Checks(Vec<Check>),
}

pub(super) const SEPARATORS: [char; 4] = [';', ',', '\t', '|'];

const SPACES: [char; 3] = [' ', '\u{a0}', '\u{202f}'];

/// The operations of the EPD standard that say nothing about counts, without their digits.
const OTHER_OPCODES: &str = "id c v bm am pm sm pv sv ce dm acd acn acs eco nic hmvc fmvn rc noop resign \
    draw_accept draw_claim draw_offer draw_reject refcom refreq tcgs tcri tcsi";

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '“' | '”' | '\0' | '\x1a' | '\u{feff}')
}

/// Whether a line seems to hold a board, well formed or not.
pub fn has_board(line: &str) -> bool {
    line.split(is_padding).any(|word| word.matches('/').count() >= 4)
}

/// Whether a line seems to hold a board or a check, and so must not be passed over.
pub(super) fn has_data(line: &str) -> bool {
    let words: Vec<&str> =
        line.split(|c| is_padding(c) || SEPARATORS.contains(&c)).filter(|word| !word.is_empty()).collect();
    let is_check = |pair: &[&str]| {
        pair[0].strip_prefix(['D', 'd']).and_then(parse_number).and(parse_number(pair[1])).is_some()
    };
    let numbers = line.split(SEPARATORS).filter(|cell| parse_number(cell.trim_matches(is_padding)).is_some());
    has_board(line) || words.windows(2).any(is_check) || numbers.count() >= 2
}

/// Whether a word begins a comment. A spreadsheet's `#N/A` or `#REF!` stands where a count should be.
fn opens_comment(word: &str) -> bool {
    let is_error_value = word == "#N/A" || word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
    word.starts_with('#') && !is_error_value || word.starts_with("//")
}

fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (word, rest) = text.split_at_checked(keyword.len())?;
    let is_whole = word.eq_ignore_ascii_case(keyword) && rest.starts_with(|c| is_padding(c) || c == ':');
    is_whole.then(|| rest.trim_start_matches(':'))
}

pub(super) fn parse_line(line: &str, header: Option<&Header>) -> Result<Line, String> {
    let line = line.trim_start_matches(|c| is_padding(c) || SEPARATORS.contains(&c));
    if line.is_empty()
        || line.starts_with('#')
        || line.starts_with("//")
        || strip_keyword(line, "id").is_some() && !has_data(line)
    {
        return Ok(Line::Blank);
    }
    if strip_keyword(line, "perft")
        .is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
    {
        return Fields::parse(line)?.into_labelled_checks().map(Line::Checks);
    }
    let block = strip_keyword(line, "epd").or_else(|| strip_keyword(line, "fen"));
    let text = block.unwrap_or(line);
    // A tab ends the FEN unless tabs are what stands between its fields.
    let tab_ends_fen = text.split('\t').next().is_some_and(|cell| cell.trim().contains(' '));
    let ends_fen = |c| c == '#' || SEPARATORS.contains(&c) && (c != '\t' || tab_ends_fen);
    let fen_length = text.find(ends_fen).unwrap_or(text.len());
    let (setup, rest) = Setup::parse_prefix(&text[..fen_length]).map_err(|error| {
        if has_board(&text[fen_length..]) && !has_board(&text[..fen_length]) {
            "the FEN must come first on its line".into()
        } else {
            error.to_string()
        }
    })?;
    let repairs = setup.repairs();
    let root = Root::new(setup).map_err(|error| error.to_string())?;
    let checks = Fields::parse(&text[fen_length - rest.len()..])?.into_checks(&root.position, header)?;
    Ok(Line::Position { case: Box::new(Case { root, checks }), repairs, opens_block: block.is_some() })
}

/// A whole number, perhaps as a spreadsheet shows it: in groups of three digits, or with zeros after a point.
pub(super) fn parse_number(word: &str) -> Option<u128> {
    word.parse().ok().or_else(|| {
        let whole = word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word);
        let mut groups = whole.split([',', '.', '_', '\'', ' ', '\u{a0}', '\u{202f}']);
        let first = groups.next().filter(|first| !first.is_empty())?.to_owned();
        groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))?.parse().ok()
    })
}

pub(super) fn check(depth: u128, nodes: u128) -> Result<Check, String> {
    match u32::try_from(depth) {
        Ok(depth @ 0..=MAX_DEPTH) => Ok(Check { depth, nodes }),
        _ => Err(format!("depth {depth} is above the limit of {MAX_DEPTH}")),
    }
}

/// What follows the FEN.
#[derive(Default)]
struct Fields {
    checks: Vec<Check>,
    bare_numbers: Vec<u128>,
    has_commas: bool,
}

/// The text that is still to be read.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    /// The next word, in this field or a later one; `None` at the end of the line or at a comment.
    fn word(&mut self) -> Option<&'a str> {
        let is_gap = |c| is_padding(c) || SEPARATORS.contains(&c) || matches!(c, ':' | '=');
        let text = self.0.trim_start_matches(is_gap);
        let in_quotes = self.0[..self.0.len() - text.len()].ends_with('"');
        let length = match in_quotes.then(|| text.split_once('"')).flatten() {
            Some((cell, _)) if parse_number(cell).is_some() => cell.len(),
            _ => text.find(is_gap).unwrap_or(text.len()),
        };
        self.0 = &text[length..];
        Some(&text[..length]).filter(|word| !word.is_empty() && !opens_comment(word))
    }

    fn number(&mut self, after: &str) -> Result<u128, String> {
        let word = self.word().ok_or_else(|| format!("{} lacks a number", Excerpt::from(after)))?;
        parse_number(word).ok_or_else(|| format!("{} is not a whole number", Excerpt::from(word)))
    }

    /// Appends to a number the groups of three digits that follow it, each after one of these marks.
    fn append_groups(&mut self, mut number: u128, marks: &[char]) -> u128 {
        while let Some((group, rest)) = self.0.strip_prefix(marks).and_then(|rest| rest.split_at_checked(3))
            && group.bytes().all(|byte| byte.is_ascii_digit())
            && !rest.starts_with(|c: char| c.is_ascii_digit())
        {
            number = number.saturating_mul(1000).saturating_add(group.parse().unwrap_or_default());
            self.0 = rest;
        }
        number
    }

    /// The padding and the separators before the next word.
    fn gap(&self) -> &'a str {
        &self.0[..self.0.find(|c| !is_padding(c) && !SEPARATORS.contains(&c)).unwrap_or(self.0.len())]
    }

    /// Passes over one operand in quotes, or else all up to a separator. A spreadsheet doubles quotes.
    fn skip_operands(&mut self) {
        let quote = if self.0.trim_start().starts_with("\"\"") && !self.0.trim_start().starts_with("\"\";") {
            "\"\""
        } else {
            "\""
        };
        let operands = self.0.trim_start();
        self.0 = match operands.strip_prefix(quote).and_then(|inside| inside.split_once(quote)) {
            Some((_, rest)) => rest,
            None => &self.0[self.0.find(SEPARATORS).unwrap_or(self.0.len())..],
        };
    }
}

impl Fields {
    fn parse(text: &str) -> Result<Self, String> {
        let mut fields = Self { has_commas: text.contains(','), ..Self::default() };
        let mut cursor = Cursor(text);
        while let (gap, Some(word)) = (cursor.gap(), cursor.word()) {
            let (name, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
            let is = |known: &str| name.eq_ignore_ascii_case(known);
            if let Some(number) = parse_number(word) {
                if gap.matches([';', ',']).count() > 1 {
                    return Err(format!("an empty cell leaves the depth of {number} unclear"));
                }
                // The first number may be a depth, and is too small for groups if it is a count.
                let has_groups = !fields.bare_numbers.is_empty() && gap.contains(SEPARATORS);
                fields
                    .bare_numbers
                    .push(cursor.append_groups(number, if has_groups { &SPACES } else { &[] }));
            } else if ["d", "depth", "perft"].into_iter().any(is) {
                let depth =
                    if digits.is_empty() { cursor.number(word)? } else { Cursor(digits).number(word)? };
                // Nothing but the count can follow a depth, so here even a comma groups digits.
                let count = cursor.number(word)?;
                let count = cursor.append_groups(count, &[',']);
                fields.checks.push(check(depth, cursor.append_groups(count, &SPACES))?);
            } else if OTHER_OPCODES.split(' ').any(is) {
                cursor.skip_operands();
            } else {
                return Err(format!(
                    "{} is neither a depth, a whole number nor an EPD operation",
                    Excerpt::from(word)
                ));
            }
        }
        Ok(fields)
    }

    /// The checks, if each count came with its depth.
    fn into_labelled_checks(self) -> Result<Vec<Check>, String> {
        self.bare_numbers
            .first()
            .map_or(Ok(self.checks), |count| Err(format!("the count {count} has no depth")))
    }

    fn into_checks(self, position: &Position, header: Option<&Header>) -> Result<Vec<Check>, String> {
        if let Some(pairs) =
            header.filter(|_| self.checks.is_empty()).and_then(|header| header.read(&self.bare_numbers))
        {
            return pairs.into_iter().map(|(depth, nodes)| check(depth, nodes)).collect();
        }
        match self.bare_numbers[..] {
            _ if self.bare_numbers.len() < 2 || !self.checks.is_empty() => self.into_labelled_checks(),
            [depth, nodes] if !self.pair_is_counts(position, depth, nodes) => Ok(vec![check(depth, nodes)?]),
            _ => (1..).zip(self.bare_numbers).map(|(depth, nodes)| check(depth, nodes)).collect(),
        }
    }

    /// Two numbers are counts if commas part them, and otherwise a depth and a count. Spreadsheets swap
    /// separators, though, so the other reading is taken where only it makes sense.
    fn pair_is_counts(&self, position: &Position, first: u128, second: u128) -> bool {
        const DEEPEST_USUAL: u128 = 12;
        let is_right = |depth, count| perft(position, depth).is_ok_and(|ours| ours == count);
        if second > first.saturating_mul(MAX_MOVES as u128) {
            false
        } else if self.has_commas {
            first > DEEPEST_USUAL || is_right(1, first) || first != 2 && is_right(2, second)
        } else {
            first > DEEPEST_USUAL && second >= first || is_right(1, first) && is_right(2, second)
        }
    }
}
