//! The eight directions that sliders move in.

use fearless_simd::{prelude::*, u64x4};
use schlagwerk_lanes::unrolled;
use schlagwerk_position::{Bitboard, File, Square};

use super::army::Kind;

/// North is towards Black's side. The first four add to a square's index, and the others are their opposites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    North,
    East,
    NorthEast,
    NorthWest,
    South,
    West,
    SouthWest,
    SouthEast,
}

/// Runs the body for each direction, written out, so that every step in it is a constant.
macro_rules! for_each_direction {
    ($direction:ident => $body:block) => {{
        use $crate::sliced::direction::Direction::*;
        schlagwerk_lanes::unrolled!($direction in [North, East, NorthEast, NorthWest, South, West, SouthWest, SouthEast] => $body);
    }};
}
pub(super) use for_each_direction;

const STEPS: [u64; 4] = [8, 1, 9, 7];

/// For each direction, the squares that a step can land on without wrapping round the board.
const LANDINGS: [u64; 8] = {
    let (eastward, westward) = (!Bitboard::file(File::A).0, !Bitboard::file(File::H).0);
    [u64::MAX, eastward, eastward, westward, u64::MAX, westward, westward, eastward]
};

static RAYS: [[u64; 8]; 64] = {
    let mut rays = [[0; 8]; 64];
    let mut at = 0;
    while at < 64 * 8 {
        let (square, direction) = (at / 8, at % 8);
        let (mut next, step) = (1 << square, STEPS[direction % 4]);
        while next != 0 {
            next = LANDINGS[direction] & if direction < 4 { next << step } else { next >> step };
            rays[square][direction] |= next;
        }
        at += 1;
    }
    rays
};

impl Direction {
    /// The slider that moves this way.
    #[inline(always)]
    pub(super) fn kind(self) -> Kind {
        if self as usize % 4 < 2 { Kind::Straight } else { Kind::Diagonal }
    }

    /// The squares from the next one to the edge.
    #[inline(always)]
    pub(super) fn ray(self, from: Square) -> Bitboard {
        Bitboard(RAYS[from][self as usize])
    }

    /// The next square, which must be on the board.
    #[inline(always)]
    pub(super) fn next(self, square: Square) -> Square {
        let step = STEPS[self as usize % 4] as i32;
        square.wrapping_offset(if (self as usize) < 4 { step } else { -step })
    }

    /// The squares from which one step leads to any of these.
    #[inline(always)]
    pub(super) fn before(self, squares: Bitboard) -> Bitboard {
        let (squares, step) = (squares.0 & LANDINGS[self as usize], STEPS[self as usize % 4]);
        Bitboard(if (self as usize) < 4 { squares >> step } else { squares << step })
    }
}

/// For each direction, the squares from which a slider is seen that way, if only `solid` squares block.
/// These are eight Kogge-Stone fills, four to a vector.
#[inline(always)]
pub(super) fn sightings<S: Simd>(
    simd: S,
    straight: Bitboard,
    diagonal: Bitboard,
    solid: Bitboard,
) -> [u64; 8] {
    let mut sightings = [0; 8];
    let steps = u64x4::from_slice(simd, &STEPS);
    unrolled!(first in [0, 4] => {
        // The fill runs from the sliders, and so against the direction.
        let landings = u64x4::from_slice(simd, &LANDINGS[4 - first..][..4]);
        let mut open = landings & !solid.0;
        let mut reached = u64x4::from_slice(simd, &[straight.0, straight.0, diagonal.0, diagonal.0]);
        unrolled!(distance in [steps, steps << 1, steps << 2] => {
            reached |= open & if first == 0 { reached >> distance } else { reached << distance };
            open &= if first == 0 { open >> distance } else { open << distance };
        });
        let _ = open;
        (landings & if first == 0 { reached >> steps } else { reached << steps }).store_slice(&mut sightings[first..][..4]);
    });
    sightings
}
