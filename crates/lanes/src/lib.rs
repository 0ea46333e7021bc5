//! The rules of movement, set-wise, with one position in each 64-bit lane of a vector.
//!
//! Nothing here looks at a table or branches on one position's contents, so the same code serves every
//! vector width. All of it is inlined into a few `#[simd]` functions, which gives it their instruction set.
//!
//! [`count_moves`] is ready to call. The other items are parts for writing such functions.
#![forbid(unsafe_code)]

mod bits;
mod boards;
mod count;
mod geometry;
mod legality;
mod moves;

pub use bits::{Bits, Mask};
pub use boards::Boards;
pub use count::count_moves;
pub use geometry::{Axis, KNIGHT_LEAPS};
pub use legality::{Castling, Legality};
pub use moves::{MoveVisitor, PieceMoves};
