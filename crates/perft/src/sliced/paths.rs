//! The squares that each lane's answer passes over, worked out from the binary digits of its two ends.
//!
//! A move's path is the part of the rectangle between its ends that is in line with its origin:
//!
//! ```text
//! . - - - T .     . . . . . .     O  origin      x  path
//! . - - x - .     . O x x T .     T  target      -  in the rectangle, but not on a diagonal of the origin
//! . - x - - .     . . . . . .
//! . O - - - .     . . . . . .     A straight move's rectangle is its path.
//! ```

use fearless_simd::prelude::*;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::Square;

use super::{
    group::{Group, PUSH},
    row::Row,
};

/// The lanes for each file, and for each rank.
#[derive(Clone, Copy)]
struct Coordinates<S: Simd>([[Row<S>; 8]; 2]);

impl<S: Simd> Coordinates<S> {
    /// Becomes those of the squares whose indices have these binary digits.
    #[inline(always)]
    fn decode(&mut self, digits: &[Row<S>; 8]) {
        for (rows, digits) in self.0.iter_mut().zip(digits.as_chunks::<3>().0) {
            unrolled!(number in [0, 1, 2, 3, 4, 5, 6, 7] => {
                rows[number] = !digits[0].none();
                unrolled!(digit in [0, 1, 2] => {
                    rows[number] &= if number >> digit & 1 == 1 { digits[digit] } else { !digits[digit] };
                });
            });
        }
    }

    #[inline(always)]
    fn at(&self, square: Square) -> Row<S> {
        self.0[0][square.file()] & self.0[1][square.rank()]
    }
}

pub(super) struct Paths<S: Simd> {
    origins: Coordinates<S>,
    targets: Coordinates<S>,
    /// The files and ranks from one end to the other; none for a knight.
    rectangles: Coordinates<S>,
    /// The moves along a file or rank.
    straight: Row<S>,
    /// The lanes whose origin is on each rising diagonal, and on each falling one.
    diagonals: [[Row<S>; 15]; 2],
    pushes: Row<S>,
}

impl<S: Simd> Paths<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let none = Row::splat(simd, false);
        let lines = Coordinates([[none; 8]; 2]);
        Self {
            origins: lines,
            targets: lines,
            rectangles: lines,
            straight: none,
            diagonals: [[none; 15]; 2],
            pushes: none,
        }
    }

    /// `knights` are the lanes where a knight arrives.
    #[inline(always)]
    pub(super) fn find(&mut self, simd: S, group: &Group, knights: Row<S>) {
        let (none, digits) = (Row::splat(simd, false), Row::digits(simd, &group.origins));
        self.origins.decode(&digits);
        self.targets.decode(&Row::digits(simd, &group.targets));
        (self.pushes, self.straight) = (digits[PUSH], none);
        let leaps = knights - self.pushes;
        for axis in 0..2 {
            let mut inside = none;
            for at in 0..8 {
                let (origins, targets) = (self.origins.0[axis][at], self.targets.0[axis][at]);
                self.rectangles.0[axis][at] = (inside | origins | targets) - leaps;
                self.straight |= origins & targets;
                inside ^= origins ^ targets;
            }
        }
        self.diagonals.as_flattened_mut().fill(none);
        for square in group.departures {
            let ((rising, falling), origins) = (diagonals(square), self.origins.at(square));
            self.diagonals[0][rising] |= origins;
            self.diagonals[1][falling] |= origins;
        }
    }

    #[inline(always)]
    pub(super) fn ending_on(&self, square: Square) -> Row<S> {
        self.targets.at(square)
    }

    /// The answers that start from a square, pass over it, or push a pawn onto it.
    #[inline(always)]
    pub(super) fn needing(&self, square: Square) -> Row<S> {
        let (rising, falling) = diagonals(square);
        let in_line = self.straight | self.diagonals[0][rising] | self.diagonals[1][falling];
        ((self.rectangles.at(square) & in_line) - (self.ending_on(square) - self.pushes))
            | self.origins.at(square)
    }
}

/// The numbers of the rising and the falling diagonal through a square.
#[inline(always)]
fn diagonals(square: Square) -> (usize, usize) {
    let (file, rank) = (square.file().index(), square.rank().index());
    (7 + file - rank, file + rank)
}
