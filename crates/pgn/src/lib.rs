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
//!
//! A [`Reader`] takes a stream, and a [`Parser`] borrowed bytes. Each gives an [`Entry`] for each game, which
//! has its [`Tags`]; the caller then skips the game, has a [`Visitor`] go through it, or takes its [`Record`].
//!
//! The `threads` feature adds `Reader::in_parallel`, and `encodings` is for [`decode`]. Both are on by default.
#![forbid(unsafe_code)]

mod between;
mod boundary;
mod comment;
mod cursor;
mod entry;
mod error;
mod lexer;
mod log;
mod movetext;
mod numbering;
mod pace;
#[cfg(feature = "threads")]
mod parallel;
mod parser;
mod plain;
mod reader;
mod record;
mod recorder;
mod scan;
mod selection;
mod skip;
mod spelling;
mod splitter;
mod start;
mod strings;
mod tag_names;
mod tag_pair;
mod tags;
mod text;
#[cfg(test)]
mod twins;
mod visitor;
mod writer;

pub use comment::{Comment, Evaluation, Score};
pub use entry::Entry;
pub use error::{Error, MAX_GAME_BYTES, Note, Problem, Remark};
pub use pace::Pace;
pub use parser::Parser;
pub use reader::Reader;
pub use record::{Element, Record};
pub use selection::{Control, ControlError, NamePart, Selection};
pub use tags::Tags;
pub use text::decode;
pub use visitor::{Flow, Visitor};
