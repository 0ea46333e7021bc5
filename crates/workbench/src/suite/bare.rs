//! What a file's bare numbers are. Only the numbers and their separators decide, and never a perft.

use std::cmp::Ordering;

use schlagwerk_position::MAX_MOVES;

use super::{case::Check, entry::LineError, fields::Fields, words::check};
use crate::Root;

/// Hardly a position has so few lines that a greater depth could be taken for a number of moves.
const DEEPEST_IN_DOUBT: u128 = 12;

/// Hardly a suite has only positions with so few moves.
const FEWEST_MOVES: u128 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    /// `FEN,20,400,8902`
    Counts,
    /// `FEN; 6; 119060324`
    DepthAndCount,
    Unclear,
}

impl Reading {
    /// The reading that most rows need, and whether any does. If none does, the separators decide.
    pub(super) fn settle(rows: &[(&Root, &Fields)]) -> (Self, bool) {
        let needing = |reading| {
            rows.iter().filter(|(_, fields)| Self::needed_by(&fields.bare) == Some(reading)).count()
        };
        // One position cannot have two numbers of moves.
        let has_two_depths =
            |pair: &[(&Root, &Fields)]| pair[0].0 == pair[1].0 && pair[0].1.bare[0] != pair[1].1.bare[0];
        let (counts, pairs) = (needing(Self::Counts), needing(Self::DepthAndCount));
        let reading = match counts.cmp(&pairs) {
            Ordering::Greater => Self::Counts,
            Ordering::Less => Self::DepthAndCount,
            Ordering::Equal if counts > 0 => Self::Unclear,
            Ordering::Equal if rows.windows(2).any(has_two_depths) => Self::DepthAndCount,
            Ordering::Equal if !rows.iter().any(|(_, fields)| fields.has_commas) => {
                return (Self::DepthAndCount, false);
            }
            Ordering::Equal if rows.iter().any(|(_, fields)| fields.bare[0] > FEWEST_MOVES) => {
                return (Self::Counts, false);
            }
            Ordering::Equal => Self::Unclear,
        };
        (reading, true)
    }

    /// The one reading that a row allows, if it does not allow both.
    fn needed_by(numbers: &[u128]) -> Option<Self> {
        match *numbers {
            [first, second] if second > first.saturating_mul(MAX_MOVES as u128) => Some(Self::DepthAndCount),
            [first, second] => (first > DEEPEST_IN_DOUBT && second >= first).then_some(Self::Counts),
            _ => Some(Self::Counts),
        }
    }

    pub(super) fn name(self) -> &'static str {
        if self == Self::Counts { "counts from depth 1" } else { "a depth and a count" }
    }

    pub(super) fn checks(self, numbers: &[u128]) -> Result<Vec<Check>, LineError> {
        match (self, numbers) {
            (Self::Unclear, _) => Err(LineError::UnclearNumbers),
            _ if Self::needed_by(numbers).is_some_and(|needed| needed != self) => {
                Err(LineError::OtherReading(self.name()))
            }
            (Self::DepthAndCount, &[depth, nodes]) => Ok(vec![check(depth, nodes)?]),
            _ => (1..).zip(numbers).map(|(depth, &nodes)| check(depth, nodes)).collect(),
        }
    }
}
