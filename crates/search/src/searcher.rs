//! The search's table and threads.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use schlagwerk_eval::Evaluator;
use schlagwerk_memory::{OutOfMemory, can_back};
use schlagwerk_network::BuiltInEvaluator;
use schlagwerk_position::Game;

use crate::{
    Error, Limits, MAX_HASH_MIB, MAX_THREADS, Options, Parameters, Report, Tablebase,
    handicap::Handicap,
    history::History,
    table::Table,
    tablebase::Knowledge,
    timer::Timer,
    worker::{self, Duty, Memory, Shared},
};

const STACK_BYTES: usize = 4 << 20;

/// A thread's stack, histories and evaluation cache.
const THREAD_BYTES: usize = STACK_BYTES + (2 << 20);

/// Searches games one after another, keeping its hash table and histories between them. With one thread and
/// no time limit, its results are the same on every machine.
#[derive(Debug)]
pub struct Searcher<E = BuiltInEvaluator> {
    is_selective: bool,
    parameters: Parameters,
    handicap: Option<Handicap>,
    tablebase: Option<Arc<dyn Tablebase>>,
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

fn new_table(mib: usize) -> Result<Table, Error> {
    Ok(if mib > MAX_HASH_MIB { Err(OutOfMemory(mib)) } else { Table::with_mib(mib) }?)
}

impl Searcher {
    /// A searcher with the built-in network and the default [`Options`].
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn new() -> Result<Self, Error> {
        Self::with_evaluator(BuiltInEvaluator::default())
    }
}

impl<E: Evaluator + Clone + Send> Searcher<E> {
    /// A searcher with any evaluator, which is cloned for each thread, and the default [`Options`].
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn with_evaluator(evaluator: E) -> Result<Self, Error> {
        Self::with_options(evaluator, Options::default())
    }

    /// A searcher with any evaluator and settings.
    ///
    /// ```
    /// use schlagwerk_eval::PieceEvaluator;
    /// use schlagwerk_search::{Options, Searcher};
    ///
    /// let options = Options { hash_mib: 4, threads: 2, ..Options::default() };
    /// assert_eq!(Searcher::with_options(PieceEvaluator::default(), options)?.options(), options);
    /// # Ok::<(), schlagwerk_search::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a setting is out of range, or the memory cannot be had.
    pub fn with_options(
        evaluator: E,
        Options { hash_mib, threads, is_selective }: Options,
    ) -> Result<Self, Error> {
        let memories = vec![Memory { evaluator, history: History::default() }];
        let mut searcher = Self {
            is_selective,
            parameters: Parameters::DEFAULT,
            handicap: None,
            tablebase: None,
            table: new_table(hash_mib)?,
            memories,
        };
        searcher.set_threads(threads)?;
        Ok(searcher)
    }

    /// The current settings.
    pub fn options(&self) -> Options {
        Options { hash_mib: self.table.mib(), threads: self.memories.len(), is_selective: self.is_selective }
    }

    /// The first thread's evaluator.
    pub fn evaluator(&self) -> &E {
        &self.memories[0].evaluator
    }

    /// Replaces each thread's evaluator, and forgets what was learnt with the old one.
    pub fn set_evaluator(&mut self, evaluator: &E) {
        self.memories.iter_mut().for_each(|memory| memory.evaluator.clone_from(evaluator));
        self.clear();
    }

    /// The margins and reductions.
    #[cfg(feature = "tuning")]
    pub fn parameters_mut(&mut self) -> &mut Parameters {
        &mut self.parameters
    }

    /// Replaces the hash table with an empty one, whose pages are claimed now and not on the clock.
    ///
    /// # Errors
    /// If the size is out of range, or cannot be had.
    pub fn set_hash_mib(&mut self, mib: usize) -> Result<(), Error> {
        // With the old table out of the way, a new one may take nearly all the memory that there is.
        let old_mib = std::mem::replace(&mut self.table, new_table(1)?).mib();
        let wanted = new_table(mib).map(|table| self.table = table);
        if wanted.is_err()
            && let Ok(table) = new_table(old_mib)
        {
            self.table = table;
        }
        wanted
    }

    /// Changes the number of threads.
    ///
    /// # Errors
    /// If the number is out of range, or the memory cannot be had.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::ThreadCount(threads));
        }
        // The threads' tables cannot fail softly one by one, so the room for all is asked for first.
        let room = threads.saturating_sub(self.memories.len()) * THREAD_BYTES;
        if Vec::<u8>::new().try_reserve_exact(room).is_err() || !can_back(room) {
            return Err(Error::ThreadMemory(threads));
        }
        let evaluator = self.memories[0].evaluator.clone();
        self.memories
            .resize_with(threads, || Memory { evaluator: evaluator.clone(), history: History::default() });
        Ok(())
    }

    /// Has searches consult a tablebase, or none.
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase>>) {
        if std::mem::replace(&mut self.tablebase, tablebase).is_some() {
            self.clear();
        }
    }

    /// Sets the strength, from 1 for a beginner to [`FULL_STRENGTH`](crate::FULL_STRENGTH), the default. Below that
    /// the search is shallow, misjudges positions at random, and does without the tablebase.
    #[doc(alias = "skill")]
    pub fn set_level(&mut self, level: u32) {
        let level_of = |handicap: &Option<Handicap>| handicap.as_ref().map(|handicap| handicap.level);
        let handicap = Handicap::new(level);
        if level_of(&handicap) != level_of(&self.handicap) {
            self.handicap = handicap;
            self.clear();
        }
    }

    /// Forgets all that earlier searches have learnt.
    pub fn clear(&mut self) {
        // New errors, so that the next game is another one.
        self.handicap = self.handicap.take().and_then(|handicap| Handicap::new(handicap.level));
        self.table.clear();
        self.memories.iter_mut().for_each(|memory| memory.history.clear());
    }

    /// Searches a game's current position. Its history counts for repetitions.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.run(game, limits, Duty::Lead(None))
    }

    /// [`Self::search`], calling `progress` on this thread after each iteration. The search needs up to
    /// 2 MiB of this thread's stack.
    pub fn search_with_progress(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.run(game, limits, Duty::Lead(Some(&mut progress)))
    }

    fn run(&mut self, game: &Game, limits: &Limits, duty: Duty<'_>) -> Report {
        self.table.begin_search();
        let timer = Timer::start(limits);
        let tablebase = self.tablebase.as_deref().filter(|_| self.handicap.is_none());
        let knowledge = tablebase.map(|tablebase| Knowledge::new(tablebase, game)).unwrap_or_default();
        let shared = Shared {
            table: &self.table,
            limits,
            timer,
            lines: limits.lines.max(1),
            is_selective: self.is_selective,
            parameters: self.parameters,
            has_ended: false.into(),
            nodes: 0.into(),
            tablebase_hits: (knowledge.root_moves.len() as u64).into(),
            handicap: self.handicap.as_ref(),
            knowledge,
        };
        let (main, helpers) = self.memories.split_first_mut().expect("there is at least one thread");
        let report = thread::scope(|scope| {
            for memory in helpers {
                let shared = &shared;
                // A helper that the system refuses only makes the search weaker.
                _ = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || worker::run(shared, memory, game, Duty::Help));
            }
            let _ending = SetOnDrop(&shared.has_ended);
            worker::run(&shared, main, game, duty)
        });
        Report {
            nodes: shared.nodes.into_inner(),
            tablebase_hits: shared.tablebase_hits.into_inner(),
            ..report
        }
    }
}
