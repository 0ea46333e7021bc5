//! Classifying the leaves by their last move.

mod classify;

pub(crate) use classify::COLUMNS;
use classify::classify;
use schlagwerk_position::Position;

use crate::{
    Error, Options,
    children::{Children, Selection},
    measure::{Measure, sum},
    snapshot::Snapshot,
};

/// How many leaves there are of each kind. A leaf may be of several kinds.
///
/// ```
/// use schlagwerk_perft::{Options, Perft};
///
/// let stats = Perft::new(Options::default())?.stats(&Default::default(), 4)?;
/// assert_eq!((stats.nodes, stats.captures, stats.checkmates), (197_281, 1576, 8));
/// # Ok::<(), schlagwerk_perft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// All leaves.
    pub nodes: u128,
    /// The last move took a piece, en passant included.
    pub captures: u128,
    /// The last move was a capture en passant.
    pub en_passant: u128,
    /// The last move was castling.
    pub castles: u128,
    /// The last move was a promotion.
    pub promotions: u128,
    /// The side to move is in check, checkmate included.
    pub checks: u128,
    /// There is exactly one checker, and it did not just move. In castling both king and rook move.
    pub discovered_checks: u128,
    /// There are two or more checkers.
    pub double_checks: u128,
    /// The side to move is mated.
    pub checkmates: u128,
}

/// The leaves of each kind.
pub(crate) const KINDS: Measure<COLUMNS> = Measure { base_depth: 1, count_base, count_alone };

impl Stats {
    /// Each field with its name.
    pub fn columns(&self) -> [(&'static str, u128); COLUMNS] {
        { *self }.columns_mut().map(|(name, count)| (name, *count))
    }

    fn columns_mut(&mut self) -> [(&'static str, &mut u128); COLUMNS] {
        [
            ("nodes", &mut self.nodes),
            ("captures", &mut self.captures),
            ("en_passant", &mut self.en_passant),
            ("castles", &mut self.castles),
            ("promotions", &mut self.promotions),
            ("checks", &mut self.checks),
            ("discovered_checks", &mut self.discovered_checks),
            ("double_checks", &mut self.double_checks),
            ("checkmates", &mut self.checkmates),
        ]
    }

    pub(crate) fn from_columns(counts: [u128; COLUMNS]) -> Self {
        let mut stats = Self::default();
        stats.columns_mut().into_iter().zip(counts).for_each(|((_, column), count)| *column = count);
        stats
    }
}

fn count_base(
    options: &Options,
    children: &mut Children,
    positions: &[Snapshot],
    rows: &mut [[u32; COLUMNS]],
) -> Result<(), Error> {
    classify(options.simd, children, positions, rows);
    options.check_stop()
}

fn count_alone(position: &Position, depth: u32, options: &Options) -> Result<[u128; COLUMNS], Error> {
    if depth == 0 {
        return Ok(Stats { nodes: 1, ..Stats::default() }.columns().map(|(_, count)| count));
    }
    walk(&mut Box::default(), &[Snapshot::new(position)], depth, options)
}

/// The sums over the trees of some positions.
fn walk(
    children: &mut Children,
    mut positions: &[Snapshot],
    depth: u32,
    options: &Options,
) -> Result<[u128; COLUMNS], Error> {
    if depth == 1 {
        let mut rows = vec![[0; COLUMNS]; positions.len()];
        count_base(options, children, positions, &mut rows)?;
        // They are the children of one call, so they are few.
        let sums = rows
            .iter()
            .fold([0; COLUMNS], |sums, row| std::array::from_fn(|column| sums[column] + row[column]));
        return Ok(sums.map(u128::from));
    }
    let mut sums = [0; COLUMNS];
    while !positions.is_empty() {
        options.check_stop()?;
        positions = &positions[children.of_first(options.simd, positions, Selection::All)..];
        let next: Vec<_> = (0..children.len()).map(|slot| children.get(slot)).collect();
        sums = sum([sums, walk(children, &next, depth - 1, options)?])?;
    }
    Ok(sums)
}
