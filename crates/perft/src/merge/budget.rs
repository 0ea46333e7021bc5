//! Memory that is counted against a limit, and refused when it is not to be had.

use std::sync::{
    Arc,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use schlagwerk_memory::{Buckets, OutOfMemory, can_back};

pub(crate) const MIB: usize = 1 << 20;

/// So little is granted beyond the limit too, which lets the smallest step of a job go on whatever others hold.
const CRUMB: usize = 8 << 10;

/// What the system must have left after a grant, for the small allocations that would abort the process.
const HEADROOM_MIB: usize = 24;

/// The system is asked what it has left each time that so much more is in use.
const STRIDE: usize = 64 * MIB;

const HUGE_PAGE: usize = 2 * MIB;

/// The bytes that all jobs of a counter may hold together.
#[derive(Debug)]
pub(crate) struct Budget {
    granted: usize,
    /// Less than was granted, once the system has refused memory.
    limit: AtomicUsize,
    used: AtomicUsize,
    peak: AtomicUsize,
}

impl Budget {
    pub(crate) fn new(bytes: usize) -> Arc<Self> {
        Arc::new(Self { granted: bytes, limit: bytes.into(), used: 0.into(), peak: 0.into() })
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    pub(crate) fn free(&self) -> usize {
        self.limit().saturating_sub(self.used.load(Relaxed))
    }

    pub(crate) fn peak(&self) -> usize {
        self.peak.load(Relaxed)
    }

    /// Call it when no frontier is being filled, since one asks for more than it will use.
    pub(crate) fn note_peak(&self) {
        self.peak.fetch_max(self.used.load(Relaxed), Relaxed);
    }

    pub(crate) fn was_cut_by_system(&self) -> bool {
        self.limit() < self.granted
    }

    /// Zeroed words, if the limit and the system allow.
    pub(crate) fn words(self: &Arc<Self>, len: usize) -> Option<Words> {
        let bytes = len.checked_mul(size_of::<u64>())?;
        let charge =
            |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.limit() || bytes <= CRUMB);
        let before = self.used.try_update(Relaxed, Relaxed, charge).ok()?;
        // Many small grants must not add up to more than a container's limit either.
        let is_backed = before / STRIDE == (before + bytes) / STRIDE || can_back(STRIDE + bytes);
        let Some(storage) = is_backed.then(|| Storage::new(len)).flatten() else {
            self.used.fetch_sub(bytes, Relaxed);
            self.limit.fetch_min(before + bytes / 2, Relaxed);
            return None;
        };
        Some(Words { storage, len, charge: bytes, budget: self.clone() })
    }
}

#[derive(Debug)]
enum Storage {
    Heap(Vec<AtomicU64>),
    HugePages(Buckets),
}

impl Storage {
    fn new(len: usize) -> Option<Self> {
        let bytes = len * size_of::<u64>();
        let storage = if bytes < MIB {
            let mut words = Vec::new();
            words.try_reserve_exact(len).ok()?;
            words.resize_with(len, AtomicU64::default);
            Self::Heap(words)
        } else {
            Self::HugePages(Buckets::with_mib(bytes.div_ceil(MIB)).ok()?)
        };
        (bytes < MIB / 8 || !cfg!(unix) || Buckets::with_mib(HEADROOM_MIB).is_ok()).then_some(storage)
    }
}

/// An array that threads share, which goes back to its [`Budget`] when it is dropped.
#[derive(Debug)]
pub(crate) struct Words {
    storage: Storage,
    len: usize,
    charge: usize,
    pub(crate) budget: Arc<Budget>,
}

impl Words {
    #[inline]
    pub(crate) fn all(&self) -> &[AtomicU64] {
        match &self.storage {
            Storage::Heap(words) => &words[..self.len],
            Storage::HugePages(buckets) => &buckets.all().as_flattened()[..self.len],
        }
    }

    /// Keeps the first words. The others must never have been written, so that their pages are not claimed.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = len;
        let mut charge = len * size_of::<u64>();
        match &mut self.storage {
            Storage::Heap(words) => {
                words.truncate(len);
                words.shrink_to_fit();
            }
            Storage::HugePages(_) => charge = self.charge.min(charge + HUGE_PAGE),
        }
        self.budget.used.fetch_sub(std::mem::replace(&mut self.charge, charge) - charge, Relaxed);
    }
}

impl Drop for Words {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.charge, Relaxed);
    }
}

/// Lengthens a thread's own buffer to at least `len`.
pub(crate) fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> Result<(), OutOfMemory> {
    if let Some(more @ 1..) = len.checked_sub(buffer.len()) {
        buffer.try_reserve(more).or(Err(OutOfMemory((len * size_of::<T>()).div_ceil(MIB))))?;
        buffer.resize(len, T::default());
    }
    Ok(())
}
