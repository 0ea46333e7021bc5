//! Makes training data by self-play, and tunes the evaluation's weights on it. The `training` example is its
//! command line, and the project's `docs/engine.md` its manual.
#![forbid(unsafe_code)]

pub mod chances;
pub mod sample;
pub mod self_play;
pub mod tuner;
pub mod weights_file;
