//! The record of the training data: 32 bytes of packed position, the search's score in centipawns as a
//! little-endian `i16`, the game's result in half points, and a zero. Both labels are from White's view.

use anyhow::{Result, ensure};
use schlagwerk_position::{Packed, Position};

/// The size of a stored sample.
pub const SAMPLE_BYTES: usize = 36;

/// A position with its labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// A quiet position from a game.
    pub position: Position,
    /// The search's score in centipawns, from White's view.
    pub score: i16,
    /// What White got from the game: 0, 1 or 2.
    pub half_points: u8,
}

impl Sample {
    /// The stored form.
    ///
    /// # Errors
    /// If the position cannot be [packed](Position::pack).
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok([&self.position.pack()?.0[..], &self.score.to_le_bytes(), &[self.half_points, 0]].concat())
    }

    /// Reads the stored form.
    ///
    /// # Errors
    /// If the bytes are no sample's.
    pub fn from_bytes(bytes: &[u8; SAMPLE_BYTES]) -> Result<Self> {
        let [packed @ .., low, high, half_points, zero] = *bytes;
        ensure!(half_points <= 2 && zero == 0, "the bytes are not a training sample");
        Ok(Self { position: Packed(packed).unpack()?, score: i16::from_le_bytes([low, high]), half_points })
    }
}
