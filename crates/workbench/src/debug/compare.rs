//! Comparing a program's answer with ours.

use std::time::{Duration, Instant};

use schlagwerk_perft::{Perft, total};
use schlagwerk_position::{Move, Position, UciMove, Variant};

use super::fault::Kind;
use crate::{
    Error, Root,
    external::{Answer, Engine, Mishap},
};

/// Asks a program, and ourselves.
pub(super) struct Examiner {
    pub(super) engine: Engine,
    pub(super) perft: Perft,
    timeout: Option<Duration>,
    slowest_answer: Duration,
    /// Whether to wait only briefly, since many hangs are expected.
    pub(super) is_hasty: bool,
}

/// The first way in which an answer differs from ours.
pub(super) enum Difference {
    Mishap(Mishap),
    Listed(Kind, UciMove),
    Below {
        mv: Move,
        expected: u128,
        found: u128,
    },
    /// The total is wrong, though the list of moves is right.
    Total {
        expected: u128,
        found: u128,
    },
    /// The total is wrong, and there is no list to say why.
    Unlisted {
        expected: u128,
        found: u128,
    },
}

impl Examiner {
    pub(super) fn new(engine: Engine, perft: Perft, timeout: Option<Duration>) -> Self {
        Self { engine, perft, timeout, slowest_answer: Duration::ZERO, is_hasty: false }
    }

    /// Asks about the position after `line`, to `depth` plies below the root.
    pub(super) fn ask(&mut self, root: &Root, line: &[Move], depth: u32) -> Result<Answer, Mishap> {
        // Before the first answer nothing is known of how long the program takes to start.
        let seconds = if self.slowest_answer.is_zero() { 4 } else { 2 };
        let patient = self.timeout.unwrap_or(Duration::from_secs(seconds) + 40 * self.slowest_answer);
        let hasty = Duration::from_millis(50) + 4 * self.slowest_answer;
        let start = Instant::now();
        let timeout = if self.is_hasty { hasty.min(patient) } else { patient };
        let answer = self.engine.divide(root, line, depth - line.len() as u32, timeout)?;
        self.slowest_answer = self.slowest_answer.max(start.elapsed());
        Ok(answer)
    }

    pub(super) fn compare(
        &mut self,
        root: &Root,
        line: &[Move],
        depth: u32,
    ) -> Result<Option<Difference>, Error> {
        let (position, plies) = (root.after_line(line).position, depth - line.len() as u32);
        let ours = self.perft.divide(&position, plies)?;
        let Answer { moves: theirs, total: found } = match self.ask(root, line, depth) {
            Ok(answer) => answer,
            Err(mishap) => return Ok(Some(Difference::Mishap(mishap))),
        };
        let (expected, variant) = (total(&ours)?, root.position.variant());
        // If the total is right and the list does not add up to it, it is we who have misread the list.
        if found == expected && theirs.iter().fold(0, |sum, (_, count)| count.saturating_add(sum)) != found {
            return Ok(None);
        }
        if !theirs.is_empty() || found == 0 && self.engine.lists_moves() {
            let wrong_total = (expected != found).then_some(Difference::Total { expected, found });
            return Ok(compare_lists(&position, variant, &ours, &theirs).or(wrong_total));
        }
        if found == expected {
            return Ok(None);
        }
        let located = if plies > 1 {
            ours.iter().find_map(|&(mv, expected)| {
                let found =
                    self.ask(root, &[line, &[mv]].concat(), depth).map_or(u128::MAX, |answer| answer.total);
                (found != expected).then_some(Difference::Below { mv, expected, found })
            })
        } else if self.engine.lists_moves() {
            // It counts the last ply in bulk, and names its moves only when there is a ply below them.
            let (ours, theirs) = (self.perft.divide(&position, 2)?, self.ask(root, line, depth + 1));
            let difference =
                theirs.ok().and_then(|answer| compare_lists(&position, variant, &ours, &answer.moves));
            difference.filter(|difference| matches!(difference, Difference::Listed(..)))
        } else {
            None
        };
        Ok(located.or(Some(Difference::Unlisted { expected, found })))
    }
}

fn compare_lists(
    position: &Position,
    variant: Variant,
    ours: &[(Move, u128)],
    theirs: &[(UciMove, u128)],
) -> Option<Difference> {
    let (mut unlisted, mut miscounted) = (ours.to_vec(), None);
    // Some programs list their pseudo-legal moves too, with no leaves, and some leave out moves that have none.
    for &(listed, found) in theirs.iter().filter(|(_, count)| *count > 0) {
        // Some print where the king lands even in Chess960, where that can name a plain move as well.
        let lands =
            |mv: Move| mv.is_castling() && (mv.from(), mv.castling_targets().0) == (listed.from, listed.to);
        let is_named = |mv: Move| position.find_move(listed) == Some(mv) || lands(mv);
        let named = (0..unlisted.len()).filter(|&at| is_named(unlisted[at].0));
        let Some(at) = named.min_by_key(|&at| unlisted[at].1 != found) else {
            let kind = if ours.iter().any(|&(mv, _)| is_named(mv)) { Kind::Duplicate } else { Kind::Extra };
            return Some(Difference::Listed(kind, listed));
        };
        let (mv, expected) = unlisted.remove(at);
        miscounted = miscounted.or((found != expected).then_some(Difference::Below { mv, expected, found }));
    }
    let left_over = unlisted.into_iter().find(|&(_, expected)| expected > 0).map(|(mv, expected)| {
        match theirs.iter().any(|&(listed, count)| count == 0 && position.find_move(listed) == Some(mv)) {
            // At depth 1, a program that lists an illegal move with no leaves has rejected this one.
            true if expected > 1 => Difference::Below { mv, expected, found: 0 },
            _ => Difference::Listed(Kind::Missing, mv.uci(variant)),
        }
    });
    left_over.or(miscounted)
}
