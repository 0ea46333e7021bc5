//! The counts that come with a position.
//!
//! ```text
//! fields = { separator | "D"depth count | "perft" depth count | EPD operation | number }
//! ```
//!
//! A separator is a semicolon, a comma, a tab or a bar. What bare numbers mean is the whole file's affair.

use schlagwerk_position::EpdError;

use super::{
    case::Check,
    cells::{Cell, Column},
    entry::LineError,
    words::{
        SEPARATORS, check, find_check, is_depth_keyword, is_filler, is_gap, is_padding, opens_comment,
        parse_number, split_digits,
    },
};
use crate::number::SPACES;

/// The operations of the EPD standard that say nothing about counts, without their digits.
const OTHER_OPCODES: &str = "id c v bm am pm sm pv sv ce dm acd acn acs eco nic hmvc fmvn rc noop resign \
    draw_accept draw_claim draw_offer draw_reject refcom refreq tcgs tcri tcsi";

#[derive(Debug, Default)]
pub(super) struct Fields {
    pub(super) checks: Vec<Check>,
    /// Two or more numbers that nothing explains, or none.
    pub(super) bare: Vec<u128>,
    pub(super) has_commas: bool,
    pub(super) id: Option<String>,
    /// The names of the operations or columns that were passed over.
    pub(super) unknown: Vec<String>,
}

impl Fields {
    pub(super) fn from_text(text: &str) -> Result<Self, LineError> {
        let (mut fields, mut cursor) = (Self::default(), Cursor(text));
        while let (gap, Some(word)) = (cursor.gap(), cursor.word()) {
            let (name, digits) = split_digits(word);
            if is_depth_keyword(name) {
                let depth = if digits.is_empty() { cursor.number(word)? } else { parse_number(digits)? };
                // Nothing but the count can follow a depth, so here even a comma groups digits.
                let count = cursor.number(word)?;
                let count = cursor.append_groups(count, &[','])?;
                fields.checks.push(check(depth, cursor.append_groups(count, &SPACES)?)?);
            } else if cursor.opens_operation(word) {
                let operands = cursor.operands()?;
                if word.eq_ignore_ascii_case("id") {
                    fields.id = Some(operands.into());
                } else if !OTHER_OPCODES.split(' ').any(|known| name.eq_ignore_ascii_case(known)) {
                    fields.unknown.push(word.into());
                }
            } else {
                let number = parse_number(word)?;
                if gap.matches([';', ',', '\t', '|']).count() > 1 && !is_alignment(gap)
                    || !fields.unknown.is_empty()
                {
                    return Err(LineError::Gap(number));
                }
                // The first number may be a depth, and is too small for groups if it is a count.
                let has_groups = !fields.bare.is_empty() && gap.contains(SEPARATORS);
                fields.has_commas |= !fields.bare.is_empty() && gap.contains(',');
                fields.bare.push(cursor.append_groups(number, if has_groups { &SPACES } else { &[] })?);
            }
        }
        match fields.bare[..] {
            [count, ..] if fields.bare.len() == 1 || !fields.checks.is_empty() => {
                Err(LineError::NoDepth(count))
            }
            _ => Ok(fields),
        }
    }

    pub(super) fn from_cells(cells: &[Cell]) -> Result<Self, LineError> {
        let mut fields = Self::default();
        for cell in cells.iter().filter(|cell| !cell.text.is_empty()) {
            match &cell.column {
                &Column::NodesAt(depth) => {
                    fields.checks.extend(cell.number()?.map(|nodes| check(depth, nodes)).transpose()?)
                }
                Column::Id => _ = fields.id.get_or_insert_with(|| cell.text.clone()),
                Column::Other(name) if !name.is_empty() => fields.unknown.push(name.to_string()),
                _ => {}
            }
        }
        let only = |column: Column, name| {
            let mut found = cells.iter().filter(|cell| cell.column == column);
            match (found.next(), found.next()) {
                (cell, None) => cell.map_or(Ok(None), Cell::number),
                _ => Err(LineError::SeveralColumns(name)),
            }
        };
        match (only(Column::Depth, "depth")?, only(Column::Nodes, "nodes")?) {
            (Some(depth), Some(nodes)) => fields.checks.push(check(depth, nodes)?),
            (None, Some(nodes)) => return Err(LineError::NoDepth(nodes)),
            (Some(_), None) if fields.checks.is_empty() => return Err(LineError::NoColumn("nodes")),
            _ => {}
        }
        Ok(fields)
    }
}

