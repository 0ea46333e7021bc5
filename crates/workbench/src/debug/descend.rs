//! From a wrong count down to the fault.

use std::time::{Duration, Instant};

use schlagwerk_perft::{Options, Perft, total};
use schlagwerk_position::{Move, UciMove};

use super::{Fault, Kind, explain};
use crate::{
    Error, Root,
    external::{Answer, Breakdown, Engine, notate},
};

/// Compares a program's answers with ours.
pub(super) struct Examiner {
    engine: Engine,
    timeout: Option<Duration>,
    slowest_answer: Duration,
    /// Whether to wait only briefly, since many hangs are expected.
    pub(super) is_hasty: bool,
}

/// The first way in which an answer differs from ours.
enum Difference {
    Breakdown(Breakdown),
    Listed(Kind, UciMove),
    Below { mv: Move, expected: u128, found: u128 },
    Total { expected: u128, found: u128 },
}

impl Examiner {
    pub(super) fn new(engine: Engine, timeout: Option<Duration>) -> Self {
        Self { engine, timeout, slowest_answer: Duration::ZERO, is_hasty: false }
    }

    /// The fault, if the program's perft of `root` is wrong.
    pub(super) fn diagnose(&mut self, root: &Root, depth: u32) -> Result<Option<Fault>, Error> {
        let Some(mut difference) = self.compare(root, &[], depth)? else { return Ok(None) };
        let mut line = Vec::new();
        while let Difference::Below { mv, .. } = difference
            && (line.len() as u32) + 1 < depth
            && let Some(deeper) = self.compare(root, &[&line[..], &[mv]].concat(), depth)?
        {
            line.push(mv);
            difference = deeper;
        }
        // Start as late in the line as still shows the fault: what is left of it is made wrongly.
        let (mut root, mut depth) = (root.clone(), depth);
        for skipped in (1..=line.len()).rev() {
            let (later_root, later_depth) = (root.after_line(&line[..skipped]), depth - skipped as u32);
            if let Some(same) = self.compare(&later_root, &line[skipped..], later_depth)? {
                (root, depth, difference) = (later_root, later_depth, same);
                line.drain(..skipped);
                break;
            }
        }
        if let Difference::Breakdown(_) = difference
            && let Some(fault) = self.breakdown_below(&root.after_line(&line), depth - line.len() as u32)?
        {
            return Ok(Some(fault));
        }
        Ok(Some(describe(root, line, depth, difference)))
    }

    /// The crash or hang, if this question causes one.
    pub(super) fn breakdown(&mut self, root: &Root, line: &[Move], depth: u32) -> Option<Fault> {
        let breakdown = self.ask(root, line, depth).err()?;
        Some(describe(root.clone(), line.to_vec(), depth, Difference::Breakdown(breakdown)))
    }

    /// A breakdown gives no counts to follow, so each child is tried.
    fn breakdown_below(&mut self, root: &Root, depth: u32) -> Result<Option<Fault>, Error> {
        let was_hasty = self.is_hasty;
        for mv in root.position.legal_moves().into_iter().filter(|_| depth > 1) {
            let child = root.after(mv);
            if self.ask(&child, &[], depth - 1).is_err() {
                self.is_hasty = true;
                let fault = self.diagnose(&child, depth - 1);
                self.is_hasty = was_hasty;
                return fault;
            }
        }
        Ok(None)
    }

    /// Asks about the position after `line`, to `depth` plies below the root.
    fn ask(&mut self, root: &Root, line: &[Move], depth: u32) -> Result<Answer, Breakdown> {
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

    fn compare(&mut self, root: &Root, line: &[Move], depth: u32) -> Result<Option<Difference>, Error> {
        let (position, plies) = (root.after_line(line).position, depth - line.len() as u32);
        let ours = Perft::for_job(Options::default(), &position, plies)?.divide(&position, plies)?;
        let answer = match self.ask(root, line, depth) {
            Ok(answer) => answer,
            Err(breakdown) => return Ok(Some(Difference::Breakdown(breakdown))),
        };
        let (expected, found) = (total(&ours)?, answer.total);
        let wrong_total = (expected != found).then_some(Difference::Total { expected, found });
        if answer.moves.is_empty() && found > 0 {
            // The program prints only totals, so each child's must be asked for.
            for &(mv, expected) in ours.iter().filter(|_| plies > 1 && wrong_total.is_some()) {
                let found =
                    self.ask(root, &[line, &[mv]].concat(), depth).map_or(u128::MAX, |answer| answer.total);
                if found != expected {
                    return Ok(Some(Difference::Below { mv, expected, found }));
                }
            }
            return Ok(wrong_total);
        }
        let mut theirs: Vec<(Move, u128)> = Vec::new();
        for &(listed, count) in &answer.moves {
            match position.find_move(listed) {
                None => return Ok(Some(Difference::Listed(Kind::Extra, listed))),
                Some(mv) if theirs.iter().any(|seen| seen.0 == mv) => {
                    return Ok(Some(Difference::Listed(Kind::Duplicate, listed)));
                }
                Some(mv) => theirs.push((mv, count)),
            }
        }
        let their_count = |mv| theirs.iter().find(|listed| listed.0 == mv).map(|listed| listed.1);
        // Some programs leave out moves that have no leaves.
        let missing = ours.iter().find(|&&(mv, expected)| expected > 0 && their_count(mv).is_none());
        let miscounted = ours.iter().find_map(|&(mv, expected)| {
            their_count(mv).filter(|&found| found != expected).map(|found| Difference::Below {
                mv,
                expected,
                found,
            })
        });
        let missing =
            missing.map(|(mv, _)| Difference::Listed(Kind::Missing, mv.uci(root.position.variant())));
        Ok(missing.or(miscounted).or(wrong_total))
    }
}

fn describe(root: Root, line: Vec<Move>, depth: u32, difference: Difference) -> Fault {
    let (end, variant) = (root.after_line(&line), root.position.variant());
    let plies = depth - line.len() as u32;
    let (mut kind, mut mv, mut symptom, mut rule) = match difference {
        Difference::Breakdown(breakdown) => {
            let kind = if matches!(breakdown, Breakdown::Timeout(..)) { Kind::Timeout } else { Kind::Crash };
            (kind, None, format!("at depth {plies} {breakdown}"), explain::position(&end))
        }
        Difference::Listed(Kind::Extra, mv) => (
            Kind::Extra,
            Some(mv),
            format!("the engine generates {mv}, which is illegal"),
            explain::illegal(&end, mv),
        ),
        Difference::Listed(kind, mv) => {
            let deed = if kind == Kind::Missing { "does not generate" } else { "twice generates" };
            (kind, Some(mv), format!("the engine {deed} {mv}"), explain::legal(&end.position, mv))
        }
        Difference::Below { mv, expected, found } => {
            let mv = mv.uci(variant);
            (
                Kind::Count,
                Some(mv),
                format!("at depth {plies} the engine counts {found} for {mv}, not {expected}"),
                explain::COUNT,
            )
        }
        Difference::Total { expected, found } => (
            Kind::Count,
            None,
            format!("at depth {plies} the engine's total is {found}, not {expected}"),
            explain::TOTAL,
        ),
    };
    if let Some(&first) = line.first() {
        symptom = format!(
            "after the moves {}, {symptom}; from the FEN after them it is right",
            notate(&root, &line)
        );
        (mv, rule) = (Some(first.uci(variant)), explain::making(&root, first));
        if !matches!(kind, Kind::Crash | Kind::Timeout) {
            kind = Kind::Make;
        }
    }
    Fault { kind, root, line, depth, mv, symptom, rule }
}
