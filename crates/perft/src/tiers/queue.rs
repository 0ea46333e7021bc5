//! Moves from all parents of a batch, lined up so that they fill whole vectors.

use fearless_simd::{mask8x64, prelude::*, u8x64};
use schlagwerk_lanes::{BATCH, Bits};
use schlagwerk_position::{Bitboard, MAX_MOVES};

/// A parent gives a set for each piece and four for its pawns; one vector more may be stored past the end.
const MAX_SETS: usize = BATCH * (64 + 4) + 8;

/// The most moves in a set: a queen has 27, and pawns that take one way have 28.
const SET_MOVES: usize = 32;

/// Sets of moves, and then the single moves that they unfold into.
///
/// A single move is 16 bits: its target, its origin, and its parent's slot in the top four. The moves of a
/// set are `base + target * stride`, where a stride of 65 moves a pawn's origin along with its target.
pub(super) struct Queue {
    targets: [u64; MAX_SETS],
    /// The base in the low 16 bits, and the stride above them.
    formulas: [u64; MAX_SETS],
    sets: usize,
    moves: [u16; BATCH * MAX_MOVES + SET_MOVES],
}

impl Default for Queue {
    fn default() -> Self {
        Self { targets: [0; _], formulas: [0; _], sets: 0, moves: [0; _] }
    }
}

/// One move in each lane.
pub(super) struct Moves<S: Simd> {
    pub(super) slots: Bits<S>,
    pub(super) from: Bits<S>,
    pub(super) to: Bits<S>,
}

impl<S: Simd> Moves<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, moves: &[u16]) -> Self {
        let bits = Bits::load_narrow(simd, moves);
        Self {
            slots: bits.shifted(-12),
            from: bits.shifted(-6).square_from_index(),
            to: bits.square_from_index(),
        }
    }
}

impl Queue {
    #[inline(always)]
    pub(super) fn push_piece<S: Simd>(&mut self, slots: Bits<S>, from: Bits<S>, targets: Bits<S>) {
        self.push(targets, slots.shifted(12) + from.below().len().shifted(6) + slots.constant(1 << 16));
    }

    #[inline(always)]
    pub(super) fn push_pawns<S: Simd>(&mut self, slots: Bits<S>, step: i32, targets: Bits<S>) {
        let base = (slots.shifted(12) - slots.constant((step as u64) << 6)) & slots.constant(0xffff);
        self.push(targets, base | slots.constant(65 << 16));
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, targets: Bits<S>, formulas: Bits<S>) {
        let (chosen, sets) = (!targets.is_empty(), self.sets);
        if chosen.any_true() {
            targets.store_chosen(chosen, &mut self.targets[sets..]);
            formulas.store_chosen(chosen, &mut self.formulas[sets..]);
            self.sets = sets + chosen.to_bitmask().count_ones() as usize;
        }
    }

    /// Empties the queue into single moves. Returns their number, and a slice that goes on past them.
    #[inline(always)]
    pub(super) fn unfold<S: Simd>(&mut self, simd: S) -> (usize, &[u16]) {
        let mut len = 0;
        for (&targets, &formula) in self.targets[..self.sets].iter().zip(&self.formulas) {
            let (base, stride) = (formula as u16, (formula >> 16) as u16);
            let room = &mut self.moves[len..][..SET_MOVES];
            if S::u8s::LEN == 64 {
                let all_squares = u8x64::from_fn(simd, |square| square as u8);
                let squares = all_squares.compress(mask8x64::from_bitmask(simd, targets));
                (squares.widen().0 * stride + base).store_slice(room);
            } else {
                // Four at a time, needed or not, makes the loop's length easy to predict.
                let mut rest = Bitboard(targets);
                for four in room.as_chunks_mut::<4>().0 {
                    for mv in four {
                        *mv = base.wrapping_add(rest.0.trailing_zeros() as u16 * stride);
                        rest = rest.without_first();
                    }
                    if rest.is_empty() {
                        break;
                    }
                }
            }
            len += targets.count_ones() as usize;
        }
        self.sets = 0;
        (len, &self.moves)
    }
}
