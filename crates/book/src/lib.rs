//! Opening books in the Polyglot format.
//!
//! ```
//! use schlagwerk_book::{Book, Builder, BuilderOptions, Key};
//! use schlagwerk_position::{Color, Game};
//!
//! let mut played = Game::default();
//! played.play_line("e4 c5 Nf3")?;
//! let mut builder = Builder::new(BuilderOptions::default());
//! builder.add_game(&played.start(), played.moves(), Some(Color::White))?;
//!
//! let folder = tempfile::tempdir()?;
//! builder.save(folder.path().join("book.bin"))?;
//! let book = Book::open(folder.path().join("book.bin"))?;
//!
//! let game = Game::default();
//! let moves = book.moves(Key::from(&game), game.position());
//! assert_eq!((moves[0].mv.to_string(), moves[0].weight), ("e2e4".into(), 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod builder;
mod entry;
mod error;
mod key;
mod numbers;

pub use book::{Book, BookMove};
pub use builder::{Builder, BuilderOptions, Weighting};
pub use entry::Entry;
pub use error::Error;
pub use key::Key;
pub use numbers::NUMBERS;
