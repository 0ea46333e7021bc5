//! A chess evaluation in which each piece has a value, and the trait that lets a search use another.
//!
//! ```
//! use schlagwerk_eval::{Breakdown, Category, evaluate};
//! use schlagwerk_position::{Position, Square};
//!
//! let position: Position = "r3k3/2N5/8/8/8/8/P7/4K3 b".parse()?;
//! let breakdown = Breakdown::new(&position);
//! assert_eq!(breakdown.total, evaluate(&position));
//! assert!(breakdown.piece(Square::C7).unwrap().part(Category::Forks) > 0);
//! # Ok::<(), schlagwerk_position::FenError>(())
//! ```
//!
//! The score, the [`Breakdown`] and the tuner's [`Trace`] are one walk over the board, told to three ledgers.
#![forbid(unsafe_code)]

mod breakdown;
mod endgame;
mod evaluator;
mod geometry;
mod king;
mod ledger;
mod pawns;
mod pieces;
mod survey;
mod term;
mod threats;
mod trace;
#[rustfmt::skip]
mod weights;

pub use breakdown::{Breakdown, PieceValue};
pub use evaluator::{Evaluator, PieceEvaluator, Setting, apply_ending_rules, evaluate};
pub use term::{Category, Term};
pub use trace::Trace;
pub use weights::TERMS;
