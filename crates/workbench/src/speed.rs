//! Benchmarking move generation, ours and other programs', on the same positions.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use schlagwerk_perft::{Method, Options, Perft};
use schlagwerk_position::{MoveList, Position, SimdLevel, Stage, fearless_simd::dispatch};

use crate::{
    Error, Root,
    external::Launcher,
    suite::{Case, Check, Failure, Found},
};

/// What to measure. Everything runs on one thread, with no hash table.
#[derive(Clone, Debug)]
pub struct Benchmark {
    /// The positions. A count that one states for the depth that is timed is checked too.
    pub cases: Vec<Case>,
    /// Other programs, which run the same perfts.
    pub engines: Vec<Launcher>,
    /// Our instruction set.
    pub simd: SimdLevel,
    /// How often each row is measured.
    pub runs: usize,
    /// About how many leaves one run of a perft row has, over all positions.
    pub leaves: u128,
}

/// One measurement.
#[derive(Clone, Debug)]
pub struct Row {
    /// What was measured.
    pub name: String,
    /// What is counted: `positions`, `moves` or `nodes`.
    pub unit: &'static str,
    /// How many of them one run has.
    pub count: u128,
    /// The time of each run, shortest first, or the first wrong answer.
    pub times: Result<Vec<Duration>, Box<Failure>>,
}

impl Row {
    /// The count per second in the median run.
    pub fn rate(&self) -> Option<f64> {
        Some(self.count as f64 / self.median()?.as_secs_f64())
    }

    /// The longest run less the shortest, as a share of the median.
    pub fn spread(&self) -> Option<f64> {
        let times = self.times.as_ref().ok()?;
        Some((*times.last()? - times[0]).as_secs_f64() / self.median()?.as_secs_f64())
    }

    /// The time of the median run.
    pub fn median(&self) -> Option<Duration> {
        let times = self.times.as_ref().ok()?;
        times.get(times.len() / 2).copied()
    }
}

/// The most positions that are listed and made.
const SAMPLE_SIZE: usize = 20_000;

impl Benchmark {
    /// Measures listing, making, each perft method and each program, and hands each row over as it is done.
    ///
    /// # Errors
    /// If a program cannot be [started](Launcher::start), or our own count cannot be made.
    pub fn run(&self, mut report: impl FnMut(Row)) -> Result<(), Error> {
        let engines = self.engines.iter().map(Launcher::start).collect::<Result<Vec<_>, _>>()?;
        let jobs = self.jobs()?;
        let mut sample = self.sample();
        report(self.list(&sample));
        report(self.make(&mut sample));
        for method in Method::ALL.into_iter().rev() {
            let perft = self.counter(method)?;
            let count =
                |root: &Root, check: Check| Ok(Found::Count(perft.count(&root.position, check.depth)?));
            report(self.perft_row(format!("perft {method}"), &jobs, count)?);
        }
        for (launcher, mut engine) in self.engines.iter().zip(engines) {
            let name = engine.name().unwrap_or(&launcher.command).to_owned();
            let playable: Vec<_> =
                jobs.iter().filter(|(case, _)| engine.can_play(&case.root)).copied().collect();
            report(self.perft_row(name, &playable, |root, check| {
                Ok(engine.count(root, check.depth, check.nodes).map_or_else(Found::Mishap, Found::Count))
            })?);
        }
        Ok(())
    }

    fn counter(&self, method: Method) -> Result<Perft, Error> {
        Ok(Perft::without_table(Options { method, simd: self.simd, threads: Some(1), ..Options::default() })?)
    }

    /// Each position at the greatest depth that keeps within twice its share of the leaves.
    fn jobs(&self) -> Result<Vec<(&Case, Check)>, Error> {
        const DEEPEST: u32 = 12;
        let (perft, share) = (self.counter(Method::Fast)?, self.leaves / self.cases.len().max(1) as u128);
        let mut jobs = Vec::new();
        for case @ Case { root, checks, .. } in &self.cases {
            let mut chosen = Check { depth: 1, nodes: perft.count(&root.position, 1)? };
            while chosen.depth < DEEPEST {
                let nodes = perft.count(&root.position, chosen.depth + 1)?;
                if nodes > 2 * share || nodes == 0 {
                    break;
                }
                chosen = Check { depth: chosen.depth + 1, nodes };
            }
            jobs.push((
                case,
                checks.iter().copied().find(|stated| stated.depth == chosen.depth).unwrap_or(chosen),
            ));
        }
        Ok(jobs)
    }

    /// The positions, or if they are few their descendants, in an order that a CPU cannot learn.
    fn sample(&self) -> Vec<Position> {
        let mut sample: Vec<Position> = self.cases.iter().map(|case| case.root.position.clone()).collect();
        let mut expanded = 0;
        while expanded < sample.len() && sample.len() < SAMPLE_SIZE {
            let parent = sample[expanded].clone();
            sample.extend(parent.legal_moves().iter().map(|&mv| parent.after(mv)));
            expanded += 1;
        }
        sample.sort_by_key(Position::key);
        sample.truncate(SAMPLE_SIZE);
        sample
    }

    fn list(&self, sample: &[Position]) -> Row {
        let mut moves = MoveList::new();
        self.timed_row("list legal moves", "positions", 50, || {
            dispatch!(self.simd.token(), simd => for position in sample {
                position.fill_moves_with(simd, Stage::All, &mut moves);
                black_box(&moves);
            });
            sample.len()
        })
    }

    fn make(&self, sample: &mut [Position]) -> Row {
        let lists: Vec<_> = sample.iter().map(|position| position.legal_moves().to_vec()).collect();
        self.timed_row("make and unmake", "moves", 5, || {
            dispatch!(self.simd.token(), _ => for (position, moves) in sample.iter_mut().zip(&lists) {
                for &mv in moves {
                    let undo = position.make(mv);
                    black_box(&mut *position).unmake(undo);
                }
            });
            lists.iter().map(Vec::len).sum()
        })
    }

    fn timed_row(
        &self,
        name: &str,
        unit: &'static str,
        passes: usize,
        mut pass: impl FnMut() -> usize,
    ) -> Row {
        let count = (passes * pass()) as u128;
        let time_run = |_| {
            let start = Instant::now();
            (0..passes).for_each(|_| _ = pass());
            start.elapsed()
        };
        let mut times: Vec<Duration> = (0..self.runs).map(time_run).collect();
        times.sort();
        Row { name: name.into(), unit, count, times: Ok(times) }
    }

    fn perft_row(
        &self,
        name: String,
        jobs: &[(&Case, Check)],
        mut count: impl FnMut(&Root, Check) -> Result<Found, Error>,
    ) -> Result<Row, Error> {
        let mut row = Row {
            name,
            unit: "nodes",
            count: jobs.iter().map(|job| job.1.nodes).sum(),
            times: Ok(Vec::new()),
        };
        let mut times = Vec::new();
        for _ in 0..self.runs {
            let start = Instant::now();
            for &(case, check) in jobs {
                let found = count(&case.root, check)?;
                if found != Found::Count(check.nodes) {
                    row.times = Err(Box::new(Failure::new(case, check, found)));
                    return Ok(row);
                }
            }
            times.push(start.elapsed());
        }
        times.sort();
        Ok(Row { times: Ok(times), ..row })
    }
}
