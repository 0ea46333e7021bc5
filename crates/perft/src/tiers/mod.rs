//! The last two plies, for a batch of parents in which White moves and Black replies.
//!
//! Black's replies are counted once per parent, as if White had passed. Each of White's moves then falls in
//! the cheapest tier that accounts for all it changes:
//!
//! | Tier | The move changes | The work per move |
//! | --- | --- | --- |
//! | [`tallied`] | at most how far Black's pieces and pawns can go | none: whole sets are summed at once |
//! | [`king`] | that, and maybe where Black's king can go | the king's moves are recounted |
//! | [`full`] | maybe checks, pins or en passant | all replies are recounted |
//!
//! The `bulk` method puts every move in the full tier.

mod full;
mod king;
mod queue;
mod tallied;
mod tally;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use full::Upsets;
use king::KingZone;
use queue::Queue;
use schlagwerk_lanes::{
    BATCH, Batch, Bits, Boards, Mask, MoveVisitor, PieceMoves, count_replies, specialised,
};
use schlagwerk_position::Color::{Black, White};
use tallied::TalliedTier;

/// The moves that wait to be made, until all of a batch's are known and can fill whole vectors.
#[derive(Default)]
pub(crate) struct Queues {
    king: Queue,
    full: Queue,
    /// For each parent, the rooks that Black might castle with.
    castling_rooks: [u64; BATCH],
}

impl Queues {
    /// The leaves two plies below the first [`BATCH`] parents, by the `fast` method.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn count_fast<S: Simd>(&mut self, simd: S, parents: &Batch) -> u64 {
        let mut leaves = Bits::splat(simd, 0);
        for slot in (0..parents.len.min(BATCH)).step_by(Bits::<S>::LANES) {
            leaves += sort_into_tiers(simd, parents, slot, self);
        }
        (leaves
            + king::count(simd, parents, &self.castling_rooks, &mut self.king)
            + full::count(simd, parents, &mut self.full))
        .sum()
    }

    /// The same leaves by the `bulk` method.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn count_bulk<S: Simd>(&mut self, simd: S, parents: &Batch) -> u64 {
        let mut leaves = Bits::splat(simd, 0);
        for slot in (0..parents.len.min(BATCH)).step_by(Bits::<S>::LANES) {
            leaves += queue_all(simd, parents, slot, &mut self.full);
        }
        (leaves + full::count(simd, parents, &mut self.full)).sum()
    }
}

/// Sends moves to the full tier, and counts the replies to special ones at once.
struct FullTier<'a, S: Simd> {
    queue: &'a mut Queue,
    slots: Bits<S>,
    leaves: Bits<S>,
}

impl<'a, S: Simd> FullTier<'a, S> {
    #[cfg_attr(optimised, inline(always))]
    fn new(simd: S, first_slot: usize, queue: &'a mut Queue) -> Self {
        let slots = Bits::lane_numbers(simd) + Bits::splat(simd, first_slot as u64);
        Self { queue, slots, leaves: slots.zero() }
    }
}

impl<S: Simd> MoveVisitor<S> for FullTier<'_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn piece(&mut self, moves: PieceMoves<S>) {
        self.queue.push_piece(self.slots, moves.from, moves.targets);
    }

    #[cfg_attr(optimised, inline(always))]
    fn pawns(&mut self, step: i32, targets: Bits<S>) {
        self.queue.push_pawns(self.slots, step, targets);
    }

    #[cfg_attr(optimised, inline(always))]
    fn special(&mut self, children: &Boards<S>, lanes: Mask<S>) {
        self.leaves += count_replies(children).only_if(lanes);
    }
}

/// Queues the plain moves of one vector of parents, and returns the leaves below the others.
#[simd]
fn queue_all<S: Simd>(simd: S, parents: &Batch, slot: usize, queue: &mut Queue) -> Bits<S> {
    let boards = parents.load(simd, slot);
    let mut tier = FullTier::new(simd, slot, queue);
    boards.visit_moves(&boards.legality(White), &mut tier);
    tier.leaves
}

/// Splits each set of moves among the tiers.
struct Sorter<'a, S: Simd> {
    upsets: Upsets<S>,
    zone: KingZone<S>,
    tallied: TalliedTier<S>,
    full: FullTier<'a, S>,
    king_queue: &'a mut Queue,
    /// The moves that leave the king's moves as they are.
    harmless: Bits<S>,
}

impl<S: Simd> MoveVisitor<S> for Sorter<'_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn piece(&mut self, moves: PieceMoves<S>) {
        let PieceMoves { role, from, targets, .. } = moves;
        let full = targets & (self.upsets.by_piece(role, from) | self.tallied.entangled_with_piece(&moves));
        let tallied = targets ^ full;
        let near_king = tallied & self.zone.touched_by_piece(role, from);
        self.tallied.record_piece(role, from, tallied);
        self.harmless += (tallied ^ near_king).len();
        self.king_queue.push_piece(self.full.slots, from, near_king);
        self.full.piece(PieceMoves { targets: full, ..moves });
    }

    #[cfg_attr(optimised, inline(always))]
    fn pawns(&mut self, step: i32, targets: Bits<S>) {
        let full = targets & (self.upsets.by_pawns(step) | self.tallied.entangled_with_pawns(step));
        let tallied = targets ^ full;
        let near_king = tallied & self.zone.touched_by_pawns(step);
        self.tallied.record_pawns(step, tallied);
        self.harmless += (tallied ^ near_king).len();
        self.king_queue.push_pawns(self.full.slots, step, near_king);
        self.full.pawns(step, full);
    }

    #[cfg_attr(optimised, inline(always))]
    fn special(&mut self, children: &Boards<S>, lanes: Mask<S>) {
        self.full.special(children, lanes);
    }
}

/// Queues the moves of one vector of parents that must be made, and returns the leaves known without them.
#[simd]
fn sort_into_tiers<S: Simd>(simd: S, parents: &Batch, slot: usize, queues: &mut Queues) -> Bits<S> {
    let boards = parents.load(simd, slot);
    specialised!(boards => sort_boards(&boards, slot, queues))
}

#[cfg_attr(optimised, inline(always))]
fn sort_boards<S: Simd>(boards: &Boards<S>, slot: usize, queues: &mut Queues) -> Bits<S> {
    let replies = boards.legality(Black).out_of_check(boards);
    let rooks = boards.castling_candidates(&replies, boards.by_color[Black]);
    let king_moves = boards.count_king_moves(Black, replies.danger, rooks);
    let mut sorter = Sorter {
        upsets: Upsets::new(boards),
        zone: KingZone::new(boards, rooks),
        tallied: TalliedTier::new(boards, &replies),
        full: FullTier::new(boards.token(), slot, &mut queues.full),
        king_queue: &mut queues.king,
        harmless: rooks.zero(),
    };
    rooks.store(&mut queues.castling_rooks[slot..]);
    boards.visit_moves(&boards.legality(White), &mut sorter);
    sorter.full.leaves + sorter.tallied.piece_replies() + sorter.harmless * king_moves
}
