//! Minimax, as an iterative-deepening principal-variation search over any [`Evaluator`].
//!
//! ```
//! use schlagwerk_position::{Game, Position};
//! use schlagwerk_search::{Limits, Score, Searcher};
//!
//! let game = Game::from("6k1/5ppp/8/8/8/8/8/R3K3 w".parse::<Position>()?);
//! let report = Searcher::new()?.search(&game, &Limits::depth(5));
//! assert_eq!(report.best_move().unwrap().to_string(), "a1a8");
//! assert_eq!(report.score(), Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Evaluator`]: schlagwerk_eval::Evaluator
#![forbid(unsafe_code)]

mod bench;
mod chances;
mod handicap;
mod history;
mod limits;
mod options;
mod parameters;
mod picker;
mod queue;
mod report;
mod root_move;
mod score;
mod searcher;
mod solve;
mod table;
mod tablebase;
mod timer;
mod worker;

pub use bench::{BENCH_DEPTH, Bench, bench, bench_until};
pub use chances::{ChanceModel, Chances};
pub use handicap::FULL_STRENGTH;
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use options::{DEFAULT_HASH_MIB, Error, MAX_HASH_MIB, MAX_THREADS, Options};
pub use parameters::{ParameterError, Parameters};
pub use report::{Bound, Line, Report};
pub use schlagwerk_runtime::Stop;
pub use score::Score;
pub use searcher::Searcher;
pub use solve::{Problem, ProblemError};
pub use tablebase::{KnownMove, KnownResult, Tablebase};
