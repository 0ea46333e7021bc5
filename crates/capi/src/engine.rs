//! Perft, evaluation and search.

use std::{
    mem::MaybeUninit,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use schlagwerk_network::BuiltInEvaluator;
use schlagwerk_perft::{Error, Perft};
use schlagwerk_search::{Limits, MAX_HASH_MIB, MAX_THREADS, Options, Score, Searcher, Stop};

use crate::{
    moves::{SchlagwerkMove, read_game},
    position::SchlagwerkPosition,
    status::{SchlagwerkStatus, answer, guard, in_range, required},
};

/// A request to end a perft or a search, which any thread may make. It is never reset, so it cannot be lost:
/// a job that starts after the request ends at once. Make a new one for each job.
pub struct SchlagwerkStop(Stop);

/// Creates a stop, which `schlagwerk_stop_free` frees.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_stop_new() -> *mut SchlagwerkStop {
    Box::into_raw(Box::new(SchlagwerkStop(Stop::default())))
}

/// Frees a stop that no call is using. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_stop_free(stop: Option<Box<SchlagwerkStop>>) {
    drop(stop);
}

/// Ends the jobs that have this stop, within a second. It may be called from a signal handler.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_stop_request(stop: Option<&SchlagwerkStop>) -> SchlagwerkStatus {
    guard(|| required(stop).map(|stop| stop.0.request()))
}

fn given_or_new(stop: Option<&SchlagwerkStop>) -> Stop {
    stop.map_or_else(Stop::default, |stop| stop.0.clone())
}

/// Counts the leaves `depth` plies below a position, by the fastest method. `threads` 0 uses all cores. A
/// count that does not fit in 64 bits is an error.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_perft(
    position: Option<&SchlagwerkPosition>,
    depth: u32,
    threads: usize,
    nodes: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    schlagwerk_perft_until(position, depth, threads, None, nodes)
}

/// `schlagwerk_perft`, which `stop` may end with `SCHLAGWERK_STATUS_STOPPED`. `stop` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_perft_until(
    position: Option<&SchlagwerkPosition>,
    depth: u32,
    threads: usize,
    stop: Option<&SchlagwerkStop>,
    nodes: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    answer(nodes, || {
        let (threads, stop) = ((threads > 0).then_some(threads), given_or_new(stop));
        let options = schlagwerk_perft::Options { threads, stop, ..Default::default() };
        let position = &required(position)?.0;
        match Perft::new(options).and_then(|perft| perft.count(position, depth)) {
            Ok(count) => in_range(count.try_into().ok(), "count"),
            Err(error @ (Error::Threads(_) | Error::Table(_))) => {
                Err(SchlagwerkStatus::NoResources.because(error))
            }
            Err(error @ Error::Stopped) => Err(SchlagwerkStatus::Stopped.because(error)),
            Err(error) => Err(SchlagwerkStatus::BadArgument.because(error)),
        }
    })
}

/// The per-piece evaluation in centipawns, from White's view.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_evaluate(
    position: Option<&SchlagwerkPosition>,
    score: Option<&mut MaybeUninit<i32>>,
) -> SchlagwerkStatus {
    answer(score, || Ok(schlagwerk_eval::evaluate(&required(position)?.0)))
}

/// A hash table and threads, for one search at a time.
pub struct SchlagwerkSearcher {
    searcher: Mutex<Searcher>,
    activity: Mutex<Activity>,
}

impl SchlagwerkSearcher {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Searcher> {
        lock(&self.searcher)
    }
}

