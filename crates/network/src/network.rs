//! A network, laid out for evaluating.

use std::{
    fmt,
    fs::File,
    path::Path,
    sync::{Arc, LazyLock},
};

use fearless_simd::{dispatch, i32x16, prelude::*};
use schlagwerk_eval::apply_ending_rules;
use schlagwerk_position::{Board, Color, Position, SimdLevel};

use crate::{
    Error, Weights,
    block::Block,
    inputs::{self, BUCKETS, INPUTS, View},
};

/// A network that is ready to evaluate. Its clones share their numbers.
#[doc(alias = "NNUE")]
#[derive(Clone)]
pub struct Network {
    /// The blocks in a row.
    pub(crate) blocks: usize,
    /// A row for each input, one of zeros, the biases, and two for each bucket.
    rows: Arc<[Block]>,
    output_biases: [i16; BUCKETS],
}

const ZERO_ROW: usize = INPUTS;
const BIAS_ROW: usize = ZERO_ROW + 1;
const OUTPUT_ROWS: usize = BIAS_ROW + 1;

impl Network {
    /// The network that Schlagwerk plays by.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            let weights = Weights::read(&include_bytes!("../built-in.network")[..]);
            weights.and_then(|weights| Network::new(&weights)).expect("the built-in file is a network")
        });
        &BUILT_IN
    }

    /// Reads a file in the format that [`Weights`] describes.
    ///
    /// # Errors
    /// If it cannot be read, or is not a network.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(&Weights::read(File::open(path)?)?)
    }

    /// A network with these numbers.
    ///
    /// # Errors
    /// If they are not as their fields' descriptions say.
    pub fn new(weights: &Weights) -> Result<Self, Error> {
        weights.check()?;
        let lists = [&weights.inputs, &vec![0; weights.width], &weights.hidden_biases, &weights.outputs];
        let rows = lists.into_iter().flat_map(|list| list.chunks(weights.width));
        Ok(Self {
            blocks: weights.width.div_ceil(Block::NEURONS),
            rows: rows.flat_map(|row| row.chunks(Block::NEURONS)).map(Block::padded).collect(),
            output_biases: std::array::from_fn(|bucket| weights.output_biases[bucket]),
        })
    }

    /// The score in centipawns, from the view of the side to move, after [`apply_ending_rules`]. In a search,
    /// [`NetworkEvaluator`](crate::NetworkEvaluator) gives the same score sooner.
    pub fn evaluate(&self, position: &Position) -> i32 {
        apply_ending_rules(position, self.evaluate_board(position, position.board()))
    }

    /// The network's own score for a board that has the position's kings and side to move.
    pub(crate) fn evaluate_board(&self, position: &Position, board: &Board) -> i32 {
        let mut sums = vec![Block::ZERO; 2 * self.blocks];
        dispatch!(SimdLevel::detect().token(), simd => {
            for (side, sums) in Color::ALL.into_iter().zip(sums.chunks_mut(self.blocks)) {
                self.add_up(simd, board, View::new(side, position.king(side)), sums);
            }
            self.output(simd, &sums, position.turn(), inputs::bucket(board))
        })
    }

    #[inline(always)]
    fn row(&self, number: usize, blocks: usize) -> &[Block] {
        &self.rows[number * blocks..][..blocks]
    }

    /// Works out one side's sums from nothing.
    #[inline(always)]
    pub(crate) fn add_up(&self, simd: impl Simd, board: &Board, view: View, sums: &mut [Block]) {
        for (at, sum) in sums.iter_mut().enumerate() {
            let mut total = self.row(BIAS_ROW, self.blocks)[at];
            for (piece, square) in board.iter() {
                total.add(simd, &self.row(view.input(inputs::placement(piece, square)), self.blocks)[at]);
            }
            *sum = total;
        }
    }

    /// Works out one side's sums from those before a move. The placements are those that it adds, leaves and takes,
    /// and one beyond the inputs stands for none.
    #[inline(always)]
    pub(crate) fn follow(
        &self,
        simd: impl Simd,
        placements: [u16; 3],
        view: View,
        before: &[Block],
        sums: &mut [Block],
    ) {
        let blocks = sums.len();
        let [added, left, taken] =
            placements.map(|placement| self.row(view.input(placement).min(ZERO_ROW), blocks));
        for at in 0..blocks {
            sums[at].follow(simd, &before[at], [&added[at], &left[at], &taken[at]]);
        }
    }

    /// The mover's score, from White's sums followed by Black's.
    #[inline(always)]
    pub(crate) fn output(&self, simd: impl Simd, sums: &[Block], turn: Color, bucket: usize) -> i32 {
        const HIDDEN_ONE: i64 = Weights::HIDDEN_ONE as i64;
        let (blocks, mut sum) = (sums.len() / 2, i64::from(self.output_biases[bucket]) * HIDDEN_ONE);
        let [white, black] =
            [turn, !turn].map(|side| self.row(OUTPUT_ROWS + 2 * bucket + side.index(), blocks));
        for at in 0..blocks {
            // 256 products just fit 32 bits.
            let total = sums[at].activate(simd, &white[at], i32x16::splat(simd, 0));
            sum += i64::from(sums[blocks + at].activate(simd, &black[at], total).reduce_sum());
        }
        (sum * i64::from(Weights::CENTIPAWNS) / (HIDDEN_ONE * HIDDEN_ONE * i64::from(Weights::OUTPUT_ONE)))
            as i32
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("blocks", &self.blocks).finish_non_exhaustive()
    }
}
