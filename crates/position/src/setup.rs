//! Unchecked positions, and the checks that make them valid.

use alloc::{format, string::String};
use core::fmt;

use crate::{Bitboard, Board, Color, Position, Rank, Role, Square, Variant, keys::Keys, position::State};

/// A position under construction: anything may be placed, removed or set. It defaults to an empty board.
///
/// ```
/// use schlagwerk_position::{Piece, Setup, Square};
///
/// let mut setup = Setup::default();
/// setup.board.place(Piece::WhiteKing, Square::E1);
/// assert_eq!(setup.clone().validate().unwrap_err().to_string(), "no black king");
///
/// setup.board.place(Piece::BlackKing, Square::E8);
/// assert_eq!(setup.validate()?.count_moves(), 5);
/// # Ok::<(), schlagwerk_position::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The pieces.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// The rooks that have the right to castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just skipped, whether or not it can be taken.
    pub en_passant: Option<Square>,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move being played; 0 is read as 1.
    pub fullmove_number: u32,
    /// The declared castling mode. Standard chess rules out the rights of a king or rook that is off its
    /// usual square.
    pub variant: Option<Variant>,
}

/// Why the rules are not defined for a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king.
    NoKing(Color),
    /// A side has this many kings.
    TooManyKings(Color, usize),
    /// This side's king could be captured.
    KingCanBeCaptured(Color),
    /// A pawn stands on the first or eighth rank.
    PawnOnBackRank(Square),
    /// The en passant square is not on the mover's sixth rank.
    EnPassantRank(Square),
    /// The setup is valid only after these repairs.
    NeedsRepair(Repairs),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoKing(color) => write!(f, "no {color} king"),
            Self::TooManyKings(color, count) => {
                write!(f, "{count} {color} kings: a side has one king, not two or more")
            }
            Self::KingCanBeCaptured(color) => {
                write!(f, "the side not to move is in check: the {color} king could be captured")
            }
            Self::PawnOnBackRank(square) => write!(f, "pawn on back rank at {square}"),
            Self::EnPassantRank(square) => {
                write!(f, "en passant square {square} is on the wrong rank for the side to move")
            }
            Self::NeedsRepair(repairs) => repairs.fmt(f),
        }
    }
}

impl core::error::Error for SetupError {}

/// The rights that a [`Setup`] claims and the board rules out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repairs {
    /// Castling rights whose rook or king is not where the castling mode needs it.
    pub castling_rooks: Bitboard,
    /// An en passant square that is occupied or has no pawn to take.
    pub en_passant: Option<Square>,
}

impl Repairs {
    /// Whether there is nothing to repair.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What to tell a user whose FEN needed these repairs; `None` if there are none.
    pub fn note(&self) -> Option<String> {
        (!self.is_empty()).then(|| format!("dropped from the FEN: {self}"))
    }
}

impl fmt::Display for Repairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for rook in self.castling_rooks {
            write!(
                f,
                "{separator}the castling right for {rook} lacks its rook or its king on their first squares"
            )?;
            separator = "; ";
        }
        if let Some(square) = self.en_passant {
            write!(f, "{separator}the en passant square {square} is occupied or has no pawn to take")?;
        }
        Ok(())
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            board: Board::EMPTY,
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            variant: None,
        }
    }
}

impl Setup {
    /// The rights that [`Self::validate`] drops.
    #[inline]
    pub fn repairs(&self) -> Repairs {
        let (king_homes, rook_homes) = match self.variant {
            Some(Variant::Standard) => (Square::E1.into(), Bitboard::from(Square::A1) | Square::H1),
            _ => (Bitboard::rank(Rank::First), Bitboard::rank(Rank::First)),
        };
        let able_rooks = |color| {
            let at_home = |role, homes: Bitboard| self.board.pieces(color, role) & homes.relative_to(color);
            at_home(Role::Rook, rook_homes).only_if(at_home(Role::King, king_homes).any())
        };
        let victims = self.board.pieces(!self.turn, Role::Pawn);
        let skipped = victims.forward(self.turn) - self.board.occupied();
        Repairs {
            castling_rooks: self.castling_rooks - able_rooks(Color::White) - able_rooks(Color::Black),
            en_passant: self.en_passant.filter(|&square| !skipped.contains(square)),
        }
    }

    /// The position, less the rights that [`Self::repairs`] names. It need not be reachable in a game: any
    /// material and any number of checks are accepted.
    ///
    /// # Errors
    /// If the rules are not defined for the setup.
    #[inline]
    pub fn validate(mut self) -> Result<Position, SetupError> {
        self.check()?;
        let repairs = self.repairs();
        self.castling_rooks -= repairs.castling_rooks;
        self.en_passant = self.en_passant.xor(repairs.en_passant);
        Ok(Position::from_valid(self))
    }

    /// The position, if it needs no repair.
    ///
    /// # Errors
    /// As [`Self::validate`], or if a right would be dropped.
    pub fn validate_strictly(self) -> Result<Position, SetupError> {
        let repairs = self.repairs();
        let position = self.validate()?;
        if repairs.is_empty() { Ok(position) } else { Err(SetupError::NeedsRepair(repairs)) }
    }

    #[inline]
    fn check(&self) -> Result<(), SetupError> {
        let board = &self.board;
        for color in Color::ALL {
            match board.pieces(color, Role::King) {
                Bitboard::EMPTY => return Err(SetupError::NoKing(color)),
                kings if kings.several() => return Err(SetupError::TooManyKings(color, kings.len())),
                _ => {}
            }
        }
        if let Some(square) = (board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(SetupError::PawnOnBackRank(square));
        }
        let their_king = board.pieces(!self.turn, Role::King).first_or_a1();
        if (board.attackers(their_king, board.occupied()) & board.by_color(self.turn)).any() {
            return Err(SetupError::KingCanBeCaptured(!self.turn));
        }
        match self.en_passant {
            Some(square) if square.rank().relative_to(self.turn) != Rank::Sixth => {
                Err(SetupError::EnPassantRank(square))
            }
            _ => Ok(()),
        }
    }
}

impl Position {
    #[inline]
    pub(crate) fn from_valid(setup: Setup) -> Self {
        let state = State {
            keys: Keys::new(&setup.board, setup.turn, setup.castling_rooks),
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            rights: setup.castling_rooks,
            halfmove_clock: setup.halfmove_clock.into(),
            ply: 2 * u64::from(setup.fullmove_number.max(1)) + setup.turn as u64,
        };
        let mut position = Self { board: setup.board, state };
        position.update_check_state();
        if let Some(square) = setup.en_passant {
            position.offer_en_passant(square);
        }
        position
    }

    /// The position in a form that can be edited.
    pub fn to_setup(&self) -> Setup {
        Setup {
            board: self.board.clone(),
            turn: self.turn(),
            castling_rooks: self.castling_rooks(),
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock(),
            fullmove_number: self.fullmove_number(),
            variant: None,
        }
    }

    /// The same position with the colours swapped and the ranks reversed.
    pub fn mirrored(&self) -> Self {
        let mut setup = self.to_setup();
        setup.board = Board::EMPTY;
        for (piece, square) in self.board.iter() {
            setup.board.add(!piece, square.relative_to(Color::Black));
        }
        setup.turn = !setup.turn;
        setup.castling_rooks = setup.castling_rooks.flipped();
        setup.en_passant = setup.en_passant.map(|square| square.relative_to(Color::Black));
        Self::from_valid(setup)
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::from_valid(Setup::standard())
    }
}
