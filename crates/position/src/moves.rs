//! A move in 16 bits.

use core::{fmt, num::NonZeroU16};

use crate::{Role, Square, Variant};

/// A move. It displays in UCI notation.
///
/// Bits 0 to 5 hold the target square, bits 6 to 11 the origin, and bits 12 to 15 the kind: 0 plain,
/// 1 castling, 2 en passant, 3 a pass, and 4 to 7 promotion to knight, bishop, rook or queen. Castling is stored as the
/// king taking its own rook. No move is zero, so `Option<Move>` is 16 bits too.
///
/// ```
/// use schlagwerk_position::{Move, Role, Square};
///
/// let mv = Move::promotion(Square::E7, Square::E8, Role::Queen);
/// assert_eq!(mv.to_string(), "e7e8q");
/// assert_eq!(Move::from_bits(mv.bits()), Some(mv));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Move(NonZeroU16);

const _: () = assert!(size_of::<Option<Move>>() == size_of::<u16>());

const PLAIN: u16 = 0;
const CASTLING: u16 = 1;
const EN_PASSANT: u16 = 2;
const NULL: u16 = 3;
/// Stands in for what cannot be encoded. It cannot be played.
const INVALID: u16 = 15;

impl Move {
    /// Passing the turn. It is never among the legal moves, but out of check it [can be
    /// played](crate::Position::can_play), written and read like any other.
    #[doc(alias = "pass")]
    pub const NULL: Self = Self(NonZeroU16::new(NULL << 12).expect("the kind is not zero"));

    #[inline]
    const fn encode(from: Square, to: Square, kind: u16) -> Self {
        match Self::from_bits(kind << 12 | (from as u16) << 6 | to as u16) {
            Some(mv) => mv,
            None => Self(NonZeroU16::new(INVALID << 12).expect("the kind is not zero")),
        }
    }

    /// A move or capture that is neither castling, en passant nor a promotion.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self::encode(from, to, PLAIN)
    }

    /// Castling, by the squares that king and rook start on.
    #[inline]
    pub const fn castling(king: Square, rook: Square) -> Self {
        Self::encode(king, rook, CASTLING)
    }

    /// A capture en passant; `to` is where the capturing pawn lands.
    #[inline]
    pub const fn en_passant(from: Square, to: Square) -> Self {
        Self::encode(from, to, EN_PASSANT)
    }

    /// A promotion. With a pawn or king as `role` the result is never legal.
    #[inline]
    pub const fn promotion(from: Square, to: Square, role: Role) -> Self {
        Self::encode(from, to, if matches!(role, Role::Pawn) { INVALID } else { NULL + role as u16 })
    }

    /// The move with this bit pattern, or `None` for zero. Check it with
    /// [`Position::is_legal`](crate::Position::is_legal).
    #[inline]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        match NonZeroU16::new(bits) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }

    /// The move's bit pattern.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The square that the moving piece leaves.
    #[inline]
    pub const fn from(self) -> Square {
        Square::wrapping(self.bits() as usize >> 6)
    }

    /// The square that the moving piece enters; for castling, the rook's square.
    #[inline]
    pub const fn to(self) -> Square {
        Square::wrapping(self.bits() as usize)
    }

    /// The role that a pawn becomes.
    #[inline]
    pub const fn promoted_role(self) -> Option<Role> {
        match self.kind() {
            kind @ 4..=7 => Role::from_index((kind - NULL) as usize),
            _ => None,
        }
    }

    /// Whether one piece goes from [`Self::from`] to [`Self::to`] unchanged, taking what stands there.
    #[inline]
    pub const fn is_plain(self) -> bool {
        self.kind() == PLAIN
    }

    /// Whether the move is castling.
    #[inline]
    pub const fn is_castling(self) -> bool {
        self.kind() == CASTLING
    }

    /// Whether the move is a capture en passant.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.kind() == EN_PASSANT
    }

    /// The square of the piece that the move takes, if it takes one.
    #[inline]
    pub const fn victim_square(self) -> Square {
        if self.is_en_passant() { Square::new(self.to().file(), self.from().rank()) } else { self.to() }
    }

    #[inline]
    const fn kind(self) -> u16 {
        self.bits() >> 12
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.uci(Variant::Standard).fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