/// Whether a gap is one separator with tabs beside it.
fn is_alignment(gap: &str) -> bool {
    gap.matches([';', ',', '|']).count() == 1
}

/// The text that is still to be read.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    /// The next word, in this field or a later one; `None` at the end of the line or at a comment.
    fn word(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start_matches(is_gap);
        let in_quotes = self.0[..self.0.len() - text.len()].ends_with('"');
        let length = match in_quotes.then(|| text.split_once('"')).flatten() {
            Some((cell, _)) if parse_number(cell).is_ok() => cell.len(),
            _ => text.find(is_gap).unwrap_or(text.len()),
        };
        self.0 = &text[length..];
        Some(&text[..length]).filter(|word| !word.is_empty() && !opens_comment(word))
    }

    /// Whether the word that was just read is no attempt at a number: a name, a sign, or a time such as `00:03`.
    fn opens_operation(&self, word: &str) -> bool {
        let minutes = self.0.strip_prefix(':').and_then(|rest| rest.split(is_gap).next());
        let is_time = word.len() == 2 && minutes.is_some_and(|minutes| minutes.len() == 2);
        let is_sign = !word.starts_with('#') && !word.contains(|c: char| c.is_ascii_digit());
        word.starts_with(char::is_alphabetic) || is_sign || is_time
    }

    fn number(&mut self, after: &str) -> Result<u128, LineError> {
        parse_number(self.word().ok_or_else(|| LineError::NoNumber(after.into()))?)
    }

    /// Appends to a number the groups of three digits that follow it, each after one of these marks.
    fn append_groups(&mut self, mut number: u128, marks: &[char]) -> Result<u128, LineError> {
        while let Some((group, rest)) = self.0.strip_prefix(marks).and_then(|rest| rest.split_at_checked(3))
            && group.bytes().all(|byte| byte.is_ascii_digit())
            && !rest.starts_with(|c: char| c.is_ascii_digit())
        {
            number = parse_number(&format!("{number}{group}"))?;
            self.0 = rest;
        }
        Ok(number)
    }

    /// The padding and the separators before the next word.
    fn gap(&self) -> &'a str {
        &self.0[..self.0.find(|c| !is_filler(c)).unwrap_or(self.0.len())]
    }

    /// One operand in quotes, or else all up to a separator, unless a check would be lost in that.
    fn operands(&mut self) -> Result<&'a str, LineError> {
        let text = self.0.trim_start();
        // A spreadsheet doubles quotes.
        let is_doubled = text
            .strip_prefix("\"\"")
            .is_some_and(|inside| inside.contains("\"\"") && !inside.starts_with(';'));
        let quote = if is_doubled { "\"\"" } else { "\"" };
        if let Some((inside, rest)) = text.strip_prefix(quote).and_then(|inside| inside.split_once(quote)) {
            self.0 = rest;
            // What seemed to close the quote opens another.
            let is_unclosed = rest.starts_with(char::is_alphanumeric);
            return if is_unclosed { Err(EpdError::UnclosedQuote(text.into()).into()) } else { Ok(inside) };
        }
        let operands;
        (operands, self.0) = self.0.split_at(self.0.find(SEPARATORS).unwrap_or(self.0.len()));
        match find_check(operands) {
            Some(word) => Err(EpdError::MissingSemicolon(word.into()).into()),
            None => Ok(operands.trim_matches(is_padding)),
        }
    }
}
