//! One bit for each of many positions.

use std::ops::{self, Range};

use fearless_simd::{i8x64, prelude::*, u8x64, u64x8};
use schlagwerk_lanes::unrolled;

/// The CPU's vectors in a row. More would share out the scalar work further, but outgrow the first cache.
pub(super) const VECTORS: usize = 2;

const MAX_WORDS: usize = 8 * VECTORS;

/// The lanes of a row with the widest vectors.
pub(super) const MAX_LANES: usize = 64 * MAX_WORDS;

/// For each number below 64: words of ones, a word with so many low bits, and words of zeros.
static PREFIXES: [[u64; 2 * MAX_WORDS]; 64] = {
    let mut prefixes = [[0; 2 * MAX_WORDS]; 64];
    let mut at = 0;
    while at < 64 * (MAX_WORDS + 1) {
        let (bits, word) = (at % 64, at / 64);
        prefixes[bits][word] = if word < MAX_WORDS { u64::MAX } else { (1 << bits) - 1 };
        at += 1;
    }
    prefixes
};

/// A set of lanes: the positions of which something is true. `-` is the set difference.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd>(pub(super) [S::u64s; VECTORS]);

impl<S: Simd> Row<S> {
    /// 1,024 with AVX-512, 512 with AVX2, and otherwise 256.
    pub(super) const LANES: usize = 64 * S::u64s::LEN * VECTORS;

    /// All lanes, or none.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn splat(simd: S, value: bool) -> Self {
        Self([S::u64s::splat(simd, u64::from(value).wrapping_neg()); VECTORS])
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn none(self) -> Self {
        Self::splat(self.token(), false)
    }

    #[cfg_attr(optimised, inline(always))]
    fn load(simd: S, words: &[u64]) -> Self {
        let mut row = Self::splat(simd, false);
        for at in 0..VECTORS {
            row.0[at] = S::u64s::from_slice(simd, &words[at * S::u64s::LEN..][..S::u64s::LEN]);
        }
        row
    }

    /// The lanes below `end`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn below(simd: S, end: usize) -> Self {
        Self::load(simd, &PREFIXES[end % 64][MAX_WORDS - end / 64..])
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn of(simd: S, lanes: Range<usize>) -> Self {
        Self::below(simd, lanes.end) - Self::below(simd, lanes.start)
    }

    /// For each binary digit, the lanes whose byte has it.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn digits(simd: S, bytes: &[u8]) -> [Self; 8] {
        let mut words = [[0; MAX_WORDS]; 8];
        for (word, bytes) in bytes[..Self::LANES].as_chunks::<64>().0.iter().enumerate() {
            let bytes: u64x8<S> = u8x64::from_slice(simd, bytes).bitcast();
            unrolled!(digit in [0, 1, 2, 3, 4, 5, 6, 7] => {
                words[digit][word] = (bytes << (7 - digit as u32)).bitcast::<i8x64<S>>().simd_lt(0).to_bitmask();
            });
        }
        let mut rows = [Self::splat(simd, false); 8];
        unrolled!(digit in [0, 1, 2, 3, 4, 5, 6, 7] => { rows[digit] = Self::load(simd, &words[digit]) });
        rows
    }

    /// The lanes from `64 * index` on.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn word(&self, index: usize) -> u64 {
        self.0[index / S::u64s::LEN].as_slice()[index % S::u64s::LEN]
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn any(self) -> bool {
        let mut all = self.0[0];
        for vector in self.0 {
            all |= vector;
        }
        all.simd_eq(0).any_false()
    }
}

impl<S: Simd> ExtractToken for Row<S> {
    type S = S;

    #[cfg_attr(optimised, inline(always))]
    fn token(&self) -> S {
        self.0[0].token()
    }
}

macro_rules! set_operators {
    ($($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $value:expr;)+) => {$(
        impl<S: Simd> ops::$op for Row<S> {
            type Output = Self;

            #[cfg_attr(optimised, inline(always))]
            fn $method(mut self, other: Self) -> Self {
                for at in 0..VECTORS {
                    let ($a, $b) = (self.0[at], other.0[at]);
                    self.0[at] = $value;
                }
                self
            }
        }

        impl<S: Simd> ops::$assign for Row<S> {
            #[cfg_attr(optimised, inline(always))]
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

    #[cfg_attr(optimised, inline(always))]
    fn not(self) -> Self {
        Self::splat(self.token(), true) - self
    }
}
