//! The evaluator that plays by either of Schlagwerk's evaluations.

use std::{error::Error, fmt, str::FromStr};

use schlagwerk_eval::{Evaluator, PieceEvaluator, Setting};
use schlagwerk_position::{Changes, Excerpt, Move, Position};

use crate::{Network, NetworkEvaluator};

/// Which evaluation plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evaluation {
    /// The neural network, which is the stronger.
    #[default]
    Network,
    /// The sum of the pieces' values, which [`Breakdown`](schlagwerk_eval::Breakdown) explains.
    Pieces,
}

/// The text names no [`Evaluation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no evaluation {0}; there are Network and Pieces")]
pub struct UnknownEvaluation(Excerpt);

impl FromStr for Evaluation {
    type Err = UnknownEvaluation;

    /// Reads a name in either case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |evaluation: &Self| evaluation.to_string().eq_ignore_ascii_case(text);
        [Self::Network, Self::Pieces].into_iter().find(is_named).ok_or_else(|| UnknownEvaluation(text.into()))
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Schlagwerk's own evaluator, which plays by either [`Evaluation`]. Its [settings](Evaluator::settings) are
/// `Evaluation` and `EvalFile`.
#[derive(Clone, Debug, Default)]
pub struct BuiltInEvaluator {
    evaluation: Evaluation,
    network: NetworkEvaluator,
    pieces: PieceEvaluator,
}

impl From<Evaluation> for BuiltInEvaluator {
    fn from(evaluation: Evaluation) -> Self {
        Self { evaluation, ..Self::default() }
    }
}

impl From<Network> for BuiltInEvaluator {
    fn from(network: Network) -> Self {
        Self { network: NetworkEvaluator::new(network), ..Self::default() }
    }
}

const EVALUATION: Setting = Setting { name: "Evaluation", choices: &["Network", "Pieces"] };
const FILE: Setting = Setting { name: "EvalFile", choices: &[] };

impl Evaluator for BuiltInEvaluator {
    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> i32 {
        match self.evaluation {
            Evaluation::Network => self.network.evaluate(position),
            Evaluation::Pieces => self.pieces.evaluate(position),
        }
    }

    fn reset(&mut self, position: &Position) {
        self.network.reset(position);
    }

    #[inline(always)]
    fn push_move(&mut self, position: &Position, mv: Move) {
        if self.evaluation == Evaluation::Network {
            self.network.push_move(position, mv);
        }
    }

    fn push(&mut self, changes: &Changes) {
        self.network.push(changes);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.network.pop();
    }

    #[inline(always)]
    fn is_cheap(&self) -> bool {
        self.evaluation == Evaluation::Pieces || self.network.is_cheap()
    }

    fn name(&self) -> &str {
        self.pieces.name()
    }

    fn author(&self) -> &str {
        self.pieces.author()
    }

    fn explain(&mut self, position: &Position) -> String {
        format!("{}\n\n{}", self.pieces.explain(position), self.network.explain(position))
    }

    fn settings(&self) -> &[Setting] {
        &[EVALUATION, FILE]
    }

    fn set(&mut self, setting: &Setting, value: &str) -> Result<(), Box<dyn Error + Send + Sync>> {
        if *setting == EVALUATION {
            self.evaluation = value.parse()?;
        } else if value.is_empty() {
            self.network = NetworkEvaluator::default();
        } else {
            self.network = NetworkEvaluator::new(Network::open(value)?);
        }
        Ok(())
    }
}
