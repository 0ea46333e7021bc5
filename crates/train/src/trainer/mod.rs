//! Training a network: AdamW on the squared error of the expected points.

mod example;
mod model;
mod stream;

use std::{f32::consts::PI, iter::zip};

use anyhow::{Result, ensure};
use fearless_simd::dispatch;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use schlagwerk_network::{Network, Weights};
use schlagwerk_position::{Color, SimdLevel};

use self::{
    model::{Model, Run},
    stream::Stream,
};
use crate::data::{Data, Labels, Part, expected_points};

/// The streams that each batch draws on. Their number is fixed, so that the result does not depend on the cores.
const STREAMS: usize = 16;
const EXAMPLES_PER_STREAM: usize = 1024;

/// The batches whose examples are read and shuffled at once: two million positions, in 160 MB.
const BATCHES_PER_ROUND: usize = 128;

/// What a network starts from.
#[derive(Clone, Debug)]
pub enum Start {
    /// Random weights, with this many neurons a side.
    Width(usize),
    /// An earlier network.
    Weights(Weights),
}

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// How many examples to learn from, going through the data as often as that takes.
    pub examples: u64,
    /// The learning rate at the start. It falls to nothing along a cosine.
    pub rate: f32,
    /// How fast weights shrink, relative to the rate, unless the data holds them up.
    pub decay: f32,
    /// What to learn.
    pub labels: Labels,
    /// Settles the first weights and the order of the data.
    pub seed: u64,
}

/// A stream, and the gradient of its share of a batch.
struct Learner<'a> {
    stream: Stream<'a>,
    gradient: Model,
}

impl Learner<'_> {
    /// Returns the mean squared error.
    fn work_out_gradient(&mut self, model: &Model) -> f32 {
        let (mut hidden, mut errors) = (Vec::new(), 0.0);
        self.gradient.runs.fill(Run::ZERO);
        dispatch!(SimdLevel::detect().token(), simd => {
            for example in self.stream.take(EXAMPLES_PER_STREAM) {
                errors += model.learn(simd, &example, &mut hidden, &mut self.gradient);
            }
        });
        errors / EXAMPLES_PER_STREAM as f32
    }
}

/// Trains a network. `progress` gets the share that is done and the latest mean squared error.
///
/// # Errors
/// If the width is not a multiple of 64 that a network can have, or the data cannot be read.
pub fn train(
    data: &Data,
    start: &Start,
    schedule: Schedule,
    mut progress: impl FnMut(f32, f32),
) -> Result<Weights> {
    let (Start::Width(width) | Start::Weights(Weights { width, .. })) = *start;
    ensure!(
        width.is_multiple_of(Run::NEURONS) && (1..=Weights::MAX_WIDTH).contains(&width),
        "the width must be a multiple of {} up to {}",
        Run::NEURONS,
        Weights::MAX_WIDTH
    );
    ensure!(!data.training.is_empty(), "there is no data");
    let mut model = match start {
        Start::Width(_) => Model::random(width, &mut Xoshiro256PlusPlus::seed_from_u64(schedule.seed)),
        Start::Weights(weights) => Model::from_weights(weights),
    };
    let learner = |number: usize| {
        let parts = data.training.iter().skip(number % data.training.len()).step_by(STREAMS).collect();
        let stream = Stream::new(parts, schedule.labels, schedule.seed.rotate_left(8) ^ number as u64);
        Learner { stream, gradient: Model::zero(width) }
    };
    let mut learners: Vec<_> = (0..STREAMS).map(learner).collect();
    let mut moments = vec![[Run::ZERO; 2]; model.runs.len()];
    let batches = schedule.examples.div_ceil((STREAMS * EXAMPLES_PER_STREAM) as u64) as usize;
    for first in (0..batches).step_by(BATCHES_PER_ROUND) {
        let (round, mut errors) = (first..batches.min(first + BATCHES_PER_ROUND), Vec::new());
        learners
            .par_iter_mut()
            .try_for_each(|learner| learner.stream.fill(round.len() * EXAMPLES_PER_STREAM))?;
        // Inside the pool, no batch waits for this thread to be woken.
        rayon::scope(|_| {
            for batch in round.clone() {
                errors.par_extend(learners.par_iter_mut().map(|learner| learner.work_out_gradient(&model)));
                descend(
                    &mut model,
                    &mut moments,
                    &learners,
                    rate_at(batch, batches) * schedule.rate,
                    schedule.decay,
                );
            }
        });
        progress(round.end as f32 / batches as f32, errors.iter().sum::<f32>() / errors.len() as f32);
    }
    Ok(model.into_weights())
}

/// The share of the full rate. It rises at first, while the moments are still unreliable.
fn rate_at(batch: usize, batches: usize) -> f32 {
    let warmth = ((batch + 1) as f32 / 100.0).min(1.0);
    warmth * (1.0 + (PI * batch as f32 / batches as f32).cos()) / 2.0
}

/// One step of AdamW. `moments` are the running means of the gradient and of its square.
fn descend(model: &mut Model, moments: &mut [[Run; 2]], learners: &[Learner<'_>], rate: f32, decay: f32) {
    // Keeps the moments of an input that is never on from becoming denormal, and slow.
    const FLOOR: f32 = 1e-12;
    let runs = model.runs.par_iter_mut().zip(moments).enumerate().with_min_len(32);
    runs.for_each(|(at, (weights, [means, squares]))| {
        dispatch!(SimdLevel::detect().token(), simd => {
            let mut slopes = Run::ZERO;
            for learner in learners {
                slopes.add(simd, &learner.gradient.runs[at]);
            }
            let moments = zip(means.numbers(), squares.numbers());
            for ((weight, &mut slope), (mean, square)) in zip(zip(weights.numbers(), slopes.numbers()), moments) {
                *mean = 0.9 * *mean + 0.1 * (slope + FLOOR);
                *square = 0.995 * *square + 0.005 * (slope * slope + FLOOR);
                *weight = (*weight - rate * (*mean / square.sqrt() + decay * *weight)).clamp(-Model::LIMIT, Model::LIMIT);
            }
        });
    });
}

/// The mean squared error of a network, as the engine evaluates with it, in expected points.
///
/// # Errors
/// If the data cannot be read.
pub fn mean_squared_error(network: &Network, parts: &[Part], labels: Labels) -> Result<f64> {
    let (mut errors, mut count) = (0.0, 0.0);
    for part in parts {
        part.read(labels, |sample, points| {
            let for_white = if sample.position.turn() == Color::White { 1 } else { -1 };
            let error = expected_points((for_white * network.evaluate(&sample.position)) as f32) - points;
            (errors, count) = (errors + f64::from(error * error), count + 1.0);
        })?;
    }
    Ok(errors / count)
}
