//! The network in floating point, and the gradient of its error.

use fearless_simd::{f32x16, prelude::*};
use rand::{Rng, RngExt};
use schlagwerk_network::{
    Weights,
    inputs::{BUCKETS, INPUTS},
};

use super::example::Example;
use crate::data::expected_points;

const LANES: usize = 16;
const VECTORS: usize = 4;

/// A number for each of 64 neurons, which is as many as AVX2's registers hold with room to spare.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Run([[f32; LANES]; VECTORS]);

impl Run {
    pub(super) const NEURONS: usize = LANES * VECTORS;
    pub(super) const ZERO: Self = Self([[0.0; LANES]; VECTORS]);

    #[inline(always)]
    pub(super) fn numbers(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, at: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0[at])
    }

    #[inline(always)]
    pub(super) fn add(&mut self, simd: impl Simd, other: &Self) {
        for at in 0..VECTORS {
            (self.vector(simd, at) + other.vector(simd, at)).store_array(&mut self.0[at]);
        }
    }
}

// The rows, in the order of `Weights`. The last has only a number for each bucket.
const BIAS_ROW: usize = INPUTS;
const OUTPUT_ROWS: usize = BIAS_ROW + 1;
const OUTPUT_BIAS_ROW: usize = OUTPUT_ROWS + 2 * BUCKETS;
const ROWS: usize = OUTPUT_BIAS_ROW + 1;

/// What stands for 1 in a row of `Weights`.
fn unit(row: usize) -> f32 {
    match row {
        ..OUTPUT_ROWS => Weights::HIDDEN_ONE.into(),
        OUTPUT_ROWS..OUTPUT_BIAS_ROW => Weights::OUTPUT_ONE.into(),
        _ => (Weights::HIDDEN_ONE * Weights::OUTPUT_ONE).into(),
    }
}

/// A number for each weight: the weights themselves, or a gradient.
#[derive(Clone, Debug)]
pub(super) struct Model {
    runs_per_row: usize,
    pub(super) runs: Vec<Run>,
}

impl Model {
    /// No weight may grow beyond this, so that all fit once they are whole numbers.
    pub(super) const LIMIT: f32 = 1.98;

    pub(super) fn zero(width: usize) -> Self {
        let runs_per_row = width / Run::NEURONS;
        Self { runs_per_row, runs: vec![Run::ZERO; ROWS * runs_per_row] }
    }

    pub(super) fn random(width: usize, rng: &mut impl Rng) -> Self {
        let mut model = Self::zero(width);
        for (row, number) in model.numbers() {
            // A positive bias has each neuron start where it has a gradient.
            *number = if row == BIAS_ROW { 0.25 } else { rng.random_range(-0.05..0.05) };
        }
        model
    }

    pub(super) fn from_weights(weights: &Weights) -> Self {
        let mut model = Self::zero(weights.width);
        let whole = [&weights.inputs, &weights.hidden_biases, &weights.outputs, &weights.output_biases];
        for ((row, number), &whole) in model.numbers().zip(whole.into_iter().flatten()) {
            *number = f32::from(whole) / unit(row);
        }
        model
    }

    pub(super) fn into_weights(mut self) -> Weights {
        let width = self.width();
        let mut whole = self.numbers().map(|(row, number)| (*number * unit(row)).round() as i16);
        let [inputs, hidden_biases, outputs, output_biases] =
            [INPUTS * width, width, 2 * BUCKETS * width, BUCKETS]
                .map(|count| whole.by_ref().take(count).collect());
        Weights { width, inputs, hidden_biases, outputs, output_biases }
    }

    pub(super) fn width(&self) -> usize {
        self.runs_per_row * Run::NEURONS
    }

    /// Each number, and its row.
    fn numbers(&mut self) -> impl Iterator<Item = (usize, &mut f32)> {
        let width = self.width();
        self.runs.iter_mut().flat_map(Run::numbers).enumerate().map(move |(at, number)| (at / width, number))
    }

    #[inline(always)]
    fn place(&self, row: usize, run: usize) -> usize {
        row * self.runs_per_row + run
    }

    /// The mover's score in centipawns. It leaves the clipped sums in `hidden`: the mover's, then the opponent's.
    #[inline(always)]
    fn evaluate(&self, simd: impl Simd, example: &Example, hidden: &mut Vec<Run>) -> f32 {
        let (bucket, mut total) = (usize::from(example.bucket), f32x16::splat(simd, 0.0));
        hidden.clear();
        for (side, view) in example.views.into_iter().enumerate() {
            for run in 0..self.runs_per_row {
                let mut sums = self.runs[self.place(BIAS_ROW, run)];
                for input in example.inputs(view) {
                    sums.add(simd, &self.runs[self.place(input, run)]);
                }
                let outputs = &self.runs[self.place(OUTPUT_ROWS + 2 * bucket + side, run)];
                for at in 0..VECTORS {
                    let clipped = sums.vector(simd, at).max(0.0).min(1.0);
                    total += clipped * clipped * outputs.vector(simd, at);
                    clipped.store_array(&mut sums.0[at]);
                }
                hidden.push(sums);
            }
        }
        let bias = self.runs[self.place(OUTPUT_BIAS_ROW, 0)].0[0][bucket];
        (total.reduce_sum() + bias) * f32::from(Weights::CENTIPAWNS)
    }

    /// Adds the gradient of an example's squared error, up to a constant factor, and returns that error.
    #[inline(always)]
    pub(super) fn learn(
        &self,
        simd: impl Simd,
        example: &Example,
        hidden: &mut Vec<Run>,
        gradient: &mut Self,
    ) -> f32 {
        let points = expected_points(self.evaluate(simd, example, hidden));
        let (error, bucket) = (points - example.points, usize::from(example.bucket));
        let slope = error * points * (1.0 - points);
        gradient.runs[self.place(OUTPUT_BIAS_ROW, 0)].0[0][bucket] += slope;
        for (side, view) in example.views.into_iter().enumerate() {
            for run in 0..self.runs_per_row {
                let outputs = self.place(OUTPUT_ROWS + 2 * bucket + side, run);
                let (mut by_output, mut by_sum) = (Run::ZERO, Run::ZERO);
                for at in 0..VECTORS {
                    let clipped = hidden[self.place(side, run)].vector(simd, at);
                    (clipped * clipped * slope).store_array(&mut by_output.0[at]);
                    let unless_clipped = clipped * self.runs[outputs].vector(simd, at) * (2.0 * slope);
                    clipped
                        .simd_lt(1.0)
                        .select(unless_clipped, f32x16::splat(simd, 0.0))
                        .store_array(&mut by_sum.0[at]);
                }
                gradient.runs[outputs].add(simd, &by_output);
                gradient.runs[self.place(BIAS_ROW, run)].add(simd, &by_sum);
                for input in example.inputs(view) {
                    gradient.runs[self.place(input, run)].add(simd, &by_sum);
                }
            }
        }
        error * error
    }
}
