//! The counts of subtrees, shared by all threads without locks.

use std::{
    borrow::Cow,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use schlagwerk_memory::prefetch;
use schlagwerk_runtime::lock;

use super::budget::{Budget, Words};
use crate::{Error, Options, snapshot::Snapshot};

/// Smaller trees are counted faster than they are looked up.
pub(crate) const MIN_DEPTH: u32 = 3;

/// So many buckets are asked for at once, so that their cache misses overlap.
const OVERLAP: usize = 32;

/// Two entries to a bucket. An entry is a 128-bit count and its 128-bit key, the key stored exclusive-ored
/// with the count: a reader that sees words from two different writes computes a key that matches nothing.
#[derive(Debug)]
pub(crate) struct Table {
    words: Words,
    /// The entries that have been written, unless the table will not grow.
    stored: Option<AtomicUsize>,
}

type Entry = [AtomicU64; 4];
type Bucket = [Entry; 2];

const BUCKET_WORDS: usize = size_of::<Bucket>() / size_of::<AtomicU64>();

/// The key and the count.
#[inline]
fn read(entry: &Entry) -> (u128, u128) {
    let [a, b, c, d] = entry.each_ref().map(|word| u128::from(word.load(Relaxed)));
    let count = c << 64 | d;
    ((a << 64 | b) ^ count, count)
}

#[inline]
fn write(entry: &Entry, key: u128, count: u128) {
    for (word, value) in entry.iter().zip([(key ^ count) >> 64, key ^ count, count >> 64, count]) {
        word.store(value as u64, Relaxed);
    }
}

/// A 128-bit hash of the position, marked with the depth and each column. The marks are in the low half, which
/// picks the bucket, and high enough to pick another one for each.
#[inline]
fn keys<const N: usize>(position: Snapshot, depth: u32) -> [u128; N] {
    let hash = twox_hash::XxHash3_128::oneshot(position.0.map(u64::to_le_bytes).as_flattened());
    std::array::from_fn(|column| hash ^ u128::from((depth | (column as u32) << 8).reverse_bits()) << 32)
}

impl Table {
    /// Tells `found` the index of each position and, if they are known, its counts to this depth.
    pub(crate) fn get_each<const N: usize>(
        &self,
        positions: &[Snapshot],
        depth: u32,
        mut found: impl FnMut(usize, Option<[u128; N]>),
    ) {
        self.each_key(positions.iter().copied(), depth, |index, keys: [u128; N]| {
            let mut counts = [0; N];
            let is_known = counts.iter_mut().zip(keys).all(|(count, key)| {
                let entry = self.bucket(key).iter().map(read).find(|entry| entry.0 == key);
                entry.map(|entry| *count = entry.1).is_some()
            });
            found(index, is_known.then_some(counts));
        });
    }

    /// Stores the counts to this depth that `counts` gives for the index of each position.
    pub(crate) fn insert_each<const N: usize>(
        &self,
        positions: impl ExactSizeIterator<Item = Snapshot>,
        depth: u32,
        counts: impl Fn(usize) -> [u128; N],
    ) {
        if let Some(stored) = &self.stored {
            stored.fetch_add(N * positions.len(), Relaxed);
        }
        self.each_key(positions, depth, |index, keys: [u128; N]| {
            keys.into_iter().zip(counts(index)).for_each(|(key, count)| self.insert(key, count));
        });
    }

    fn stored(&self) -> usize {
        self.stored.as_ref().map_or(0, |stored| stored.load(Relaxed))
    }

    fn each_key<const N: usize>(
        &self,
        positions: impl Iterator<Item = Snapshot>,
        depth: u32,
        mut visit: impl FnMut(usize, [u128; N]),
    ) {
        let mut keys = positions.map(|position| keys(position, depth)).enumerate();
        loop {
            let some: arrayvec::ArrayVec<_, OVERLAP> = keys.by_ref().take(OVERLAP).collect();
            if some.is_empty() {
                return;
            }
            some.iter().flat_map(|(_, keys)| keys).for_each(|&key| prefetch(self.bucket(key)));
            some.into_iter().for_each(|(index, keys)| visit(index, keys));
        }
    }

    /// The first entry keeps the largest subtree, and the second the latest of the rest.
    #[inline]
    fn insert(&self, key: u128, count: u128) {
        let [first, second] = self.bucket(key);
        let (first_key, first_count) = read(first);
        if count < first_count {
            write(second, key, count);
        } else if key != first_key {
            write(second, first_key, first_count);
            write(first, key, count);
        }
    }

    #[inline]
    fn buckets(&self) -> &[Bucket] {
        self.words.all().as_chunks().0.as_chunks().0
    }

    #[inline]
    fn bucket(&self, key: u128) -> &Bucket {
        let buckets = self.buckets();
        &buckets[((u128::from(key as u64) * buckets.len() as u128) >> 64) as usize]
    }
}

/// A table that starts at nothing and grows with what is stored, to three quarters of the memory.
#[derive(Default)]
pub(crate) struct GrowingTable {
    growing: Mutex<Option<Arc<Table>>>,
    /// The last table, which threads reach without a lock.
    grown: OnceLock<Arc<Table>>,
}

/// The table of the moment.
pub(crate) type Current<'a> = Cow<'a, Arc<Table>>;

impl GrowingTable {
    /// The memory that it may yet ask for.
    pub(crate) fn claim(&self, budget: &Budget) -> usize {
        if self.grown.get().is_some() { 0 } else { max_bytes(budget) }
    }

    /// The table, grown for so many more entries if the memory can be had.
    pub(crate) fn with_room(
        &self,
        budget: &Arc<Budget>,
        options: &Options,
        entries: usize,
    ) -> Result<Option<Current<'_>>, Error> {
        if let Some(table) = self.grown.get() {
            return Ok(Some(Cow::Borrowed(table)));
        }
        let (mut current, max) = (lock(&self.growing), max_bytes(budget));
        let (bytes, stored) =
            current.as_ref().map_or((0, 0), |table| (size_of_val(table.buckets()), table.stored()));
        let wanted = stored.saturating_add(entries).saturating_mul(2 * size_of::<Entry>());
        if bytes < wanted && self.grown.get().is_none() {
            // Both tables are held for a while, so the last step is a long one. If other jobs hold the memory
            // for it, a small table must do until they give that back.
            let step = Some(wanted.max(4 * bytes).max(1 << 12)).filter(|&step| step < max / 6).unwrap_or(max);
            let free = budget.free();
            let step = if step <= free { step } else { (free / 2).min(max / 6).max(1 << 12) };
            let buckets = (step >= 2 * bytes || step == max).then(|| (step / size_of::<Bucket>()).max(1));
            if let Some(words) = buckets.and_then(|buckets| budget.words(buckets * BUCKET_WORDS)) {
                let is_last = step >= max;
                let larger = Arc::new(Table { words, stored: (!is_last).then(|| stored.into()) });
                for buckets in current.iter().flat_map(|table| table.buckets().chunks(1 << 12)) {
                    options.check_stop()?;
                    let entries = buckets.as_flattened().iter().map(read).filter(|entry| entry.0 != 0);
                    entries.for_each(|(key, count)| larger.insert(key, count));
                }
                if is_last {
                    self.grown.get_or_init(|| larger.clone());
                }
                *current = Some(larger);
            }
        }
        Ok(current.clone().map(Cow::Owned))
    }
}

fn max_bytes(budget: &Budget) -> usize {
    budget.limit() / 4 * 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torn_entry_never_gives_a_wrong_count() {
        let writes = [(0x1234 << 70 | 5, 3 << 64 | 9), (0x9876 << 70 | 6, 4 << 64 | 77)];
        let entries = writes.map(|(key, count)| {
            let entry = Entry::default();
            write(&entry, key, count);
            entry
        });
        for choice in 1..15 {
            let torn: Entry =
                std::array::from_fn(|word| entries[choice >> word & 1][word].load(Relaxed).into());
            assert!(writes.iter().all(|&(key, _)| read(&torn).0 != key), "mix {choice:04b}");
        }
    }
}
