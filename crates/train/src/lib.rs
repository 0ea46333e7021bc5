//! Makes training data by self-play, and fits the network and the per-piece weights to it. The `training` example is
//! its command line, and the project's `docs/training.md` its manual.
#![forbid(unsafe_code)]

pub mod chances;
pub mod data;
pub mod duel;
pub mod player;
pub mod record;
pub mod sample;
pub mod self_play;
pub mod trainer;
pub mod tuner;
pub mod weights_file;
