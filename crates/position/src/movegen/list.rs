//! The move list, and the sink that writes it.

use core::mem::MaybeUninit;

use arrayvec::ArrayVec;
use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::generator::Sink;
use crate::{Bitboard, Move, Square};

/// No accepted position has more legal moves.
///
/// With `n` men a side has at most `27n` moves, the most that a queen has. Each of the other `64 - n`
/// squares is entered from at most 8 directions and by 8 knights; 22 promotions count three times more, and
/// there are 2 castlings: `16(64 - n) + 68`. The smaller of the two bounds is greatest at `n = 26`.
pub const MAX_MOVES: usize = 676;

/// Holds any set of pawn moves: pawns that take one way need two squares each, on 56 squares.
const PAWN_SET: usize = 32;

/// Holds any set of one piece's moves, since a queen's come in two.
const PIECE_SET: usize = 16;

/// Without AVX-512, moves are written this many at a time, needed or not, so that the loop is easy to predict.
const ROUND: usize = 8;

/// The same for captures, at every level. Whether a set has any cannot be predicted, so one round always runs.
const SPARSE_ROUND: usize = 2;

/// The room that listing needs: for the moves of any position, and for writing past their end.
pub const MOVE_SLOTS: usize = MAX_MOVES + PAWN_SET;

/// A list of moves on the stack, with room for those of any position.
pub type MoveList = ArrayVec<Move, MOVE_SLOTS>;

type Slots = [MaybeUninit<Move>; MOVE_SLOTS];

/// Replaces a list's contents with what a [`ListWriter`] writes. `write` returns that writer's length.
#[inline(always)]
#[expect(unsafe_code, reason = "see `ListWriter`")]
pub(super) fn refill(list: &mut MoveList, write: impl FnOnce(&mut Slots) -> usize) {
    list.clear();
    // SAFETY: the list has that capacity, and none of it is in use.
    let len = write(unsafe { &mut *list.as_mut_ptr().cast() });
    // SAFETY: `append` wrote the first `len` slots with values that are not zero.
    unsafe { list.set_len(len) }
}

/// A list that `fill` has filled. Returning one by value costs a copy of its whole capacity, which takes
/// longer than generating the moves, unless one call that is not inlined writes all of it.
#[inline(always)]
#[expect(unsafe_code, reason = "it halves the time to list moves")]
pub(super) fn built_in_place(fill: impl FnOnce(&mut MoveList)) -> MoveList {
    #[inline(never)]
    fn build(place: &mut MaybeUninit<MoveList>, fill: impl FnOnce(&mut MoveList)) {
        fill(place.write(MoveList::new()));
    }
    let mut place = MaybeUninit::uninit();
    build(&mut place, fill);
    // SAFETY: `build` has written a list there.
    unsafe { place.assume_init() }
}

/// Writes moves into slots, a set at a time.
///
/// Checked pushes cost a loop per piece whose length the CPU cannot predict, which makes listing 1.7 to 3
/// times as slow as writing past each set's end.
pub(super) struct ListWriter<'a, S> {
    simd: S,
    slots: &'a mut Slots,
    /// The first `len` slots hold moves.
    len: usize,
    /// Whether most sets have no move or one, as sets of captures do.
    is_sparse: bool,
}

