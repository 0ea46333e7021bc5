//! A small number for each square of each lane, stored one binary digit to a bitboard.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;

use schlagwerk_lanes::{Bits, unrolled};

/// Six digits in two's complement hold -32 to 31. A square's cost is from -16 to 29, and its traffic is at
/// most 27. Digits that are known to be zero cost nothing, since the compiler folds them away.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd>([Bits<S>; 6]);

impl<S: Simd> Tally<S> {
    /// One on these squares, and zero elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn of(squares: Bits<S>) -> Self {
        Self::from_digits(squares, squares.zero(), squares.zero())
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn from_digits(ones: Bits<S>, twos: Bits<S>, fours: Bits<S>) -> Self {
        Self([ones, twos, fours, ones.zero(), ones.zero(), ones.zero()])
    }

    /// Adds in pairs, which keeps the numbers short.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn sum([a, b, c, d]: [Self; 4]) -> Self {
        (a + b) + (c + d)
    }

    /// Zero outside these squares.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn only_on(mut self, squares: Bits<S>) -> Self {
        unrolled!(digit in [0, 1, 2, 3, 4, 5] => { self.0[digit] &= squares });
        self
    }

    /// `-value - 1` on these squares.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn inverted_on(mut self, squares: Bits<S>) -> Self {
        unrolled!(digit in [0, 1, 2, 3, 4, 5] => { self.0[digit] ^= squares });
        self
    }

    /// With `value`, below 32, on a square that held zero.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn with(mut self, square: Bits<S>, value: Bits<S>) -> Self {
        unrolled!(digit in [0, 1, 2, 3, 4] => {
            self.0[digit] |= square.only_if(value.meets(value.constant(1 << digit)));
        });
        self
    }

    /// The sum over all squares of this value times a weight from 0 to 31.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn weighted_sum(&self, weights: &Self) -> Bits<S> {
        let mut sum = self.0[0].zero() - weights.sum_on(self.0[5]);
        unrolled!(digit in [4, 3, 2, 1, 0] => { sum = sum + sum + weights.sum_on(self.0[digit]) });
        sum
    }

    /// The sum of the values, all below 32, on these squares.
    #[cfg_attr(optimised, inline(always))]
    fn sum_on(&self, squares: Bits<S>) -> Bits<S> {
        let mut sum = squares.zero();
        unrolled!(digit in [0, 1, 2, 3, 4] => { sum += (self.0[digit] & squares).len().shifted(digit as i32) });
        sum
    }

    #[cfg_attr(optimised, inline(always))]
    fn add_with_carry(mut self, other: Self, mut carry: Bits<S>) -> Self {
        unrolled!(digit in [0, 1, 2, 3, 4, 5] => {
            let (a, b) = (self.0[digit], other.0[digit]);
            (self.0[digit], carry) = (a ^ b ^ carry, a & b | (a ^ b) & carry);
        });
        let _overflow = carry;
        self
    }
}

impl<S: Simd> Add for Tally<S> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn add(self, other: Self) -> Self {
        self.add_with_carry(other, self.0[0].zero())
    }
}

impl<S: Simd> Sub for Tally<S> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn sub(self, other: Self) -> Self {
        let everywhere = self.0[0].constant(!0);
        self.add_with_carry(other.inverted_on(everywhere), everywhere)
    }
}
