//! Perft, evaluation and search.

use std::{
    mem::MaybeUninit,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use schlagwerk_perft::{Error, Options, Perft};
use schlagwerk_position::Game;
use schlagwerk_search::{Limits, MAX_HASH_MIB, MAX_THREADS, Score, Searcher, Signals};

use crate::{
    moves::{SchlagwerkMove, legal},
    position::SchlagwerkPosition,
    status::{SchlagwerkStatus, answer, guard, in_range, required},
};

/// Counts the leaves `depth` plies below a position, by the fastest method. `threads` 0 uses all cores. A
/// count that does not fit in 64 bits is an error.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_perft(
    position: Option<&SchlagwerkPosition>,
    depth: u32,
    threads: usize,
    nodes: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    answer(nodes, || {
        let (position, options) = (
            &required(position)?.0,
            Options { threads: (threads > 0).then_some(threads), ..Options::default() },
        );
        match Perft::for_job(options, position, depth).and_then(|perft| perft.count(position, depth)) {
            Ok(count) => in_range(count.try_into().ok(), "count"),
            Err(error @ Error::Threads(_)) => Err(SchlagwerkStatus::NoResources.because(error)),
            Err(error) => Err(SchlagwerkStatus::BadArgument.because(error)),
        }
    })
}

/// The static evaluation in centipawns, from White's view.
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
    /// Those of the search in progress.
    signals: Mutex<Arc<Signals>>,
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
        let mut searcher = Searcher::new()?;
        searcher.set_threads(threads)?;
        searcher.set_hash_mib(hash_mib)?;
        Ok(Box::into_raw(Box::new(SchlagwerkSearcher {
            searcher: searcher.into(),
            signals: Mutex::default(),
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
    answer(result, || {
        let (handle, mut game) = (required(searcher)?, Game::from(required(start)?.0.clone()));
        for at in 0..count {
            // SAFETY: the header's contract.
            let bits = required((!moves.is_null()).then(|| unsafe { moves.add(at).read() }))?;
            game.make(legal(game.position(), bits)?);
        }
        let limits = Limits {
            depth: Some(limits.depth).filter(|&depth| depth > 0),
            nodes: Some(limits.nodes).filter(|&nodes| nodes > 0),
            move_time: Some(Duration::from_millis(limits.milliseconds)).filter(|time| !time.is_zero()),
            ..Limits::default()
        };
        let mut searcher = handle.searcher.lock().unwrap_or_else(PoisonError::into_inner);
        *handle.signals.lock().unwrap_or_else(PoisonError::into_inner) = limits.signals.clone();
        let report = searcher.search(&game, &limits);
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

/// Ends the search that another thread has in progress, if there is one. One that has yet to begin is not
/// affected, so to be sure of ending a search that was just started, repeat the call until it returns.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_search_stop(searcher: Option<&SchlagwerkSearcher>) -> SchlagwerkStatus {
    guard(|| {
        required(searcher).map(|handle| handle.signals.lock().unwrap_or_else(PoisonError::into_inner).stop())
    })
}
