//! What one thread does with a run of edges, in buffers of its own.

use std::sync::atomic::AtomicU64;

use super::{
    budget::grow,
    distinct::Distinct,
    frontier::{Edge, Frontier, Sums},
    table::Table,
};
use crate::{
    Error, Options,
    children::{Children, ENOUGH, Selection},
    measure::Measure,
    snapshot::Snapshot,
};

/// The distinct children of a position, which sets the first size of a set.
pub(crate) const TYPICAL_GROWTH: usize = 16;

/// The positions that buffers of this size can merge at a time; a run may have half as many edges. More than
/// the most would only leave the cache.
pub(crate) fn capacity_within(bytes: usize) -> usize {
    const BYTES_EACH: usize = 192;
    (bytes / BYTES_EACH).clamp(512, 1 << 18)
}

/// The positions at the base that are looked up together.
const RECALLED: usize = 2048;

/// How the positions at a measure's base are counted.
pub(crate) struct Base<'a, const N: usize> {
    pub(crate) measure: &'a Measure<N>,
    pub(crate) options: &'a Options,
    pub(crate) table: Option<&'a Table>,
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) children: Box<Children>,
    pub(crate) parents: Vec<Snapshot>,
    /// The positions that the run's edges lead to.
    pub(crate) targets: Distinct,
    /// The counts below each target, once they are known.
    counts: Vec<u64>,
    /// What the table knows of each target.
    recalled: Vec<u128>,
    /// The children of some targets, where each target's children end, and the counts below them.
    base: Distinct,
    ends: Vec<usize>,
    base_counts: Vec<u32>,
}

impl Scratch {
    /// Makes a run's moves, and merges the positions that they lead to.
    pub(crate) fn merge(
        &mut self,
        options: &Options,
        parents: &Frontier,
        run: &[AtomicU64],
    ) -> Result<(), Error> {
        self.targets.reset(run.len() / 2)?;
        for edges in run.chunks(ENOUGH) {
            self.children.of_pairs(options.simd, parents.with_moves(edges.iter().map(Edge::load)));
            self.targets.add(options.simd, &mut self.children)?;
        }
        Ok(())
    }

    /// Drops the targets whose counts to this depth are in the table, and adds those to their parents' sums.
    pub(crate) fn recall<const N: usize>(
        &mut self,
        table: &Table,
        depth: u32,
        run: &[AtomicU64],
        sums: &Sums<N>,
    ) -> Result<(), Error> {
        // If that is a true count, it is only counted again.
        const UNKNOWN: u128 = u128::MAX;
        let positions = self.targets.positions();
        grow(&mut self.recalled, N * positions.len())?;
        let recalled = self.recalled.as_chunks_mut::<N>().0;
        table.get_each(positions, depth, |index, counts| recalled[index] = counts.unwrap_or([UNKNOWN; N]));
        let links = self.targets.links();
        sums.add_along(run, |edge, _| {
            Some(recalled[links[edge] as usize]).filter(|counts| counts[0] != UNKNOWN)
        })?;
        Ok(self.targets.retain(|index| recalled[index][0] == UNKNOWN)?)
    }

    /// Counts below the targets, which are one ply above the measure's base, and adds that to their parents'
    /// sums. Their children are merged, `capacity` at a time. Returns the targets with their counts.
    pub(crate) fn count<const N: usize>(
        &mut self,
        base: &Base<'_, N>,
        capacity: usize,
        run: &[AtomicU64],
        sums: &Sums<N>,
    ) -> Result<(&[Snapshot], &[[u64; N]]), Error> {
        self.targets.group()?;
        let len = self.targets.positions().len();
        grow(&mut self.counts, N * len)?;
        grow(&mut self.ends, len)?;
        let mut done = 0;
        while done < len {
            let taken = self.merge_base(base.options, done, capacity)?;
            self.count_base(base)?;
            let base_counts = self.base_counts.as_chunks::<N>().0;
            let mut start = 0;
            for (counts, &end) in self.counts.as_chunks_mut().0[done..].iter_mut().zip(&self.ends[..taken]) {
                let links = &self.base.links()[std::mem::replace(&mut start, end)..end];
                *counts = links.iter().fold([0; N], |sums, &link| {
                    let counts = base_counts[link as usize];
                    std::array::from_fn(|column| sums[column] + u64::from(counts[column]))
                });
            }
            done += taken;
        }
        let counts = &self.counts.as_chunks::<N>().0[..len];
        let links = self.targets.links();
        sums.add_along(run, |edge, _| Some(counts.get(links[edge] as usize)?.map(u128::from)))?;
        Ok((self.targets.positions(), counts))
    }

    fn count_base<const N: usize>(
        &mut self,
        &Base { measure, options, table }: &Base<'_, N>,
    ) -> Result<(), Error> {
        let positions = self.base.positions();
        grow(&mut self.base_counts, N * positions.len())?;
        let counts = &mut self.base_counts.as_chunks_mut::<N>().0[..positions.len()];
        let Some(table) = table else {
            return (measure.count_base)(options, &mut self.children, positions, counts);
        };
        for (positions, counts) in positions.chunks(RECALLED).zip(counts.chunks_mut(RECALLED)) {
            let mut unknown = Vec::new();
            table.get_each(positions, measure.base_depth, |index, known| match known {
                Some(known) => counts[index] = known.map(|count| count as u32),
                None => unknown.push(index),
            });
            self.parents.clear();
            self.parents.extend(unknown.iter().map(|&index| positions[index]));
            let mut found = vec![[0; N]; unknown.len()];
            (measure.count_base)(options, &mut self.children, &self.parents, &mut found)?;
            table.insert_each(self.parents.iter().copied(), measure.base_depth, |index| {
                found[index].map(u128::from)
            });
            unknown.into_iter().zip(found).for_each(|(index, found)| counts[index] = found);
        }
        Ok(())
    }

    /// Merges the children of the targets from `first` on while there is room, and says how many that took.
    fn merge_base(&mut self, options: &Options, first: usize, capacity: usize) -> Result<usize, Error> {
        let (targets, mut taken) = (&self.targets.positions()[first..], 0);
        self.base.reset((TYPICAL_GROWTH * targets.len()).min(capacity))?;
        while taken < targets.len() && !self.base.exceeds(capacity) {
            let parents = self.children.of_first(options.simd, &targets[taken..], Selection::All);
            for (end, family) in self.ends[taken..].iter_mut().zip(self.children.families()) {
                *end = self.base.links().len() + family.end;
            }
            self.base.add(options.simd, &mut self.children)?;
            taken += parents;
        }
        Ok(taken)
    }
}
