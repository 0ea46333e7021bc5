//! The transposition table, shared by all threads without locks.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use schlagwerk_memory::{Bucket, Buckets, OutOfMemory};
use schlagwerk_position::Move;

use crate::{
    Bound,
    score::{MAX_EVAL, is_decisive},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) mv: Option<Move>,
    pub(crate) score: i32,
    /// The static evaluation, before any correction.
    pub(crate) eval: i32,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
    /// Whether the position has been on a principal variation.
    pub(crate) was_principal: bool,
}

impl Entry {
    /// Whether the true score is known to be at least `floor`.
    pub(crate) fn is_at_least(&self, floor: i32) -> bool {
        (self.bound as u8 & Bound::Lower as u8 != 0) & (self.score >= floor)
    }

    /// Whether the true score is known to be at most `ceiling`.
    pub(crate) fn is_at_most(&self, ceiling: i32) -> bool {
        (self.bound as u8 & Bound::Upper as u8 != 0) & (self.score <= ceiling)
    }

    /// Whether it shows a win or a loss. That holds at any depth, though there may be a quicker one.
    pub(crate) fn is_proof(&self) -> bool {
        self.is_at_least(MAX_EVAL + 1) | self.is_at_most(-MAX_EVAL - 1)
    }

    fn pack(&self, age: u8) -> u64 {
        let flags = age << 3 | u8::from(self.was_principal) << 2 | self.bound as u8;
        u64::from(self.mv.map_or(0, Move::bits))
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(self.depth as u8) << 48
            | u64::from(flags) << 56
    }

    fn unpack(data: u64) -> Self {
        Self {
            mv: Move::from_bits(data as u16),
            score: ((data >> 16) as i16).into(),
            eval: ((data >> 32) as i16).into(),
            depth: ((data >> 48) as u8).into(),
            bound: match data >> 56 & 3 {
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
            was_principal: data >> 58 & 1 == 1,
        }
    }
}

const AGES: u8 = 32;

/// An entry, and its whole key exclusive-ored with it, so that halves of two writes match no position.
type Slot = [AtomicU64; 2];

#[inline(always)]
fn read([check, data]: &Slot) -> (u64, u64) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}

/// A win or loss is stored by its distance from the entry's position, and used by its distance from the root.
#[inline(always)]
fn shift_distance(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + plies * score.signum() } else { score }
}

#[derive(Debug)]
pub(crate) struct Table {
    buckets: Buckets,
    age: u8,
}

impl Table {
    pub(crate) fn with_mib(mib: usize) -> Result<Self, OutOfMemory> {
        const BUCKETS_PER_PAGE: usize = 4096 / size_of::<Bucket>();
        let buckets = Buckets::with_mib(mib)?;
        // Writing to each page claims it, which would otherwise happen on the clock.
        buckets.all().iter().step_by(BUCKETS_PER_PAGE).for_each(|bucket| bucket[0].store(0, Relaxed));
        Ok(Self { buckets, age: 0 })
    }

    pub(crate) fn mib(&self) -> usize {
        self.buckets.mib()
    }

    pub(crate) fn clear(&mut self) {
        self.age = 0;
        self.buckets.all().as_flattened().iter().for_each(|word| word.store(0, Relaxed));
    }

    pub(crate) fn begin_search(&mut self) {
        self.age = self.age % (AGES - 1) + 1;
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        self.buckets.prefetch(key);
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        // No entry is all zeros, since its age is not.
        let own = |found, (stored_key, data)| select_unpredictable(stored_key == key, data, found);
        let data = self.slots(key).iter().map(read).fold(0, own);
        let entry = (data != 0).then(|| Entry::unpack(data))?;
        Some(Entry { score: shift_distance(entry.score, -(ply as i32)), ..entry })
    }

    /// Takes the position's own slot, or else the shallowest, counting old entries as shallower.
    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slots = self.slots(key);
        let mut cheapest = i32::MAX;
        for (at, (stored_key, data)) in (0..).zip(slots.iter().map(read)) {
            let worth = Entry::unpack(data).depth + 4 * i32::from(AGES - self.searches_since(data));
            cheapest = cheapest.min(select_unpredictable(stored_key == key, 0, worth) << 2 | at);
        }
        let slot = &slots[cheapest as usize & 3];
        let (stored_key, data) = read(slot);
        if stored_key == key {
            let old = Entry::unpack(data);
            let is_shallow = entry.bound != Bound::Exact && entry.depth + 4 <= old.depth;
            if is_shallow && self.searches_since(data) == 0 || old.is_proof() && !is_decisive(entry.score) {
                return;
            }
            entry.mv = entry.mv.or(old.mv);
        }
        let data = Entry { score: shift_distance(entry.score, ply as i32), ..entry }.pack(self.age);
        slot[0].store(key ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    /// The thousandths of a sample that this search has written.
    pub(crate) fn fullness(&self) -> usize {
        let slots = self.buckets.all().as_flattened().as_chunks().0;
        slots.iter().take(1000).filter(|slot| self.searches_since(read(slot).1) == 0).count()
    }

    #[inline(always)]
    fn searches_since(&self, data: u64) -> u8 {
        self.age.wrapping_sub((data >> 59) as u8) % AGES
    }

    #[inline(always)]
    fn slots(&self, key: u64) -> &[Slot] {
        self.buckets.bucket(key).as_chunks().0
    }
}
