//! Splitting a count until its frontiers fit in memory.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use rayon::prelude::*;
use schlagwerk_memory::OutOfMemory;

use super::{
    crew::{Crew, Share, Tracker},
    frontier::Frontier,
    halt::Halt,
    lines::Lines,
    plies::{Attempt, last_depth},
    table::{Current, GrowingTable},
};
use crate::{
    Error, MAX_DEPTH,
    measure::{Measure, sum},
    snapshot::Snapshot,
};

type Rows<const N: usize> = Vec<[u128; N]>;

/// A count, with what it has learnt of how much fits in memory.
pub(crate) struct Job<'a, const N: usize> {
    crew: &'a Crew,
    measure: &'a Measure<N>,
    /// There is one once it is known that there will be more than one attempt.
    table: OnceLock<Arc<GrowingTable>>,
    /// For each depth, how many roots are tried together. With none, a root is split into its children.
    batches: [AtomicU32; MAX_DEPTH as usize + 2],
    tracker: Tracker,
}

impl<'a, const N: usize> Job<'a, N> {
    /// A job for trees of this depth, unless they are too shallow to merge anything.
    pub(crate) fn new(crew: &'a Crew, measure: &'a Measure<N>, depth: u32) -> Option<Self> {
        (depth >= last_depth(measure)).then(|| Self {
            crew,
            measure,
            table: OnceLock::new(),
            batches: [const { AtomicU32::new(u32::MAX) }; _],
            tracker: Tracker::default(),
        })
    }

    /// The same job, for a caller who will count more trees like these.
    pub(crate) fn remembering(self) -> Self {
        Self { table: self.crew.table().into(), ..self }
    }

    /// The counts `depth` plies below each root, which are a share of the job.
    pub(crate) fn count(&self, roots: &[Snapshot], depth: u32, share: Share) -> Result<Rows<N>, Error> {
        self.count_among(1, roots, depth, share)
    }

    /// The counts `depth` plies below one root, if all its plies fit in memory one at a time.
    pub(crate) fn total(&self, root: Snapshot, depth: u32) -> Result<Option<[u128; N]>, Error> {
        let rest = depth.min(last_depth(self.measure) + 1);
        let total = Lines::new(self.crew, root, depth - rest).and_then(|lines| {
            Ok(lines.total(self.crew, &self.new_attempt(1, rest).run(&lines.ends, rest, 1.0)?)?)
        });
        Halt::into_option(total)
    }

    /// [`Self::count`], as one of so many calls that run at the same time.
    fn count_among(
        &self,
        rivals: usize,
        roots: &[Snapshot],
        depth: u32,
        share: Share,
    ) -> Result<Rows<N>, Error> {
        self.crew.options.check_stop()?;
        let (mut counts, mut unknown) = (vec![[0; N]; roots.len()], Vec::new());
        match self.table_with_room(0)? {
            Some(table) => table.get_each(roots, depth, |root, known| match known {
                Some(known) => counts[root] = known,
                None => unknown.push(root),
            }),
            None => unknown.extend(0..roots.len()),
        }
        let share_each = share / roots.len().max(1) as Share;
        self.tracker.advance(self.crew, share - share_each * unknown.len() as Share);

        let mut unknown = &unknown[..];
        while !unknown.is_empty() {
            let Some(found) =
                self.count_first(rivals, unknown.iter().map(|&root| roots[root]), depth, share_each)?
            else {
                continue;
            };
            unknown.iter().zip(&found).for_each(|(&root, &found)| counts[root] = found);
            unknown = &unknown[found.len()..];
        }
        Ok(counts)
    }

