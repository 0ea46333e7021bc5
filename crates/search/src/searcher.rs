//! The search's settings, table and threads.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use schlagwerk_eval::{Evaluator, PieceEvaluator};
use schlagwerk_memory::OutOfMemory;
use schlagwerk_position::Game;

use crate::{
    Limits, Report,
    history::History,
    table::Table,
    timer::Timer,
    worker::{self, Memory, Shared},
};

/// The size of a new searcher's hash table.
pub const DEFAULT_HASH_MIB: usize = 16;

/// The largest hash table: 1 TiB.
pub const MAX_HASH_MIB: usize = 1 << 20;

/// The most threads.
pub const MAX_THREADS: usize = 1024;

const STACK_BYTES: usize = 4 << 20;

/// A thread's stack, histories and evaluation cache.
const THREAD_BYTES: usize = STACK_BYTES + (2 << 20);

/// Why a setting was refused. The searcher stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The table's size is zero or cannot be had.
    #[error(transparent)]
    Table(#[from] OutOfMemory),
    /// The number of threads is zero or above [`MAX_THREADS`].
    #[error("{0} threads: the number must be from 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    /// There is no memory for this many threads.
    #[error("cannot allocate the memory for {0} threads")]
    ThreadMemory(usize),
}

/// Searches games one after another, keeping its hash table and histories between them. With one thread and
/// no time limit, its results are the same on every machine.
#[derive(Debug)]
pub struct Searcher<E = PieceEvaluator> {
    /// How many best lines to find: MultiPV.
    pub lines: usize,
    /// Whether to prune, reduce, extend, play out captures and reuse scores. Without, the score is that of
    /// plain minimax to the same depth, which is of use only for testing.
    pub is_selective: bool,
    table: Table,
    /// One for each thread.
    memories: Vec<Memory<E>>,
}

/// Ends the helpers even if the caller's `progress` or evaluator panics.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Searcher {
    /// A searcher with the built-in evaluation, one thread and the default table.
    pub fn new() -> Result<Self, Error> {
        Self::with_evaluator(PieceEvaluator::default())
    }
}

impl<E: Evaluator + Clone + Send> Searcher<E> {
    /// A searcher with any evaluator, which is cloned for each thread.
    pub fn with_evaluator(evaluator: E) -> Result<Self, Error> {
        let memories = vec![Memory { evaluator, history: History::default() }];
        Ok(Self { lines: 1, is_selective: true, table: Table::with_mib(DEFAULT_HASH_MIB)?, memories })
    }

    /// Replaces the hash table with an empty one.
    pub fn set_hash_mib(&mut self, mib: usize) -> Result<(), Error> {
        if mib > MAX_HASH_MIB {
            return Err(OutOfMemory(mib).into());
        }
        self.table = Table::with_mib(mib)?;
        Ok(())
    }

    /// Sets the number of threads, which search the same tree and share the table.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::ThreadCount(threads));
        }
        // The threads' tables cannot fail softly one by one, so the room for all is asked for first.
        let room = threads.saturating_sub(self.memories.len()) * THREAD_BYTES;
        Vec::<u8>::new().try_reserve_exact(room).map_err(|_| Error::ThreadMemory(threads))?;
        let evaluator = self.memories[0].evaluator.clone();
        self.memories
            .resize_with(threads, || Memory { evaluator: evaluator.clone(), history: History::default() });
        Ok(())
    }

    /// Forgets all that earlier searches have learnt.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(|memory| memory.history.clear());
    }

    /// Searches a game's current position. Its history counts for repetitions.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with_progress(game, limits, |_| {})
    }

    /// [`Self::search`], calling `progress` on this thread after each iteration. The search needs up to
    /// 2 MiB of this thread's stack.
    pub fn search_with_progress(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.table.begin_search();
        let shared = Shared {
            table: &self.table,
            limits,
            timer: Timer::start(limits),
            lines: self.lines.max(1),
            is_selective: self.is_selective,
            has_ended: false.into(),
            nodes: 0.into(),
        };
        let (main, helpers) = self.memories.split_first_mut().expect("there is at least one thread");
        let report = thread::scope(|scope| {
            for memory in helpers {
                let shared = &shared;
                // A helper that the system refuses only makes the search weaker.
                _ = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || worker::run(shared, memory, game, None));
            }
            let _ending = SetOnDrop(&shared.has_ended);
            worker::run(&shared, main, game, Some(&mut progress))
        });
        Report { nodes: shared.nodes.into_inner(), ..report }
    }
}
