//! What long jobs share, and is not chess: the one way to [`Stop`] them, and [`Lines`] of bounded length.
//!
//! The `threads` feature adds a `Pool` that survives a fork, and `files` adds `as_text`, which decompresses.
#![forbid(unsafe_code)]

#[cfg(feature = "files")]
mod files;
mod lines;
mod lock;
#[cfg(feature = "threads")]
mod pool;
mod stop;

#[cfg(feature = "files")]
pub use files::as_text;
pub use lines::{LineTooLong, Lines};
pub use lock::lock;
#[cfg(feature = "threads")]
pub use pool::Pool;
pub use stop::Stop;
