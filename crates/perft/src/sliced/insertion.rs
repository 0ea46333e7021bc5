//! Slips Black's first move in before White's answers, which are on the planes already.
//!
//! In a lane where both are legal, the order of the two moves matters only on the squares of Black's:
//!
//! | Square | Lanes whose answer ends there | Other lanes |
//! | --- | --- | --- |
//! | Left | The white piece | Empty |
//! | Entered | The white piece, which has taken Black's | The black piece, which has taken what stood there |

use fearless_simd::prelude::*;
use schlagwerk_position::Move;

use super::{
    army::{Kind, for_each_kind, squares_of},
    conditions::Conditions,
    direction::Direction,
    planes::{Outline, Planes},
    row::Row,
};

/// What a move overwrites. Castling leaves two squares and enters two.
pub(super) struct Undo<S: Simd> {
    /// The outline with no move of Black's.
    outline: Outline,
    /// The `black` and `empty` rows of each square left.
    left: [[Row<S>; 2]; 2],
    /// The `white` rows of each square entered, and then those two.
    entered: [[Row<S>; 7]; 2],
}

impl<S: Simd> Undo<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, outline: Outline) -> Self {
        let none = Row::splat(simd, false);
        Self { outline, left: [[none; 2]; 2], entered: [[none; 7]; 2] }
    }
}

impl<S: Simd> Planes<S> {
    /// Makes the move in all lanes, and returns those whose answer is not legal after it.
    #[inline(always)]
    pub(super) fn insert(&mut self, mv: Move, conditions: &Conditions<S>, undo: &mut Undo<S>) -> Row<S> {
        let ((left, entered), before) = (squares_of(mv), &undo.outline);
        let black = before.black.after(mv);
        self.outline = Outline { black, solid: (before.solid - left) | entered, ..*before };
        for (square, saved) in left.into_iter().zip(&mut undo.left) {
            let (cell, filled) = (&mut self[square], conditions.ending_on(square));
            *saved = [cell.black, cell.empty];
            [cell.black, cell.empty] = [filled.none(), !filled];
        }
        for (square, [white @ .., was_black, was_empty]) in entered.into_iter().zip(&mut undo.entered) {
            let (cell, taken) = (&mut self[square], conditions.ending_on(square));
            (*was_black, *was_empty) = (cell.black, cell.empty);
            [cell.black, cell.empty] = [!taken, Row::splat(taken.token(), square == black.king())];
            for_each_kind!(kind => {
                white[kind] = cell.white[kind];
                cell.white[kind] &= taken;
            });
        }
        let (mut en_passant, to) = (conditions.en_passant, mv.to());
        if before.black.of(Kind::Pawn).contains(mv.from()) && mv.from() == to.wrapping_offset(16) {
            let taken = en_passant & conditions.ending_on(Direction::North.next(to));
            if taken.any() {
                en_passant -= taken;
                [self[to].black, self[to].empty] = [self[to].black - taken, taken];
                self.outline.solid -= to;
                self.outline.contested |= to;
            }
        }
        en_passant | conditions.impossible(left, entered) | conditions.exposed(self)
    }

    /// Restores the rows, but not the outline, which the next move sets anyway.
    #[inline(always)]
    pub(super) fn take_back(&mut self, mv: Move, undo: &Undo<S>) {
        let (left, entered) = squares_of(mv);
        for (square, [white @ .., was_black, was_empty]) in entered.into_iter().zip(&undo.entered) {
            let cell = &mut self[square];
            (cell.black, cell.empty) = (*was_black, *was_empty);
            for_each_kind!(kind => { cell.white[kind] = white[kind] });
        }
        for (square, saved) in left.into_iter().zip(&undo.left) {
            [self[square].black, self[square].empty] = *saved;
        }
    }
}
