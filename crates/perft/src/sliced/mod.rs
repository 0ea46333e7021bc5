//! The last three plies, bit-sliced: hundreds of positions are the bits of a vector, with a row of them for
//! each square. `docs/bit-slicing.md` works an example through.

mod answers;
mod army;
mod conditions;
mod counter;
mod direction;
mod generator;
mod group;
mod king;
mod paths;
mod planes;
mod row;
mod stream;
mod tally;

pub(crate) use stream::{Grandparent, Stream};
