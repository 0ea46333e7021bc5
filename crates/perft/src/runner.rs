//! Running counts on all threads.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use rayon::prelude::*;
use schlagwerk_memory::Buckets;
use schlagwerk_position::{Move, Position};

use crate::{
    Error, MAX_THREADS, Method, Options, Plan, Progress, Stats,
    measure::{Measure, sum},
    merge::{self, Crew, GrowingTable, Job, MIB},
    options::check_depth,
    snapshot::Snapshot,
    stats::KINDS,
    total,
    walk::LEAVES,
};

/// The leaves `depth` plies below a position, with the default [`Options`].
///
/// # Errors
/// As [`count`].
pub fn perft(position: &Position, depth: u32) -> Result<u128, Error> {
    Perft::new(Options::default())?.count(position, depth)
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
    let divide = Perft::new(options)?.divide(position, depth)?;
    Ok(Count { nodes: if depth == 0 { 1 } else { total(&divide)? }, divide })
}

/// Threads and memory for any number of counts, which may run at the same time and then share both. Neither is
/// taken before a count needs it.
///
/// ```
/// use schlagwerk_perft::{Options, Perft};
///
/// let perft = Perft::new(Options { hash_mib: Some(64), ..Options::default() })?;
/// assert_eq!(perft.count(&Default::default(), 6)?, 119_060_324);
/// # Ok::<(), schlagwerk_perft::Error>(())
/// ```
pub struct Perft {
    pub(crate) crew: Crew,
    /// Keeps the table from one call of [`Self::count_each`] to the next.
    kept_table: OnceLock<Arc<GrowingTable>>,
    /// Whether counts of leaves alone use memory.
    merges_leaves: bool,
}

impl Perft {
    /// A counter for jobs of any size.
    ///
    /// # Errors
    /// If the number of threads is beyond its limits, or the system has not the memory that is asked for.
    pub fn new(options: Options) -> Result<Self, Error> {
        if let Some(mib @ 1..) = options.hash_mib {
            Buckets::with_mib(mib)?;
        }
        let merges_leaves = options.hash_mib.is_some() || options.method == Method::Fast;
        Ok(Self { merges_leaves, ..Self::without_table(options)? })
    }

    /// [`Self::new`], which first checks a job's depth.
    ///
    /// # Errors
    /// As [`Self::new`], and if the depth is beyond its limit.
    pub fn for_job(options: Options, _position: &Position, depth: u32) -> Result<Self, Error> {
        check_depth(depth)?;
        Self::new(options)
    }

    /// A counter that uses memory only for [`Self::stats`] and [`Self::unique`].
    ///
    /// # Errors
    /// If the number of threads is beyond its limits.
    pub fn without_table(options: Options) -> Result<Self, Error> {
        match options.threads {
            Some(threads) if !(1..=MAX_THREADS).contains(&threads) => Err(Error::ThreadCount(threads)),
            _ => Ok(Self { crew: Crew::new(options), kept_table: OnceLock::new(), merges_leaves: false }),
        }
    }

    /// Reports the progress of each job that is large enough to be split.
    #[must_use]
    pub fn with_progress(mut self, progress: Progress) -> Self {
        self.crew.progress = Some(progress);
        self
    }

    /// The memory in MiB: as the options give it, or else the most that counts have held so far.
    pub fn hash_mib(&self) -> usize {
        let given = self.crew.options.hash_mib.filter(|_| self.merges_leaves);
        given.unwrap_or_else(|| self.crew.budget.peak().div_ceil(MIB))
    }

    /// The leaves `depth` plies below a position.
    ///
    /// # Errors
    /// As [`count`].
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, Error> {
        check_depth(depth)?;
        let leaves = match self.job(&LEAVES, depth.saturating_sub(1)) {
            Some(job) => job.total(Snapshot::new(position), depth)?,
            None if self.is_small(position, depth) => Some(self.count_alone(&LEAVES, position, depth)?),
            None => None,
        };
        leaves.map_or_else(|| total(&self.divide(position, depth)?), |[leaves]| Ok(leaves))
    }

