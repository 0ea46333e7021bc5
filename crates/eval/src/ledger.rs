//! Where the evaluation's findings go.

use fearless_simd::{prelude::*, u64x8};
use schlagwerk_position::{Bitboard, Color, Square};

use crate::{Term, term::Score};

/// Eight things that a piece is rewarded for attacking: as many as one vector holds.
#[derive(Clone, Copy)]
pub(crate) struct Aims {
    pub(crate) squares: [Bitboard; 8],
    /// The weight for each square that is attacked, as a term and an index.
    pub(crate) weights: [(&'static Term, usize); 8],
    /// How many of the squares earn nothing.
    pub(crate) free: [u64; 8],
}

/// Is told each weight that applies, and the piece that it is credited to.
pub(crate) trait Ledger {
    fn credit_times(&mut self, color: Color, square: Square, term: &Term, index: usize, times: usize);

    #[inline(always)]
    fn credit(&mut self, color: Color, square: Square, term: &Term, index: usize) {
        self.credit_times(color, square, term, index, 1);
    }

    #[inline(always)]
    fn credit_if(&mut self, color: Color, square: Square, term: &Term, index: usize, applies: bool) {
        self.credit_times(color, square, term, index, applies.into());
    }

    #[inline(always)]
    fn credit_each(&mut self, color: Color, squares: Bitboard, term: &Term, index: usize) {
        squares.into_iter().for_each(|square| self.credit(color, square, term, index));
    }

    #[inline(always)]
    fn credit_aims(&mut self, color: Color, square: Square, attacks: Bitboard, aims: Aims) {
        for (at, (term, index)) in aims.weights.into_iter().enumerate() {
            let times = (attacks & aims.squares[at]).len().saturating_sub(aims.free[at] as usize);
            self.credit_times(color, square, term, index, times);
        }
    }
}

/// White's sum less Black's, and nothing else.
impl Ledger for Score {
    #[inline(always)]
    fn credit_times(&mut self, color: Color, _: Square, term: &Term, index: usize, times: usize) {
        *self += term.scores[index].for_side(color) * times;
    }

    #[inline(always)]
    fn credit_each(&mut self, color: Color, squares: Bitboard, term: &Term, index: usize) {
        self.credit_times(color, Square::A1, term, index, squares.len());
    }
}

/// The same sum, with all of a piece's aims counted and weighted at once.
pub(crate) struct VectorSum<S: Simd> {
    scalar: Score,
    by_aim: u64x8<S>,
}

impl<S: Simd> VectorSum<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        Self { scalar: Score::default(), by_aim: u64x8::splat(simd, 0) }
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> Score {
        self.scalar + Score(self.by_aim.reduce_sum() as i64)
    }
}

impl<S: Simd> Ledger for VectorSum<S> {
    #[inline(always)]
    fn credit_times(&mut self, color: Color, square: Square, term: &Term, index: usize, times: usize) {
        self.scalar.credit_times(color, square, term, index, times);
    }

    #[inline(always)]
    fn credit_each(&mut self, color: Color, squares: Bitboard, term: &Term, index: usize) {
        self.scalar.credit_each(color, squares, term, index);
    }

    #[inline(always)]
    fn credit_aims(&mut self, color: Color, _: Square, attacks: Bitboard, aims: Aims) {
        let simd = self.by_aim.simd;
        let (mut squares, mut weights) = ([0; 8], [0; 8]);
        for (at, (term, index)) in aims.weights.into_iter().enumerate() {
            (squares[at], weights[at]) = (aims.squares[at].0, term.scores[index].for_side(color).0 as u64);
        }
        let counts = (u64x8::simd_from(simd, squares) & attacks.0).count_ones();
        self.by_aim +=
            counts.saturating_sub(u64x8::simd_from(simd, aims.free)) * u64x8::simd_from(simd, weights);
    }
}
