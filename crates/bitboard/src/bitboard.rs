//! Sets of squares.

use core::{fmt, hint::select_unpredictable, ops};

use crate::{Color, File, Rank, Square};

/// A set of squares, one bit each. The operators `&`, `|`, `^`, `-` and `!` are the set operations, and
/// take a [`Square`], [`File`] or [`Rank`] on the right as well.
///
/// ```
/// use schlagwerk_bitboard::{Bitboard, File, Rank, Square};
///
/// let corner = Bitboard::from(File::A) & Rank::Eighth;
/// assert_eq!(corner.into_iter().collect::<Vec<_>>(), [Square::A8]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The squares of a1's colour.
    pub const DARK_SQUARES: Self = Self(0xaa55_aa55_aa55_aa55);
    /// The first and eighth ranks.
    pub const BACK_RANKS: Self = Self(Self::rank(Rank::First).0 | Self::rank(Rank::Eighth).0);

    /// The squares of a file.
    #[inline]
    pub const fn file(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file.index())
    }

    /// The squares of a rank.
    #[inline]
    pub const fn rank(rank: Rank) -> Self {
        Self(0xff << (8 * rank.index()))
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has two squares or more.
    #[inline]
    pub const fn several(self) -> bool {
        self.without_first().any()
    }

    /// The number of squares.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether `square` is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The square with the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(self.first_or_a1()) } else { None }
    }

    /// The square with the lowest index, or a1 for the empty set: [`Self::first`] without a branch.
    #[inline]
    pub const fn first_or_a1(self) -> Square {
        Square::wrapping(self.0.trailing_zeros() as usize)
    }

    /// The square with the highest index.
    #[inline]
    pub const fn last(self) -> Option<Square> {
        if self.any() { Some(Square::wrapping(self.0.ilog2() as usize)) } else { None }
    }

    /// The set without its lowest square.
    #[inline]
    pub const fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// The set if `condition` holds and the empty set otherwise, without a branch.
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        select_unpredictable(condition, self, Self::EMPTY)
    }

    /// The set with its ranks reversed.
    #[inline]
    pub const fn flipped(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The set seen from `color`'s side: unchanged for White, flipped for Black.
    #[inline]
    pub fn relative_to(self, color: Color) -> Self {
        select_unpredictable(color == Color::White, self, self.flipped())
    }

    /// Each square moved one rank the way `color`'s pawns go.
    #[inline]
    pub fn forward(self, color: Color) -> Self {
        Self(select_unpredictable(color == Color::White, self.0 << 8, self.0 >> 8))
    }

    /// Each square moved one file towards the h-file.
    #[inline]
    pub const fn east(self) -> Self {
        Self((self.0 & !Self::file(File::H).0) << 1)
    }

    /// Each square moved one file towards the a-file.
    #[inline]
    pub const fn west(self) -> Self {
        Self((self.0 & !Self::file(File::A).0) >> 1)
    }
}

impl From<Square> for Bitboard {
    #[inline]
    fn from(square: Square) -> Self {
        Self(1 << square.index())
    }
}

impl From<Option<Square>> for Bitboard {
    #[inline]
    fn from(square: Option<Square>) -> Self {
        square.map_or(Self::EMPTY, Self::from)
    }
}

impl From<File> for Bitboard {
    #[inline]
    fn from(file: File) -> Self {
        Self::file(file)
    }
}

impl From<Rank> for Bitboard {
    #[inline]
    fn from(rank: Rank) -> Self {
        Self::rank(rank)
    }
}

macro_rules! set_operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Bitboard>> ops::$op<T> for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let (Self($a), Self($b)) = (self, other.into());
                Self($bits)
            }
        }

        impl<T: Into<Bitboard>> ops::$assign<T> for Bitboard {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = ops::$op::$method(*self, other);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl ops::Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<T: Into<Bitboard>> FromIterator<T> for Bitboard {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::EMPTY, |union, part| union | part)
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0 = self.0.without_first();
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Squares {}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
