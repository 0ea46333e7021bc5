//! Splitting a count into pieces that threads or machines can take.

use foldhash::HashMap;
use schlagwerk_position::{Move, Position};

use crate::{Error, options::check_depth, snapshot::Snapshot};

/// Keeps a plan within some 50 MiB. Stored checkpoints rely on it, so it may grow but never shrink.
const MAX_PIECES: usize = 120_000;

/// A job as the positions some plies below its root, each to be counted to the same depth.
///
/// ```
/// use schlagwerk_perft::{Plan, perft, total};
///
/// let plan = Plan::new(&Default::default(), 6)?;
/// let counts: Result<Vec<_>, _> = plan.pieces().iter().map(|piece| perft(piece, plan.piece_depth())).collect();
/// assert_eq!(total(&plan.divide(&counts?)?)?, 119_060_324);
/// # Ok::<(), schlagwerk_perft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    root_moves: Vec<Move>,
    pieces: Vec<Position>,
    /// For each piece, the root moves that lead to it, by index, each with the number of ways. `None` is
    /// more than 128 bits hold, which is no error yet: the piece may have no leaves.
    routes: Vec<Vec<(usize, Option<u128>)>>,
    piece_depth: u32,
}

/// The sum of the counts that [`Perft::divide`](crate::Perft::divide) gives.
///
/// # Errors
/// If it does not fit in 128 bits.
pub fn total(counts: &[(Move, u128)]) -> Result<u128, Error> {
    counts.iter().try_fold(0u128, |sum, (_, count)| sum.checked_add(*count)).ok_or(Error::Overflow)
}

/// Whether equal positions become one piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transpositions {
    Merge,
    Keep,
}

impl Plan {
    /// Splits a job into distinct positions: some hundreds, or many thousands for a deep one. A job of
    /// depth 0 has no moves to divide by, and so no pieces.
    ///
    /// # Errors
    /// If the depth is above [`MAX_DEPTH`](crate::MAX_DEPTH).
    pub fn new(position: &Position, depth: u32) -> Result<Self, Error> {
        Self::split_while(position, depth, Transpositions::Merge, |plan| {
            let (len, depth) = (plan.pieces.len(), plan.piece_depth);
            len < 256 && depth > 3 || len < 4096 && depth > 6
        })
    }

    /// Splits a job whose pieces will be merged. Only a very deep one gains: while its plies are small, a plan
    /// holds just one of them.
    pub(crate) fn for_merging(position: &Position, depth: u32) -> Result<Self, Error> {
        Self::split_while(position, depth, Transpositions::Merge, |plan| {
            plan.piece_depth > 10 && plan.children() < 1 << 15
        })
    }

    /// Splits a job in which no count may stand in for another. Deep pieces are counted fastest, so they are
    /// only as many as keep the threads busy and the progress moving.
    pub(crate) fn for_threads(position: &Position, depth: u32, threads: usize) -> Result<Self, Error> {
        Self::split_while(position, depth, Transpositions::Keep, |plan| {
            let (len, depth) = (plan.pieces.len(), plan.piece_depth);
            threads > 1 && len < 8 * threads && depth > 3 || len < 256 && depth > 6 || len < 4096 && depth > 8
        })
    }

    pub(crate) fn split_while(
        position: &Position,
        depth: u32,
        transpositions: Transpositions,
        goes_on: impl Fn(&Self) -> bool,
    ) -> Result<Self, Error> {
        check_depth(depth)?;
        let root_moves = if depth == 0 { Vec::new() } else { position.legal_moves().to_vec() };
        let mut plan = Self {
            pieces: root_moves.iter().map(|&mv| position.after(mv)).collect(),
            routes: (0..root_moves.len()).map(|root_move| vec![(root_move, Some(1))]).collect(),
            root_moves,
            piece_depth: depth.saturating_sub(1),
        };
        while plan.piece_depth > 0 && goes_on(&plan) && plan.children() <= MAX_PIECES {
            plan.deepen(transpositions);
        }
        Ok(plan)
    }

    /// The positions to count.
    pub fn pieces(&self) -> &[Position] {
        &self.pieces
    }

    /// The depth to count each piece to.
    pub fn piece_depth(&self) -> u32 {
        self.piece_depth
    }

    /// The leaves below each root move, from one count for each piece.
    ///
    /// # Errors
    /// If a sum does not fit in 128 bits.
    ///
    /// # Panics
    /// If the counts are not as many as the pieces.
    pub fn divide(&self, counts: &[u128]) -> Result<Vec<(Move, u128)>, Error> {
        assert_eq!(counts.len(), self.pieces.len(), "each piece needs one count");
        let mut sums = vec![0u128; self.root_moves.len()];
        for (routes, &count) in self.routes.iter().zip(counts).filter(|(_, count)| **count > 0) {
            for &(root_move, ways) in routes {
                let sum = ways.and_then(|ways| ways.checked_mul(count)?.checked_add(sums[root_move]));
                sums[root_move] = sum.ok_or(Error::Overflow)?;
            }
        }
        Ok(self.root_moves.iter().copied().zip(sums).collect())
    }

    fn children(&self) -> usize {
        self.pieces.iter().map(Position::count_moves).sum()
    }

    fn deepen(&mut self, transpositions: Transpositions) {
        let (parents, parent_routes) = (std::mem::take(&mut self.pieces), std::mem::take(&mut self.routes));
        let mut places = HashMap::default();
        for (parent, routes) in parents.iter().zip(&parent_routes) {
            for mv in parent.legal_moves() {
                let child = parent.after(mv);
                let place = match transpositions {
                    Transpositions::Merge => {
                        *places.entry(Snapshot::new(&child)).or_insert(self.pieces.len())
                    }
                    Transpositions::Keep => self.pieces.len(),
                };
                if place == self.pieces.len() {
                    self.pieces.push(child);
                    self.routes.push(Vec::new());
                }
                add_routes(&mut self.routes[place], routes);
            }
        }
        self.piece_depth -= 1;
    }
}

fn add_routes(known: &mut Vec<(usize, Option<u128>)>, more: &[(usize, Option<u128>)]) {
    for &(root_move, ways) in more {
        match known.iter_mut().find(|route| route.0 == root_move) {
            Some((_, sum)) => *sum = sum.zip(ways).and_then(|(sum, ways)| sum.checked_add(ways)),
            None => known.push((root_move, ways)),
        }
    }
}
