//! A count for each lane, stored one binary digit to a row.

use std::ops::Range;

use fearless_simd::prelude::*;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::MAX_MOVES;

use super::row::Row;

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
    carries_len: usize,
    blocks: usize,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let none = Row::splat(simd, false);
        Self { digits: [none; DIGITS], carries: [none; BLOCK], carries_len: 0, blocks: 0 }
    }

    /// Adds as many of a pile's rows as fill whole blocks, and takes them off.
    #[inline(always)]
    pub(super) fn add_blocks(&mut self, pile: &mut Pile<S>) {
        while pile.len >= BLOCK {
            pile.len -= BLOCK;
            let block = pile.rows[pile.len..].first_chunk().expect("a whole block");
            self.carries[self.carries_len % BLOCK] = add_block(&mut self.digits[..4], block);
            self.carries_len += 1;
            self.blocks += 1;
            if self.carries_len == BLOCK {
                self.add_carries();
            }
        }
    }

    #[inline(always)]
    fn add_carries(&mut self) {
        let mut carry = add_block(&mut self.digits[4..8], &self.carries);
        for digit in &mut self.digits[8..] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.carries_len = 0;
    }

    /// Adds all that still waits, and returns the digits that may be other than zero.
    #[inline(always)]
    pub(super) fn finish(&mut self, mut pile: Pile<S>) -> &[Row<S>] {
        let none = self.digits[0].none();
        pile.rows[pile.len..BLOCK].fill(none);
        pile.len = BLOCK;
        self.add_blocks(&mut pile);
        self.carries[self.carries_len..].fill(none);
        self.add_carries();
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

/// Adds sixteen rows to four digits in carry-save form, and returns the carry.
#[inline(always)]
fn add_block<S: Simd>(digits: &mut [Row<S>], block: &[Row<S>; BLOCK]) -> Row<S> {
    let (mut ones, mut twos, mut fours, mut eights) = (digits[0], digits[1], digits[2], digits[3]);
    let (mut to_fours, mut to_eights) = ([ones; 2], [ones; 2]);
    unrolled!(half in [0, 1] => {
        unrolled!(quarter in [0, 1] => {
            let rows = &block[8 * half + 4 * quarter..];
            let to_twos = [add_pair(&mut ones, [rows[0], rows[1]]), add_pair(&mut ones, [rows[2], rows[3]])];
            to_fours[quarter] = add_pair(&mut twos, to_twos);
        });
        to_eights[half] = add_pair(&mut fours, to_fours);
    });
    let carry = add_pair(&mut eights, to_eights);
    digits.copy_from_slice(&[ones, twos, fours, eights]);
    carry
}

/// Adds two rows to a digit, and returns the carry.
#[inline(always)]
fn add_pair<S: Simd>(digit: &mut Row<S>, [a, b]: [Row<S>; 2]) -> Row<S> {
    let carry = a & b | (a ^ b) & *digit;
    *digit ^= a ^ b;
    carry
}
