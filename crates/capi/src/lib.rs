//! The C interface. `include/schlagwerk.h` is written from it, and states what callers must uphold.
#![expect(unsafe_code, reason = "this is the C boundary")]
#![expect(clippy::missing_safety_doc, reason = "one contract, at the top of the header, covers every call")]

pub mod bitboards;
#[cfg(feature = "book")]
pub mod book;
pub mod engine;
pub mod game;
mod look_ups;
pub mod moves;
pub mod network;
pub mod notation;
pub mod packed;
pub mod position;
pub mod queries;
pub mod status;
#[cfg(feature = "syzygy")]
pub mod syzygy;
