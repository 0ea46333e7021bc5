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

/// A list of moves on the stack, with room for those of any position.
pub type MoveList = ArrayVec<Move, { MAX_MOVES + PAWN_SET }>;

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

/// Writes moves into a list's spare room, and sets the list's length once, at the end.
///
/// Checked pushes cost a loop per piece whose length the CPU cannot predict, which makes listing 1.7 to 3
/// times as slow as writing past each set's end.
pub(super) struct ListWriter<'a, S> {
    simd: S,
    list: &'a mut MoveList,
    /// The first `len` slots hold moves.
    len: usize,
}

#[expect(unsafe_code, reason = "see the type's documentation")]
impl<'a, S: Simd> ListWriter<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, list: &'a mut MoveList) -> Self {
        list.clear();
        Self { simd, list, len: 0 }
    }

    #[inline(always)]
    pub(super) fn finish(self) {
        // SAFETY: `append` wrote the first `len` slots, within the capacity, with values that are not zero.
        unsafe { self.list.set_len(self.len) }
    }

    /// Appends `base + square * stride` for each target square.
    ///
    /// # Safety
    /// None of those values may be zero, and there may be at most `N` of them.
    #[inline(always)]
    unsafe fn append<const N: usize>(&mut self, targets: Bitboard, base: u16, stride: u16) {
        // The proof of `MAX_MOVES` is not relied on: an illegal `make` can break what it assumes.
        assert!(self.len <= MAX_MOVES, "the position was corrupted by an illegal move");
        let spare = self.list.as_mut_ptr().wrapping_add(self.len).cast::<u16>();
        if S::u8s::LEN == 64 {
            let all_squares = u8x64::from_fn(self.simd, |square| square as u8);
            let squares = all_squares.compress(mask8x64::from_bitmask(self.simd, targets.0));
            let moves = squares.widen().0 * stride + base;
            // SAFETY: `N` slots are spare, as asserted. Those past the new length may hold any bits.
            unsafe { spare.copy_from_nonoverlapping(moves.as_slice()[..N].as_ptr(), N) };
        } else {
            const { assert!(N < ROUND || N.is_multiple_of(ROUND)) };
            let (mut rest, mut slot) = (targets, 0);
            while rest.any() {
                for _ in 0..ROUND.min(N) {
                    let bits = base.wrapping_add(rest.0.trailing_zeros() as u16 * stride);
                    // SAFETY: `N` slots are spare, and whole rounds over at most `N` targets fill no more.
                    unsafe { spare.add(slot).write(bits) };
                    (rest, slot) = (rest.without_first(), slot + 1);
                }
            }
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
