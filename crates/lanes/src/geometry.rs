//! Steps, rays and leaps of whole sets of squares. A direction is what one step adds to a square's index.

use fearless_simd::prelude::*;
use schlagwerk_position::{Bitboard, Color, File};

use crate::Bits;

/// Runs the body once for each value, written out, so that every shift in it is by a constant.
#[macro_export]
macro_rules! unrolled {
    ($name:pat in [$($value:expr),+] => $body:block) => {$({
        let $name = $value;
        $body
    })+};
}

/// Runs the body for each [`Axis`], and optionally for each of its two directions.
#[macro_export]
macro_rules! for_each_axis {
    ($axis:ident => $body:block) => {
        $crate::unrolled!($axis in [$crate::Axis::File, $crate::Axis::Rank, $crate::Axis::Rising, $crate::Axis::Falling] => $body)
    };
    ($axis:ident, $direction:ident => $body:block) => {
        $crate::for_each_axis!($axis => {
            $crate::unrolled!($direction in [$axis.step(), -$axis.step()] => $body);
        })
    };
}

/// A line that sliders move along, and that pinned pieces are held to.
#[derive(Clone, Copy)]
pub enum Axis {
    /// Like a1 to a8.
    File,
    /// Like a1 to h1.
    Rank,
    /// Like a1 to h8.
    Rising,
    /// Like a8 to h1.
    Falling,
}

impl Axis {
    /// The axis of a direction.
    #[cfg_attr(optimised, inline(always))]
    pub fn of(direction: i32) -> Self {
        match direction.abs() {
            1 => Self::Rank,
            9 => Self::Rising,
            7 => Self::Falling,
            _ => Self::File,
        }
    }

    /// One of the two directions; the other is its negative.
    #[cfg_attr(optimised, inline(always))]
    pub fn step(self) -> i32 {
        [8, 1, 9, 7][self as usize]
    }

    /// Whether bishops move along it.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_diagonal(self) -> bool {
        matches!(self, Self::Rising | Self::Falling)
    }
}

/// The sideways parts of a knight's leaps, each with the lengthwise part that goes forwards or backwards.
pub const KNIGHT_LEAPS: [(i32, i32); 4] = [(1, 16), (-1, 16), (2, 8), (-2, 8)];

/// The squares that a step of up to two files can land on without wrapping round the board.
#[cfg_attr(optimised, inline(always))]
fn landing_squares(direction: i32) -> Bitboard {
    let [a, b, g, h] = [File::A, File::B, File::G, File::H].map(Bitboard::file);
    match direction.rem_euclid(8) {
        1 => !a,
        2 => !(a | b),
        6 => !(g | h),
        7 => !h,
        _ => Bitboard::FULL,
    }
}

impl<S: Simd> Bits<S> {
    /// Each square moved one step, or dropped at the edge.
    #[cfg_attr(optimised, inline(always))]
    pub fn step(self, direction: i32) -> Self {
        self.shifted(direction) & landing_squares(direction)
    }

    /// What sliders on these squares attack in one direction: a Kogge-Stone fill.
    #[cfg_attr(optimised, inline(always))]
    pub fn ray(self, empty: Self, direction: i32) -> Self {
        if direction == 1 {
            // Eastwards, a borrow runs along each rank's byte up to the first blocker.
            let blockers = !empty | self;
            return Self(((blockers ^ self).0.to_bytes() - self.0.to_bytes()).bitcast()) ^ blockers;
        }
        let open = empty & landing_squares(direction);
        let open_twice = open & open.shifted(direction);
        let open_four_times = open_twice & open_twice.shifted(2 * direction);
        let mut reached = self;
        reached |= open & reached.shifted(direction);
        reached |= open_twice & reached.shifted(2 * direction);
        reached |= open_four_times & reached.shifted(4 * direction);
        reached.step(direction)
    }

    /// What pawns of `color` on these squares attack.
    #[cfg_attr(optimised, inline(always))]
    pub fn pawn_attacks(self, color: Color) -> Self {
        self.step(color.forward() - 1) | self.step(color.forward() + 1)
    }

    /// What knights on these squares attack.
    #[cfg_attr(optimised, inline(always))]
    pub fn knight_attacks(self) -> Self {
        let (near, far) = (self.step(1) | self.step(-1), self.step(2) | self.step(-2));
        near.step(16) | near.step(-16) | far.step(8) | far.step(-8)
    }

    /// What kings on these squares attack.
    #[cfg_attr(optimised, inline(always))]
    pub fn king_attacks(self) -> Self {
        let beside = self.step(1) | self.step(-1);
        beside | (beside | self).step(8) | (beside | self).step(-8)
    }

    /// Two single squares of one rank and all between them.
    #[cfg_attr(optimised, inline(always))]
    pub fn span_to(self, other: Self) -> Self {
        self.below() ^ other.below() | self | other
    }
}