#[expect(unsafe_code, reason = "see the type's documentation")]
impl<'a, S: Simd> ListWriter<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, slots: &'a mut Slots, is_sparse: bool) -> Self {
        Self { simd, slots, len: 0, is_sparse }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Appends `base + square * stride` for each target square.
    ///
    /// # Safety
    /// None of those values may be zero, and there may be at most `N` of them.
    #[inline(always)]
    unsafe fn append<const N: usize>(&mut self, targets: Bitboard, base: u16, stride: u16) {
        // The proof of `MAX_MOVES` is not relied on: an illegal `make` can break what it assumes.
        assert!(self.len <= MAX_MOVES, "the position was corrupted by an illegal move");
        let spare = self.slots.as_mut_ptr().wrapping_add(self.len).cast::<u16>();
        if self.is_sparse || S::u8s::LEN < 64 {
            const { assert!(N == 1 || N.is_multiple_of(ROUND) && N.is_multiple_of(SPARSE_ROUND)) };
            let round = if self.is_sparse { SPARSE_ROUND } else { ROUND };
            let (mut rest, mut slot) = (targets, 0);
            while rest.any() || self.is_sparse && slot == 0 {
                for _ in 0..round.min(N) {
                    let bits = base.wrapping_add(rest.0.trailing_zeros() as u16 * stride);
                    // SAFETY: `N` slots are spare, and whole rounds over at most `N` targets fill no more.
                    unsafe { spare.add(slot).write(bits) };
                    (rest, slot) = (rest.without_first(), slot + 1);
                }
            }
        } else {
            let all_squares = u8x64::from_fn(self.simd, |square| square as u8);
            let squares = all_squares.compress(mask8x64::from_bitmask(self.simd, targets.0));
            let moves = squares.widen().0 * stride + base;
            // SAFETY: `N` slots are spare, as asserted. Those past the new length may hold any bits.
            unsafe { spare.copy_from_nonoverlapping(moves.as_slice()[..N].as_ptr(), N) };
        }
        self.len += targets.len();
    }
}

#[expect(unsafe_code, reason = "see the type's documentation")]
impl<S: Simd> Sink for ListWriter<'_, S> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        // SAFETY: only a move from a1 to a1 is zero, and no attack table holds the piece's own square.
        // The generator's sets come from the table of a knight, bishop, rook or king, or lie on one line.
        unsafe { self.append::<PIECE_SET>(targets, (from as u16) << 6, 1) }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        assert!(targets.len() <= PAWN_SET, "the position was corrupted by an illegal move");
        // SAFETY: the value is `(to - step) << 6 | to`, which is zero only if `to` and `step` both are.
        unsafe { self.append::<PAWN_SET>(targets, (-step << 6) as u16, 65) }
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        // SAFETY: the one value written is that of a move.
        unsafe { self.append::<1>(Square::A1.into(), mv.bits(), 0) }
    }
}

#[cfg(test)]
mod tests {
    use std::{boxed::Box, panic};

    use fearless_simd::dispatch;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::{Position, SimdLevel, Stage};

    /// Lists each stage at each level. The list is on the heap, where a sanitizer sees any write past its end.
    fn list_everywhere(position: &Position) {
        for level in SimdLevel::available() {
            for stage in [Stage::All, Stage::Noisy, Stage::Quiet] {
                let listed = panic::catch_unwind(|| {
                    let mut list = Box::new(MoveList::new());
                    dispatch!(level.token(), simd => position.fill_moves_with(simd, stage, &mut list));
                    list
                });
                let Ok(list) = listed else { continue };
                // SAFETY: a move has the layout of its bits. Read as moves, they would be assumed not to be zero.
                #[expect(unsafe_code, reason = "no safe call can see a move that is zero")]
                let bits = unsafe { core::slice::from_raw_parts(list.as_ptr().cast::<u16>(), list.len()) };
                assert!(bits.len() <= MOVE_SLOTS && !core::hint::black_box(bits).contains(&0));
            }
        }
    }

    #[test]
    fn illegal_moves_leave_the_writer_in_bounds() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
        let queens: Position = "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w".parse().unwrap();
        for start in [queens, Position::default()].iter().cycle().take(600) {
            let mut position = start.clone();
            for _ in 0..rng.random_range(1..60) {
                position.make_unchecked(Move::from_bits(rng.random_range(1..0x8000)).unwrap());
            }
            list_everywhere(&position);
        }
    }

    /// A corrupted position could have more moves than any valid one.
    #[test]
    fn a_writer_that_is_full_panics_before_it_overflows() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
        for level in SimdLevel::available().into_iter().cycle().take(100) {
            let mut slots = Box::new([MaybeUninit::uninit(); MOVE_SLOTS]);
            let overfill = panic::AssertUnwindSafe(|| {
                dispatch!(level.token(), simd => {
                    let mut writer = ListWriter::new(simd, &mut slots, rng.random());
                    while writer.len() <= MOVE_SLOTS {
                        writer.pawns(8, Bitboard(rng.random::<u64>() & 0xffff_ffff << 16));
                        writer.special(Move::NULL);
                    }
                });
            });
            assert!(panic::catch_unwind(overfill).is_err(), "{level}");
        }
    }
}
