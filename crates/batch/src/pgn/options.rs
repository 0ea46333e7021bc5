//! What to load, and what can go wrong with it.

use std::{io, num::NonZeroUsize};

use schlagwerk_pgn::Selection;
use schlagwerk_position::Variant;

use crate::Encoding;

/// Which games a [`Loader`](super::Loader) takes, and what it makes of them.
#[derive(Clone, Debug)]
pub struct Options {
    /// The positions in a batch; 1,024 by default.
    pub batch_size: NonZeroUsize,
    /// The numbers of the moves, and the layout of the planes.
    pub encoding: Encoding,
    /// Whether to keep each position's past, without which no planes can be written.
    pub planes: bool,
    /// Which games to take, by their tags.
    pub selection: Selection,
    /// Which part of those to take; by default all.
    pub shard: Shard,
    /// The castling mode of the games that have no `Variant` tag.
    pub variant: Option<Variant>,
    /// The threads that read, and that write planes and masks; by default one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            batch_size: NonZeroUsize::new(1024).expect("it is not zero"),
            encoding: Encoding::default(),
            planes: false,
            selection: Selection::default(),
            shard: Shard { index: 0, count: 1 },
            variant: None,
            threads: None,
        }
    }
}

/// One of several parts of about equal size, which between them have each game once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// Part `index` of `count`; `None` unless the index is below the count.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (index < count).then_some(Self { index, count })
    }

    /// A game is known by its offset, since a thread cannot tell how many came before it.
    pub(super) fn has(self, offset: u64) -> bool {
        let hash = offset.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (mixed * u64::from(self.count)) >> 32 == u64::from(self.index)
    }
}

/// Why loading cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The stream has failed, or a game is too long.
    #[error(transparent)]
    Stream(#[from] schlagwerk_pgn::Error),
    /// The memory for a batch cannot be had.
    #[error(transparent)]
    Batch(#[from] crate::Error),
    /// The system refused a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// The stream was opened by another process, whose threads and place in the file this one cannot share.
    #[error("reading began before this process was forked; begin it in each worker")]
    Forked,
}
