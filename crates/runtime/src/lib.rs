//! What long jobs share, and is not chess: the one way to [`Stop`] them, and [`Lines`] of bounded length.
#![forbid(unsafe_code)]

mod lines;
mod stop;

pub use lines::{LineTooLong, Lines};
pub use stop::Stop;
