//! Recorded games as batches of positions, each with the move that was played.
//!
//! ```
//! use schlagwerk_batch::pgn::{Event, Loader, Options};
//!
//! let text = "[WhiteElo \"2000\"]\n\n1. e4 { [%clk 0:03:00] } e5 2. Nf3 1-0\n";
//! let mut loader = Loader::new(Options::default());
//! loader.open(Box::new(text.as_bytes()))?;
//! while !matches!(loader.advance()?, Event::End) {}
//!
//! let first = &loader.batch().samples()[0];
//! assert_eq!(loader.batch().samples().len(), 3);
//! assert_eq!((first.played.mv.to_string(), first.played.clock), ("e2e4".into(), 180.0));
//! assert_eq!((first.game.ratings, first.game.result), ([2000, 0], 1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The text is first read into a few bytes for each move, on several threads. A batch then replays those, which
//! costs less than keeping the positions would.

mod batch;
mod loader;
mod options;
mod run;
mod source;

pub use batch::{Batch, Sample};
pub use loader::{Event, Loader};
pub use options::{LoadError, Options, Shard};
pub use run::{Facts, Played};
