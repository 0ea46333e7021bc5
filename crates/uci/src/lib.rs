//! The Universal Chess Interface, over any reader and writer.
//!
//! ```
//! let mut output = Vec::new();
//! schlagwerk_uci::run("position startpos moves e2e4\ngo depth 3\n".as_bytes(), &mut output)?;
//! assert!(String::from_utf8_lossy(&output).contains("\nbestmove "));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! A [`Session`] is the protocol: it carries out one [`Command`] at a time, and has no thread or clock of its
//! own. [`run`] drives one, and has both. The features `book` and `syzygy` add the options that open files.
#![forbid(unsafe_code)]

#[cfg(feature = "book")]
mod book;
mod command;
mod complaint;
mod driver;
mod go;
mod info;
mod options;
mod output;
mod position;
mod session;
#[cfg(feature = "syzygy")]
mod syzygy;

pub use command::{Command, MAX_LINE_BYTES};
pub use driver::{run, run_with};
pub use session::Session;
