//! Playing below full strength.

use std::hash::{BuildHasher, RandomState};

use schlagwerk_eval::{Evaluator, PieceEvaluator};
use schlagwerk_position::Position;

use crate::Limits;

/// The built-in evaluation, misjudging each position by a random amount, and the limits to search it with.
/// Like a weak player, it sees short tactics and has no plan.
#[derive(Clone, Debug)]
pub struct Handicap {
    level: u32,
    evaluator: PieceEvaluator,
    noise: RandomState,
}

impl Handicap {
    /// The level that has no handicap.
    pub const FULL_STRENGTH: u32 = 20;

    /// A handicap from level 1, a beginner, to [`Self::FULL_STRENGTH`].
    pub fn new(level: u32) -> Self {
        Self {
            level: level.clamp(1, Self::FULL_STRENGTH),
            evaluator: PieceEvaluator::default(),
            noise: RandomState::new(),
        }
    }

    /// The depth that the level allows; a time limit is for the caller to add.
    pub fn limits(&self) -> Limits {
        Limits {
            depth: (self.level < Self::FULL_STRENGTH).then_some(1 + self.level * self.level / 24),
            ..Limits::default()
        }
    }
}

impl Evaluator for Handicap {
    fn evaluate(&mut self, position: &Position) -> i32 {
        let spread = u64::from(Self::FULL_STRENGTH - self.level).pow(2);
        let error = self.noise.hash_one(position.key()) % (2 * spread + 1);
        self.evaluator.evaluate(position) + error as i32 - spread as i32
    }
}
