//! Running counts on all threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use schlagwerk_position::{Move, Position};

use crate::{
    Checkpoint, Error, MAX_THREADS, Method, Options, Plan,
    options::{DEFAULT_LIMIT_MIB, check_depth},
    plan::Transpositions,
    pool::Pool,
    table::{ENTRY_BYTES, Table},
    walk::{self, MIN_HASHED_DEPTH},
};

/// Told how many pieces of a job are done and how many there are, from any thread.
pub type Progress = Box<dyn Fn(usize, usize) + Send + Sync>;

/// The leaves `depth` plies below a position, with the default [`Options`].
///
/// # Errors
/// As [`count`].
pub fn perft(position: &Position, depth: u32) -> Result<u128, Error> {
    Perft::for_job(Options::default(), position, depth)?.count(position, depth)
}

/// What [`count`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// All leaves.
    pub nodes: u128,
    /// The leaves below each legal move; no moves at depth 0.
    pub divide: Vec<(Move, u128)>,
}

/// Counts the leaves `depth` plies below a position, in all and move by move.
///
/// # Errors
/// If the depth or the threads are beyond their limits, the memory or the threads cannot be had, the count
/// does not fit in 128 bits, or it is stopped.
pub fn count(position: &Position, depth: u32, options: Options) -> Result<Count, Error> {
    let divide = Perft::for_job(options, position, depth)?.divide(position, depth)?;
    Ok(Count { nodes: if depth == 0 { 1 } else { total(&divide)? }, divide })
}

/// The sum of the counts that [`Perft::divide`] gives.
///
/// # Errors
/// If it does not fit in 128 bits.
pub fn total(counts: &[(Move, u128)]) -> Result<u128, Error> {
    counts.iter().try_fold(0u128, |sum, (_, count)| sum.checked_add(*count)).ok_or(Error::Overflow)
}

/// Threads and a hash table, for any number of counts, which may run at the same time.
pub struct Perft {
    pub(crate) options: Options,
    table: Option<Table>,
    pool: Pool,
    progress: Option<Progress>,
}

impl Perft {
    /// Prepares for jobs up to the size of this one. Any other job is counted as exactly.
    pub fn for_job(options: Options, position: &Position, depth: u32) -> Result<Self, Error> {
        check_depth(depth)?;
        let table = match options.hash_mib {
            Some(0) => None,
            Some(mib) => Some(Table::with_mib(mib)?),
            None if options.method == Method::Fast => {
                let halves = std::iter::successors(Some(useful_mib(position, depth)), |mib| Some(mib / 2));
                halves.take_while(|&mib| mib > 0).find_map(|mib| Table::with_mib(mib).ok())
            }
            None => None,
        };
        Ok(Self { table, ..Self::without_table(options)? })
    }

    /// Prepares for [`Self::unique`], which spends [`Options::hash_mib`] on positions instead.
    pub fn without_table(options: Options) -> Result<Self, Error> {
        match options.threads {
            Some(threads) if !(1..=MAX_THREADS).contains(&threads) => Err(Error::ThreadCount(threads)),
            _ => Ok(Self { options, table: None, pool: Pool::default(), progress: None }),
        }
    }

    /// Reports the progress of each job that is large enough to be split.
    #[must_use]
    pub fn with_progress(self, progress: Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The size of the hash table in MiB; 0 if there is none.
    pub fn hash_mib(&self) -> usize {
        self.table.as_ref().map_or(0, Table::mib)
    }

    /// The leaves `depth` plies below a position.
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, Error> {
        if self.is_small(position, depth) {
            self.count_here(position, depth)
        } else {
            total(&self.divide(position, depth)?)
        }
    }

    /// The leaves below each legal move. At depth 0 there are no moves.
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u128)>, Error> {
        if self.is_small(position, depth) {
            let moves = position.legal_moves().into_iter().filter(|_| depth > 0);
            return moves.map(|mv| Ok((mv, self.count_here(&position.after(mv), depth - 1)?))).collect();
        }
        // With no table, no count may stand in for another.
        let transpositions = if self.table.is_some() { Transpositions::Merge } else { Transpositions::Keep };
        let plan = Plan::sized(position, depth, transpositions)?;
        plan.divide(&self.map_pieces(plan.pieces(), |piece| self.count_here(piece, plan.piece_depth()))?)
    }

    /// Counts the pieces that a checkpoint lacks, recording each as it is done, and divides its job.
    pub fn resume(&self, checkpoint: &Checkpoint) -> Result<Vec<(Move, u128)>, Error> {
        let plan = checkpoint.plan();
        self.map_pieces(&checkpoint.pending(), |&piece| {
            checkpoint.record(piece, self.count_here(&plan.pieces()[piece], plan.piece_depth())?)
        })?;
        checkpoint.divide()
    }

    /// Runs `work` in this counter's thread pool, so that its parallel iterators share those threads.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> Result<R, Error> {
        self.pool.install(self.options.threads, work)
    }

    /// Does `work` for each piece, on all threads, and reports progress.
    pub(crate) fn map_pieces<P: Sync, R: Send>(
        &self,
        pieces: &[P],
        work: impl Fn(&P) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let done = AtomicUsize::new(0);
        let run = |piece| {
            self.options.check_stop()?;
            let result = work(piece)?;
            if let Some(progress) = &self.progress {
                progress(done.fetch_add(1, Ordering::Relaxed) + 1, pieces.len());
            }
            Ok(result)
        };
        if self.options.threads == Some(1) {
            return pieces.iter().map(run).collect();
        }
        self.install(|| pieces.par_iter().with_max_len(1).map(run).collect())?
    }

    fn count_here(&self, position: &Position, depth: u32) -> Result<u128, Error> {
        self.options.check_stop()?;
        walk::count(position, depth, &self.options, self.table.as_ref())
    }

    /// Whether the job is over in about the time that waking other threads would take.
    fn is_small(&self, position: &Position, depth: u32) -> bool {
        let leaves = if self.options.method == Method::Make { 1e5 } else { 2e7 };
        depth <= 3 || depth <= 8 && estimate_leaves(position, depth) < leaves
    }
}

/// Extrapolates from the first two plies.
fn estimate_leaves(position: &Position, depth: u32) -> f64 {
    let two_plies: usize = position.legal_moves().iter().map(|&mv| position.after(mv).count_moves()).sum();
    // A check, or pieces that are still shut in, make the first plies narrow, so the material sets a floor.
    let branching = (two_plies as f64).sqrt().max(0.8 * position.board().occupied().len() as f64);
    branching.powf(depth.into())
}

/// The table that holds a job's distinct subtrees. The first transpositions are three plies deep.
fn useful_mib(position: &Position, depth: u32) -> usize {
    if depth < MIN_HASHED_DEPTH + 3 {
        return 0;
    }
    let subtrees = estimate_leaves(position, depth - MIN_HASHED_DEPTH);
    let placements = 64f64.powi(position.board().occupied().len() as i32) * f64::from(depth);
    // Of n subtrees, about n^0.85 are distinct.
    let bytes = 2.0 * subtrees.powf(0.85).min(placements) * ENTRY_BYTES as f64;
    ((bytes / f64::from(1 << 20)) as usize).clamp(2, DEFAULT_LIMIT_MIB)
}
