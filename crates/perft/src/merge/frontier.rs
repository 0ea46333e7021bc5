//! The positions of one ply, their moves, and the counts below them.

use std::{
    iter::Map,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use schlagwerk_memory::prefetch;
use schlagwerk_position::MAX_MOVES;

use super::budget::{Budget, Words};
use crate::{Error, measure::sum, snapshot::Snapshot};

/// Positions that any thread may add to.
pub(crate) struct Frontier {
    words: Words,
    /// Past the capacity once a position has been turned away.
    len: AtomicUsize,
}

impl Frontier {
    /// An empty frontier, with room for at most as many positions as 32 bits can number.
    pub(crate) fn with_capacity(budget: &Arc<Budget>, capacity: usize) -> Option<Self> {
        Some(Self { words: budget.words(capacity.min(u32::MAX as usize).checked_mul(4)?)?, len: 0.into() })
    }

    pub(crate) fn of(budget: &Arc<Budget>, positions: &[Snapshot]) -> Option<Self> {
        let frontier = Self::with_capacity(budget, positions.len())?;
        frontier.append(positions).map(|_| frontier)
    }

    pub(crate) fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    pub(crate) fn capacity(&self) -> usize {
        self.slots().len()
    }

    /// Returns the index of the first of the positions, if there is room for them all.
    pub(crate) fn append(&self, positions: &[Snapshot]) -> Option<usize> {
        let first = self.len.fetch_add(positions.len(), Relaxed);
        for (slot, position) in self.slots().get(first..first + positions.len())?.iter().zip(positions) {
            slot.iter().zip(position.0).for_each(|(word, plane)| word.store(plane, Relaxed));
        }
        Some(first)
    }

    /// Gives the unused room back.
    pub(crate) fn shrink(&mut self) {
        self.words.truncate(4 * self.len());
        self.words.budget.note_peak();
    }

    /// The positions with these indices, in any order.
    #[inline]
    pub(crate) fn get<I: Iterator<Item = usize>>(&self, indices: I) -> Map<I, impl FnMut(usize) -> Snapshot> {
        let slots = self.slots();
        indices.map(|index| Snapshot(slots[index].each_ref().map(|word| word.load(Relaxed))))
    }

    /// Each edge's parent and the bits of its move.
    #[inline]
    pub(crate) fn with_moves(
        &self,
        edges: impl Iterator<Item = Edge> + Clone,
    ) -> impl Iterator<Item = (Snapshot, u16)> {
        self.get(edges.clone().map(|edge| edge.parent)).zip(edges.map(|edge| edge.payload as u16))
    }

    /// One of `count` runs of nearly equal length.
    pub(crate) fn slice(&self, number: usize, count: usize) -> Range<usize> {
        let start = |number: usize| (self.len() as u64 * number as u64 / count as u64) as usize;
        start(number)..start(number + 1)
    }

    #[inline]
    fn slots(&self) -> &[[AtomicU64; 4]] {
        self.words.all().as_chunks().0
    }
}

/// A parent's index, and with it first the bits of a move and later the index of the child.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) parent: usize,
    pub(crate) payload: u32,
}

impl Edge {
    /// The payload that stands for all of a parent's moves but its captures.
    pub(crate) const QUIET_MOVES: u32 = u32::MAX;

    #[inline]
    pub(crate) fn load(word: &AtomicU64) -> Self {
        let word = word.load(Relaxed);
        Self { parent: (word >> 32) as usize, payload: word as u32 }
    }

    #[inline]
    pub(crate) fn store(self, word: &AtomicU64) {
        word.store((self.parent as u64) << 32 | u64::from(self.payload), Relaxed);
    }
}

/// For each position of a frontier, `N` sums that any thread may add to.
pub(crate) struct Sums<const N: usize> {
    words: Words,
    /// The words of one sum, the low one first.
    width: usize,
}

impl<const N: usize> Sums<N> {
    /// The bytes that a position's sums take, when they count the leaves `depth` plies below it.
    pub(crate) fn bytes_each(depth: u32) -> usize {
        N * Self::width(depth) * size_of::<u64>()
    }

    fn width(depth: u32) -> usize {
        if (MAX_MOVES as u64).checked_pow(depth).is_some() { 1 } else { 2 }
    }

    pub(crate) fn new(budget: &Arc<Budget>, len: usize, depth: u32) -> Option<Self> {
        let width = Self::width(depth);
        Some(Self { words: budget.words(len.checked_mul(N * width)?)?, width })
    }

    /// Adds to each edge's parent what `counts` gives for the edge's number and payload.
    pub(crate) fn add_along(
        &self,
        edges: &[AtomicU64],
        counts: impl Fn(usize, u32) -> Option<[u128; N]>,
    ) -> Result<(), Error> {
        for (number, edge) in edges.iter().map(Edge::load).enumerate() {
            // An atomic addition waits for its line, so misses overlap only if they are asked for.
            if let Some(later) = edges.get(number + 16) {
                prefetch(&self.words.all()[Edge::load(later).parent * N * self.width]);
            }
            if let Some(counts) = counts(number, edge.payload) {
                self.add(edge.parent, counts)?;
            }
        }
        Ok(())
    }

    /// Adds to sums that no other thread does.
    #[inline]
    pub(crate) fn add_alone(&self, index: usize, counts: [u128; N]) -> Result<(), Error> {
        let row = self.words.all()[index * N * self.width..].chunks(self.width);
        for (words, sum) in row.zip(sum([self.get(index), counts])?) {
            words.iter().zip([sum, sum >> 64]).for_each(|(word, bits)| word.store(bits as u64, Relaxed));
        }
        Ok(())
    }

    /// Gives back the room for all but the first positions, which alone have been added to.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.words.truncate(len * N * self.width);
    }

    #[inline(always)]
    fn add(&self, index: usize, counts: [u128; N]) -> Result<(), Error> {
        let row = &self.words.all()[index * N * self.width..];
        for (column, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            let (sum, low) = (&row[column * self.width..], count as u64);
            let carry = sum[0].fetch_add(low, Relaxed).checked_add(low).is_none();
            let high = ((count >> 64) as u64).checked_add(carry.into()).ok_or(Error::Overflow)?;
            if high > 0 {
                sum[1].fetch_add(high, Relaxed).checked_add(high).ok_or(Error::Overflow)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> [u128; N] {
        let row = &self.words.all()[index * N * self.width..];
        std::array::from_fn(|column| {
            let word = |number: usize| u128::from(row[column * self.width + number].load(Relaxed));
            if self.width == 1 { word(0) } else { word(1) << 64 | word(0) }
        })
    }
}