    /// The leaves below each legal move. At depth 0 there are no moves.
    ///
    /// # Errors
    /// As [`count`].
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u128)>, Error> {
        check_depth(depth)?;
        let Some(child_depth) = depth.checked_sub(1) else { return Ok(Vec::new()) };
        let job = self.job(&LEAVES, child_depth);
        if job.is_none() && self.is_small(position, depth) {
            let count = |mv| Ok((mv, self.count_alone(&LEAVES, &position.after(mv), child_depth)?[0]));
            return position.legal_moves().into_iter().map(count).collect();
        }
        let plan = match job {
            Some(_) => Plan::for_merging(position, depth)?,
            None => Plan::for_threads(position, depth, self.crew.threads())?,
        };
        plan.divide(self.count_pieces(&LEAVES, job, plan.pieces(), plan.piece_depth())?.as_flattened())
    }

    /// The leaves `depth` plies below each of some positions, such as pieces of a [`Plan`]. What their trees
    /// have in common is counted once, and is remembered for the next call.
    ///
    /// # Errors
    /// As [`count`].
    pub fn count_each(&self, positions: &[Position], depth: u32) -> Result<Vec<u128>, Error> {
        check_depth(depth)?;
        self.kept_table.get_or_init(|| self.crew.table());
        let job = self.job(&LEAVES, depth).map(Job::remembering);
        Ok(self.count_pieces(&LEAVES, job, positions, depth)?.into_flattened())
    }

    /// Classifies the leaves `depth` plies below a position.
    ///
    /// # Errors
    /// As [`count`].
    pub fn stats(&self, position: &Position, depth: u32) -> Result<Stats, Error> {
        check_depth(depth)?;
        let rows = if depth <= 3 {
            vec![self.count_alone(&KINDS, position, depth)?]
        } else if let Some(job) = self.job(&KINDS, depth) {
            let root = Snapshot::new(position);
            job.total(root, depth)?.map_or_else(|| job.count(&[root], depth, 1.0), |row| Ok(vec![row]))?
        } else {
            let plan = Plan::for_threads(position, depth, self.crew.threads())?;
            self.count_pieces(&KINDS, None, plan.pieces(), plan.piece_depth())?
        };
        Ok(Stats::from_columns(sum(rows)?))
    }

    /// The distinct positions `depth` plies below a position. Positions differ by their pieces, their castling
    /// rights, or a legal en passant capture.
    ///
    /// ```
    /// use schlagwerk_perft::{Options, Perft};
    ///
    /// assert_eq!(Perft::without_table(Options::default())?.unique(&Default::default(), 3)?, 5362);
    /// # Ok::<(), schlagwerk_perft::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`count`], and if the two plies above the last do not fit in [`Options::hash_mib`].
    pub fn unique(&self, position: &Position, depth: u32) -> Result<u64, Error> {
        check_depth(depth)?;
        merge::unique(&self.crew, position, depth)
    }

    /// Runs `work` in this counter's thread pool, so that its parallel iterators share those threads.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> Result<R, Error> {
        self.crew.install(work)
    }

    /// A job that merges positions, if the options allow it and trees of this depth gain from it.
    pub(crate) fn job<'a, const N: usize>(
        &'a self,
        measure: &'a Measure<N>,
        depth: u32,
    ) -> Option<Job<'a, N>> {
        let merges = self.crew.options.hash_mib != Some(0) && (self.merges_leaves || N > 1);
        Job::new(&self.crew, measure, depth).filter(|_| merges)
    }

    /// Does `work` for each piece, on all threads, and reports progress.
    pub(crate) fn map_pieces<P: Sync, R: Send>(
        &self,
        pieces: &[P],
        work: impl Fn(&P) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let done = AtomicUsize::new(0);
        let run = |piece| {
            self.crew.options.check_stop()?;
            let result = work(piece)?;
            self.crew.report(done.fetch_add(1, Relaxed) + 1, pieces.len());
            Ok(result)
        };
        if self.crew.options.threads == Some(1) {
            return pieces.iter().map(run).collect();
        }
        self.install(|| pieces.par_iter().with_max_len(1).map(run).collect())?
    }

    fn count_pieces<const N: usize>(
        &self,
        measure: &Measure<N>,
        job: Option<Job<'_, N>>,
        pieces: &[Position],
        depth: u32,
    ) -> Result<Vec<[u128; N]>, Error> {
        match job {
            Some(job) => job.count(&pieces.iter().map(Snapshot::new).collect::<Vec<_>>(), depth, 1.0),
            None => self.map_pieces(pieces, |piece| self.count_alone(measure, piece, depth)),
        }
    }

    pub(crate) fn count_alone<const N: usize>(
        &self,
        measure: &Measure<N>,
        position: &Position,
        depth: u32,
    ) -> Result<[u128; N], Error> {
        self.crew.options.check_stop()?;
        (measure.count_alone)(position, depth, &self.crew.options)
    }

    /// Whether splitting a job would gain nothing: it is over in about the time that waking other threads would
    /// take, or there are none and it is soon over.
    fn is_small(&self, position: &Position, depth: u32) -> bool {
        let Options { method, threads, .. } = self.crew.options;
        let leaves = match method {
            Method::Make => 1e5,
            _ if threads == Some(1) => f64::INFINITY,
            _ => 2e7,
        };
        depth <= 3 || depth <= 6 && estimate_leaves(position, depth) < leaves
    }
}

/// Extrapolates from the first two plies.
fn estimate_leaves(position: &Position, depth: u32) -> f64 {
    let two_plies: usize = position.legal_moves().iter().map(|&mv| position.after(mv).count_moves()).sum();
    // A check, or pieces that are still shut in, make the first plies narrow, so the material sets a floor.
    let branching = (two_plies as f64).sqrt().max(0.8 * position.board().occupied().len() as f64);
    branching.powf(depth.into())
}
