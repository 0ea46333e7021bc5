//! Threads that start when they are first needed, and start again after a fork.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Threads that start when they are first needed, and again after a fork.
///
/// Rayon's global pool is never used: a forked child inherits it without its threads, and waits for ever.
#[derive(Debug, Default)]
pub struct Pool(Mutex<Option<Started>>);

#[derive(Debug)]
struct Started {
    process: u32,
    threads: Arc<ThreadPool>,
}

impl Pool {
    /// A pool that has no threads yet.
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// Runs `work` so that its parallel iterators use that many threads. With no number, they use the pool
    /// that the caller is in, or else one thread for each core. The first call settles the number.
    ///
    /// # Errors
    /// If the system refuses the threads.
    pub fn install<R: Send>(
        &self,
        threads: Option<usize>,
        work: impl FnOnce() -> R + Send,
    ) -> Result<R, ThreadPoolBuildError> {
        if threads.is_none() && (rayon::current_thread_index().is_some() || cfg!(target_family = "wasm")) {
            return Ok(work());
        }
        Ok(self.threads(threads.unwrap_or(0))?.install(work))
    }

    fn threads(&self, count: usize) -> Result<Arc<ThreadPool>, ThreadPoolBuildError> {
        let mut started = crate::lock(&self.0);
        forget_if_inherited(&mut started);
        if let Some(started) = &*started {
            return Ok(started.threads.clone());
        }
        let threads = Arc::new(ThreadPoolBuilder::new().num_threads(count).build()?);
        Ok(started.insert(Started { process: std::process::id(), threads }).threads.clone())
    }
}

/// Even dropping a parent's pool would wait on locks that threads which are not here may hold.
fn forget_if_inherited(started: &mut Option<Started>) {
    std::mem::forget(started.take_if(|started| started.process != std::process::id()));
}

impl Drop for Pool {
    fn drop(&mut self) {
        forget_if_inherited(self.0.get_mut().unwrap_or_else(PoisonError::into_inner));
    }
}
