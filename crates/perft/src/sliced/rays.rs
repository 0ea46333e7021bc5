//! The eight directions, and the squares that lie in each from a square.

use schlagwerk_position::{Bitboard, Square};

#[derive(Clone, Copy, Debug)]
pub(super) enum Direction {
    North,
    South,
    East,
    West,
    NorthEast,
    SouthWest,
    NorthWest,
    SouthEast,
}

/// Runs the body for each direction that a kind of slider moves in, written out.
macro_rules! for_each_direction {
    ($direction:ident of $kind:expr => $body:block) => {{
        use $crate::sliced::{army::Kind, rays::Direction::*};
        if $kind == Kind::Straight {
            schlagwerk_lanes::unrolled!($direction in [North, South, East, West] => $body);
        } else {
            schlagwerk_lanes::unrolled!($direction in [NorthEast, SouthWest, NorthWest, SouthEast] => $body);
        }
    }};
}
pub(super) use for_each_direction;

/// The files and ranks of one step, in the order of [`Direction`].
const STEPS: [(i32, i32); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1)];

static RAYS: [[Bitboard; 8]; 64] = {
    let mut rays = [[Bitboard::EMPTY; 8]; 64];
    let mut at = 0;
    while at < 64 * 8 {
        let (square, (east, north)) = (at / 8, STEPS[at % 8]);
        let (mut file, mut rank) = (square as i32 % 8 + east, square as i32 / 8 + north);
        while 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            rays[square][at % 8].0 |= 1 << (8 * rank + file);
            (file, rank) = (file + east, rank + north);
        }
        at += 1;
    }
    rays
};

impl Direction {
    /// What one step adds to a square's index.
    #[inline(always)]
    pub(super) fn step(self) -> i32 {
        let (east, north) = STEPS[self as usize];
        8 * north + east
    }

    /// The squares from the next one to the edge.
    #[inline(always)]
    pub(super) fn ray(self, from: Square) -> Bitboard {
        RAYS[from.index()][self as usize]
    }

    /// The one of `squares` that lies farthest this way from a square.
    #[inline(always)]
    pub(super) fn farthest(self, from: Square, squares: Bitboard) -> Option<Square> {
        let squares = squares & self.ray(from);
        if self.step() > 0 { squares.last() } else { squares.first() }
    }
}
