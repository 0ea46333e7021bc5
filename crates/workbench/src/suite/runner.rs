//! Running a suite on our own counter or on another program.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;
use schlagwerk_perft::{Options, Perft, Progress};

use super::{
    case::{Case, Check},
    entry::{Entry, Note},
    report::{Failure, Found, Grade, Place, Report},
};
use crate::{
    Error,
    external::{Engine, Launcher},
};

/// The positions that are held at once, so that memory does not grow with the suite.
const CHUNK: usize = 1 << 13;

/// Runs suites on all threads, with one counter or one set of processes for them all.
pub struct Runner {
    /// Deeper checks are skipped.
    pub max_depth: Option<u32>,
    /// Checks that expect more leaves are skipped.
    pub max_nodes: Option<u128>,
    /// Skip the positions that no game can reach.
    pub skips_unreachable: bool,
    /// Told the work done and all the work of the current batch of positions, in thousands of leaves.
    pub progress: Option<Progress>,
    perft: Perft,
    engines: Option<Mutex<Engines>>,
}

/// The processes of the program that is checked.
struct Engines {
    model: Engine,
    idle: Vec<Engine>,
}

/// What became of the checks of one position.
#[derive(Default)]
struct Checked {
    passed: usize,
    nodes: u128,
    failures: Vec<(Check, Found)>,
    /// Why the position was skipped.
    excuse: Option<Note>,
}

impl Default for Runner {
    /// Checks every count with our own fastest method.
    fn default() -> Self {
        Self::new(Options::default()).expect("the default options reserve nothing")
    }
}

impl Runner {
    /// A runner that checks our own counts, made as `options` say.
    ///
    /// # Errors
    /// If the threads or the memory that the options ask for cannot be had.
    pub fn new(options: Options) -> Result<Self, Error> {
        let perft = Perft::new(options)?;
        Ok(Self {
            max_depth: None,
            max_nodes: None,
            skips_unreachable: false,
            progress: None,
            perft,
            engines: None,
        })
    }

    /// A runner that checks another program, in so many processes, or one for each core.
    ///
    /// # Errors
    /// If the number is beyond the limit on threads, or the program cannot be [started](Launcher::start).
    pub fn for_engine(launcher: &Launcher, processes: Option<usize>) -> Result<Self, Error> {
        let runner = Self::new(Options { threads: processes, hash_mib: Some(0), ..Options::default() })?;
        let engine = launcher.start()?;
        Ok(Self { engines: Some(Mutex::new(Engines { model: engine.twin(), idle: vec![engine] })), ..runner })
    }

    /// Runs the entries of the suite called `source`, and adds the results to a report.
    ///
    /// # Errors
    /// If the threads cannot be started, or the count is stopped. The report keeps all that was found.
    pub fn run(
        &self,
        source: &str,
        entries: impl Iterator<Item = (usize, Entry<Box<Case>>)>,
        report: &mut Report,
    ) -> Result<(), Error> {
        let source: Arc<str> = source.into();
        let mut entries = entries.peekable();
        while entries.peek().is_some() {
            let mut cases = Vec::new();
            for (line, entry) in entries.by_ref().take(CHUNK) {
                let place = Place { source: source.clone(), line };
                match entry {
                    Entry::Case(case) => cases.push((place, case)),
                    Entry::Note(note) => report.notes.push(place, note),
                    Entry::Unreadable(error) => {
                        report.itemise(&place, || Grade::Error(error.to_string().into()));
                        report.errors.push(place, error);
                    }
                }
            }
            let (results, mut ending) = (self.run_chunk(&cases)?, Ok(()));
            for ((place, case), result) in cases.into_iter().zip(results) {
                ending = ending.and(result.map(|checked| record(report, place, &case, checked)));
            }
            ending?;
        }
        Ok(())
    }

