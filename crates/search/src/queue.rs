//! Scored moves, taken out best first.

use arrayvec::ArrayVec;
use fearless_simd::{i32x16, prelude::*};
use schlagwerk_position::{MAX_MOVES, Move, MoveList, Position, Stage};

/// The keys that are compared at once.
const GROUP: usize = 16;

/// A key less than any move's.
const PADDING: i32 = i32::MIN;

/// Few moves are ever taken out, so looking for the best each time beats sorting; and it is a few vector
/// comparisons, with no branch to mispredict.
pub(crate) struct Queue<S> {
    simd: S,
    moves: MoveList,
    /// For each move its score in the high half and its place in the low half, padded to whole groups.
    keys: ArrayVec<i32, { MAX_MOVES + GROUP }>,
    /// The next move's key. The moves with greater keys have been taken out.
    best: i32,
}

impl<S: Simd> Queue<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        Self { simd, moves: MoveList::new(), keys: ArrayVec::new(), best: PADDING }
    }

    /// Replaces the contents with a stage's moves. A score must fit 16 bits.
    #[inline(always)]
    pub(crate) fn fill(&mut self, position: &Position, stage: Stage, score: impl Fn(Move) -> i32) {
        position.fill_moves_with(self.simd, stage, &mut self.moves);
        self.keys.clear();
        let mut best = PADDING;
        for (place, &mv) in (0..).zip(&self.moves) {
            let key = score(mv) << 16 | place;
            self.keys.push(key);
            best = best.max(key);
        }
        self.best = best;
        self.keys.try_extend_from_slice(&[PADDING; GROUP]).expect("there is room for padding");
    }

    /// The best move.
    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<Move> {
        (self.best != PADDING).then(|| self.moves[usize::from(self.best as u16)])
    }

    /// Takes out the best move, with its score.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(Move, i32)> {
        let (mv, taken) = (self.peek()?, self.best);
        let mut best = i32x16::splat(self.simd, PADDING);
        for &group in self.keys.as_chunks::<GROUP>().0 {
            let keys = i32x16::simd_from(self.simd, group);
            best = keys.simd_lt(taken).select(best.max(keys), best);
        }
        self.best = best.reduce_max();
        Some((mv, taken >> 16))
    }
}