/// What `schlagwerk_search_stop` acts on.
enum Activity {
    Idle,
    /// A stop has come before its search.
    Forestalled,
    Searching(Stop),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// When a search ends. Zero is no limit; with no limit at all, it ends by `schlagwerk_search_stop`.
#[repr(C)]
pub struct SchlagwerkLimits {
    /// The depth in plies.
    pub depth: u32,
    /// The nodes.
    pub nodes: u64,
    /// The time.
    pub milliseconds: u64,
}

/// The most moves of a principal variation that are reported.
pub const SCHLAGWERK_MAX_LINE: usize = 64;

/// What a search found.
#[repr(C)]
pub struct SchlagwerkResult {
    /// The nodes searched.
    pub nodes: u64,
    /// The last complete depth.
    pub depth: u32,
    /// Centipawns for the side to move, or with `is_mate` the moves to mate: 0 or less if it is mated.
    pub score: i32,
    /// Whether the score is a mate.
    pub is_mate: bool,
    /// The principal variation, followed by zeros. The first move is the best; zero if none is legal.
    pub line: [SchlagwerkMove; SCHLAGWERK_MAX_LINE],
}

/// Creates a searcher, which `schlagwerk_searcher_free` frees. Neither number may be 0.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_searcher_new(
    hash_mib: usize,
    threads: usize,
    searcher: Option<&mut MaybeUninit<*mut SchlagwerkSearcher>>,
) -> SchlagwerkStatus {
    let create = || {
        let searcher = Searcher::with_options(
            BuiltInEvaluator::default(),
            Options { hash_mib, threads, ..Options::default() },
        )?;
        Ok(Box::into_raw(Box::new(SchlagwerkSearcher {
            searcher: searcher.into(),
            activity: Activity::Idle.into(),
        })))
    };
    answer(searcher, || {
        in_range((1..=MAX_HASH_MIB).contains(&hash_mib).then_some(()), "hash size")?;
        in_range((1..=MAX_THREADS).contains(&threads).then_some(()), "number of threads")?;
        create().map_err(|error: schlagwerk_search::Error| SchlagwerkStatus::NoResources.because(error))
    })
}

/// Frees a searcher that is not searching. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_searcher_free(searcher: Option<Box<SchlagwerkSearcher>>) {
    drop(searcher);
}

/// Searches the position that `count` moves, which count for repetitions, lead to from `start`. `moves` may
/// be null if `count` is 0. It needs 2 MiB of stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_search(
    searcher: Option<&SchlagwerkSearcher>,
    start: Option<&SchlagwerkPosition>,
    moves: *const SchlagwerkMove,
    count: usize,
    limits: SchlagwerkLimits,
    result: Option<&mut MaybeUninit<SchlagwerkResult>>,
) -> SchlagwerkStatus {
    // SAFETY: the header's contract.
    unsafe { schlagwerk_search_until(searcher, start, moves, count, limits, None, result) }
}

/// `schlagwerk_search`, which `stop` may end early, with the best move so far. `stop` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_search_until(
    searcher: Option<&SchlagwerkSearcher>,
    start: Option<&SchlagwerkPosition>,
    moves: *const SchlagwerkMove,
    count: usize,
    limits: SchlagwerkLimits,
    stop: Option<&SchlagwerkStop>,
    result: Option<&mut MaybeUninit<SchlagwerkResult>>,
) -> SchlagwerkStatus {
    answer(result, || {
        // SAFETY: the header's contract.
        let (handle, game) = (required(searcher)?, unsafe { read_game(start, moves, count) }?);
        let limits = Limits {
            depth: Some(limits.depth).filter(|&depth| depth > 0),
            nodes: Some(limits.nodes).filter(|&nodes| nodes > 0),
            move_time: Some(Duration::from_millis(limits.milliseconds)).filter(|time| !time.is_zero()),
            stop: given_or_new(stop),
            ..Limits::default()
        };
        let mut searcher = handle.lock();
        let before =
            std::mem::replace(&mut *lock(&handle.activity), Activity::Searching(limits.stop.clone()));
        if matches!(before, Activity::Forestalled) && limits.is_unlimited() && stop.is_none() {
            limits.stop.request();
        }
        let report = searcher.search(&game, &limits);
        *lock(&handle.activity) = Activity::Idle;
        let (Score::Centipawns(score) | Score::Mate(score)) = report.score();
        Ok(SchlagwerkResult {
            nodes: report.nodes,
            depth: report.depth,
            score,
            is_mate: matches!(report.score(), Score::Mate(_)),
            line: std::array::from_fn(|at| report.lines[0].moves.get(at).map_or(0, |mv| mv.bits())),
        })
    })
}

/// Ends the search that another thread has in progress. If there is none, it ends the next one, provided that
/// nothing else would: that search has no limit and no stop. So one call ends an unlimited search that was just
/// started, and a late call never cuts short a search with a limit. For those, use `schlagwerk_search_until`.
///
/// During `schlagwerk_search_until` it requests the caller's own `stop`, which stays requested, and so ends every
/// other job that shares it.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_search_stop(searcher: Option<&SchlagwerkSearcher>) -> SchlagwerkStatus {
    guard(|| {
        match &mut *lock(&required(searcher)?.activity) {
            Activity::Searching(stop) => stop.request(),
            idle => *idle = Activity::Forestalled,
        }
        Ok(())
    })
}
