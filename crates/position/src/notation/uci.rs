//! Moves in UCI notation.

use alloc::string::ToString;
use core::{fmt, str::FromStr};

use arrayvec::ArrayString;

use crate::{Excerpt, File, Move, Position, Rank, Role, Square, Variant};

/// Why a text or a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in any position.
    Malformed(Excerpt),
    /// No legal move fits.
    Illegal(Excerpt),
    /// Several legal moves fit.
    Ambiguous(Excerpt),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(text) => write!(f, "malformed move {text}"),
            Self::Illegal(text) => write!(f, "illegal move {text}"),
            Self::Ambiguous(text) => write!(f, "ambiguous move {text}"),
        }
    }
}

impl core::error::Error for MoveError {}

impl MoveError {
    /// The error for playing `mv` where it is not legal.
    #[cold]
    pub fn illegal(mv: impl fmt::Display) -> Self {
        Self::Illegal(mv.to_string().as_str().into())
    }
}

/// A move as UCI writes it, which needs a position to mean anything. `0000` is a1 to a1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UciMove {
    /// The first square.
    pub from: Square,
    /// The second square.
    pub to: Square,
    /// The role after them.
    pub promotion: Option<Role>,
}

impl UciMove {
    /// `0000`.
    pub const NULL: Self = Self { from: Square::A1, to: Square::A1, promotion: None };
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NULL {
            return f.pad("0000");
        }
        let mut text = ArrayString::<5>::new();
        for square in [self.from, self.to] {
            text.push(square.file().char());
            text.push(square.rank().char());
        }
        self.promotion.inspect(|role| text.push(role.char()));
        f.pad(&text)
    }
}

impl FromStr for UciMove {
    type Err = MoveError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, MoveError> {
        let parse = || {
            let promotion = match text.as_bytes().get(4..)? {
                [] if text == "0000" => return Some(Self::NULL),
                [] => None,
                &[letter] => Some(Role::from_char(letter.into())?),
                _ => return None,
            };
            Some(Self { from: text.get(..2)?.parse().ok()?, to: text.get(2..4)?.parse().ok()?, promotion })
        };
        parse().ok_or_else(|| MoveError::Malformed(text.into()))
    }
}

impl Move {
    /// The move in UCI notation.
    ///
    /// ```
    /// use schlagwerk_position::{Move, Square, Variant};
    ///
    /// let castling = Move::castling(Square::E1, Square::H1);
    /// assert_eq!(castling.uci(Variant::Standard).to_string(), "e1g1");
    /// assert_eq!(castling.uci(Variant::Chess960).to_string(), "e1h1");
    /// ```
    #[inline]
    pub fn uci(self, variant: Variant) -> UciMove {
        let names_king_target =
            self.is_castling() && variant == Variant::Standard && self.has_standard_squares();
        let to = if names_king_target { self.castling_targets().0 } else { self.to() };
        UciMove { from: self.from(), to, promotion: self.promoted_role() }
    }
}

impl Position {
    /// The legal move that `uci` names, with castling in either notation.
    #[inline]
    pub fn find_move(&self, uci: UciMove) -> Option<Move> {
        let mv = self.move_between(uci.from, uci.to, uci.promotion);
        if self.is_legal(mv) {
            return Some(mv);
        }
        self.castlings(self.turn()).find(|&mv| mv.uci(Variant::Standard) == uci && self.is_legal(mv))
    }

    /// [`Self::find_move`], or for `0000` a pass if the side to move is not in check.
    #[inline]
    pub fn find_move_or_pass(&self, uci: UciMove) -> Option<Move> {
        self.find_move(uci).or_else(|| (uci == UciMove::NULL && !self.is_check()).then_some(Move::NULL))
    }

    /// Reads a legal move in UCI notation, with castling in either form, or the pass `0000`.
    ///
    /// # Errors
    /// If the text is not in that notation, or the move cannot be played.
    #[inline]
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        self.find_move_or_pass(text.parse()?).ok_or_else(|| MoveError::Illegal(text.into()))
    }

    /// Reads a legal move or a pass in UCI notation, in [SAN](Self::parse_san), or in long algebraic notation
    /// with or without the piece's letter.
    ///
    /// ```
    /// let start = schlagwerk_position::Position::default();
    /// for text in ["g1f3", "Nf3", "Ng1-f3", "g1-f3", "G1F3!"] {
    ///     assert_eq!(start.parse_move(text)?.to_string(), "g1f3");
    /// }
    /// # Ok::<(), schlagwerk_position::MoveError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no move, or fits no legal move or several.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        match long_algebraic(text) {
            Some((role, uci)) => {
                let has_role =
                    |mv: &Move| role.is_none_or(|role| self.board.by_role(role).contains(mv.from()));
                self.find_move(uci).filter(has_role).ok_or_else(|| MoveError::Illegal(text.into()))
            }
            None => self.parse_san(text),
        }
    }
}

/// A move that names both of its squares, and the role that it names, if any.
fn long_algebraic(text: &str) -> Option<(Option<Role>, UciMove)> {
    let core = text.trim_end_matches(['+', '#', '!', '?']).trim_end_matches("e.p.").as_bytes();
    let square =
        |file: u8, rank: u8| Some(Square::new(File::from_char(file.into())?, Rank::from_char(rank.into())?));
    let (role, core) = match core {
        // `B1d3` is a bishop's move, even if the piece on b1 can go there too.
        [b'B', b'1'..=b'8', ..] if core.iter().any(|byte| matches!(byte, b'a'..=b'h')) => return None,
        [letter, b'A'..=b'z', ..] => (Some(Role::from_char(char::from(*letter))?), &core[1..]),
        _ => (None, core),
    };
    let (&[from_file, from_rank], rest) = core.split_first_chunk()?;
    let ([b'-' | b'x' | b'X' | b':', to_file, to_rank, rest @ ..] | [to_file, to_rank, rest @ ..]) = rest
    else {
        return None;
    };
    let promotion = match *rest {
        [] => None,
        [letter] | [b'=', letter] => Some(Role::from_char(letter.into())?),
        _ => return None,
    };
    Some((role, UciMove { from: square(from_file, from_rank)?, to: square(*to_file, *to_rank)?, promotion }))
}
