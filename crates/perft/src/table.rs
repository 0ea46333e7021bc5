//! The counts of subtrees, shared by all threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use schlagwerk_memory::{Buckets, OutOfMemory};

/// Two entries to a bucket. An entry is a 128-bit count and its 128-bit key, the key stored exclusive-ored
/// with the count: a reader that sees words from two different writes computes a key that matches nothing.
#[derive(Debug)]
pub(crate) struct Table(Buckets);

pub(crate) const ENTRY_BYTES: usize = size_of::<Entry>();

type Entry = [AtomicU64; 4];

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

impl Table {
    pub(crate) fn with_mib(mib: usize) -> Result<Self, OutOfMemory> {
        Buckets::with_mib(mib).map(Self)
    }

    pub(crate) fn mib(&self) -> usize {
        self.0.mib()
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u128) {
        self.0.prefetch(key as u64);
    }

    #[inline]
    pub(crate) fn get(&self, key: u128) -> Option<u128> {
        self.entries(key).iter().map(read).find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// The first entry keeps the largest subtree, and the second the latest of the rest.
    #[inline]
    pub(crate) fn insert(&self, key: u128, count: u128) {
        let entries = self.entries(key);
        let (first_key, first_count) = read(&entries[0]);
        if count >= first_count {
            write(&entries[1], first_key, first_count);
            write(&entries[0], key, count);
        } else {
            write(&entries[1], key, count);
        }
    }

    #[inline]
    fn entries(&self, key: u128) -> &[Entry] {
        self.0.bucket(key as u64).as_chunks().0
    }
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
