//! The last three plies, bit-sliced: hundreds of positions are the bits of a [`Row`](row::Row), and one
//! operation on rows asks something of them all. `docs/bit-slicing.md` works an example through.
//!
//! In a *grandparent* Black *moves*, White *answers*, and Black's *replies* are the leaves. Colours are swapped
//! beforehand if need be.
//!
//! | Step | Once for each | Files |
//! | --- | --- | --- |
//! | Give each possible answer a lane, in a group that shares Black's placement | Grandparent | [`stream`], [`answers`], [`group`] |
//! | Lay the grandparents out, and list Black's moves | Group | [`planes`], [`generator`] |
//! | Make all answers, as if Black had passed | Group | [`paths`], [`conditions`] |
//! | Slip a move in before them, and drop the lanes whose answer it makes illegal | Move | [`insertion`] |
//! | List the replies, and add each one's row to the lanes' counts | Move | [`generator`], [`king`], [`tally`] |
//!
//! The tests hold each step to the scalar rules, lane by lane.

mod answers;
mod army;
mod conditions;
mod counter;
mod direction;
mod generator;
mod group;
mod insertion;
mod king;
mod paths;
mod planes;
mod row;
mod stream;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use stream::{Grandparent, Stream};
