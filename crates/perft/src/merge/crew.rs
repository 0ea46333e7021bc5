//! The threads and the memory that a counter's jobs share.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::prelude::*;
use schlagwerk_runtime::Pool;

use super::{
    budget::{Budget, MIB},
    scratch::{self, Scratch},
};
use crate::{Error, Options, options::DEFAULT_LIMIT_MIB};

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
    idle: Mutex<Vec<Scratch>>,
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
            idle: Mutex::default(),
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

    /// Does `work` for each item in turn, on at most so many threads, until the first error.
    pub(crate) fn share<T, E: From<Error> + Send>(
        &self,
        threads: usize,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Scratch, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let items = Mutex::new(Some(items));
        let worker = |_| {
            let idle = lock(&self.idle).pop();
            let mut scratch = idle.unwrap_or_default();
            let result = std::iter::from_fn(|| lock(&items).as_mut()?.next()).try_for_each(|item| {
                self.options.check_stop()?;
                work(&mut scratch, item)
            });
            lock(&self.idle).push(scratch);
            result.inspect_err(|_| *lock(&items) = None)
        };
        match if threads > 1 { threads.min(self.threads()) } else { 1 } {
            1 => worker(0),
            threads => self.install(|| (0..threads).into_par_iter().with_max_len(1).try_for_each(worker))?,
        }
    }
}

/// A part of a job's work, of which the whole is 1.
pub(crate) type Share = f64;

/// How much of a job is done.
#[derive(Default)]
pub(crate) struct Tracker(Mutex<Share>);

impl Tracker {
    pub(crate) fn advance(&self, crew: &Crew, share: Share) {
        const STEPS: usize = 1_000_000;
        if crew.progress.is_some() {
            let mut done = lock(&self.0);
            *done += share;
            crew.report((done.min(1.0) * STEPS as Share).round() as usize, STEPS);
        }
    }

    /// Does `work`, which stands for a share of the job, and then counts that as done, whatever it has reported.
    pub(crate) fn track<T, E>(
        &self,
        crew: &Crew,
        share: Share,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let before = *lock(&self.0);
        let result = work();
        *lock(&self.0) = before;
        result.inspect(|_| self.advance(crew, share))
    }
}
