//! The leaves three plies below each member of a group.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use schlagwerk_position::Move;

use super::{
    army::{Kind, for_each_kind, squares_of},
    conditions::Conditions,
    group::Group,
    planes::{Outline, Planes},
    row::Row,
    tally::{self, Pile, Tally},
};

pub(super) struct Counter<S: Simd> {
    planes: Planes<S>,
    conditions: Conditions<S>,
    /// Black's first moves, each with the lanes where it is legal.
    moves: Vec<(Move, Row<S>)>,
    pile: Vec<Row<S>>,
}

impl<S: Simd> Counter<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self {
            planes: Planes::new(simd),
            conditions: Conditions::new(simd),
            moves: Vec::new(),
            pile: Vec::new(),
        }
    }

    /// Adds each member's leaves to its slot of `counts`.
    #[inline(always)]
    pub(super) fn count(&mut self, simd: S, group: &Group, counts: &mut [u128]) {
        if group.len > 0 {
            prepare(simd, self, group);
            count_replies(simd, self, group, counts);
        }
    }
}

/// Lists Black's first moves, and leaves the planes with White's answers made.
#[simd]
#[inline(never)]
fn prepare<S: Simd>(simd: S, counter: &mut Counter<S>, group: &Group) {
    let Counter { planes, conditions, moves, .. } = counter;
    planes.lay_out(simd, group);
    moves.clear();
    let mut free = Row::below(simd, group.len);
    for (member, lanes) in group.members() {
        if let Some(mv) = member.only_move {
            let lanes = Row::of(simd, lanes);
            moves.push((mv, lanes));
            free -= lanes;
        }
    }
    planes.generate(free, moves);
    let entered = moves.iter().map(|&(mv, _)| squares_of(mv).1).collect();
    conditions.make_answers(simd, group, entered, planes);
}

#[simd]
#[inline(never)]
fn count_replies<S: Simd>(simd: S, counter: &mut Counter<S>, group: &Group, counts: &mut [u128]) {
    let Counter { planes, conditions, moves, pile } = counter;
    let (none, base) = (Row::splat(simd, false), planes.outline);
    let (mut tally, mut pile) = (Tally::new(simd), Pile::new(simd, pile, base.black.all.len()));
    let (mut lifted, mut landed) = ([[none; 2]; 2], [[none; 7]; 2]);
    for &(mv, lanes) in moves.iter() {
        let (left, entered) = squares_of(mv);
        let black = base.black.after(mv);
        planes.outline = Outline { black, solid: (base.solid - left) | entered, ..base };
        for (square, saved) in left.into_iter().zip(&mut lifted) {
            *saved = [planes[square].black, planes[square].empty];
            (planes[square].black, planes[square].empty) = (none, !conditions.lanes[square].targets);
        }
        for (square, saved) in entered.into_iter().zip(&mut landed) {
            let taken = conditions.lanes[square].targets;
            for_each_kind!(kind => {
                saved[kind] = planes[square].white[kind];
                planes[square].white[kind] &= taken;
            });
            (saved[5], saved[6]) = (planes[square].black, planes[square].empty);
            (planes[square].black, planes[square].empty) = (!taken, Row::splat(simd, square == black.king()));
        }
        let mut en_passant = conditions.en_passant;
        if base.black.of(Kind::Pawn).contains(mv.from()) && mv.from() == mv.to().wrapping_offset(16) {
            let taken = en_passant & conditions.lanes[mv.to().wrapping_offset(8)].targets;
            if taken.any() {
                en_passant -= taken;
                planes[mv.to()].black -= taken;
                planes[mv.to()].empty = taken;
                planes.outline.solid -= mv.to();
                planes.outline.contested |= mv.to();
            }
        }
        let lanes = lanes - conditions.impossible(left, entered) - en_passant - conditions.exposed(planes);
        planes.generate(lanes, &mut pile);
        tally.add_blocks(&mut pile);
        for (square, saved) in entered.into_iter().zip(&landed) {
            for_each_kind!(kind => { planes[square].white[kind] = saved[kind] });
            (planes[square].black, planes[square].empty) = (saved[5], saved[6]);
        }
        for (square, saved) in left.into_iter().zip(&lifted) {
            [planes[square].black, planes[square].empty] = *saved;
        }
    }
    let digits = tally.finish(pile);
    let mut first = 0;
    for (at, (member, lanes)) in group.members().enumerate() {
        if group.members.get(at + 1).is_none_or(|next| next.slot != member.slot) {
            counts[member.slot] += u128::from(tally::sum(digits, first..lanes.end));
            first = lanes.end;
        }
    }
}
