//! The leaves three plies below each member of a group.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use schlagwerk_position::Move;

use super::{
    army::squares_of,
    conditions::Conditions,
    group::Group,
    insertion::Undo,
    planes::Planes,
    row::Row,
    tally::{self, Pile, Tally},
};

/// The rows that a group is counted in.
pub(super) struct Counter<S: Simd> {
    pub(super) planes: Planes<S>,
    pub(super) conditions: Conditions<S>,
    /// Black's first moves, each with the lanes where it is legal.
    pub(super) moves: Vec<(Move, Row<S>)>,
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
pub(super) fn prepare<S: Simd>(simd: S, counter: &mut Counter<S>, group: &Group) {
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

/// Counts Black's replies after each of the listed moves.
#[simd]
#[inline(never)]
fn count_replies<S: Simd>(simd: S, counter: &mut Counter<S>, group: &Group, counts: &mut [u128]) {
    let Counter { planes, conditions, moves, pile } = counter;
    let mut undo = Undo::new(simd, planes.outline);
    let (mut tally, mut pile) = (Tally::new(simd), Pile::new(simd, pile, planes.outline.black.all.len()));
    for &(mv, lanes) in moves.iter() {
        let illegal = planes.insert(mv, conditions, &mut undo);
        planes.generate(lanes - illegal, &mut pile);
        tally.add_blocks(&mut pile);
        planes.take_back(mv, &undo);
    }
    let digits = tally.finish(pile);
    // Neighbours with the same slot are summed together.
    let mut first = 0;
    for (at, (member, lanes)) in group.members().enumerate() {
        if group.members.get(at + 1).is_none_or(|next| next.slot != member.slot) {
            counts[member.slot] += u128::from(tally::sum(digits, first..lanes.end));
            first = lanes.end;
        }
    }
}
