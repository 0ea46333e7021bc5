//! Asking another program for perft counts, whatever it does in return.

mod command;
mod engine;
mod form;
mod handshake;
mod link;
mod listener;
mod mishap;
mod process;
mod slot;
mod tokens;

pub use command::{NoDepthInCommand, PerftCommand, Protocol, UnknownProtocol};
pub use engine::{Engine, Launcher, StartError};
pub use form::{Answer, Form, Sample, Transcript};
pub use handshake::Attempt;
pub use listener::Rebuff;
pub use mishap::Mishap;
pub use process::kill_all;
