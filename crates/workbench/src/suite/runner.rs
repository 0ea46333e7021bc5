//! Running a suite on our own counter or on another program.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;
use schlagwerk_perft::{Options, Perft, Progress};

use super::{Case, Check, Entry, Failure, Found, Place, Report, report::Verdict};
use crate::{
    Error,
    external::{Engine, Launcher},
};

/// The positions that are held at once, so that memory does not grow with the suite.
const CHUNK: usize = 1 << 13;

const NO_CHESS960: &str = "Chess960 positions are skipped, since the engine does not offer UCI_Chess960";

/// Runs suites on all threads. The default checks every count with our own fastest method.
#[derive(Default)]
pub struct Runner {
    /// How we count. With [`Self::engine`], only `threads` matters: it is the number of processes.
    pub options: Options,
    /// Deeper checks are skipped.
    pub max_depth: Option<u32>,
    /// Checks that expect more leaves are skipped.
    pub max_nodes: Option<u128>,
    /// The program to check, in place of our own counter.
    pub engine: Option<Launcher>,
    /// Told the work done and all the work of the current batch of positions, in thousands of leaves.
    pub progress: Option<Progress>,
}

/// What became of the checks of one position.
#[derive(Default)]
struct Outcome {
    passed: usize,
    nodes: u128,
    failures: Vec<(Check, Found)>,
    needs_chess960: bool,
}

impl Runner {
    /// Runs the entries of the suite called `source`, and adds the results to a report.
    pub fn run(
        &self,
        source: &str,
        entries: impl Iterator<Item = (usize, Entry)>,
        report: &mut Report,
    ) -> Result<(), Error> {
        let source: Arc<str> = source.into();
        let mut entries = entries.peekable();
        let idle_engines = Mutex::new(Vec::new());
        while entries.peek().is_some() {
            let mut cases = Vec::new();
            for (line, entry) in entries.by_ref().take(CHUNK) {
                let place = Place { source: source.clone(), line };
                match entry {
                    Entry::Case(case) => cases.push((place, *case)),
                    Entry::Note(note) => report.notes.push(place, note),
                    Entry::Problem(cause) => {
                        report.itemise(&place, || Verdict::Unreadable(cause.as_str().into()));
                        report.problems.push(place, cause);
                    }
                }
            }
            let outcomes = self.run_chunk(&cases, &idle_engines)?;
            cases
                .into_iter()
                .zip(outcomes)
                .for_each(|((place, case), outcome)| record(report, place, &case, outcome));
        }
        Ok(())
    }

    fn chosen<'a>(&self, case: &'a Case) -> impl Iterator<Item = Check> + use<'a> {
        let (max_depth, max_nodes) =
            (self.max_depth.unwrap_or(u32::MAX), self.max_nodes.unwrap_or(u128::MAX));
        case.checks.iter().copied().filter(move |check| check.depth <= max_depth && check.nodes <= max_nodes)
    }

    fn run_chunk(
        &self,
        cases: &[(Place, Case)],
        idle_engines: &Mutex<Vec<Engine>>,
    ) -> Result<Vec<Outcome>, Error> {
        let all_checks =
            || cases.iter().flat_map(|(_, case)| self.chosen(case).map(move |check| (case, check)));
        let perft = match all_checks().max_by_key(|(_, check)| check.nodes) {
            Some((case, check)) if self.engine.is_none() => {
                Perft::for_job(self.options.clone(), &case.root.position, check.depth)?
            }
            _ => Perft::without_table(self.options.clone())?,
        };
        let work = |check: Check| (check.nodes / 1000).min(1 << 40) as u64 + 1;
        let (all_work, done) = (all_checks().map(|(_, check)| work(check)).sum::<u64>(), AtomicU64::new(0));
        let run_case = |(_, case): &(Place, Case)| {
            let outcome = match &self.engine {
                Some(launcher) => self.ask_engine(case, launcher, idle_engines),
                None => self.count(case, &perft),
            };
            if let Some(progress) = &self.progress {
                let work = self.chosen(case).map(work).sum();
                progress((done.fetch_add(work, Relaxed) + work) as usize, all_work as usize);
            }
            outcome
        };
        // Cases are handed out singly unless they are so small that this would take longer than counting.
        let together = if self.engine.is_none() && all_work < 10 * cases.len() as u64 { 256 } else { 1 };
        perft.install(|| {
            cases.par_iter().with_min_len(together).with_max_len(together).map(run_case).collect()
        })?
    }

    fn count(&self, case: &Case, perft: &Perft) -> Result<Outcome, Error> {
        let mut outcome = Outcome::default();
        for check in self.chosen(case) {
            outcome.add(check, Found::Count(perft.count(&case.root.position, check.depth)?));
        }
        Ok(outcome)
    }

    fn ask_engine(
        &self,
        case: &Case,
        launcher: &Launcher,
        idle: &Mutex<Vec<Engine>>,
    ) -> Result<Outcome, Error> {
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut engine = spare.map_or_else(|| launcher.start(), Ok)?;
        let can_play = engine.can_play(&case.root);
        let mut outcome = Outcome { needs_chess960: !can_play, ..Outcome::default() };
        // Programs disagree on what `go perft 0` means.
        for check in self.chosen(case).filter(|check| can_play && check.depth > 0) {
            match engine.divide(&case.root, &[], check.depth, launcher.timeout) {
                Ok(answer) => outcome.add(check, Found::Count(answer.total)),
                Err(breakdown) => {
                    // Deeper checks would only wait for the same breakdown.
                    outcome.add(check, Found::Breakdown(breakdown));
                    break;
                }
            }
        }
        idle().push(engine);
        Ok(outcome)
    }
}

impl Outcome {
    fn add(&mut self, check: Check, found: Found) {
        if found == Found::Count(check.nodes) {
            self.passed += 1;
            self.nodes = self.nodes.saturating_add(check.nodes);
        } else {
            self.failures.push((check, found));
        }
    }
}

fn record(report: &mut Report, place: Place, case: &Case, outcome: Outcome) {
    let failure = |(check, found)| Failure { root: case.root.clone(), check, found };
    let failures: Vec<Failure> = outcome.failures.into_iter().map(failure).collect();
    if outcome.needs_chess960 && !report.notes.first.iter().any(|(_, note)| note == NO_CHESS960) {
        report.notes.push(place.clone(), NO_CHESS960.into());
    }
    report.positions += 1;
    report.passed += outcome.passed;
    report.failed += failures.len();
    report.skipped += case.checks.len() - outcome.passed - failures.len();
    report.nodes = report.nodes.saturating_add(outcome.nodes);
    report.itemise(&place, || match failures.first() {
        Some(failure) => Verdict::Failed(failure.to_string().into()),
        None if outcome.passed == 0 => Verdict::Skipped,
        None => Verdict::Passed,
    });
    for failure in failures {
        report.failures.push(place.clone(), failure);
    }
}
