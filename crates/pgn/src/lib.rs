//! Games in Portable Game Notation, read and written one at a time.
//!
//! ```
//! use schlagwerk_pgn::Reader;
//!
//! let text = "[White \"A\"]\n\n1. e4 {best by test} e5 (1... c5!) 2. Nf3 1-0\n\n1. e5 *\n";
//! let mut games = Reader::new(text.as_bytes());
//!
//! let record = games.next().unwrap()?;
//! assert_eq!(record.tag("White"), Some("A"));
//! assert_eq!(record.main_line().count(), 3);
//! assert!(record.to_string().ends_with("1. e4 { best by test } 1... e5 ( 1... c5 $1 ) 2. Nf3 1-0\n"));
//!
//! assert_eq!(games.next().unwrap().unwrap_err().to_string(), "line 5: illegal move 'e5'");
//! # Ok::<(), schlagwerk_pgn::Error>(())
//! ```
#![forbid(unsafe_code)]

mod lexer;
mod reader;
mod record;
mod writer;

pub use reader::{Error, MAX_GAME_BYTES, Problem, Reader};
pub use record::{Element, Record};
