//! Syzygy endgame tablebases: perfect play with up to seven men.
//!
//! ```no_run
//! use schlagwerk_position::{Game, Position};
//! use schlagwerk_syzygy::{Tablebase, Wdl};
//!
//! let mut tablebase = Tablebase::new();
//! tablebase.add_directory("syzygy")?;
//!
//! let position: Position = "8/8/8/8/8/2k5/8/KBN5 w - - 0 1".parse()?;
//! assert_eq!(tablebase.wdl(&position)?, Wdl::Win);
//! println!("{} is best", tablebase.rank_moves(&Game::from(position))?[0].mv);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An ending has two files. The WDL file says who wins, and serves a search. The DTZ file holds the distance
//! to zeroing: the plies until a capture, a pawn move or mate, with best play. It shows how to make progress.
//!
//! There is no global state. Threads share a [`Tablebase`] by reference, and a program may have any number.

mod error;
mod material;
mod probe;
mod root;
mod table;
mod tablebase;
mod wdl;

pub use error::{Damage, Error};
pub use material::{MAX_MEN, Metric, TableName};
pub use root::{RankedMove, Verdict};
pub use tablebase::Tablebase;
pub use wdl::Wdl;
