//! A part's values, and how the block that holds one is found.

use std::ops::Range;

use super::{code::Code, cursor::Cursor};
use crate::{error::Damage, material::Metric};

/// The bit of a part's flags that says that all its values are the same.
const CONSTANT: u8 = 128;

/// A block's number in four bytes, and a place in that block in two.
const SIGNPOST_BYTES: usize = 6;

#[expect(clippy::large_enum_variant, reason = "a box would cost each probe a cache miss")]
pub(super) enum Values {
    Constant(u16),
    Compressed(Blocks),
}

/// Blocks of equal size, which each hold up to 65,536 values.
pub(super) struct Blocks {
    code: Code,
    block_bytes_log2: u8,
    count: u32,
    /// Signposts near the end may point into this many blocks that have a length and no data.
    phantoms: u8,
    /// The values are cut into spans of equal length, and a signpost points at the middle of each.
    span_log2: u8,
    signposts: Range<usize>,
    /// For each block, two bytes with the place of its last value.
    lengths: Range<usize>,
    start: usize,
}

impl Values {
    pub(super) fn parse(cursor: &mut Cursor<'_>, metric: Metric) -> Result<Self, Damage> {
        let [flags, second] = cursor.array()?;
        if flags & CONSTANT != 0 {
            return Ok(Self::Constant(if metric == Metric::Wdl { second.into() } else { 0 }));
        }
        let (block_bytes_log2, [span_log2, phantoms]) = (second, cursor.array()?);
        if block_bytes_log2 > 16 || !(1..48).contains(&span_log2) {
            return Err(Damage::Code);
        }
        let count = u32::from_le_bytes(cursor.array()?);
        let code = Code::parse(cursor)?;
        let (signposts, lengths, start) = Default::default();
        Ok(Self::Compressed(Blocks {
            code,
            block_bytes_log2,
            count,
            phantoms,
            span_log2,
            signposts,
            lengths,
            start,
        }))
    }

    pub(super) fn place_signposts(&mut self, cursor: &mut Cursor<'_>, values: u64) -> Result<(), Damage> {
        if let Self::Compressed(blocks) = self {
            blocks.signposts =
                cursor.section(values.div_ceil(1 << blocks.span_log2) * SIGNPOST_BYTES as u64)?;
        }
        Ok(())
    }

    pub(super) fn place_lengths(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Damage> {
        if let Self::Compressed(blocks) = self {
            blocks.lengths = cursor.section(2 * (u64::from(blocks.count) + u64::from(blocks.phantoms)))?;
        }
        Ok(())
    }

    pub(super) fn place_blocks(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Damage> {
        if let Self::Compressed(blocks) = self {
            cursor.align(64);
            blocks.start = cursor.section(u64::from(blocks.count) << blocks.block_bytes_log2)?.start;
        }
        Ok(())
    }
}

impl Blocks {
    /// The value with this number; `None` if the file is damaged.
    #[inline(always)]
    pub(super) fn get(&self, file: &[u8], number: u64) -> Option<u16> {
        let (block, place) = self.locate(file, number).filter(|&(block, _)| block < self.count as usize)?;
        let start = self.start + (block << self.block_bytes_log2);
        // The decoder loads eight bytes at a time. After the last block, the checksum supplies them.
        self.code.decode(file.get(start..start + (1 << self.block_bytes_log2) + 8)?, place)
    }

    /// The block that holds a value, and the value's place in it.
    #[inline(always)]
    fn locate(&self, file: &[u8], number: u64) -> Option<(usize, u32)> {
        let (signposts, _) = file.get(self.signposts.clone())?.as_chunks::<SIGNPOST_BYTES>();
        let (lengths, _) = file.get(self.lengths.clone())?.as_chunks();
        let length = |block: usize| lengths.get(block).map(|&last| i64::from(u16::from_le_bytes(last)) + 1);

        let span = 1_u64 << self.span_log2;
        let &[block @ .., low, high] = signposts.get((number >> self.span_log2) as usize)?;
        let mut block = u32::from_le_bytes(block) as usize;
        let mut place =
            i64::from(u16::from_le_bytes([low, high])) + (number & (span - 1)) as i64 - (span / 2) as i64;
        if place < 0 {
            while place < 0 {
                block = block.checked_sub(1)?;
                place += length(block)?;
            }
        } else {
            while place >= length(block)? {
                place -= length(block)?;
                block += 1;
            }
        }
        Some((block, place as u32))
    }
}
