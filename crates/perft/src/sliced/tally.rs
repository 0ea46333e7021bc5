//! A count for each lane, stored one binary digit to a row.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::MAX_MOVES;

use super::row::{Row, VECTORS};

/// The digits of a lane's count, which is at most of all replies to all moves.
const DIGITS: usize = (MAX_MOVES * MAX_MOVES).ilog2() as usize + 1;

/// Rows are added so many at a time, which gives one carry out of the four lowest digits.
const BLOCK: usize = 16;

/// Rows that wait to be added.
pub(super) struct Pile<'a, S: Simd> {
    rows: &'a mut [Row<S>],
    len: usize,
}

impl<'a, S: Simd> Pile<'a, S> {
    /// Between two calls of [`Tally::add_blocks`], the rows of one position's moves are pushed.
    #[inline(always)]
    pub(super) fn new(simd: S, room: &'a mut Vec<Row<S>>, pieces: usize) -> Self {
        // A queen has 27 moves, and 7 again along a pin.
        let rows = 34 * pieces + 2 * BLOCK;
        if room.len() < rows {
            room.resize(rows, Row::splat(simd, false));
        }
        Self { rows: room, len: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, row: Row<S>) {
        self.rows[self.len] = row;
        self.len += 1;
    }
}

pub(super) struct Tally<S: Simd> {
    digits: [Row<S>; DIGITS],
    /// Carries that are worth 16 each, and wait for a block of their own.
    carries: [Row<S>; BLOCK],
    blocks: usize,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let none = Row::splat(simd, false);
        Self { digits: [none; DIGITS], carries: [none; BLOCK], blocks: 0 }
    }

    /// Adds as many of a pile's rows as fill whole blocks, and takes them off.
    #[inline(always)]
    pub(super) fn add_blocks(&mut self, pile: &mut Pile<S>) {
        let (rest, blocks) = pile.rows[..pile.len].as_rchunks();
        for block in blocks {
            let digits = self.digits.first_chunk_mut().expect("four digits");
            add_block(block[0].token(), digits, block, &mut self.carries[self.blocks % BLOCK]);
            self.blocks += 1;
            if self.blocks.is_multiple_of(BLOCK) {
                add_carries(block[0].token(), self);
            }
        }
        pile.len = rest.len();
    }

    /// Adds all that still waits, and returns the digits that may be other than zero.
    #[inline(always)]
    pub(super) fn finish(&mut self, mut pile: Pile<S>) -> &[Row<S>] {
        let none = self.digits[0].none();
        pile.rows[pile.len..BLOCK].fill(none);
        pile.len = BLOCK;
        self.add_blocks(&mut pile);
        self.carries[self.blocks % BLOCK..].fill(none);
        add_carries(none.token(), self);
        &self.digits[..DIGITS.min((self.blocks * BLOCK).ilog2() as usize + 1)]
    }
}

/// The sum of the counts in a range of lanes.
#[inline(always)]
pub(super) fn sum<S: Simd>(digits: &[Row<S>], lanes: Range<usize>) -> u64 {
    let mut sum = 0;
    for word in lanes.start / 64..lanes.end.div_ceil(64) {
        let [before_start, before_end] = [lanes.start, lanes.end]
            .map(|lane| !u64::MAX.unbounded_shl(lane.saturating_sub(64 * word) as u32));
        let mut part = 0;
        for digit in digits.iter().rev() {
            part = 2 * part + u64::from((digit.word(word) & before_end & !before_start).count_ones());
        }
        sum += part;
    }
    sum
}

#[simd]
#[inline(never)]
fn add_carries<S: Simd>(simd: S, tally: &mut Tally<S>) {
    let (digits, higher) = tally.digits[4..].split_first_chunk_mut().expect("four digits more");
    let mut carry = digits[0];
    add_block(simd, digits, &tally.carries, &mut carry);
    for digit in higher {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
}

/// Adds sixteen rows to four digits in carry-save form. It is out of line, since it needs all registers.
#[simd]
#[inline(never)]
fn add_block<S: Simd>(_simd: S, digits: &mut [Row<S>; 4], block: &[Row<S>; BLOCK], carry: &mut Row<S>) {
    for at in 0..VECTORS {
        let [ones, twos, fours, eights] = digits;
        let (mut to_fours, mut to_eights) = ([ones.0[at]; 2], [ones.0[at]; 2]);
        unrolled!(half in [0, 1] => {
            unrolled!(quarter in [0, 1] => {
                let rows = &block[8 * half + 4 * quarter..];
                let first = add_pair::<S>(&mut ones.0[at], [rows[0].0[at], rows[1].0[at]]);
                let second = add_pair::<S>(&mut ones.0[at], [rows[2].0[at], rows[3].0[at]]);
                to_fours[quarter] = add_pair::<S>(&mut twos.0[at], [first, second]);
            });
            to_eights[half] = add_pair::<S>(&mut fours.0[at], to_fours);
        });
        carry.0[at] = add_pair::<S>(&mut eights.0[at], to_eights);
    }
}

/// Adds two bits in each lane to a digit, and returns the carry.
#[inline(always)]
fn add_pair<S: Simd>(digit: &mut S::u64s, [a, b]: [S::u64s; 2]) -> S::u64s {
    let carry = a & b | (a ^ b) & *digit;
    *digit ^= a ^ b;
    carry
}
