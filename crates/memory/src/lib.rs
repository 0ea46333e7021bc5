//! Zeroed memory for hash tables that threads share without locks.
//!
//! ```
//! use std::sync::atomic::Ordering::Relaxed;
//!
//! let table = schlagwerk_memory::Buckets::with_mib(1)?;
//! table.bucket(0xfeed)[3].store(7, Relaxed);
//! assert_eq!(table.bucket(0xfeed)[3].load(Relaxed), 7);
//! # Ok::<(), schlagwerk_memory::OutOfMemory>(())
//! ```

use std::{error::Error, fmt, sync::atomic::AtomicU64};

/// One cache line.
pub type Bucket = [AtomicU64; 8];

/// A table of this many MiB could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory(pub usize);

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot allocate a hash table of {} MiB", self.0)
    }
}

impl Error for OutOfMemory {}

/// An array of zeroed buckets, never empty. Pages are claimed when first touched.
#[derive(Debug)]
pub struct Buckets(storage::Storage);

impl Buckets {
    /// Buckets that fill `mib` MiB, which must not be zero.
    ///
    /// # Errors
    /// If the system refuses the memory, or [could not back it](can_back).
    pub fn with_mib(mib: usize) -> Result<Self, OutOfMemory> {
        let bytes = mib.checked_mul(1 << 20).filter(|&bytes| bytes > 0 && can_back(bytes));
        bytes.and_then(storage::allocate).map(Self).ok_or(OutOfMemory(mib))
    }

    /// All buckets.
    #[inline]
    pub fn all(&self) -> &[Bucket] {
        storage::buckets(&self.0)
    }

    /// The size in MiB.
    pub fn mib(&self) -> usize {
        size_of_val(self.all()) >> 20
    }

    /// The bucket that the high bits of `hash` choose.
    #[inline]
    pub fn bucket(&self, hash: u64) -> &Bucket {
        let all = self.all();
        &all[((u128::from(hash) * all.len() as u128) >> 64) as usize]
    }

    /// Starts to load a bucket into the cache.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }
}

/// Whether there is memory behind a request of this size. A system may grant more addresses than it, or a
/// container's limit, can back, and then kill the process that uses them.
pub fn can_back(bytes: usize) -> bool {
    /// Asking takes about as long as touching a MiB.
    const WORTH_ASKING: usize = 64 << 20;
    bytes < WORTH_ASKING || storage::available().is_none_or(|available| bytes as u64 <= available)
}

/// Starts to load a value into the cache, line by line.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(size_of::<Bucket>()) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        #[expect(unsafe_code, reason = "it hides the cache miss that is most of a probe's cost")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch has no effect that a program can see.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast::<i8>().wrapping_add(offset));
        }
    }
}

#[cfg(any(unix, windows))]
mod storage {
    pub(crate) use memmap2::MmapRaw as Storage;

    use crate::Bucket;

    pub(crate) fn available() -> Option<u64> {
        let mut system = sysinfo::System::new().ok()?;
        system.refresh_memory();
        let in_container =
            system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
        let free = system.available_memory().min(in_container.unwrap_or(u64::MAX));
        // Other systems compress memory or grow their swap, so there only the size of it all is a limit.
        let limit = if cfg!(target_os = "linux") { free + system.free_swap() } else { system.total_memory() };
        (system.total_memory() > 0).then_some(limit)
    }

    pub(crate) fn allocate(bytes: usize) -> Option<Storage> {
        let map = memmap2::MmapMut::map_anon(bytes).ok()?;
        // Only advice: without huge pages the table is slower, and as right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(map.into())
    }

    #[inline]
    #[expect(unsafe_code, reason = "a `Vec` has neither huge pages nor lazy zeroing")]
    pub(crate) fn buckets(map: &Storage) -> &[Bucket] {
        // SAFETY: the mapping is private, writable, aligned to a page and zeroed. It outlives the borrow,
        // and is reached only through these atomics.
        unsafe { std::slice::from_raw_parts(map.as_mut_ptr().cast(), map.len() / size_of::<Bucket>()) }
    }
}

#[cfg(not(any(unix, windows)))]
mod storage {
    use crate::Bucket;

    pub(crate) type Storage = Vec<Bucket>;

    pub(crate) fn available() -> Option<u64> {
        None
    }

    pub(crate) fn allocate(bytes: usize) -> Option<Storage> {
        let (mut buckets, count) = (Vec::new(), bytes / size_of::<Bucket>());
        buckets.try_reserve_exact(count).ok()?;
        buckets.resize_with(count, Bucket::default);
        Some(buckets)
    }

    pub(crate) fn buckets(storage: &Storage) -> &[Bucket] {
        storage
    }
}
