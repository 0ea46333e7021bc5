//! Where the evaluation's findings go.

use schlagwerk_position::{Bitboard, Color, Square};

use crate::{Term, term::Score};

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
}

/// Each side's sum, and nothing else.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sums(pub(crate) [Score; 2]);

impl Ledger for Sums {
    #[inline(always)]
    fn credit_times(&mut self, color: Color, _: Square, term: &Term, index: usize, times: usize) {
        self.0[color] += term.scores[index] * times;
    }

    #[inline(always)]
    fn credit_each(&mut self, color: Color, squares: Bitboard, term: &Term, index: usize) {
        self.0[color] += term.scores[index] * squares.len();
    }
}
