//! Counts that use memory: each position is counted once, however many lines lead to it.
//!
//! From the roots down, each ply's distinct positions are a [`Frontier`]. Its moves are [sorted](edges) by where
//! the mover's pieces end up, so that equal children lie together and a set in cache merges them. That order
//! also serves the next ply: a quiet move leaves the waiting side's pieces where they are, so positions that
//! share a child are mostly neighbours. The last two plies therefore need no frontier. The counts then flow back
//! up along the moves.
//!
//! What does not fit in memory is done in parts. Only then is there a [table](table), which carries counts from
//! one part to the next.

mod budget;
mod crew;
mod distinct;
mod edges;
mod frontier;
mod plies;
mod scratch;
mod table;
mod unique;

pub(crate) use budget::MIB;
pub use crew::Progress;
pub(crate) use crew::{Crew, Share, lock};
use schlagwerk_memory::OutOfMemory;
pub(crate) use table::GrowingTable;
pub(crate) use unique::unique;

use self::{
    crew::Tracker,
    frontier::Frontier,
    plies::{Attempt, last_depth},
};
use crate::{
    Error, MAX_DEPTH,
    measure::{Measure, sum},
    snapshot::Snapshot,
};

/// Why an attempt has ended early.
enum Halt {
    /// A smaller one may fit in memory.
    Full,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// A count, with what it has learnt of how much fits in memory.
pub(crate) struct Job<'a, const N: usize> {
    crew: &'a Crew,
    measure: &'a Measure<N>,
    table: &'a GrowingTable,
    /// Whether counts go into the table, because there will be more than one attempt.
    remembers: bool,
    /// For each depth, how many roots are tried together. With none, a root is split into its children.
    batches: [u32; MAX_DEPTH as usize + 2],
    tracker: Tracker,
}

impl<'a, const N: usize> Job<'a, N> {
    /// A job for trees of this depth, unless they are too shallow to merge anything.
    pub(crate) fn new(
        crew: &'a Crew,
        table: &'a GrowingTable,
        measure: &'a Measure<N>,
        depth: u32,
    ) -> Option<Self> {
        let (batches, tracker) = ([u32::MAX; _], Tracker::default());
        (depth >= last_depth(measure)).then_some(Self {
            crew,
            measure,
            table,
            remembers: false,
            batches,
            tracker,
        })
    }

    /// The same job, for a caller who will count more trees like these.
    pub(crate) fn remembering(self) -> Self {
        Self { remembers: true, ..self }
    }

    /// Reports a share of the work as done before.
    fn skip(&self, share: Share) {
        self.tracker.advance(self.crew, share);
    }

    /// The counts `depth` plies below each root, which are a share of the job.
    pub(crate) fn count(
        &mut self,
        roots: &[Snapshot],
        depth: u32,
        share: Share,
    ) -> Result<Vec<[u128; N]>, Error> {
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
        self.skip(share - share_each * unknown.len() as Share);

        let mut unknown = &unknown[..];
        while !unknown.is_empty() {
            let size = (self.batches[depth as usize] as usize).min(unknown.len());
            let batch: Vec<_> = unknown[..size.max(1)].iter().map(|&root| roots[root]).collect();
            let found = match size {
                0 => vec![self.split(batch[0], depth, share_each)?],
                _ => match self.attempt(&batch, depth, share_each * size as Share)? {
                    Some(found) => found,
                    None => continue,
                },
            };
            if let Some(table) = self.table_with_room(N * batch.len())? {
                table.insert_each(batch.iter().copied(), depth, |index| found[index]);
            }
            unknown.iter().zip(found).for_each(|(&root, found)| counts[root] = found);
            unknown = &unknown[batch.len()..];
        }
        Ok(counts)
    }

    fn split(&mut self, root: Snapshot, depth: u32, share: Share) -> Result<[u128; N], Error> {
        if depth == last_depth(self.measure) {
            return Err(OutOfMemory(1).into());
        }
        let root = root.to_position();
        let children: Vec<_> = root.legal_moves().iter().map(|&mv| Snapshot::new(&root.after(mv))).collect();
        sum(self.count(&children, depth - 1, share)?)
    }

    /// Counts below the roots if their frontiers fit in memory, and adjusts the batches to how they did. Little
    /// is lost if they do not, since the upper plies are small beside the last ones.
    fn attempt(
        &mut self,
        roots: &[Snapshot],
        depth: u32,
        share: Share,
    ) -> Result<Option<Vec<[u128; N]>>, Error> {
        let Self { crew, measure, ref tracker, .. } = *self;
        let table = self.remembers.then_some(self.table);
        let mut attempt = Attempt { crew, measure, table, tracker, reserve: 0, reached: (depth, usize::MAX) };
        let room = attempt.room();
        attempt.reserve = room / 4;
        let sums = tracker.track(crew, share, || {
            attempt.count(&Frontier::of(&crew.budget, roots).ok_or(Halt::Full)?, depth, share)
        });
        let ((reached, room_left), last) = (attempt.reached, last_depth(measure));
        let (batches, size) = (&mut self.batches[depth as usize..], roots.len() as u32);
        match sums {
            Ok(sums) => {
                if room_left > room / 8 * 7 {
                    batches[0] = batches[0].max(size.saturating_mul(2));
                    batches[1] = batches[1].max((size > 1).into());
                }
                Ok(Some((0..roots.len()).map(|root| sums.get(root)).collect()))
            }
            Err(Halt::Full) => {
                let missing_plies = reached.saturating_sub(last + 1).max(1);
                batches[0] = size.unbounded_shr(2 * missing_plies).max((size > 1).into());
                if size == 1 {
                    let fitting = (depth - missing_plies) as usize;
                    self.batches[fitting + 1..=depth as usize].fill(0);
                    self.batches[fitting] = self.batches[fitting].clamp(1, 2);
                }
                self.remembers = true;
                Ok(None)
            }
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn table_with_room(&self, entries: usize) -> Result<Option<std::sync::Arc<table::Table>>, Error> {
        if self.remembers { self.table.with_room(self.crew, entries) } else { Ok(None) }
    }
}
