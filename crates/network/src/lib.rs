//! A neural network that evaluates chess positions, and is updated move by move (NNUE).
//!
//! ```
//! use schlagwerk_eval::Evaluator;
//! use schlagwerk_network::{Network, NetworkEvaluator};
//! use schlagwerk_position::Position;
//!
//! let (mut position, mut evaluator) = (Position::default(), NetworkEvaluator::default());
//! evaluator.reset(&position);
//!
//! let mv = position.parse_move("e4")?;
//! evaluator.push_move(&position, mv);
//! position.make(mv);
//! assert_eq!(evaluator.evaluate(&position), Network::built_in().evaluate(&position));
//! evaluator.pop();
//! # Ok::<(), schlagwerk_position::MoveError>(())
//! ```
//!
//! All arithmetic is in integers, so a score is the same on every CPU. [`Weights`] gives the shape and the file.
#![forbid(unsafe_code)]

mod block;
mod built_in;
mod evaluator;
pub mod inputs;
mod network;
mod weights;
mod worth;

pub use built_in::{BuiltInEvaluator, Evaluation, UnknownEvaluation};
pub use evaluator::NetworkEvaluator;
pub use network::Network;
pub use weights::{Error, Weights};
pub use worth::Worths;
