//! What is counted below each position: the leaves alone, or their kinds too.

use schlagwerk_position::Position;

use crate::{Error, Options, children::Children, snapshot::Snapshot};

/// `N` counts of a tree, each of which is the sum of those of its subtrees. The first is that of its leaves.
pub(crate) struct Measure<const N: usize> {
    /// The depth of the trees that are counted and not split. Their counts must fit in 32 bits.
    pub(crate) base_depth: u32,
    pub(crate) count_base: CountBase<N>,
    /// Counts a tree of any depth on this thread, merging nothing.
    pub(crate) count_alone: fn(&Position, u32, &Options) -> Result<[u128; N], Error>,
}

/// Writes the counts of each position, with a buffer for its own use.
type CountBase<const N: usize> =
    fn(&Options, &mut Children, &[Snapshot], &mut [[u32; N]]) -> Result<(), Error>;

/// Adds counts column by column.
pub(crate) fn sum<const N: usize>(rows: impl IntoIterator<Item = [u128; N]>) -> Result<[u128; N], Error> {
    let mut sums = [0u128; N];
    for row in rows {
        for (sum, count) in sums.iter_mut().zip(row) {
            *sum = sum.checked_add(count).ok_or(Error::Overflow)?;
        }
    }
    Ok(sums)
}
