//! Going down the plies with the number of lines that reach each position.
//!
//! A total needs no counts to flow back up, so only one ply is kept. That lets a deep ending, whose plies are
//! many but stop growing, fit in the memory of two of them.

use super::{
    crew::Crew,
    edges::{EDGE_BYTES, Sorter},
    frontier::{Edge, Frontier, Sums},
    halt::Halt,
    plies::MERGED_RUN,
};
use crate::{
    Error,
    measure::sum,
    snapshot::{Key, Snapshot},
};

/// The positions some plies below a root, and how many lines lead to each.
pub(crate) struct Lines {
    pub(crate) ends: Frontier,
    ways: Sums<1>,
}

impl Lines {
    /// It leaves a quarter of the free memory for counting below the ends.
    pub(crate) fn new(crew: &Crew, root: Snapshot, plies: u32) -> Result<Self, Halt> {
        let reserve = crew.budget.free() / 4;
        let ends = Frontier::of(&crew.budget, &[root]).ok_or(Halt::Full)?;
        let ways = Sums::new(&crew.budget, 1, 0).ok_or(Halt::Full)?;
        ways.add_alone(0, [1])?;
        (1..=plies).try_fold(Self { ends, ways }, |lines, ply| lines.longer(crew, ply, reserve))
    }

    /// The counts below the root, from those below each end.
    pub(crate) fn total<const N: usize>(&self, crew: &Crew, counts: &Sums<N>) -> Result<[u128; N], Error> {
        (0..self.ends.len()).try_fold([0; N], |total, end| {
            crew.options.check_stop()?;
            let (mut row, [ways]) = (counts.get(end), self.ways.get(end));
            for count in &mut row {
                *count = count.checked_mul(ways).ok_or(Error::Overflow)?;
            }
            sum([total, row])
        })
    }

    fn longer(&self, crew: &Crew, ply: u32, reserve: usize) -> Result<Self, Halt> {
        let mut sorter = Sorter::new(crew, &self.ends, Key::WaitingSide)?;
        let bytes_each = size_of::<Snapshot>() + Sums::<1>::bytes_each(ply);
        let capacity = sorter.left().min(crew.budget.free().saturating_sub(reserve) / bytes_each);
        let mut ends = Frontier::with_capacity(&crew.budget, capacity).ok_or(Halt::Full)?;
        let mut ways = Sums::new(&crew.budget, ends.capacity(), ply).ok_or(Halt::Full)?;
        while sorter.left() > 0 {
            let part = sorter.next_part(crew.budget.free() / EDGE_BYTES)?;
            let runs = sorter.runs(&part, MERGED_RUN..crew.scratch_capacity() / 2);
            crew.share(part.edges().len() / MERGED_RUN / 2, runs, |scratch, run| {
                scratch.merge(&crew.options, &self.ends, run)?;
                let first = ends.append(scratch.targets.positions()).ok_or(Halt::Full)?;
                let mut edges = run.iter().map(Edge::load).zip(scratch.targets.links());
                // Too many lines are no error yet, since they may all end before the depth.
                edges
                    .try_for_each(|(edge, &link)| {
                        ways.add_alone(first + link as usize, self.ways.get(edge.parent))
                    })
                    .or(Err(Halt::Full))
            })?;
        }
        ways.truncate(ends.len());
        ends.shrink();
        Ok(Self { ends, ways })
    }
}
