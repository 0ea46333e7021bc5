//! Finding the bug in another move generator: a position where it is wrong, the move at fault, and the rule.

mod compare;
mod descend;
mod explain;
mod fault;
mod hunt;
mod infer;
mod shrink;

pub use fault::{Fault, Kind};
pub use hunt::{Findings, Hunt};
