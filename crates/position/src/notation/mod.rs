//! Positions and moves as text and bytes.

mod diagram;
mod epd;
mod excerpt;
mod fen_read;
mod fen_write;
mod numbering;
mod packed;
mod plain_san;
mod san;
#[cfg(feature = "serde")]
mod serde;
mod uci;

pub use diagram::Diagram;
pub use epd::{Epd, EpdError, Operation};
pub use excerpt::Excerpt;
pub use fen_read::FenError;
pub use fen_write::FenStyle;
pub use numbering::MoveNumber;
pub use packed::{PackError, Packed};
pub use plain_san::PlainSan;
pub use san::San;
pub use uci::{MoveError, UciMove};
