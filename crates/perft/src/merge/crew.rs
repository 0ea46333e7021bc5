//! The threads and the memory that a counter's jobs share.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::prelude::*;
use schlagwerk_runtime::Pool;

use super::{
    budget::{Budget, MIB},
    scratch::{self, Scratch},
};
use crate::{
    Error, Options, children::Selection, options::DEFAULT_LIMIT_MIB, snapshot::Snapshot,
};

/// Told how much of a job is done and how much there is in all, from any thread.
pub type Progress = Box<dyn Fn(usize, usize) + Send + Sync>;

/// The threads' own buffers get one part in so many of the memory.
const SCRATCH_SHARE: usize = 8;

const SHELVES: usize = 32;

pub(crate) struct Crew {
    pub(crate) options: Options,
    pub(crate) budget: Arc<Budget>,
    pub(crate) progress: Option<Progress>,
    pool: Pool,
    cores: OnceLock<usize>,
    idle: [Mutex<Vec<Scratch>>; SHELVES],
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
            idle: Default::default(),
        }
    }

    pub(crate) fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> Result<R, Error> {
        self.pool.install(self.options.threads, work).map_err(|error| Error::Threads(error.to_string()))
    }

    /// How many threads there are to be had. This starts none.
    pub(crate) fn threads(&self) -> usize {
        self.options.threads.unwrap_or_else(|| match rayon::current_thread_index() {
            Some(_) => rayon::current_num_threads(),
            None => *self.cores.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
        })
    }

    /// The positions that a thread may merge at a time.
    pub(crate) fn scratch_capacity(&self) -> usize {
        scratch::capacity_within(self.budget.limit() / (SCRATCH_SHARE - 1) / self.threads())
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

    /// Does `work` for each item in turn, on at most so many threads, until the first error.
    pub(crate) fn share<T, E: From<Error> + Send>(
        &self,
        threads: usize,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Scratch, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let items = Mutex::new(Some(items));
        let worker = |_| {
            let result = self.with_scratch(|scratch| {
                std::iter::from_fn(|| lock(&items).as_mut()?.next()).try_for_each(|item| {
                    self.options.check_stop()?;
                    work(scratch, item)
                })
            });
            result.inspect_err(|_| *lock(&items) = None)
        };
        match if threads > 1 { threads.min(self.threads()) } else { 1 } {
            1 => worker(0),
            threads => self.install(|| (0..threads).into_par_iter().with_max_len(1).try_for_each(worker))?,
        }
    }

    fn with_scratch<R>(&self, work: impl FnOnce(&mut Scratch) -> R) -> R {
        // Each thread of a pool has a shelf, so that it finds its own buffers in its cache and waits for no lock.
        let shelf = &self.idle[rayon::current_thread_index().unwrap_or(0) % SHELVES];
        let idle = lock(shelf).pop();
        let mut scratch = idle.unwrap_or_default();
        let result = work(&mut scratch);
        lock(shelf).push(scratch);
        result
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
