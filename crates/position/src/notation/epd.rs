//! EPD: a position with named operations.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use crate::{Excerpt, FenError, FenStyle, Move, MoveError, Position, Setup};

/// One line of an EPD file. What is no operation, such as a time or a comment after a semicolon, is passed over.
///
/// ```
/// use schlagwerk_position::Epd;
///
/// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank; easy";"#.parse()?;
/// assert_eq!(epd.moves("bm")?[0].to_string(), "a1a8");
/// assert_eq!(epd.operands("id"), ["back rank; easy"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// The position, with its counters from the FEN or from `hmvc` and `fmvn`.
    pub position: Position,
    /// The operations, in their order on the line.
    pub operations: Vec<Operation>,
}

/// An opcode and its operands, without their quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// The operation's name, such as `bm`.
    pub opcode: String,
    /// What follows it up to the semicolon.
    pub operands: Vec<String>,
}

/// Why a line is not EPD.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is bad.
    Fen(FenError),
    /// A quoted operand has no end.
    UnclosedQuote(Excerpt),
    /// This opcode stands among the operands of another, where it would be lost.
    MissingSemicolon(Excerpt),
}

impl fmt::Display for EpdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fen(cause) => cause.fmt(f),
            Self::UnclosedQuote(text) => write!(f, "unclosed quote in {text}"),
            Self::MissingSemicolon(text) => write!(f, "a semicolon is missing before {text}"),
        }
    }
}

impl core::error::Error for EpdError {}

impl From<FenError> for EpdError {
    fn from(cause: FenError) -> Self {
        Self::Fen(cause)
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '\0'
}

/// The next word or quoted string, and the text after it; `None` at a semicolon or the end.
fn split_word(text: &str) -> Result<Option<(&str, &str)>, EpdError> {
    Ok(match text.chars().next() {
        None | Some(';') => None,
        Some('"') => Some(text[1..].split_once('"').ok_or_else(|| EpdError::UnclosedQuote(text.into()))?),
        Some(_) => {
            Some(text.split_at(text.find(|c| is_gap(c) || c == ';' || c == '"').unwrap_or(text.len())))
        }
    })
}

fn parse_operations(position: &Position, mut text: &str) -> Result<Vec<Operation>, EpdError> {
    let mut operations = Vec::new();
    loop {
        text = text.trim_start_matches(|c| is_gap(c) || c == ';');
        let is_comment = text.starts_with('#') || text.starts_with("//");
        let Some((opcode, rest)) = split_word(if is_comment { "" } else { text })? else {
            return Ok(operations);
        };
        let mut operands = Vec::new();
        text = rest.trim_start_matches(is_gap);
        while let Some((word, rest)) = split_word(text)? {
            let is_quoted = text.starts_with('"');
            text = rest.trim_start_matches(is_gap);
            if !is_quoted && is_common_opcode(word) && opens_operation(position, opcode, word, text) {
                return Err(EpdError::MissingSemicolon(word.into()));
            }
            operands.push(word.into());
        }
        operations.extend(is_opcode(opcode).then(|| Operation { opcode: opcode.into(), operands }));
    }
}

fn is_among(word: &str, opcodes: &[&str]) -> bool {
    opcodes.iter().any(|opcode| word.eq_ignore_ascii_case(opcode))
}

/// None of these is a move.
fn is_common_opcode(word: &str) -> bool {
    is_among(word, &["bm", "am", "dm", "id", "c0", "hmvc", "fmvn"])
}

/// Whether `word`, with `rest` after it, begins an operation, and is not just a word in a remark.
fn opens_operation(position: &Position, current: &str, word: &str, rest: &str) -> bool {
    let Ok(Some((operand, _))) = split_word(rest) else { return false };
    let is_answer =
        operand.trim_start_matches('#').parse::<i64>().is_ok() || position.parse_move(operand).is_ok();
    is_among(current, &["bm", "am", "dm"])
        || if is_among(word, &["id", "c0"]) { rest.starts_with('"') } else { is_answer }
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl Epd {
    /// A position, and the text that followed its FEN. With [`Setup::parse_prefix_as`] this reads a line in a
    /// declared castling mode.
    ///
    /// # Errors
    /// If the position is not valid, a counter is not a number, or a quote or a semicolon is missing.
    pub fn from_setup(mut setup: Setup, operations: &str) -> Result<Self, EpdError> {
        let position = setup.clone().validate().map_err(FenError::from)?;
        let mut epd = Self { operations: parse_operations(&position, operations)?, position };
        if let Some(text) = epd.operands("hmvc").first() {
            setup.halfmove_clock = text.parse().map_err(|_| FenError::HalfmoveClock(text.as_str().into()))?;
        }
        if let Some(text) = epd.operands("fmvn").first() {
            setup.fullmove_number =
                text.parse().map_err(|_| FenError::FullmoveNumber(text.as_str().into()))?;
        }
        epd.position = setup.validate().map_err(FenError::from)?;
        Ok(epd)
    }

    /// The operands of the first operation with this opcode, in either letter case; none if there is none.
    pub fn operands(&self, opcode: &str) -> &[String] {
        let found = self.operations.iter().find(|operation| operation.opcode.eq_ignore_ascii_case(opcode));
        found.map_or(&[], |operation| &operation.operands)
    }

    /// The operands of every operation with an opcode such as `bm` or `am`, read as legal moves. The length of a
    /// mate, as in `bm #3`, is passed over.
    ///
    /// # Errors
    /// If an operand is not a legal move.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        let operations =
            self.operations.iter().filter(|operation| operation.opcode.eq_ignore_ascii_case(opcode));
        let words = operations
            .flat_map(|operation| &operation.operands)
            .flat_map(|operand| operand.split([',', ' ']));
        // Some files set a check mark apart from its move.
        words
            .filter(|word| word.contains(char::is_alphanumeric) && !word.starts_with('#'))
            .map(|word| self.position.parse_move(word))
            .collect()
    }
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        let (setup, operations) = Setup::parse_prefix(line)?;
        Self::from_setup(setup, operations)
    }
}

impl fmt::Display for Epd {
    /// Writes the four position fields and the operations. EPD has no escapes, so a double quote inside an
    /// operand becomes a single one.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position.epd_fields(FenStyle::XFen))?;
        for Operation { opcode, operands } in &self.operations {
            write!(f, " {opcode}")?;
            let is_text = matches!(opcode.as_bytes(), b"id" | [b'c', b'0'..=b'9']);
            for operand in operands {
                if is_text
                    || operand.is_empty()
                    || is_common_opcode(operand)
                    || operand.contains(|c| is_gap(c) || c == ';' || c == '"')
                {
                    write!(f, " \"{}\"", operand.replace('"', "'"))?;
                } else {
                    write!(f, " {operand}")?;
                }
            }
            f.write_str(";")?;
        }
        Ok(())
    }
}
