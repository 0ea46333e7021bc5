//! What a line of a suite can yield.

use std::fmt;

use schlagwerk_perft::MAX_DEPTH;
use schlagwerk_position::{EpdError, Excerpt, FenError, Repairs};
use schlagwerk_runtime::LineTooLong;

/// What a line of a suite yields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry<T> {
    /// A position, with what the suite says of it.
    Case(T),
    /// Something that was passed over or repaired.
    Note(Note),
    /// Why the line cannot be read.
    Unreadable(LineError),
}

impl<T> From<Result<T, LineError>> for Entry<T> {
    fn from(result: Result<T, LineError>) -> Self {
        result.map_or_else(Self::Unreadable, Self::Case)
    }
}

impl<T> Entry<T> {
    /// The position, if the entry is one.
    pub fn into_case(self) -> Option<T> {
        if let Self::Case(case) = self { Some(case) } else { None }
    }

    pub(super) fn and_then<U>(self, read: impl FnOnce(T) -> Result<U, LineError>) -> Entry<U> {
        match self {
            Self::Case(case) => read(case).into(),
            Self::Note(note) => Entry::Note(note),
            Self::Unreadable(error) => Entry::Unreadable(error),
        }
    }
}

/// Why a line cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The input failed, with this message, and nothing more is read.
    #[error("cannot read on: {0}")]
    Input(Excerpt),
    /// The line is too long.
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
    /// The position is bad.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// The operations are bad.
    #[error(transparent)]
    Epd(#[from] EpdError),
    /// Something stands before the position.
    #[error("the FEN must come first on its line, unless a header names the columns")]
    FenNotFirst,
    /// Nothing is expected of the position.
    #[error("the position has no count")]
    NoCount,
    /// This count stands alone.
    #[error("the count {0} has no depth")]
    NoDepth(u128),
    /// This word wants a number after it.
    #[error("{0} lacks a number")]
    NoNumber(Excerpt),
    /// This stands where a depth or a count should.
    #[error("{0} is not a whole number")]
    NotANumber(Excerpt),
    /// This count is above 2^128 - 1.
    #[error("{0} does not fit in 128 bits")]
    TooLarge(Excerpt),
    /// This depth is above the limit.
    #[error("depth {0} is above the limit of {MAX_DEPTH}")]
    TooDeep(u128),
    /// A cell before this count holds no number, and may or may not stand for a depth.
    #[error("a cell with no number leaves the depth of {0} unclear")]
    Gap(u128),
    /// A `perft` line stands outside a block.
    #[error("a perft line has no epd line before it")]
    NoBlock,
    /// The file does not show what its bare numbers are.
    #[error(
        "it is unclear whether the numbers are counts, or a depth and a count; add a header: fen,d1,d2 or fen,depth,nodes"
    )]
    UnclearNumbers,
    /// The file's other lines hold what is named here, and this one cannot.
    #[error("the other lines hold {0}, and these numbers cannot be that")]
    OtherReading(&'static str),
    /// A row has more cells than its header.
    #[error("the row has {cells} cells and the header {columns}; a cell that holds a separator needs quotes")]
    ExtraCells {
        /// The cells of the row.
        cells: usize,
        /// The cells of the header.
        columns: usize,
    },
    /// A table's row or a JSON item lacks this column.
    #[error("there is no \"{0}\"")]
    NoColumn(&'static str),
    /// Several columns have a name that means this.
    #[error("more than one column could be \"{0}\"")]
    SeveralColumns(&'static str),
    /// The text opens like JSON, and is not a list of objects.
    #[error("not a JSON list of objects: {0}")]
    Json(Excerpt),
    /// A JSON list is longer than this many MiB.
    #[error("a JSON suite is limited to {0} MiB")]
    JsonTooLong(usize),
}

/// Something that was passed over or repaired.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A line of text stands before the first position.
    Title(Excerpt),
    /// An operation or a column has an unknown name. Each name is noted once.
    Unknown(Excerpt),
    /// What follows a position cannot be read as counts, and none are needed.
    NotCounts(LineError),
    /// The FEN claims rights that its board rules out.
    Repaired(Repairs),
    /// No castling mode is declared, and `KQkq` make a position Chess960. It is noted once.
    XFen,
    /// Nothing but the separators shows that the bare numbers are what is named here.
    Reading(&'static str),
    /// The other program does not play Chess960.
    NoChess960,
    /// The other program is spared positions that no game can reach.
    Unreachable,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title(title) => write!(f, "passed over the title {title}"),
            Self::Unknown(name) => write!(f, "passed over the unknown operation or column {name}"),
            Self::NotCounts(error) => write!(f, "passed over what follows the FEN: {error}"),
            Self::Repaired(repairs) => f.write_str(&repairs.note().unwrap_or_default()),
            Self::XFen => f.write_str(
                "the castling letters make this position Chess960; --standard drops such rights instead",
            ),
            Self::Reading(reading) => {
                write!(f, "two bare numbers are read as {reading}; a header can change that")
            }
            Self::NoChess960 => {
                f.write_str("Chess960 positions are skipped, since the engine does not offer UCI_Chess960")
            }
            Self::Unreachable => {
                f.write_str("positions that no game can reach are skipped; --unreachable sends them")
            }
        }
    }
}
