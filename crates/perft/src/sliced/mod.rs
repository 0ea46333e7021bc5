//! The last three plies, bit-sliced: hundreds of positions are the bits of a vector, with a row of them for
//! each square. `docs/bit-slicing.md` works an example through.

mod answers;
mod army;
mod conditions;
mod counter;
mod generator;
mod group;
mod plane;
mod planes;
mod rays;
mod row;
mod stream;
mod tally;

pub(crate) use stream::{Grandparent, Stream};
