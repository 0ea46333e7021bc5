//! The last plies of a tree, on one thread and with no table.

use std::hint::black_box;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;
use schlagwerk_lanes::{BATCH, Batch, Bits, Boards};
use schlagwerk_position::{Color, Move, MoveList, Position, SimdLevel, Stage};

use crate::{Method, tiers::Queues};

/// Counts shallow trees. It holds some 80 KiB of buffers, so it is made once and used often.
#[derive(Default)]
pub(crate) struct LeafCounter {
    /// Positions two plies above the leaves, gathered from any number of grandparents.
    parents: Batch,
    queues: Queues,
}

impl LeafCounter {
    /// The deepest tree that is counted in one go: well within 64 bits, and soon over.
    pub(crate) const MAX_DEPTH: u32 = 4;

    /// The depth is at least 1.
    pub(crate) fn count(
        &mut self,
        position: &mut Position,
        depth: u32,
        method: Method,
        simd: SimdLevel,
    ) -> u64 {
        dispatch!(simd.token(), simd => match (depth, method) {
            (_, Method::Make) => make_each_leaf(simd, position, depth),
            (1, _) => position.count_moves() as u64,
            _ => gather_parents(simd, self, position, depth, method) + count_batch(simd, self, method),
        })
    }
}

#[simd]
fn make_each_leaf<S: Simd>(simd: S, position: &mut Position, depth: u32) -> u64 {
    let mut moves = MoveList::new();
    position.fill_moves_with(simd, Stage::All, &mut moves);
    if depth == 1 {
        for &mv in &moves {
            let undo = position.make(mv);
            black_box(&mut *position);
            position.unmake(undo);
        }
        return moves.len() as u64;
    }
    let mut leaves = 0;
    for &mv in &moves {
        let undo = position.make(mv);
        leaves += make_each_leaf(simd, position, depth - 1);
        position.unmake(undo);
    }
    leaves
}

/// Adds the parents below a position to the batch, and returns the leaves of the batches that fill up.
#[simd]
fn gather_parents<S: Simd>(
    simd: S,
    counter: &mut LeafCounter,
    position: &mut Position,
    depth: u32,
    method: Method,
) -> u64 {
    if depth == 2 {
        counter.parents.set(0, position);
        counter.parents.len = 1;
        return 0;
    }
    let mut moves = MoveList::new();
    position.fill_moves_with(simd, Stage::All, &mut moves);
    let mut leaves = 0;
    if depth == 3 {
        for chunk in moves.chunks(Bits::<S>::LANES) {
            add_children(simd, &mut counter.parents, position, chunk);
            if counter.parents.len >= BATCH {
                leaves += count_batch(simd, counter, method);
            }
        }
    } else {
        for &mv in &moves {
            let undo = position.make(mv);
            leaves += gather_parents(simd, counter, position, depth - 1, method);
            position.unmake(undo);
        }
    }
    leaves
}

/// Makes one vector of moves in lanes, as Black's; the few special ones are then made over, one by one.
#[inline(always)]
fn add_children<S: Simd>(simd: S, batch: &mut Batch, position: &Position, moves: &[Move]) {
    let bits = Bits(S::u64s::from_fn(simd, |lane| moves.get(lane).map_or(0, |mv| mv.bits().into())));
    let flip = bits.constant(if position.turn() == Color::White { 56 } else { 0 });
    let (from, to) = ((bits.shifted(-6) ^ flip).square_from_index(), (bits ^ flip).square_from_index());
    batch.store(batch.len, &Boards::splat(simd, position, !position.turn()).after(Color::Black, from, to));
    if bits.shifted(-12).any_lane() {
        for (lane, &mv) in moves.iter().enumerate().filter(|(_, mv)| !mv.is_plain()) {
            batch.set(batch.len + lane, &position.after(mv));
        }
    }
    batch.len += moves.len();
}

#[simd]
fn count_batch<S: Simd>(simd: S, counter: &mut LeafCounter, method: Method) -> u64 {
    let leaves = match method {
        Method::Fast => counter.queues.count_fast(simd, &counter.parents),
        _ => counter.queues.count_bulk(simd, &counter.parents),
    };
    counter.parents.advance();
    leaves
}
