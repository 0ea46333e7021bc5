//! One bit for each of many positions.

use std::ops::{self, Range};

use fearless_simd::{prelude::*, u8x64, u64x8};
use schlagwerk_lanes::unrolled;

/// The 512-bit vectors in a row.
const PARTS: usize = 1;
pub(super) const WORDS: usize = 8 * PARTS;
/// The positions in a row.
pub(super) const LANES: usize = 64 * WORDS;

/// For each number of bits, a row of ones, a word with so many, and a row of zeros.
static PREFIXES: [[u64; 2 * WORDS]; 64] = {
    let mut prefixes = [[0; 2 * WORDS]; 64];
    let mut at = 0;
    while at < 64 * (WORDS + 1) {
        let (bits, word) = (at % 64, at / 64);
        prefixes[bits][word] = if word < WORDS { u64::MAX } else { (1 << bits) - 1 };
        at += 1;
    }
    prefixes
};

/// A set of lanes: the positions of which something is true.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd>([u64x8<S>; PARTS]);

impl<S: Simd> Row<S> {
    /// All lanes, or none.
    #[inline(always)]
    pub(super) fn splat(simd: S, value: bool) -> Self {
        Self([u64x8::splat(simd, u64::from(value).wrapping_neg()); PARTS])
    }

    #[inline(always)]
    pub(super) fn none(self) -> Self {
        Self::splat(self.token(), false)
    }

    #[inline(always)]
    pub(super) fn from_words(simd: S, words: &[u64; WORDS]) -> Self {
        let mut row = Self::splat(simd, false);
        for (part, words) in row.0.iter_mut().zip(words.as_chunks::<8>().0) {
            *part = u64x8::from_slice(simd, words);
        }
        row
    }

    /// The lanes below `end`.
    #[inline(always)]
    pub(super) fn below(simd: S, end: usize) -> Self {
        Self::from_words(
            simd,
            PREFIXES[end % 64][WORDS - end / 64..].first_chunk().expect("a lane of the row"),
        )
    }

    /// For each binary digit, the lanes whose byte has it. Lanes from `len` on hold anything.
    #[inline(always)]
    pub(super) fn digits(simd: S, bytes: &[u8; LANES], len: usize) -> [Self; 8] {
        let mut rows = [Self::splat(simd, false); 8];
        for (word, bytes) in bytes.as_chunks::<64>().0.iter().enumerate().take(len.div_ceil(64)) {
            let bytes = u8x64::from_slice(simd, bytes);
            unrolled!(digit in [0, 1, 2, 3, 4, 5, 6, 7] => {
                rows[digit].0[word / 8][word % 8] = (bytes & (1 << digit)).simd_eq(1 << digit).to_bitmask();
            });
        }
        rows
    }

    #[inline(always)]
    pub(super) fn of(simd: S, lanes: Range<usize>) -> Self {
        Self::below(simd, lanes.end) - Self::below(simd, lanes.start)
    }

    /// The lanes from `64 * index` on.
    #[inline(always)]
    pub(super) fn word(&self, index: usize) -> u64 {
        self.0[index / 8].as_slice()[index % 8]
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        let mut all = self.0[0];
        for part in self.0 {
            all |= part;
        }
        all.simd_eq(0).any_false()
    }

    /// Swaps the upper halves of this row's fields of `2 * width` bits with the lower halves of the other's.
    #[inline(always)]
    pub(super) fn exchange(&mut self, other: &mut Self, width: u32) {
        let lower_halves = u64::MAX / ((1 << width) + 1);
        for (low, high) in self.0.iter_mut().zip(&mut other.0) {
            let difference = ((*low >> width) ^ *high) & lower_halves;
            *low ^= difference << width;
            *high ^= difference;
        }
    }
}

impl<S: Simd> ExtractToken for Row<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.0[0].token()
    }
}

macro_rules! set_operators {
    ($($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $value:expr;)+) => {$(
        impl<S: Simd> ops::$op for Row<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for part in 0..PARTS {
                    let ($a, $b) = (self.0[part], other.0[part]);
                    self.0[part] = $value;
                }
                self
            }
        }

        impl<S: Simd> ops::$assign for Row<S> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = ops::$op::$method(*self, other);
            }
        }
    )+};
}

set_operators! {
    BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b;
    BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b;
    BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b;
    Sub::sub, SubAssign::sub_assign, |a, b| a & !b;
}

impl<S: Simd> ops::Not for Row<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::splat(self.token(), true) - self
    }
}
