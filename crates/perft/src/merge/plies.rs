//! Counting below a frontier: down ply by ply, merging, and back up, adding.

use std::{
    iter::Peekable,
    sync::{
        Mutex,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use schlagwerk_runtime::lock;

use super::{
    crew::{Crew, Share, Tracker},
    distinct::VACANT,
    edges::{EDGE_BYTES, Part, Sorter},
    frontier::{Edge, Frontier, Sums},
    halt::Halt,
    scratch::Base,
    table::{self, Current, GrowingTable},
};
use crate::{
    Error,
    measure::Measure,
    snapshot::{Key, Snapshot},
};

/// The edges that are worth a thread: where each one's subtree is counted, where they are merged, and where
/// their counts are added.
const COUNTED_RUN: usize = 128;
pub(crate) const MERGED_RUN: usize = 4096;
const ADDED_RUN: usize = 1 << 15;

const SMALL_PART: usize = 1 << 13;

/// What one attempt to count below some positions goes by, and what it finds out.
pub(crate) struct Attempt<'a, const N: usize> {
    pub(crate) crew: &'a Crew,
    pub(crate) measure: &'a Measure<N>,
    /// Where counts are kept for later attempts, if there are to be any.
    pub(crate) table: Option<&'a GrowingTable>,
    pub(crate) tracker: &'a Tracker,
    /// The share that it has reported as done.
    pub(crate) done: Mutex<Share>,
    /// The attempts that run at the same time.
    pub(crate) rivals: usize,
    /// The memory that is kept for the last frontier and its edges.
    pub(crate) reserve: usize,
    /// The least depth of the frontiers that were made whole, and the memory that they left.
    pub(crate) reached: (u32, usize),
}

/// The depth of the last frontier that is stored. The next ply is held as edges, and the base only in cache.
pub(crate) fn last_depth<const N: usize>(measure: &Measure<N>) -> u32 {
    measure.base_depth + 2
}

impl<const N: usize> Attempt<'_, N> {
    /// The memory that frontiers and edges may still take.
    pub(crate) fn room(&self) -> usize {
        self.crew.budget.free().saturating_sub(self.table.map_or(0, |table| table.claim(&self.crew.budget)))
            / self.rivals
    }

    /// The counts `depth` plies below each position, which is at least the [`last_depth`].
    pub(crate) fn run(&mut self, roots: &Frontier, depth: u32, share: Share) -> Result<Sums<N>, Halt> {
        self.reserve = self.room() / 4;
        let sums = self.count(roots, depth, share);
        self.tracker.advance(self.crew, if sums.is_ok() { share } else { 0.0 } - *lock(&self.done));
        sums
    }

    fn count(&mut self, parents: &Frontier, depth: u32, share: Share) -> Result<Sums<N>, Halt> {
        let sums = Sums::new(&self.crew.budget, parents.len(), depth).ok_or(Halt::Full)?;
        let last = last_depth(self.measure);
        if depth > last {
            self.reached = (depth, self.room());
        }
        let mut sorter = Sorter::new(self.crew, parents, Key::WaitingSide)?;
        let share_each = share / sorter.left() as Share;
        let child_bytes = size_of::<Snapshot>() + Sums::<N>::bytes_each(depth - 1);
        while sorter.left() > 0 {
            if depth == last {
                let part = sorter.next_part(self.room() / EDGE_BYTES)?;
                self.finish(parents, &sorter, &part, &sums, share_each)?;
                continue;
            }
            // Only the last frontier is made in parts. Those of a higher one would meet again further down.
            let is_whole = depth > last + 1;
            let room = if is_whole { self.room().saturating_sub(self.reserve) } else { self.room() / 5 * 4 };
            if is_whole && sorter.left() * EDGE_BYTES > room {
                return Err(Halt::Full);
            }
            let part = sorter.next_part(if is_whole { sorter.left() } else { room / 3 / EDGE_BYTES })?;
            let mut edges = part.edges();
            let capacity = room.saturating_sub(size_of_val(edges)) / child_bytes;
            let longest = (self.crew.scratch_capacity() / 2).min(capacity / 2 / self.crew.threads());
            let mut runs = sorter.runs(&part, MERGED_RUN..longest.max(1)).peekable();
            while !edges.is_empty() {
                let (children, taken) =
                    self.merge(parents, &mut runs, (edges.len(), capacity), &sums, depth - 1)?;
                if taken == 0 || is_whole && taken < edges.len() {
                    return Err(Halt::Full);
                }
                let counts = self.count(&children, depth - 1, share_each * taken as Share)?;
                self.add_back(edges.split_off(..taken).unwrap_or_default(), &counts, &sums)?;
                self.remember(&children, depth - 1, &counts)?;
            }
        }
        Ok(sums)
    }

    /// Takes runs while their targets fit in a frontier, and points each edge at its child there. Returns the
    /// frontier, and the number of edges that were taken.
    fn merge<'p>(
        &self,
        parents: &Frontier,
        runs: &mut Peekable<impl Iterator<Item = &'p [AtomicU64]> + Send>,
        (edges, capacity): (usize, usize),
        sums: &Sums<N>,
        depth: u32,
    ) -> Result<(Frontier, usize), Halt> {
        let (crew, table, capacity) = (self.crew, self.table_with_room(depth, 0)?, capacity.min(edges));
        let mut children = Frontier::with_capacity(&crew.budget, capacity).ok_or(Halt::Full)?;
        // A run is given room for a child for each edge, and gives back what it does not need.
        let (spare, mut taken) = (AtomicUsize::new(children.capacity()), 0);
        let fits = |run: &&[AtomicU64]| {
            spare.try_update(Relaxed, Relaxed, |spare| spare.checked_sub(run.len())).is_ok()
        };
        let runs = std::iter::from_fn(|| runs.next_if(fits)).inspect(|run| taken += run.len());
        crew.share(edges / MERGED_RUN / 2, runs, |scratch, run| {
            scratch.merge(&crew.options, parents, run)?;
            if let Some(table) = &table {
                scratch.recall(table, depth, run, sums)?;
            }
            let first = children.append(scratch.targets.positions()).ok_or(Halt::Full)? as u32;
            spare.fetch_add(run.len() - scratch.targets.positions().len(), Relaxed);
            for (word, link) in run.iter().zip(scratch.targets.links()) {
                Edge { payload: link.saturating_add(first), ..Edge::load(word) }.store(word);
            }
            Ok::<_, Halt>(())
        })?;
        children.shrink();
        Ok((children, taken))
    }

    fn add_back(&self, edges: &[AtomicU64], counts: &Sums<N>, sums: &Sums<N>) -> Result<(), Error> {
        self.crew.share(edges.len() / ADDED_RUN, edges.chunks(ADDED_RUN), |_, run| {
            sums.add_along(run, |_, child| (child != VACANT).then(|| counts.get(child as usize)))
        })
    }

    fn remember(&self, frontier: &Frontier, depth: u32, counts: &Sums<N>) -> Result<(), Error> {
        let Some(table) = self.table_with_room(depth, frontier.len())? else { return Ok(()) };
        let slices = frontier.len().div_ceil(MERGED_RUN);
        self.crew.share(slices, 0..slices, |_, slice| {
            let indices = frontier.slice(slice, slices);
            table
                .insert_each(frontier.get(indices.clone()), depth, |index| counts.get(indices.start + index));
            Ok(())
        })
    }

    /// Counts below the edges of the last frontier.
    fn finish(
        &self,
        parents: &Frontier,
        sorter: &Sorter<'_>,
        part: &Part,
        sums: &Sums<N>,
        share_each: Share,
    ) -> Result<(), Error> {
        let (crew, edges, depth) = (self.crew, part.edges().len(), self.measure.base_depth + 1);
        // A large part merges nearly as much at the base by itself, and the table would only thin out its groups.
        let base_table = if edges < SMALL_PART { self.table_with_room(depth - 1, edges)? } else { None };
        let (table, capacity) = (self.table_with_room(depth, edges / 4)?, crew.scratch_capacity());
        let base = Base {
            measure: self.measure,
            options: &crew.options,
            table: base_table.as_deref().map(|table| &**table),
        };
        crew.budget.note_peak();
        crew.share(edges / COUNTED_RUN, sorter.runs(part, COUNTED_RUN..capacity / 2), |scratch, run| {
            scratch.merge(&crew.options, parents, run)?;
            if let Some(table) = &table {
                scratch.recall(table, depth, run, sums)?;
            }
            let (targets, counts) = scratch.count(&base, capacity, run, sums)?;
            if let Some(table) = &table {
                table.insert_each(targets.iter().copied(), depth, |index| counts[index].map(u128::from));
            }
            *lock(&self.done) += share_each * run.len() as Share;
            self.tracker.advance(crew, share_each * run.len() as Share);
            Ok(())
        })
    }

    fn table_with_room(&self, depth: u32, positions: usize) -> Result<Option<Current<'_>>, Error> {
        let table = self.table.filter(|_| depth >= table::MIN_DEPTH);
        table.map_or(Ok(None), |table| table.with_room(&self.crew.budget, &self.crew.options, N * positions))
    }
}
