//! Counting distinct positions, ply by ply.

use std::{
    hash::BuildHasher,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use foldhash::{HashSet, fast::RandomState};
use schlagwerk_memory::OutOfMemory;
use schlagwerk_position::Position;

use crate::{
    Error, Perft,
    options::{DEFAULT_LIMIT_MIB, check_depth},
    snapshot::Snapshot,
};

/// Enough that threads rarely meet, and that one shard's growth is a small step in memory.
const SHARDS: usize = 256;

/// The positions that a thread gathers for a shard: 1 MiB for all shards.
const BATCH: usize = 128;

/// The most memory that a stored position takes, just after its set has doubled.
const WORST_BYTES_EACH: f64 = 2.0 * bytes(7) as f64 / 7.0;

/// The memory of a set that holds `capacity` positions: eight slots for seven, and a control byte each.
const fn bytes(capacity: usize) -> usize {
    capacity.div_ceil(7) * 8 * (size_of::<Snapshot>() + 1)
}

/// Whose limit on memory was met.
enum Limit {
    Caller,
    System,
}

/// The distinct positions of one ply, each compared whole.
struct Ply<'a> {
    shards: Vec<Mutex<HashSet<Snapshot>>>,
    shard_hasher: RandomState,
    /// The bytes that all plies together may still take.
    budget: &'a AtomicUsize,
}

impl Ply<'_> {
    /// Empties a batch into its shard, unless the memory for it cannot be had.
    fn insert(&self, shard: usize, batch: &mut Vec<Snapshot>) -> Result<(), Limit> {
        let mut set = self.shards[shard].lock().unwrap_or_else(PoisonError::into_inner);
        for snapshot in batch.drain(..) {
            if set.len() == set.capacity() {
                let growth = bytes(set.capacity().max(7));
                self.budget
                    .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(growth))
                    .or(Err(Limit::Caller))?;
                set.try_reserve(7).or(Err(Limit::System))?;
            }
            set.insert(snapshot);
        }
        Ok(())
    }

    /// Children are gathered by shard, so that many share one lock and their cache misses overlap.
    fn insert_children(&self, parents: &HashSet<Snapshot>) -> Result<(), Limit> {
        let mut batches = vec![Vec::new(); SHARDS];
        for parent in parents {
            let mut position = parent.to_position();
            for &mv in &position.legal_moves() {
                let undo = position.make(mv);
                let child = Snapshot::new(&position);
                position.unmake(undo);
                let shard = self.shard_hasher.hash_one(child) as usize % SHARDS;
                batches[shard].try_reserve(1).or(Err(Limit::System))?;
                batches[shard].push(child);
                if batches[shard].len() == BATCH {
                    self.insert(shard, &mut batches[shard])?;
                }
            }
        }
        let mut rest = batches.iter_mut().enumerate().filter(|(_, batch)| !batch.is_empty());
        rest.try_for_each(|(shard, batch)| self.insert(shard, batch))
    }
}

impl Perft {
    /// The distinct positions `depth` plies below a position. Positions differ by their pieces, their castling
    /// rights, or a legal en passant capture.
    ///
    /// It keeps two plies of positions, within [`Options::hash_mib`](crate::Options::hash_mib) or else 1 GiB.
    ///
    /// ```
    /// use schlagwerk_perft::{Options, Perft};
    ///
    /// assert_eq!(Perft::without_table(Options::default())?.unique(&Default::default(), 3)?, 5362);
    /// # Ok::<(), schlagwerk_perft::Error>(())
    /// ```
    pub fn unique(&self, position: &Position, depth: u32) -> Result<u64, Error> {
        check_depth(depth)?;
        let allowed_mib = self.options.hash_mib.unwrap_or(DEFAULT_LIMIT_MIB);
        let mut parents = vec![HashSet::from_iter([Snapshot::new(position)])];
        let (mut len, mut growth) = (1, position.count_moves() as f64);
        for plies_left in (1..=depth).rev() {
            let refusal = |limit| {
                let positions = len as f64 * growth.max(1.0).powf(plies_left.into());
                let mib = positions * (1.0 + 1.0 / growth.max(1.0)) * WORST_BYTES_EACH / f64::from(1 << 20);
                let mib = mib.ceil() as u64;
                match limit {
                    Limit::Caller => {
                        Error::NeedsMemory { needed_mib: mib.max(2 * allowed_mib as u64), allowed_mib }
                    }
                    Limit::System => OutOfMemory(mib as usize).into(),
                }
            };
            let held: usize = parents.iter().map(|set| bytes(set.capacity())).sum();
            let budget = AtomicUsize::new(allowed_mib.saturating_mul(1 << 20).saturating_sub(held));
            let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
            let ply = Ply { shards, shard_hasher: RandomState::default(), budget: &budget };
            self.map_pieces(&parents, |parents| ply.insert_children(parents).map_err(refusal))?;

            parents = ply
                .shards
                .into_iter()
                .map(|set| set.into_inner().unwrap_or_else(PoisonError::into_inner))
                .collect();
            let new_len: usize = parents.iter().map(HashSet::len).sum();
            (len, growth) = (new_len, new_len as f64 / len.max(1) as f64);
        }
        Ok(len as u64)
    }
}