    fn chosen<'a>(&self, case: &'a Case) -> impl Iterator<Item = Check> + use<'a> {
        let (max_depth, max_nodes) =
            (self.max_depth.unwrap_or(u32::MAX), self.max_nodes.unwrap_or(u128::MAX));
        case.checks.iter().copied().filter(move |check| check.depth <= max_depth && check.nodes <= max_nodes)
    }

    fn run_chunk(&self, cases: &[(Place, Box<Case>)]) -> Result<Vec<Result<Checked, Error>>, Error> {
        let work =
            |case| self.chosen(case).map(|check| (check.nodes / 1000).min(1 << 32) as u64 + 1).sum::<u64>();
        let (all_work, done) = (cases.iter().map(|(_, case)| work(case)).sum::<u64>(), AtomicU64::new(0));
        let run_case = |at: usize| {
            let case = &cases[at].1;
            let checked = match &self.engines {
                _ if self.skips_unreachable && !case.root.is_plausible() => {
                    Ok(Checked::excused(Note::Unreachable))
                }
                Some(engines) => Ok(self.ask_engine(case, engines)),
                None => self.count(case),
            };
            if let Some(progress) = &self.progress {
                progress((done.fetch_add(work(case), Relaxed) + work(case)) as usize, all_work as usize);
            }
            checked
        };
        // Cases are handed out singly unless they are so small that this would take longer than counting.
        let together = if self.engines.is_none() && all_work < 10 * cases.len() as u64 { 256 } else { 1 };
        let places = (0..cases.len()).into_par_iter().with_min_len(together).with_max_len(together);
        Ok(self.perft.install(|| places.map(run_case).collect())?)
    }

    fn count(&self, case: &Case) -> Result<Checked, Error> {
        let mut checked = Checked::default();
        for check in self.chosen(case) {
            match self.perft.count(&case.root.position, check.depth) {
                Err(schlagwerk_perft::Error::Overflow) => checked.add(check, Found::Overflow),
                count => checked.add(check, Found::Count(count?)),
            }
        }
        Ok(checked)
    }

    fn ask_engine(&self, case: &Case, engines: &Mutex<Engines>) -> Checked {
        let engines = || schlagwerk_runtime::lock(engines);
        if !engines().model.can_play(&case.root) {
            return Checked::excused(Note::NoChess960);
        }
        let spare = engines().idle.pop();
        let (mut engine, mut checked) = (spare.unwrap_or_else(|| engines().model.twin()), Checked::default());
        // Programs disagree on what a perft to depth 0 is.
        for check in self.chosen(case).filter(|check| check.depth > 0) {
            match engine.count(&case.root, check.depth, check.nodes) {
                Ok(total) => checked.add(check, Found::Count(total)),
                Err(mishap) => {
                    // Deeper checks would only wait for the same mishap.
                    checked.add(check, Found::Mishap(mishap));
                    break;
                }
            }
        }
        engines().idle.push(engine);
        checked
    }
}

impl Checked {
    fn excused(excuse: Note) -> Self {
        Self { excuse: Some(excuse), ..Self::default() }
    }

    fn add(&mut self, check: Check, found: Found) {
        if found == Found::Count(check.nodes) {
            self.passed += 1;
            self.nodes = self.nodes.saturating_add(check.nodes);
        } else {
            self.failures.push((check, found));
        }
    }
}

fn record(report: &mut Report, place: Place, case: &Case, checked: Checked) {
    let failures: Vec<Failure> =
        checked.failures.into_iter().map(|(check, found)| Failure::new(case, check, found)).collect();
    if let Some(excuse) =
        checked.excuse.filter(|excuse| report.notes.first.iter().all(|(_, note)| note != excuse))
    {
        report.notes.push(place.clone(), excuse);
    }
    report.positions += 1;
    report.passed += checked.passed;
    report.failed += failures.len();
    report.skipped += case.checks.len() - checked.passed - failures.len();
    report.nodes = report.nodes.saturating_add(checked.nodes);
    report.itemise(&place, || match failures.first() {
        Some(failure) => Grade::Failed(failure.to_string().into()),
        None if checked.passed == 0 => Grade::Skipped,
        None => Grade::Passed,
    });
    for failure in failures {
        report.failures.push(place.clone(), failure);
    }
}
