//! A vector of bitboards.

use std::ops;

use fearless_simd::prelude::*;
use schlagwerk_position::Bitboard;

/// One bitboard, or one small number, in each lane. `&`, `|`, `^` and `!` are the set operations; `+`, `-`
/// and `*` are wrapping arithmetic.
#[derive(Clone, Copy)]
pub struct Bits<S: Simd>(pub S::u64s);

/// One truth value in each lane.
pub type Mask<S> = <S as Simd>::mask64s;

impl<S: Simd> Bits<S> {
    /// The lanes of a vector: eight with AVX-512, four with AVX2, two otherwise.
    pub const LANES: usize = S::u64s::LEN;

    /// The same value in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, bits: u64) -> Self {
        Self(S::u64s::splat(simd, bits))
    }

    /// The first `LANES` values of a slice.
    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, values: &[u64]) -> Self {
        Self(S::u64s::from_slice(simd, &values[..Self::LANES]))
    }

    /// Each lane's own number.
    #[cfg_attr(optimised, inline(always))]
    pub fn lane_numbers(simd: S) -> Self {
        Self(S::u64s::from_fn(simd, |lane| lane as u64))
    }

    /// Writes the first `LANES` values of a slice.
    #[cfg_attr(optimised, inline(always))]
    pub fn store(self, values: &mut [u64]) {
        self.0.store_slice(&mut values[..Self::LANES]);
    }

    /// `bits` in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn constant(self, bits: u64) -> Self {
        Self::splat(self.0.token(), bits)
    }

    /// Zero in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn zero(self) -> Self {
        self.constant(0)
    }

    /// The lanes that have no square.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_empty(self) -> Mask<S> {
        self.0.simd_eq(0)
    }

    /// The lanes that have a square in common with `other`.
    #[cfg_attr(optimised, inline(always))]
    pub fn meets(self, other: Self) -> Mask<S> {
        (self & other).0.simd_ne(0)
    }

    /// Whether any lane has a square.
    #[cfg_attr(optimised, inline(always))]
    pub fn any_lane(self) -> bool {
        self.is_empty().any_false()
    }

    /// Zero in the lanes where the condition is false.
    #[cfg_attr(optimised, inline(always))]
    pub fn only_if(self, condition: Mask<S>) -> Self {
        Self(condition.select(self.0, self.zero().0))
    }

    /// Zero in the lanes where the condition is true.
    #[cfg_attr(optimised, inline(always))]
    pub fn unless(self, condition: Mask<S>) -> Self {
        Self(condition.select(self.zero().0, self.0))
    }

    /// The first `count` lanes, and zero in the others.
    #[cfg_attr(optimised, inline(always))]
    pub fn first_lanes(self, count: usize) -> Self {
        let numbers = Self::lane_numbers(self.0.token());
        self.only_if(numbers.0.cast_signed().simd_lt(count as i64))
    }

    /// The number of squares in each lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn len(self) -> Self {
        Self(self.0.count_ones())
    }

    /// The sum of all lanes' numbers.
    #[cfg_attr(optimised, inline(always))]
    pub fn sum(self) -> u64 {
        self.0.reduce_sum()
    }

    /// The squares with a lower index than a single square.
    #[cfg_attr(optimised, inline(always))]
    pub fn below(self) -> Self {
        self - self.constant(1)
    }

    /// Each lane less its lowest square.
    #[cfg_attr(optimised, inline(always))]
    pub fn without_first(self) -> Self {
        self & self.below()
    }

    /// Removes each lane's lowest square and returns it, until all lanes are empty.
    #[cfg_attr(optimised, inline(always))]
    pub fn pop_first(&mut self) -> Option<Self> {
        let all = *self;
        *self = all.without_first();
        if all.any_lane() { Some(all ^ *self) } else { None }
    }

    /// Adds `delta` to each square's index, with no regard for the sides of the board.
    #[cfg_attr(optimised, inline(always))]
    pub fn shifted(self, delta: i32) -> Self {
        Self(if delta >= 0 { self.0 << delta.unsigned_abs() } else { self.0 >> delta.unsigned_abs() })
    }
}

impl<S: Simd> ExtractToken for Bits<S> {
    type S = S;

    #[cfg_attr(optimised, inline(always))]
    fn token(&self) -> S {
        self.0.token()
    }
}

macro_rules! lane_operators {
    ($($op:ident::$method:ident, $assign:ident::$assign_method:ident;)+) => {$(
        impl<S: Simd> ops::$op for Bits<S> {
            type Output = Self;

            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(ops::$op::$method(self.0, other.0))
            }
        }

        impl<S: Simd> ops::$assign for Bits<S> {
            #[cfg_attr(optimised, inline(always))]
            fn $assign_method(&mut self, other: Self) {
                *self = ops::$op::$method(*self, other);
            }
        }
    )+};
}

lane_operators! {
    BitAnd::bitand, BitAndAssign::bitand_assign;
    BitOr::bitor, BitOrAssign::bitor_assign;
    BitXor::bitxor, BitXorAssign::bitxor_assign;
    Add::add, AddAssign::add_assign;
    Sub::sub, SubAssign::sub_assign;
    Mul::mul, MulAssign::mul_assign;
}

impl<S: Simd, T: Into<Bitboard>> ops::BitAnd<T> for Bits<S> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn bitand(self, squares: T) -> Self {
        self & self.constant(squares.into().0)
    }
}

impl<S: Simd> ops::Not for Bits<S> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
