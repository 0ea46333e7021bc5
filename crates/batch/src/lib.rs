//! Many games at once, and their encodings for neural networks.
//!
//! ```
//! use schlagwerk_batch::{Games, Options};
//!
//! let mut games = Games::standard(2, Options::default())?;
//! let encoding = games.options().encoding;
//! let mut planes = vec![0.0f32; 2 * encoding.plane_values()];
//! let mut masks = vec![0u8; 2 * encoding.actions()];
//!
//! games.step(&[2421, 3563])?; // e2e4 and g1f3
//! games.write_planes(&mut planes)?;
//! games.write_masks(&mut masks)?;
//! assert_eq!(masks.iter().sum::<u8>(), 40);
//! # Ok::<(), schlagwerk_batch::Error>(())
//! ```
//!
//! [`Games`] are for self-play and tree search, and a [`pgn::Loader`] is for learning from recorded games. Both
//! write the planes and number the moves of an [`Encoding`].
#![forbid(unsafe_code)]

mod actions;
mod encoding;
mod error;
mod games;
mod history;
pub mod pgn;
mod planes;
mod room;
mod slot;
mod workers;

pub use encoding::{Encoding, Value};
pub use error::Error;
pub use games::{Games, Options};
pub use history::{History, piece_codes};
pub use room::make_room;
pub use slot::{Ending, Slot};
