//! The rules of movement, set-wise, with one position in each 64-bit lane of a vector.
//!
//! Nothing here looks at a table or branches on one position's contents, so the same code serves every
//! vector width. All of it is inlined into a few `#[simd]` functions, which gives it their instruction set.

mod bits;
mod boards;
mod count;
mod geometry;
mod legality;
mod moves;

pub(crate) use bits::{Bits, Mask};
pub(crate) use boards::{BATCH, Batch, Boards, gather, specialised};
pub use count::count_moves;
pub(crate) use count::count_replies;
pub(crate) use geometry::{Axis, KNIGHT_LEAPS, for_each_axis, unrolled};
pub(crate) use legality::Legality;
pub(crate) use moves::{MoveVisitor, PieceMoves};
