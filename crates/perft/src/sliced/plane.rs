//! One bitboard of many positions, turned on its side.

use std::ops;

use fearless_simd::prelude::*;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::Square;

use super::row::{Row, WORDS};

/// A row for each square: one bitboard of many positions, turned on its side. The row too many keeps one
/// square of different planes out of the same cache set.
#[derive(Clone, Copy)]
pub(super) struct Plane<S: Simd>([Row<S>; 65]);

impl<S: Simd> Plane<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self([Row::splat(simd, false); 65])
    }

    /// Takes each lane's bitboard from `bitboards[lane % 64][lane / 64]`.
    #[inline(always)]
    pub(super) fn transpose(&mut self, bitboards: &[[u64; WORDS]; 64]) {
        let simd = self.0[0].token();
        for first in 0..8 {
            let mut rows = [self.0[0]; 8];
            unrolled!(at in [0, 1, 2, 3, 4, 5, 6, 7] => { rows[at] = Row::from_words(simd, &bitboards[first + 8 * at]) });
            transpose_eight(&mut rows, 8);
            unrolled!(at in [0, 1, 2, 3, 4, 5, 6, 7] => { self.0[first + 8 * at] = rows[at] });
        }
        for rows in self.0.as_chunks_mut::<8>().0 {
            transpose_eight(rows, 1);
        }
    }

    /// Puts each lane on the one square whose index has these binary digits.
    #[inline(always)]
    pub(super) fn decode(&mut self, digits: &[Row<S>; 8]) {
        let (files, ranks) = (one_of_eight(&digits[..3]), one_of_eight(&digits[3..]));
        for (rows, rank) in self.0.as_chunks_mut::<8>().0.iter_mut().zip(ranks) {
            unrolled!(file in [0, 1, 2, 3, 4, 5, 6, 7] => { rows[file] = rank & files[file] });
        }
    }
}

/// Transposes eight by eight fields of `width` bits.
#[inline(always)]
fn transpose_eight<S: Simd>(rows: &mut [Row<S>; 8], width: u32) {
    unrolled!(distance in [4, 2, 1] => {
        unrolled!(pair in [0, 1, 2, 3] => {
            let at = pair / distance * 2 * distance + pair % distance;
            let (low, high) = rows.split_at_mut(at + distance);
            low[at].exchange(&mut high[0], width * distance as u32);
        });
    });
}

/// For each number below eight, the lanes where the first three digits spell it.
#[inline(always)]
fn one_of_eight<S: Simd>(digits: &[Row<S>]) -> [Row<S>; 8] {
    let mut rows = [!digits[0].none(); 8];
    unrolled!(number in [0, 1, 2, 3, 4, 5, 6, 7] => {
        unrolled!(digit in [0, 1, 2] => {
            rows[number] &= if number >> digit & 1 == 1 { digits[digit] } else { !digits[digit] };
        });
    });
    rows
}

impl<S: Simd> ops::Index<Square> for Plane<S> {
    type Output = Row<S>;

    #[inline(always)]
    fn index(&self, square: Square) -> &Row<S> {
        &self.0[square.index()]
    }
}

impl<S: Simd> ops::IndexMut<Square> for Plane<S> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut Row<S> {
        &mut self.0[square.index()]
    }
}
