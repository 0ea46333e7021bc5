//! Gradient descent on the evaluation's own trace.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use schlagwerk_eval::{Category, TERMS, Trace};

use crate::data::{CENTIPAWNS_PER_LOGIT, Data, Labels, Part, expected_points};

/// A middlegame and an endgame value for each weight of all terms.
pub type Weights = Vec<[f32; 2]>;

/// Pulls weights that few positions speak for towards zero.
const DECAY: f32 = 1e-10;

/// Pulls the weights of neighbouring squares together, which matters where a piece seldom stands.
const SMOOTHING: f32 = 5e-10;

const BATCH: usize = 16_384;

/// A sample, as the weights bear on it.
pub struct Example {
    trace: Trace,
    /// White's expected points.
    target: f32,
}

impl Example {
    fn prediction(&self, weights: &Weights) -> f32 {
        let Trace { counts, factors, constant } = &self.trace;
        let add = |sum: [f32; 2], &(at, count): &(u16, i16)| {
            [0, 1].map(|phase| sum[phase] + f32::from(count) * weights[usize::from(at)][phase])
        };
        let [middlegame, endgame] = counts.iter().fold([0.0; 2], add);
        expected_points(constant + middlegame * factors[0] + endgame * factors[1])
    }
}

/// The examples to train on, shuffled, and those that are held out.
///
/// # Errors
/// If the data cannot be read, or has too few quiet positions.
pub fn load(data: &Data, labels: Labels) -> Result<(Vec<Example>, Vec<Example>)> {
    let read = |part: &Part| {
        let mut examples = Vec::new();
        part.read(labels, |sample, target| {
            examples.push((sample.position.key(), Example { trace: Trace::new(&sample.position), target }));
        })?;
        Ok(examples)
    };
    let read_all = |parts: &[Part]| -> Result<Vec<_>> {
        Ok(parts.par_iter().map(read).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    };
    let mut training = read_all(&data.training)?;
    let held_out: Vec<_> = read_all(&data.held_out)?.into_iter().map(|(_, example)| example).collect();
    ensure!(!training.is_empty() && !held_out.is_empty(), "the data has too few quiet positions");
    training.sort_by_key(|(key, _)| *key);
    // Cloning lays the traces out in memory in the order in which they are read.
    let compact =
        |(_, example): &(u64, Example)| Example { trace: example.trace.clone(), target: example.target };
    Ok((training.iter().map(compact).collect(), held_out))
}

/// How far the weights' predictions are from the labels, in expected points.
pub fn mean_squared_error(examples: &[Example], weights: &Weights) -> f64 {
    let square = |example: &Example| f64::from(example.prediction(weights) - example.target).powi(2);
    examples.iter().map(square).sum::<f64>() / examples.len() as f64
}

/// Summed chunk by chunk in a fixed order, so that the result does not depend on the threads.
fn gradient(batch: &[Example], weights: &Weights) -> Weights {
    let of_chunk = |chunk: &[Example]| {
        let mut sums = vec![[0.0; 2]; weights.len()];
        for example in chunk {
            let prediction = example.prediction(weights);
            let slope = (prediction - example.target) * prediction * (1.0 - prediction)
                / CENTIPAWNS_PER_LOGIT
                / batch.len() as f32;
            for &(at, count) in &example.trace.counts {
                (0..2).for_each(|phase| {
                    sums[usize::from(at)][phase] += slope * f32::from(count) * example.trace.factors[phase]
                });
            }
        }
        sums
    };
    let chunks: Vec<Weights> = batch.par_chunks(1024).map(of_chunk).collect();
    (0..weights.len()).map(|at| [0, 1].map(|phase| chunks.iter().map(|sums| sums[at][phase]).sum())).collect()
}

fn add_smoothing(slopes: &mut Weights, weights: &Weights) {
    let mut start = 0;
    for term in TERMS {
        if term.name.ends_with("SQUARE") {
            let (len, width) = (term.weights.len(), term.weights.len() / 8);
            let across = (1..len).filter(|at| at % width > 0).map(|at| (at, at - 1));
            for (a, b) in across.chain((width..len).map(|at| (at, at - width))) {
                for phase in 0..2 {
                    let pull = SMOOTHING * (weights[start + a][phase] - weights[start + b][phase]);
                    slopes[start + a][phase] += pull;
                    slopes[start + b][phase] -= pull;
                }
            }
        }
        start += term.weights.len();
    }
}

/// Adam, with a step that shrinks to nothing over the epochs.
pub fn descend(examples: &[Example], weights: &mut Weights, epochs: usize) {
    let mut moments = vec![(0.0f32, 0.0f32); 2 * weights.len()];
    let steps = epochs * examples.len().div_ceil(BATCH);
    for (step, batch) in examples.chunks(BATCH).cycle().take(steps).enumerate() {
        let (rate, warm_up) = (0.6 * (1.0 - step as f32 / steps as f32), 1.0 - 0.99f32.powi(step as i32 + 1));
        let mut slopes = gradient(batch, weights);
        add_smoothing(&mut slopes, weights);
        for ((weight, slope), (mean, square)) in
            weights.as_flattened_mut().iter_mut().zip(slopes.as_flattened()).zip(&mut moments)
        {
            let slope = slope + DECAY * weight.clamp(-100.0, 100.0);
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
            *weight -= rate * *mean / ((*square / warm_up).sqrt() + 1e-9);
        }
        keep_explainable(weights);
    }
}

/// Holds each part of a piece's value to what its name says: threats and forks are gains, and mobility
/// starts at nothing and never falls as squares are added.
fn keep_explainable(weights: &mut Weights) {
    let mut rest = &mut weights[..];
    for term in TERMS {
        let own = rest.split_off_mut(..term.weights.len()).expect("the weights are those of all terms");
        match term.category {
            Category::Threats => {
                own.as_flattened_mut().iter_mut().for_each(|weight| *weight = weight.max(1.0))
            }
            Category::Forks => own.as_flattened_mut().iter_mut().for_each(|weight| *weight = weight.max(2.0)),
            Category::Mobility => (0..2).for_each(|phase| make_rising(own, phase)),
            _ => {}
        }
    }
}

fn make_rising(weights: &mut [[f32; 2]], phase: usize) {
    for at in (1..weights.len()).rev() {
        if weights[at][phase] < weights[at - 1][phase] {
            let mean = weights[at][phase].midpoint(weights[at - 1][phase]);
            (weights[at - 1][phase], weights[at][phase]) = (mean, mean);
        }
    }
    weights[0][phase] = 0.0;
    (1..weights.len()).for_each(|at| weights[at][phase] = weights[at][phase].max(weights[at - 1][phase]));
}
