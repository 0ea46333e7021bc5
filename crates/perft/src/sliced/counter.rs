//! The leaves three plies below each member of a group.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use schlagwerk_position::Move;

use super::{
    army::{Kind, for_each_kind, squares_of},
    conditions::Conditions,
    generator::Scratch,
    group::Group,
    planes::{Outline, Planes},
    row::Row,
    tally::{self, Pile, Tally},
};

pub(super) struct Counter<S: Simd> {
    planes: Planes<S>,
    scratch: Scratch<S>,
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
            scratch: Scratch::new(simd),
            conditions: Conditions::new(simd),
            moves: Vec::new(),
            pile: Vec::new(),
        }
    }

    /// Adds each member's leaves to its slot of `counts`.
    #[inline(always)]
    pub(super) fn count(&mut self, simd: S, group: &Group, counts: &mut [u64]) {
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
    let Counter { planes, scratch, conditions, moves, .. } = counter;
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
    planes.generate(free, scratch, moves);
    conditions.make_answers(simd, group, planes);
}

#[simd]
#[inline(never)]
fn count_replies<S: Simd>(simd: S, counter: &mut Counter<S>, group: &Group, counts: &mut [u64]) {
    let Counter { planes, scratch, conditions, moves, pile } = counter;
    let (none, base) = (Row::splat(simd, false), planes.outline);
    let (mut tally, mut pile) = (Tally::new(simd), Pile::new(simd, pile, base.black.all.len()));
    let (mut lifted, mut landed) = ([[none; 2]; 2], [[none; 7]; 2]);
    for &(mv, lanes) in moves.iter() {
        let (left, entered) = squares_of(mv);
        let black = base.black.after(mv);
        planes.outline = Outline { black, solid: (base.solid - left) | entered, ..base };
        for (square, saved) in left.into_iter().zip(&mut lifted) {
            *saved = [planes.black[square], planes.empty[square]];
            (planes.black[square], planes.empty[square]) = (none, !conditions.targets[square]);
        }
        for (square, saved) in entered.into_iter().zip(&mut landed) {
            let taken = conditions.targets[square];
            for_each_kind!(kind => {
                saved[kind] = planes.white[kind][square];
                planes.white[kind][square] &= taken;
            });
            (saved[5], saved[6]) = (planes.black[square], planes.empty[square]);
            (planes.black[square], planes.empty[square]) = (!taken, Row::splat(simd, square == black.king()));
        }
        let mut en_passant = conditions.en_passant;
        if base.black.of(Kind::Pawn).contains(mv.from()) && mv.from() == mv.to().wrapping_offset(16) {
            let taken = en_passant & conditions.targets[mv.to().wrapping_offset(8)];
            if taken.any() {
                en_passant -= taken;
                planes.black[mv.to()] -= taken;
                planes.empty[mv.to()] = taken;
                planes.outline.solid -= mv.to();
                planes.outline.contested |= mv.to();
            }
        }
        let lanes = lanes - conditions.impossible(left, entered) - en_passant - conditions.exposed(planes);
        planes.generate(lanes, scratch, &mut pile);
        tally.add_blocks(&mut pile);
        for (square, saved) in entered.into_iter().zip(&landed) {
            for_each_kind!(kind => { planes.white[kind][square] = saved[kind] });
            (planes.black[square], planes.empty[square]) = (saved[5], saved[6]);
        }
        for (square, saved) in left.into_iter().zip(&lifted) {
            [planes.black[square], planes.empty[square]] = *saved;
        }
    }
    let digits = tally.finish(pile);
    let mut first = 0;
    for (at, (member, lanes)) in group.members().enumerate() {
        if group.members.get(at + 1).is_none_or(|next| next.slot != member.slot) {
            counts[member.slot] += tally::sum(digits, first..lanes.end);
            first = lanes.end;
        }
    }
}
