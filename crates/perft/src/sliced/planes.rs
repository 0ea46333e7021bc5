//! Many positions that differ in White's pieces, and in which of Black's have been taken.

use std::ops;

use fearless_simd::prelude::*;
use schlagwerk_position::{Bitboard, Square};

use super::{
    army::{Army, for_each_kind},
    group::Group,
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

/// One square in all lanes.
#[derive(Clone, Copy)]
pub(super) struct Cell<S: Simd> {
    /// The lanes with a white piece of each kind.
    pub(super) white: [Row<S>; 5],
    pub(super) black: Row<S>,
    /// The black king's square counts as empty, since the king shields no square from attack.
    pub(super) empty: Row<S>,
    /// While moves are generated: the lanes in which the black piece here may move.
    pub(super) movable: Row<S>,
    /// While moves are generated: the lanes where being in check does not say whether a piece may come here.
    /// Those are the lanes in check where it ends the check, and the others where a black piece stands here.
    pub(super) exceptions: Row<S>,
}

/// One position in each lane, with Black to move.
pub(super) struct Planes<S: Simd> {
    cells: [Cell<S>; 64],
    pub(super) outline: Outline,
    /// For each file, the lanes where White has just made a double push there.
    pub(super) double_pushes: [Row<S>; 8],
}

impl<S: Simd> Planes<S> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(simd: S) -> Self {
        let none = Row::splat(simd, false);
        let cell = Cell { white: [none; 5], black: none, empty: none, movable: none, exceptions: none };
        Self { cells: [cell; 64], outline: Outline::default(), double_pushes: [none; 8] }
    }

    /// Puts each member of a group in all of its lanes.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn lay_out(&mut self, simd: S, group: &Group) {
        let (none, all) = (Row::splat(simd, false), Row::splat(simd, true));
        for_each_kind!(kind => {
            for square in self.outline.white[kind] {
                self[square].white[kind] = none;
            }
        });
        for square in Square::ALL {
            (self[square].black, self[square].empty) = (none, all);
        }
        let mut outline = Outline { black: group.black, solid: Bitboard::FULL, ..Outline::default() };
        // Each member changes all lanes from its first on, where it differs from the member before.
        let (mut white, mut black) = (&Army::default(), Bitboard::EMPTY);
        for member in &group.members {
            let (onward, occupied) = (!Row::below(simd, member.first_lane), member.white.all | member.black);
            for_each_kind!(kind => {
                outline.white[kind] |= member.white.kinds[kind];
                for square in member.white.kinds[kind] ^ white.kinds[kind] {
                    self[square].white[kind] ^= onward;
                }
            });
            for square in member.black ^ black {
                self[square].black ^= onward;
            }
            for square in occupied ^ (white.all | black) {
                self[square].empty ^= onward;
            }
            outline.contested |= member.white.all | (group.black.all - member.black);
            outline.solid &= occupied;
            (white, black) = (&member.white, member.black);
        }
        self[group.black.king()].empty = all;
        self.outline = outline;
    }

    /// Those of `lanes` in which all these squares are empty.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn all_empty(&self, mut lanes: Row<S>, squares: Bitboard) -> Row<S> {
        for square in squares {
            lanes &= self[square].empty;
        }
        lanes
    }
}

impl<S: Simd> ops::Index<Square> for Planes<S> {
    type Output = Cell<S>;

    #[cfg_attr(optimised, inline(always))]
    fn index(&self, square: Square) -> &Cell<S> {
        &self.cells[square]
    }
}

impl<S: Simd> ops::IndexMut<Square> for Planes<S> {
    #[cfg_attr(optimised, inline(always))]
    fn index_mut(&mut self, square: Square) -> &mut Cell<S> {
        &mut self.cells[square]
    }
}
