//! What is wrong with a program.

use std::fmt;

use schlagwerk_position::{Move, UciMove};

use crate::Root;

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A legal move is not generated.
    Missing,
    /// An illegal move is generated.
    Extra,
    /// A move is generated twice.
    Duplicate,
    /// The moves are right from a position's FEN, and wrong when the program gets there by making moves.
    Make,
    /// A count is wrong, though every position below is right when asked about itself.
    Count,
    /// The program ends, or prints a flood or nonsense.
    Crash,
    /// The program does not answer.
    Timeout,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["missing", "extra", "duplicate", "make", "count", "crash", "timeout"][*self as usize])
    }
}

/// A fault, and how to reproduce it.
#[derive(Clone, Debug)]
pub struct Fault {
    /// What kind of fault it is.
    pub kind: Kind,
    /// The position that shows it.
    pub root: Root,
    /// The moves that the program must make from there to show it; mostly none.
    pub line: Vec<Move>,
    /// The depth at which a perft of the root goes wrong, the line included.
    pub depth: u32,
    /// The move at fault, if one can be named.
    pub mv: Option<UciMove>,
    /// What the program did, in words.
    pub symptom: String,
    /// The rule involved or the likely cause, in words.
    pub rule: &'static str,
}
