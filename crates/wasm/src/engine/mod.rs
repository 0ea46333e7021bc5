//! Perft, the evaluation and the search.

mod eval;
mod listener;
mod perft;
mod search;

pub use eval::breakdown;
pub use perft::{divide, perft};
pub use search::search;
