//! Why a book cannot be read or made.

use std::{io, path::PathBuf};

/// Why a book cannot be read or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refuses to open the file.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// The file does not consist of whole entries.
    #[error("{} is cut short or is no Polyglot book: its size is not a multiple of 16 bytes", .0.display())]
    Size(PathBuf),
    /// The file's entries are not sorted.
    #[error("{} is damaged or is no Polyglot book: its keys are out of order", .0.display())]
    Order(PathBuf),
    /// A new book would replace this file.
    #[error("{} exists, and a new book never replaces a file", .0.display())]
    Exists(PathBuf),
    /// The system refuses to write the file.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
    /// The games have more different moves than memory holds.
    #[error("out of memory for the book's moves; take fewer plies of each game")]
    OutOfMemory,
}
