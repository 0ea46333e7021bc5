//! Fitting the model that turns a score into the chances of a win, a draw and a loss.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use schlagwerk_search::ChanceModel;

use crate::{
    data::{Labels, Part},
    sample::Sample,
};

/// Scores are rounded to a multiple of this, so that millions of samples become thousands of counts.
const SCORE_STEP: f64 = 10.0;

/// By score and material, the samples whose game White lost, drew and won.
#[derive(Debug, Default)]
pub struct Results(BTreeMap<(i32, u32), [u32; 3]>);

impl Results {
    /// Counts the quiet positions of some data.
    ///
    /// # Errors
    /// If the data cannot be read, or has none.
    pub fn load(parts: &[Part]) -> Result<Self> {
        let mut results = Self::default();
        parts.iter().try_for_each(|part| part.read(Labels::default(), |sample, _| results.add(sample)))?;
        ensure!(results.samples() > 0, "the data has too few quiet positions");
        Ok(results)
    }

    /// Counts one sample.
    pub fn add(&mut self, sample: &Sample) {
        let score = ((f64::from(sample.score) / SCORE_STEP).round() * SCORE_STEP) as i32;
        self.0.entry((score, ChanceModel::material(&sample.position))).or_default()
            [usize::from(sample.half_points)] += 1;
    }

    /// The number of samples.
    pub fn samples(&self) -> u64 {
        self.0.values().flatten().map(|&count| u64::from(count)).sum()
    }

    /// The mean negative logarithm of the probability that a model gives to a sample's result.
    pub fn log_loss(&self, model: &ChanceModel) -> f64 {
        let cell = |(&(score, material), counts): (&(i32, u32), &[u32; 3])| -> f64 {
            let [win, loss] = model.probabilities(score, material);
            let surprises = [loss, 1.0 - win - loss, win].map(|probability| -probability.max(1e-12).ln());
            surprises.iter().zip(counts).map(|(surprise, &count)| surprise * f64::from(count)).sum()
        };
        self.0.iter().map(cell).sum::<f64>() / self.samples() as f64
    }

    /// The model of whole centipawns that is likeliest, found by changing one number at a time in ever smaller steps.
    pub fn fit(&self) -> ChanceModel {
        let mut best = ChanceModel { midpoints: [200.0; 5], scales: [100.0; 5] };
        let mut least_loss = self.log_loss(&best);
        for step in [32.0, 8.0, 2.0, 1.0] {
            let mut last_loss = f64::INFINITY;
            while least_loss < last_loss {
                last_loss = least_loss;
                for (at, change) in (0..10).flat_map(|at| [(at, step), (at, -step)]) {
                    let mut model = best;
                    let number = &mut [&mut model.midpoints, &mut model.scales][at / 5][at % 5];
                    *number = (*number + change).clamp(1.0, 2000.0);
                    let loss = self.log_loss(&model);
                    if loss < least_loss {
                        (best, least_loss) = (model, loss);
                    }
                }
            }
        }
        best
    }

    /// For each hundred centipawns of the leader's score: that score, and the leader's share of wins and of losses,
    /// as they were and as a model has them.
    pub fn calibration(&self, model: &ChanceModel) -> Vec<(i32, [f64; 2], [f64; 2])> {
        let mut bands = BTreeMap::<i32, [f64; 5]>::new();
        for (&(score, material), counts) in &self.0 {
            let [lost, drawn, won] = counts.map(f64::from);
            let ([won, lost], all) = (if score < 0 { [lost, won] } else { [won, lost] }, lost + drawn + won);
            let [win, loss] = model.probabilities(score.abs(), material);
            let sums = bands.entry(score.abs() / 100 * 100).or_default();
            sums.iter_mut().zip([all, won, lost, all * win, all * loss]).for_each(|(sum, term)| *sum += term);
        }
        let shares = |(score, [all, won, lost, win, loss]): (i32, [f64; 5])| {
            (score, [won / all, lost / all], [win / all, loss / all])
        };
        bands.into_iter().map(shares).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let truth = ChanceModel {
            midpoints: [400.0, 300.0, 210.0, 150.0, 90.0],
            scales: [60.0, 70.0, 95.0, 120.0, 170.0],
        };
        let mut results = Results::default();
        for (score, material) in
            (-8..=8).flat_map(|score| (4..79).step_by(3).map(move |material| (100 * score, material)))
        {
            let [win, loss] = truth.probabilities(score, material);
            results
                .0
                .insert((score, material), [loss, 1.0 - win - loss, win].map(|share| (1e6 * share) as u32));
        }
        let fitted = results.fit();
        let numbers = |model: ChanceModel| [model.midpoints, model.scales].concat();
        assert!(numbers(fitted).iter().zip(numbers(truth)).all(|(a, b)| (a - b).abs() <= 2.0), "{fitted:?}");
    }
}
