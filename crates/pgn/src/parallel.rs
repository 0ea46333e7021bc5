//! One stream, read on several threads.

use std::{
    collections::BTreeMap,
    io::Read,
    mem,
    num::NonZeroUsize,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use crate::{
    Error, Parser, Reader,
    entry::Progress,
    splitter::{Batch, Splitter},
};

impl<R: Read + Send> Reader<R> {
    /// Cuts the rest of the stream into runs of whole games, and gives each to `work` on one of the threads.
    /// `deliver` gets the results in the stream's order, and last the error of a stream that fails. Games,
    /// errors, notes and lines are those that one thread finds; but a note on text after a run's last game
    /// is in no record, and is left for [`Parser::take_notes`].
    ///
    /// ```
    /// use schlagwerk_pgn::{Error, Reader};
    ///
    /// let text = "[Event \"?\"]\n1. e4 e5 *\n".repeat(1000);
    /// let mut plies = 0;
    /// Reader::new(text.as_bytes()).in_parallel(
    ///     std::thread::available_parallelism()?,
    ///     |games| games.flatten().map(|game| game.main_line().count()).sum::<usize>(),
    ///     |count| count.map(|count| plies += count),
    /// )?;
    /// assert_eq!(plies, 2000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first that `deliver` returns, which ends the reading.
    ///
    /// # Panics
    /// If `work` or `deliver` does.
    pub fn in_parallel<T: Send, E: Send>(
        self,
        threads: NonZeroUsize,
        work: impl Fn(Parser<'_>) -> T + Sync,
        mut deliver: impl FnMut(Result<T, Error>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let Self { splitter, batch, progress } = self;
        let (declared, level) = (progress.declared, progress.level);
        if !batch.text().is_empty() {
            deliver(Ok(work(Parser { text: batch.text(), base: batch.base, progress })))?;
        }
        let work = |batch: &Batch| {
            let mut parser = Parser { text: batch.text(), base: batch.base, progress: Progress::default() };
            parser.progress.log.restart(batch.line);
            work(parser.with_variant(declared).with_simd(level))
        };
        let line = AssemblyLine {
            source: Mutex::new((splitter, 0)),
            queue: Mutex::new(Queue {
                waiting: BTreeMap::new(),
                next: 0,
                deliver: Some(deliver),
                has_stopped: false,
                error: None,
            }),
            has_moved: Condvar::new(),
            slack: threads.get(),
        };
        thread::scope(|scope| {
            // The threads that the system grants do the work of those that it refuses.
            (1..threads.get())
                .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, || line.run(&work)));
            line.run(&work);
        });
        lock(&line.queue).error.take().map_or(Ok(()), Err)
    }
}

/// Each thread reads, works and delivers in turn, so that a batch never leaves its core's cache and no thread
/// has to be woken for it.
struct AssemblyLine<R, T, D, E> {
    /// The input, and the number of its next batch.
    source: Mutex<(Splitter<R>, usize)>,
    queue: Mutex<Queue<T, D, E>>,
    has_moved: Condvar,
    /// How many results may wait for an earlier one.
    slack: usize,
}

struct Queue<T, D, E> {
    waiting: BTreeMap<usize, Result<T, Error>>,
    next: usize,
    /// Away while a thread delivers.
    deliver: Option<D>,
    has_stopped: bool,
    error: Option<E>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets the other threads go if this one panics.
struct StopOnDrop<'a, R, T, D, E>(&'a AssemblyLine<R, T, D, E>);

impl<R, T, D, E> Drop for StopOnDrop<'_, R, T, D, E> {
    fn drop(&mut self) {
        lock(&self.0.queue).has_stopped = true;
        self.0.has_moved.notify_all();
    }
}

impl<R: Read, T, D: FnMut(Result<T, Error>) -> Result<(), E>, E> AssemblyLine<R, T, D, E> {
    fn run(&self, work: &impl Fn(&Batch) -> T) {
        let (guard, mut batch) = (StopOnDrop(self), Batch::default());
        while let Some((number, filled)) = self.take(&mut batch) {
            if !self.hand_in(number, filled.map(|()| work(&batch))) {
                break;
            }
        }
        mem::forget(guard);
    }

    fn take(&self, batch: &mut Batch) -> Option<(usize, Result<(), Error>)> {
        let (splitter, count) = &mut *lock(&self.source);
        let filled = splitter.fill(batch).map(|has_batch| has_batch.then_some(())).transpose()?;
        *count += 1;
        Some((*count - 1, filled))
    }

    /// Queues a result, delivers those that are due, and says whether to go on.
    fn hand_in(&self, number: usize, result: Result<T, Error>) -> bool {
        let mut queue = lock(&self.queue);
        queue.waiting.insert(number, result);
        while !queue.has_stopped
            && queue.waiting.contains_key(&queue.next)
            && let Some(mut deliver) = queue.deliver.take()
        {
            let (_, result) = queue.waiting.pop_first().expect("the next result is there");
            drop(queue);
            let error = deliver(result).err();
            queue = lock(&self.queue);
            queue.has_stopped |= error.is_some();
            (queue.deliver, queue.error, queue.next) = (Some(deliver), error, queue.next + 1);
            self.has_moved.notify_all();
        }
        let is_full = |queue: &mut Queue<T, D, E>| !queue.has_stopped && queue.waiting.len() > self.slack;
        !self.has_moved.wait_while(queue, is_full).unwrap_or_else(PoisonError::into_inner).has_stopped
    }
}
