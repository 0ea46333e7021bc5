//! Ending a job from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// A request to end a perft or a search, which its clones share.
///
/// It is never reset, so it cannot be lost: a job that starts after the request ends at once. Make a new one
/// for each job.
///
/// ```
/// let stop = schlagwerk_runtime::Stop::default();
/// let for_the_job = stop.clone();
/// stop.request();
/// assert!(for_the_job.is_requested());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks the job to end, which it does within a second.
    pub fn request(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the job has been asked to end.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed)
    }
}
