//! Many positions that differ in White's pieces, and in which of Black's have been taken.

use fearless_simd::prelude::*;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::{Bitboard, Color::Black, Square, attacks};

use super::{
    army::{Army, Kind, for_each_kind},
    group::Group,
    plane::Plane,
    rays::{Direction, for_each_direction},
    row::Row,
};

/// What is known of all lanes at once. It says which rows are worth a look, so it may err only on one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    /// Black's pieces. A lane may lack any but the king.
    pub(super) black: Army,
    /// For each kind, at least the squares where some lane has such a white piece.
    pub(super) white: [Bitboard; 5],
    /// At least the squares where some lane has a white piece or lacks a black one.
    pub(super) contested: Bitboard,
    /// At most the squares that are occupied in every lane.
    pub(super) solid: Bitboard,
    /// At least the squares where some lane has a pawn that has just made a double push.
    pub(super) double_pushes: Bitboard,
}

/// One position in each lane, with Black to move.
pub(super) struct Planes<S: Simd> {
    pub(super) outline: Outline,
    /// White's pieces of each kind.
    pub(super) white: [Plane<S>; 5],
    pub(super) black: Plane<S>,
    /// The black king's square counts as empty, since the king shields no square from attack.
    pub(super) empty: Plane<S>,
    /// For each file, the lanes where White has just made a double push there.
    pub(super) double_pushes: [Row<S>; 8],
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self {
            outline: Outline::default(),
            white: [Plane::new(simd); 5],
            black: Plane::new(simd),
            empty: Plane::new(simd),
            double_pushes: [Row::splat(simd, false); 8],
        }
    }

    /// Puts each member of a group in all of its lanes.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, simd: S, group: &Group) {
        let (none, all) = (Row::splat(simd, false), Row::splat(simd, true));
        for_each_kind!(kind => {
            for square in self.outline.white[kind] {
                self.white[kind][square] = none;
            }
        });
        for square in Square::ALL {
            (self.black[square], self.empty[square]) = (none, all);
        }
        let mut outline = Outline { black: group.black, solid: Bitboard::FULL, ..Outline::default() };
        // Each member changes all lanes from its first on, where it differs from the member before.
        let (mut white, mut black) = (&Army::default(), Bitboard::EMPTY);
        for member in &group.members {
            let (onward, occupied) = (!Row::below(simd, member.first_lane), member.white.all | member.black);
            for_each_kind!(kind => {
                outline.white[kind] |= member.white.kinds[kind];
                for square in member.white.kinds[kind] ^ white.kinds[kind] {
                    self.white[kind][square] ^= onward;
                }
            });
            for square in member.black ^ black {
                self.black[square] ^= onward;
            }
            for square in occupied ^ (white.all | black) {
                self.empty[square] ^= onward;
            }
            outline.contested |= member.white.all | (group.black.all - member.black);
            outline.solid &= occupied;
            (white, black) = (&member.white, member.black);
        }
        self.empty[group.black.king()] = all;
        self.outline = outline;
    }

    #[inline(always)]
    pub(super) fn white(&self, kind: Kind, square: Square) -> Row<S> {
        self.white[kind as usize][square]
    }

    /// The lanes in which a white piece attacks a square, once the `vacated` squares are empty and `solid`
    /// ones block. No lane of interest may have a white slider on a vacated square.
    #[inline(always)]
    pub(super) fn attacked(&self, square: Square, vacated: Bitboard, solid: Bitboard) -> Row<S> {
        let mut attacked = self.empty[square].none();
        unrolled!((kind, origins) in [
            (Kind::Pawn, attacks::pawn(Black, square) - vacated),
            (Kind::Knight, attacks::knight(square)),
            (Kind::King, attacks::king(square))
        ] => {
            for from in origins & self.outline.white[kind as usize] {
                attacked |= self.white(kind, from);
            }
        });
        unrolled!(kind in [Kind::Diagonal, Kind::Straight] => {
            let sliders = kind.slides(square, solid) & self.outline.white[kind as usize];
            if sliders.any() {
                for_each_direction!(direction of kind => {
                    if let Some(far) = direction.farthest(square, sliders) {
                        attacked |= self.aimed_at(square, kind, direction, far, vacated);
                    }
                });
            }
        });
        attacked
    }

    /// The lanes in which a white slider attacks a square from one direction, and from no farther than `far`.
    #[inline(always)]
    pub(super) fn aimed_at(
        &self,
        square: Square,
        kind: Kind,
        direction: Direction,
        far: Square,
        vacated: Bitboard,
    ) -> Row<S> {
        let mut aimed = self.white(kind, far);
        let mut at = far.wrapping_offset(-direction.step());
        while at != square {
            if !vacated.contains(at) {
                aimed = aimed & self.empty[at] | self.white(kind, at);
            }
            at = at.wrapping_offset(-direction.step());
        }
        aimed
    }

    /// Those of `lanes` in which all these squares are empty.
    #[inline(always)]
    pub(super) fn all_empty(&self, mut lanes: Row<S>, squares: Bitboard) -> Row<S> {
        for square in squares {
            lanes &= self.empty[square];
        }
        lanes
    }
}
