//! The moves of a frontier, sorted so that those which lead to equal positions lie close together.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    budget::Words,
    crew::Crew,
    frontier::{Edge, Frontier},
    halt::Halt,
};
use crate::{
    children::{ENOUGH, Selection},
    snapshot::Key,
};

pub(crate) const EDGE_BYTES: usize = size_of::<AtomicU64>();

/// More buckets than this would not keep their counters in the cache.
const MAX_BUCKETS: usize = 1 << 17;

/// Fewer parents than this are not worth waking a thread.
const PARENTS_A_SLICE: usize = 1024;

/// Each slice has a counter for each bucket.
const MAX_SLICES: usize = 64;

/// A counting sort of a frontier's moves by a hash of the position that each leads to.
///
/// The moves are made once to count them, and once more for each [`Part`], which holds the buckets that fit
/// in memory. Making a move again takes a fraction of the time that its subtree does.
///
/// By [`Key::Mover`] a parent's quiet moves all fall in one bucket, and are one edge: [`Edge::QUIET_MOVES`].
pub(crate) struct Sorter<'a> {
    crew: &'a Crew,
    parents: &'a Frontier,
    key: Key,
    buckets: usize,
    /// The runs of parents, each of which one thread takes.
    slices: usize,
    /// A row for each slice, of where its next edge goes in each bucket. Then where each bucket starts.
    places: Words,
    next_bucket: usize,
}

/// The edges of some buckets. Within a bucket they are in their parents' order.
pub(crate) struct Part {
    edges: Words,
    buckets: Range<usize>,
}

impl Part {
    pub(crate) fn edges(&self) -> &[AtomicU64] {
        self.edges.all()
    }
}

impl<'a> Sorter<'a> {
    pub(crate) fn new(crew: &'a Crew, parents: &'a Frontier, key: Key) -> Result<Self, Halt> {
        let len = parents.len();
        let slices = (len / PARENTS_A_SLICE).clamp(1, (4 * crew.threads()).min(MAX_SLICES));
        let buckets = match key {
            // Most stay empty, so that few hold two placements.
            Key::WaitingSide | Key::Mover => (len / slices.max(16)).max((4 * len).min(512)),
            Key::Whole => len / 128,
        };
        let buckets = buckets.clamp(1, MAX_BUCKETS);
        let places = crew.budget.words((slices + 1) * buckets + 1).ok_or(Halt::Full)?;
        let sorter = Self { crew, parents, key, buckets, slices, places, next_bucket: 0 };
        sorter.each_move(|row, bucket, _| _ = advance(&row[bucket]))?;

        let (mut place, rows) = (0, sorter.places.all());
        for bucket in 0..buckets {
            sorter.starts()[bucket].store(place, Relaxed);
            for counter in (0..slices).map(|slice| &rows[slice * buckets + bucket]) {
                let count = counter.load(Relaxed);
                counter.store(place, Relaxed);
                place += count;
            }
        }
        sorter.starts()[buckets].store(place, Relaxed);
        Ok(sorter)
    }

    /// The moves that are in no part yet.
    pub(crate) fn left(&self) -> usize {
        self.start(self.buckets) - self.start(self.next_bucket)
    }

    /// The next buckets with at most so many edges, or the next one if that has more.
    pub(crate) fn next_part(&mut self, max_edges: usize) -> Result<Part, Halt> {
        let first = self.start(self.next_bucket);
        let ends = &self.starts()[self.next_bucket + 1..];
        let fitting = ends.partition_point(|end| end.load(Relaxed) as usize - first <= max_edges);
        let buckets = self.next_bucket..self.next_bucket + fitting.max(1);
        let words = self.crew.budget.words(self.start(buckets.end) - first).ok_or(Halt::Full)?;
        let edges = words.all();
        self.each_move(|row, bucket, edge| {
            if bucket.wrapping_sub(buckets.start) < buckets.end - buckets.start {
                edge.store(&edges[advance(&row[bucket]) - first]);
            }
        })?;
        self.next_bucket = buckets.end;
        Ok(Part { edges: words, buckets })
    }

    /// Splits a part into runs for the threads: whole buckets of at least `sizes.start` edges, where there
    /// are as many, but no more than `sizes.end`.
    pub(crate) fn runs<'p>(
        &'p self,
        part: &'p Part,
        sizes: Range<usize>,
    ) -> impl Iterator<Item = &'p [AtomicU64]> + Send {
        let first = self.start(part.buckets.start);
        let (mut start, mut bucket) = (0, part.buckets.start);
        std::iter::from_fn(move || {
            while bucket < part.buckets.end && self.start(bucket) - first < start + sizes.start {
                bucket += 1;
            }
            let end = (self.start(bucket) - first).min(start.saturating_add(sizes.end));
            Some(&part.edges()[std::mem::replace(&mut start, end)..end]).filter(|run| !run.is_empty())
        })
    }

    fn starts(&self) -> &[AtomicU64] {
        &self.places.all()[self.slices * self.buckets..]
    }

    fn start(&self, bucket: usize) -> usize {
        self.starts()[bucket].load(Relaxed) as usize
    }

    /// Calls `visit` for each move with its slice's row of places, and its bucket.
    fn each_move(&self, visit: impl Fn(&[AtomicU64], usize, Edge) + Sync) -> Result<(), Halt> {
        let (simd, buckets) = (self.crew.options.simd, self.buckets);
        let selection = if self.key == Key::Mover { Selection::Captures } else { Selection::All };
        self.crew.share(self.slices, 0..self.slices, |scratch, slice| {
            let (row, children) = (&self.places.all()[slice * buckets..][..buckets], &mut *scratch.children);
            let Range { start: mut next, end } = self.parents.slice(slice, self.slices);
            while next < end {
                self.crew.options.check_stop()?;
                scratch.parents.clear();
                scratch.parents.extend(self.parents.get(next..end.min(next + ENOUGH)));
                let mut parents = &scratch.parents[..];
                while !parents.is_empty() {
                    let taken;
                    (taken, parents) = parents.split_at(children.of_first(simd, parents, selection));
                    if self.key == Key::Whole {
                        children.drop_idle_en_passant();
                    }
                    children.hash(simd, self.key);
                    for (family, parent) in children.families().zip(taken) {
                        if self.key == Key::Mover {
                            let bucket = bucket_of(parent.hash(Key::WaitingSide), buckets);
                            visit(row, bucket, Edge { parent: next, payload: Edge::QUIET_MOVES });
                        }
                        for (&hash, &mv) in
                            children.hashes()[family.clone()].iter().zip(&children.moves()[family])
                        {
                            visit(row, bucket_of(hash, buckets), Edge { parent: next, payload: mv.into() });
                        }
                        next += 1;
                    }
                }
            }
            Ok(())
        })
    }
}

/// The hash is mixed again, since its own high bits place a bucket's positions in a set.
#[inline]
fn bucket_of(hash: u32, buckets: usize) -> usize {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    ((u64::from(hash.wrapping_mul(GOLDEN_RATIO)) * buckets as u64) >> 32) as usize
}

/// Adds one to a counter that only this thread uses, and returns what it was.
#[inline]
fn advance(counter: &AtomicU64) -> usize {
    let count = counter.load(Relaxed);
    counter.store(count + 1, Relaxed);
    count as usize
}
