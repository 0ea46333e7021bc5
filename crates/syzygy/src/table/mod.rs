//! One table file.
//!
//! A file has a part for each side to move that it stores and, with pawns, for each of the files a to d that the
//! leading pawn can stand on. A part numbers its positions ([`layout`]) and holds a compressed value for each
//! number ([`values`]). Numbers in a file are little-endian, and its sections are, each for all parts in turn:
//!
//! | Section | Read by |
//! | --- | --- |
//! | Signature, flags, and the order of the men | [`Table::parse`], [`layout`] |
//! | Flags, block sizes and the compression code | [`values`], [`code`] |
//! | In a DTZ file, the distances that values stand for | [`distances`] |
//! | Signposts into the blocks; the blocks' lengths; the blocks | [`values`] |
//! | A checksum of 16 bytes | |

mod code;
mod cursor;
mod distances;
mod layout;
mod numbering;
mod values;

use std::{fs::File, io, path::Path, sync::Arc};

use cursor::Cursor;
use distances::Distances;
use layout::{Layout, View};
use memmap2::Mmap;
use schlagwerk_position::{Color, Position};
use values::Values;

use crate::{
    error::{Damage, Error},
    material::{Material, Metric, TableName},
    wdl::Wdl,
};

const CHECKSUM_BYTES: usize = 16;

pub(crate) struct Table {
    path: Arc<Path>,
    bytes: Mmap,
    contents: Contents,
}

struct Contents {
    /// The men as the table colours them, which need not be as its name does.
    material: Material,
    /// How many sides to move have a part: 1 or 2.
    turns: usize,
    /// By the leading pawn's file, and then by the side to move.
    parts: Vec<Part>,
}

struct Part {
    layout: Layout,
    values: Values,
    distances: Distances,
}

impl Table {
    #[cold]
    pub(crate) fn open(path: &Arc<Path>, name: TableName) -> Result<Self, Error> {
        let bytes = map(path).map_err(|cause| Error::unreadable(path, cause))?;
        let contents =
            Self::parse(&bytes, name).map_err(|damage| Error::Damaged { path: path.clone(), damage })?;
        Ok(Self { path: path.clone(), bytes, contents })
    }

    fn parse(bytes: &[u8], TableName { material, metric }: TableName) -> Result<Contents, Damage> {
        let mut cursor = Cursor::new(bytes);
        let signature = match metric {
            Metric::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Metric::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        };
        if cursor.array()? != signature {
            return Err(Damage::Signature);
        }
        let (lopsided, has_pawns) = (material != material.swapped(), material.sides_with_pawns() > 0);
        if cursor.byte()? & 3 != u8::from(lopsided) | u8::from(has_pawns) << 1 {
            return Err(Damage::Men);
        }

        let turns = if lopsided && metric == Metric::Wdl { 2 } else { 1 };
        let mut layouts = Vec::new();
        for file in 0..if has_pawns { 4 } else { 1 } {
            // The two sides to move share these bytes, a nibble each.
            let shared = cursor.take(material.sides_with_pawns().max(1) + material.men())?;
            for turn in 0..turns {
                let nibbles: Vec<u8> = shared.iter().map(|byte| byte >> (4 * turn) & 15).collect();
                layouts.push(Layout::parse(&nibbles, material, file).ok_or(Damage::Men)?);
            }
        }
        let material = layouts[0].material;
        if !layouts.iter().all(|layout| layout.agrees_with(&layouts[0])) {
            return Err(Damage::Men);
        }

        let mut parts = Vec::new();
        for layout in layouts {
            cursor.align(2);
            let distances = Distances::new(cursor.peek()?);
            parts.push(Part { values: Values::parse(&mut cursor, metric)?, layout, distances });
        }
        cursor.align(2);
        if metric == Metric::Dtz {
            parts.iter_mut().try_for_each(|part| part.distances.read_lists(&mut cursor))?;
            cursor.align(2);
        }
        parts.iter_mut().try_for_each(|part| part.values.place_signposts(&mut cursor, part.layout.size))?;
        parts.iter_mut().try_for_each(|part| part.values.place_lengths(&mut cursor))?;
        parts.iter_mut().try_for_each(|part| part.values.place_blocks(&mut cursor))?;
        cursor.align(64);
        cursor.take(CHECKSUM_BYTES)?;
        Ok(Contents { material, turns, parts })
    }

    /// What a WDL table stores for a position with this material.
    #[inline(always)]
    pub(crate) fn wdl(&self, position: &Position, material: Material) -> Result<Wdl, Error> {
        let (part, view, _) = self.part(position, material);
        let wdl = self.value(part, view).and_then(|value| Wdl::ALL.get(usize::from(value)).copied());
        wdl.ok_or_else(|| self.damaged(Damage::Data))
    }

    /// What a DTZ table stores for a position with this material and result, unless it holds the other turn.
    #[inline(always)]
    pub(crate) fn plies_before_zeroing(
        &self,
        position: &Position,
        material: Material,
        wdl: Wdl,
    ) -> Result<Option<i32>, Error> {
        let (part, view, turn) = self.part(position, material);
        let serves_both_turns = material == material.swapped() && material.sides_with_pawns() == 0;
        if turn != part.distances.turn() && !serves_both_turns {
            return Ok(None);
        }
        let plies = self.value(part, view).and_then(|value| part.distances.plies(value, wdl));
        plies.map(Some).ok_or_else(|| self.damaged(Damage::Data))
    }

    #[cold]
    pub(crate) fn damaged(&self, damage: Damage) -> Error {
        Error::Damaged { path: self.path.clone(), damage }
    }

    /// The part for a position, the board as that part sees it, and whose turn it then is.
    #[inline(always)]
    fn part<'a>(&self, position: &'a Position, material: Material) -> (&Part, View<'a>, Color) {
        let Contents { turns, parts, .. } = &self.contents;
        // With like men on both sides, only White to move is stored.
        let like_sides = material == material.swapped();
        let swap = (material != self.contents.material) | (like_sides & (position.turn() == Color::Black));
        let turn = Color::wrapping(position.turn().index() ^ usize::from(swap));
        let (view, file) = parts[0].layout.view(position.board(), swap);
        (&parts[file * turns + (turn.index() & (turns - 1))], view, turn)
    }

    #[inline(always)]
    fn value(&self, part: &Part, view: View<'_>) -> Option<u16> {
        match &part.values {
            Values::Constant(value) => Some(*value),
            Values::Compressed(blocks) => blocks.get(&self.bytes, part.layout.number(view)?),
        }
    }
}

fn map(path: &Path) -> io::Result<Mmap> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    #[expect(
        unsafe_code,
        reason = "tables outgrow memory, and a system call for each read costs more than a probe"
    )]
    // SAFETY: the mapping is only read, with checked indices and no trust in its contents. That nobody rewrites
    // the file meanwhile is the condition that `Tablebase` states.
    let bytes = unsafe { Mmap::map(&File::open(path)?) }?;
    // Only advice: a probe reads one block, so reading ahead would waste the disk's time and the page cache.
    #[cfg(unix)]
    let _ = bytes.advise(memmap2::Advice::Random);
    Ok(bytes)
}
