//! The threads and the memory that a counter's jobs share.

use std::{
    panic::resume_unwind,
    sync::{
        Arc, Mutex, OnceLock, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use schlagwerk_runtime::{Pool, lock};

use super::{
    budget::{Budget, MIB},
    scratch::{self, Scratch},
    table::GrowingTable,
};
use crate::{Error, Options, children::Selection, options::DEFAULT_LIMIT_MIB, snapshot::Snapshot};

/// Told how much of a job is done and how much there is in all, from any thread.
pub type Progress = Box<dyn Fn(usize, usize) + Send + Sync>;

/// The threads' own buffers get one part in so many of the memory.
const SCRATCH_SHARE: usize = 8;

pub(crate) struct Crew {
    pub(crate) options: Options,
    pub(crate) budget: Arc<Budget>,
    pub(crate) progress: Option<Progress>,
    pool: Pool,
    cores: OnceLock<usize>,
    table: Mutex<Weak<GrowingTable>>,
    idle: Mutex<Vec<Scratch>>,
    /// The threads that are at work in [`Self::share`].
    seated: AtomicUsize,
}

impl Crew {
    pub(crate) fn new(options: Options) -> Self {
        let bytes = options.hash_mib.unwrap_or(DEFAULT_LIMIT_MIB).saturating_mul(MIB);
        Self {
            options,
            budget: Budget::new(bytes - bytes / SCRATCH_SHARE),
            progress: None,
            pool: Pool::default(),
            cores: OnceLock::new(),
            table: Mutex::default(),
            idle: Mutex::default(),
            seated: 0.into(),
        }
    }

    pub(crate) fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> Result<R, Error> {
        self.pool.install(self.options.threads, work).map_err(|error| Error::Threads(error.to_string()))
    }

    /// How many threads there are to be had. This starts none.
    pub(crate) fn threads(&self) -> usize {
        self.options.threads.unwrap_or_else(|| match rayon::current_thread_index() {
            Some(_) => rayon::current_num_threads(),
            None => *self.cores.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)),
        })
    }

    /// The positions that a thread may merge at a time.
    pub(crate) fn scratch_capacity(&self) -> usize {
        scratch::capacity_within(self.budget.limit() / (SCRATCH_SHARE - 1) / self.threads())
    }

    /// The table of all jobs that need one, which lasts while any of them holds it.
    pub(crate) fn table(&self) -> Arc<GrowingTable> {
        let mut shared = lock(&self.table);
        let table = shared.upgrade().unwrap_or_default();
        *shared = Arc::downgrade(&table);
        table
    }

    pub(crate) fn report(&self, done: usize, all: usize) {
        if let Some(progress) = &self.progress {
            progress(done, all);
        }
    }

    pub(crate) fn children_of(&self, parent: Snapshot) -> Vec<Snapshot> {
        self.with_scratch(|Scratch { children, .. }| {
            children.of_first(self.options.simd, &[parent], Selection::All);
            (0..children.len()).map(|slot| children.get(slot)).collect()
        })
    }

    /// Does `work` for each item in turn until the first error, on this thread and on helpers, as seats come
    /// free for them: at most so many threads in all.
    ///
    /// The helpers are not the pool's. A job would hold its memory while it waited for those, and they may be
    /// busy with another job that lacks it.
    pub(crate) fn share<T, E: From<Error> + Send>(
        &self,
        threads: usize,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Scratch, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let items = Mutex::new(Some(items));
        let worker = &|_seat: Seat<'_>, before_each: &mut dyn FnMut() -> Result<(), Error>| {
            let result = self.with_scratch(|scratch| {
                std::iter::from_fn(|| lock(&items).as_mut()?.next()).try_for_each(|item| {
                    self.options.check_stop()?;
                    before_each()?;
                    work(scratch, item)
                })
            });
            result.inspect_err(|_| *lock(&items) = None)
        };
        let (seat, wanted) =
            (Seat::take(&self.seated), if threads > 1 { threads.min(self.threads()) } else { 1 });
        if wanted == 1 {
            return worker(seat, &mut || Ok(()));
        }
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            let result = worker(seat, &mut || {
                while helpers.len() + 1 < wanted && self.seated.load(Relaxed) < self.threads() {
                    let seat = Seat::take(&self.seated);
                    let helper =
                        thread::Builder::new().spawn_scoped(scope, move || worker(seat, &mut || Ok(())));
                    helpers.push(helper.map_err(|error| Error::Threads(error.to_string()))?);
                }
                Ok(())
            });
            let results =
                helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            results.fold(result, Result::and)
        })
    }

    fn with_scratch<R>(&self, work: impl FnOnce(&mut Scratch) -> R) -> R {
        let idle = lock(&self.idle).pop();
        let mut scratch = idle.unwrap_or_default();
        let result = work(&mut scratch);
        lock(&self.idle).push(scratch);
        result
    }
}

/// Counts a thread as working until it is dropped.
struct Seat<'a>(&'a AtomicUsize);

impl<'a> Seat<'a> {
    fn take(seated: &'a AtomicUsize) -> Self {
        seated.fetch_add(1, Relaxed);
        Self(seated)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

/// A part of a job's work, of which the whole is 1.
pub(crate) type Share = f64;

/// How much of a job is done.
#[derive(Default)]
pub(crate) struct Tracker(Mutex<Share>);

impl Tracker {
    /// A share below zero takes back work that has to be done again.
    pub(crate) fn advance(&self, crew: &Crew, share: Share) {
        const STEPS: usize = 1_000_000;
        if crew.progress.is_some() && share != 0.0 {
            let mut done = lock(&self.0);
            let [before, after] = [*done, *done + share].map(|done| (done.min(1.0) * STEPS as Share).round());
            *done += share;
            if after != before {
                crew.report(after as usize, STEPS);
            }
        }
    }
}
