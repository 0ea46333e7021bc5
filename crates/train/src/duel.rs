//! Matches at a fixed number of nodes, which give the same result on every machine, however busy.

use std::fmt;

use anyhow::Result;
use rayon::prelude::*;

use crate::player::{Player, play};

/// The first player's share of the points. It displays with its Elo difference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// From 0 to 1.
    pub score: f64,
    /// Half of its 95% interval.
    pub margin: f64,
}

/// Plays some openings with both colours.
///
/// # Errors
/// If the memory cannot be had.
pub fn duel(first: &Player, second: &Player, openings: usize, seed: u64) -> Result<Standing> {
    let pair = |number: usize| {
        let seed = seed.rotate_left(40) ^ number as u64;
        let half_points =
            play(&[first, second], seed)?.half_points + 2 - play(&[second, first], seed)?.half_points;
        Ok(f64::from(half_points) / 4.0)
    };
    let scores: Vec<f64> = (0..openings).into_par_iter().with_max_len(1).map(pair).collect::<Result<_>>()?;
    let mean = |term: &dyn Fn(f64) -> f64| scores.iter().copied().map(term).sum::<f64>() / openings as f64;
    let score = mean(&|score| score);
    Ok(Standing { score, margin: 1.96 * (mean(&|one| (one - score).powi(2)) / openings as f64).sqrt() })
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, margin } = *self;
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let spread = (elo(score + margin) - elo(score - margin)) / 2.0;
        write!(f, "{:.1}% ± {:.1}%, Elo {:+.0} ± {spread:.0}", 100.0 * score, 100.0 * margin, elo(score))
    }
}
