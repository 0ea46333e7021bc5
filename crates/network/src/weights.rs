//! A network's numbers, and the file that holds them.

use std::io::{self, Read};

use crate::inputs::{BUCKETS, INPUTS};

/// A network's numbers, as a trainer makes them and a file holds them.
///
/// Each side has `width` hidden neurons, which add their bias and the weights of the [inputs](crate::inputs) that
/// are on in that side's view. A sum is clipped to between 0 and 1, and squared. The score is the weighted sum of
/// those squares and a bias, times [`Self::CENTIPAWNS`].
///
/// A file has the 8 bytes `SCHLAGNN`, the version, 1, and the width as `u32`, and then the other fields in their
/// order as `i16`. All numbers are little-endian.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The hidden neurons of one side, from 1 to [`Self::MAX_WIDTH`].
    pub width: usize,
    /// For each input, a weight for each neuron, in units of which [`Self::HIDDEN_ONE`] make 1.
    pub inputs: Vec<i16>,
    /// A bias for each neuron, in the same unit.
    pub hidden_biases: Vec<i16>,
    /// For each bucket, a weight for each of the mover's neurons and then for each of the opponent's. In their
    /// unit [`Self::OUTPUT_ONE`] make 1, and none is beyond ±128.
    pub outputs: Vec<i16>,
    /// A bias for each bucket, in the product of the two units.
    pub output_biases: Vec<i16>,
}

/// Why some bytes or numbers are not a network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not begin as a network does.
    #[error("it is not a Schlagwerk network")]
    OtherFormat,
    /// The file has this version, which is not known.
    #[error("it is a network of version {0}, and this program reads version {VERSION}")]
    Version(u32),
    /// The width is zero or too great.
    #[error("its width is {0}, and must be from 1 to {max}", max = Weights::MAX_WIDTH)]
    Width(usize),
    /// There are more or fewer numbers than a network of this width has.
    #[error("it is too short or too long for a network of width {0}")]
    Length(usize),
    /// An output weight is too great.
    #[error("it has the output weight {0}, and none may be beyond ±128")]
    OutputWeight(i16),
}

const MAGIC: [u8; 8] = *b"SCHLAGNN";
const VERSION: u32 = 1;

/// The lengths of the four lists.
fn lengths(width: usize) -> Result<[usize; 4], Error> {
    if !(1..=Weights::MAX_WIDTH).contains(&width) {
        return Err(Error::Width(width));
    }
    Ok([INPUTS * width, width, BUCKETS * 2 * width, BUCKETS])
}

impl Weights {
    /// The greatest width.
    pub const MAX_WIDTH: usize = 4096;
    /// What stands for 1 in the hidden layer.
    pub const HIDDEN_ONE: i16 = 255;
    /// What stands for 1 in an output weight.
    pub const OUTPUT_ONE: i16 = 64;
    /// The score of an output of 1.
    pub const CENTIPAWNS: i16 = 400;

    /// Reads a network's file.
    ///
    /// # Errors
    /// If the input fails, or is anything but one whole network.
    pub fn read(mut input: impl Read) -> Result<Self, Error> {
        let mut take = |length: usize| {
            let mut bytes = Vec::with_capacity(length);
            input.by_ref().take(length as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        let header = take(16)?;
        let Some((&[version, width], _)) =
            header.strip_prefix(&MAGIC).and_then(|rest| rest.as_chunks().0.split_first_chunk())
        else {
            return Err(Error::OtherFormat);
        };
        let (version, width) = (u32::from_le_bytes(version), u32::from_le_bytes(width) as usize);
        if version != VERSION {
            return Err(Error::Version(version));
        }
        let [inputs, hidden_biases, outputs, output_biases] =
            lengths(width)?.map(|length| -> io::Result<Vec<i16>> {
                Ok(take(2 * length)?.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect())
            });
        let weights = Self {
            width,
            inputs: inputs?,
            hidden_biases: hidden_biases?,
            outputs: outputs?,
            output_biases: output_biases?,
        };
        weights.check()?;
        if take(1)?.is_empty() { Ok(weights) } else { Err(Error::Length(width)) }
    }

    /// The content of the network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [VERSION, self.width as u32].into_iter().flat_map(u32::to_le_bytes);
        let numbers = self.lists().into_iter().flatten().flat_map(|number| number.to_le_bytes());
        MAGIC.into_iter().chain(header).chain(numbers).collect()
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.lists().map(<[i16]>::len) != lengths(self.width)? {
            return Err(Error::Length(self.width));
        }
        let too_great = self.outputs.iter().find(|weight| weight.unsigned_abs() > 128);
        too_great.map_or(Ok(()), |&weight| Err(Error::OutputWeight(weight)))
    }

    fn lists(&self) -> [&[i16]; 4] {
        [&self.inputs, &self.hidden_biases, &self.outputs, &self.output_biases]
    }
}