    /// Counts below as many of the roots as seem to fit, unless they do not.
    fn count_first(
        &self,
        rivals: usize,
        roots: impl ExactSizeIterator<Item = Snapshot>,
        depth: u32,
        share_each: Share,
    ) -> Result<Option<Rows<N>>, Error> {
        let [below, size] =
            [depth - 1, depth].map(|depth| self.batches[depth as usize].load(Relaxed) as usize);
        // So far above what fits, the table answers for most positions if the job is ever to end. Attempts are
        // then too small to share, and each thread takes roots of its own.
        if size + below.min(1) == 0 && rivals == 1 && roots.len() > 1 && self.crew.threads() > 1 {
            let (roots, threads): (Vec<_>, _) = (roots.collect(), self.crew.threads());
            let count = |root| Ok(self.count_among(threads, &[root], depth, share_each)?[0]);
            return self
                .crew
                .install(|| roots.into_par_iter().with_max_len(1).map(count).collect::<Result<_, _>>())?
                .map(Some);
        }
        let batch: Vec<_> = roots.take(size.max(1)).collect();
        let found = match size {
            0 => Some(vec![self.split(rivals, batch[0], depth, share_each)?]),
            _ => self.attempt(rivals, &batch, depth, share_each * batch.len() as Share)?,
        };
        if let (Some(found), Some(table)) = (&found, self.table_with_room(N * batch.len())?) {
            table.insert_each(batch.iter().copied(), depth, |index| found[index]);
        }
        Ok(found)
    }

    fn split(&self, rivals: usize, root: Snapshot, depth: u32, share: Share) -> Result<[u128; N], Error> {
        if depth == last_depth(self.measure) {
            return Err(OutOfMemory(1).into());
        }
        sum(self.count_among(rivals, &self.crew.children_of(root), depth - 1, share)?)
    }

    /// Counts below the roots if their frontiers fit in memory, and adjusts the batches to how they did. Little
    /// is lost if they do not, since the upper plies are small beside the last ones.
    fn attempt(
        &self,
        rivals: usize,
        roots: &[Snapshot],
        depth: u32,
        share: Share,
    ) -> Result<Option<Rows<N>>, Error> {
        let mut attempt = self.new_attempt(rivals, depth);
        let (room, size) = (attempt.room(), roots.len() as u32);
        let frontier = Frontier::of(&self.crew.budget, roots).ok_or(Halt::Full);
        let sums = Halt::into_option(frontier.and_then(|roots| attempt.run(&roots, depth, share)))?;
        let (reached, room_left) = attempt.reached;
        if sums.is_none() {
            self.reduce_batches(depth, size, reached.saturating_sub(last_depth(self.measure) + 1).max(1));
            self.table.get_or_init(|| self.crew.table());
        } else if room_left > room / 8 * 7 {
            self.enlarge_batches(depth, size);
        }
        Ok(sums.map(|sums| (0..roots.len()).map(|root| sums.get(root)).collect()))
    }

    fn new_attempt(&self, rivals: usize, depth: u32) -> Attempt<'_, N> {
        let Self { crew, measure, ref tracker, .. } = *self;
        let (table, reached) = (self.table.get().map(Arc::as_ref), (depth, usize::MAX));
        Attempt { crew, measure, table, tracker, done: 0.0.into(), rivals, reserve: 0, reached }
    }

    /// After so many roots have fitted with room to spare.
    fn enlarge_batches(&self, depth: u32, size: u32) {
        self.batches[depth as usize].fetch_max(size.saturating_mul(2), Relaxed);
        self.batches[depth as usize + 1].fetch_max((size > 1).into(), Relaxed);
    }

    /// After so many roots have left no room for some frontiers.
    fn reduce_batches(&self, depth: u32, size: u32, missing_plies: u32) {
        if size > 1 {
            self.batches[depth as usize].store(size.unbounded_shr(2 * missing_plies).max(1), Relaxed);
            return;
        }
        let (fitting, too_deep) =
            self.batches[..=depth as usize].split_at((depth - missing_plies + 1) as usize);
        too_deep.iter().for_each(|batch| batch.store(0, Relaxed));
        fitting[fitting.len() - 1].fetch_min(2, Relaxed);
    }

    fn table_with_room(&self, entries: usize) -> Result<Option<Current<'_>>, Error> {
        self.table
            .get()
            .map_or(Ok(None), |table| table.with_room(&self.crew.budget, &self.crew.options, entries))
    }
}
