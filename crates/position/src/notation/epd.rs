//! EPD: a position with named operations.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use crate::{Excerpt, FenError, FenStyle, Move, MoveError, Position, Setup};

/// One line of an EPD file.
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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EpdError {
    /// The position is bad.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// A quoted operand has no end.
    #[error("unclosed quote in {0}")]
    UnclosedQuote(Excerpt),
    /// An opcode is not a letter followed by letters, digits and underscores.
    #[error("bad opcode {0}")]
    Opcode(Excerpt),
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '\0'
}

fn parse_operations(mut text: &str) -> Result<Vec<Operation>, EpdError> {
    let mut operations: Vec<Operation> = Vec::new();
    let mut expects_opcode = true;
    loop {
        text = text.trim_start_matches(is_gap);
        let word;
        (word, text) = match text.chars().next() {
            None => return Ok(operations),
            Some(';') => {
                (expects_opcode, text) = (true, &text[1..]);
                continue;
            }
            Some('"') => text[1..].split_once('"').ok_or_else(|| EpdError::UnclosedQuote(text.into()))?,
            Some(_) => text.split_at(text.find(|c| is_gap(c) || c == ';' || c == '"').unwrap_or(text.len())),
        };
        match operations.last_mut() {
            Some(operation) if !expects_opcode => operation.operands.push(word.into()),
            _ if is_opcode(word) => operations.push(Operation { opcode: word.into(), operands: Vec::new() }),
            _ => return Err(EpdError::Opcode(word.into())),
        }
        expects_opcode = false;
    }
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl Epd {
    /// The operands of the first operation with this opcode, in either letter case; none if there is none.
    pub fn operands(&self, opcode: &str) -> &[String] {
        operands(&self.operations, opcode)
    }

    /// The operands of an operation such as `bm` or `am`, read as legal moves.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        let words = self.operands(opcode).iter().flat_map(|operand| operand.split(','));
        // Some files set a check mark apart from its move.
        words
            .filter(|word| word.contains(char::is_alphanumeric))
            .map(|word| self.position.parse_move(word))
            .collect()
    }
}

fn operands<'a>(operations: &'a [Operation], opcode: &str) -> &'a [String] {
    let found = operations.iter().find(|operation| operation.opcode.eq_ignore_ascii_case(opcode));
    found.map_or(&[], |operation| &operation.operands)
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        let (mut setup, rest) = Setup::parse_prefix(line)?;
        let operations = parse_operations(rest)?;
        if let Some(text) = operands(&operations, "hmvc").first() {
            setup.halfmove_clock = text.parse().map_err(|_| FenError::HalfmoveClock(text.as_str().into()))?;
        }
        if let Some(text) = operands(&operations, "fmvn").first() {
            setup.fullmove_number =
                text.parse().map_err(|_| FenError::FullmoveNumber(text.as_str().into()))?;
        }
        Ok(Self { position: setup.validate().map_err(FenError::from)?, operations })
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
                if is_text || operand.is_empty() || operand.contains(|c| is_gap(c) || c == ';' || c == '"') {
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
