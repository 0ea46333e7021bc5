//! The positions that a loader has gathered.

use schlagwerk_position::{Position, SimdLevel};

use super::{Facts, Options, Played};
use crate::{Encoding, Error, History, Value, workers::Workers};

/// A position of a game's main line, and the move that was played in it. A pass is no sample.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// The position before the move.
    pub position: Position,
    /// The move.
    pub played: Played,
    /// Its number in the encoding.
    pub action: u16,
    /// The game's result and ratings.
    pub game: Facts,
    /// How many games the loader has taken before this one.
    pub game_number: u64,
    /// How many moves of the game came before this one.
    pub ply: u32,
}

/// Samples in the order of the text.
#[derive(Debug)]
pub struct Batch {
    pub(super) samples: Vec<Sample>,
    /// One for each sample if planes are wanted, and otherwise none.
    pub(super) histories: Vec<History>,
    encoding: Encoding,
    workers: Workers,
}

impl Batch {
    pub(super) fn new(options: &Options) -> Self {
        let workers = Workers::new(options.threads, SimdLevel::detect());
        Self { samples: Vec::new(), histories: Vec::new(), encoding: options.encoding, workers }
    }

    /// The samples.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// As [`Games::write_planes`](crate::Games::write_planes), for each sample.
    ///
    /// # Errors
    /// If `out` has another length. Without [`Options::planes`], that is any but 0.
    pub fn write_planes<T: Value>(&self, out: &mut [T]) -> Result<(), Error> {
        let encoding = self.encoding;
        self.workers.fill(
            &self.histories,
            out,
            encoding.plane_values(),
            #[inline(always)]
            |history, row| encoding.write_planes(history, row),
        )
    }

    /// As [`Games::write_masks`](crate::Games::write_masks), for each sample.
    ///
    /// # Errors
    /// If `out` has another length.
    pub fn write_masks<T: Value>(&self, out: &mut [T]) -> Result<(), Error> {
        let numbering = self.encoding.numbering();
        self.workers.fill(
            &self.samples,
            out,
            self.encoding.actions(),
            #[inline(always)]
            |sample, row| numbering.write_mask(&sample.position, sample.game.variant, row),
        )
    }
}
