//! Where a fault is looked for.

use std::time::Duration;

use schlagwerk_perft::{Options, Perft};
use schlagwerk_position::Variant;

use super::{
    compare::Examiner,
    fault::{Fault, Kind},
    infer::infer,
    shrink::shrink,
};
use crate::{
    Error, Root,
    external::{Launcher, Protocol},
    random::Sampler,
    suite::{BUILT_IN, Case, Reader},
};

/// Where to look for a fault.
#[derive(Clone, Debug, Default)]
pub struct Hunt {
    /// The one position to try. Without it, the built-in suite and random games are tried.
    pub root: Option<Root>,
    /// The greatest depth. Without it, the search goes as deep as takes a moment, up to 5.
    pub depth: Option<u32>,
    /// Also try positions that no game can reach.
    pub unreachable: bool,
    /// Try Chess960 on a perftree script, which cannot offer it itself.
    pub chess960: bool,
    /// The seed of the random positions.
    pub seed: u64,
    /// The longest wait for an answer. Without it, the wait is 4 s at first, and then 2 s plus 40 times the
    /// slowest answer so far.
    pub timeout: Option<Duration>,
}

/// What a hunt found.
#[derive(Clone, Debug)]
pub struct Findings {
    /// The first fault, in as small a position as still shows it, with that position's right counts.
    pub fault: Option<(Fault, Case)>,
    /// The checks of a position at a depth that were made before it.
    pub checks: usize,
}

const RANDOM_POSITIONS: usize = 150;

impl Hunt {
    /// Tries positions, shallow depths first, until the program is wrong.
    ///
    /// # Errors
    /// If the program cannot be [started](Launcher::start) or cannot play the one position, or our own count
    /// cannot be made.
    pub fn run(&self, launcher: &Launcher) -> Result<Findings, Error> {
        let engine = launcher.start()?;
        if self.root.as_ref().is_some_and(|root| !engine.can_play(root)) {
            return Err(Error::NoChess960);
        }
        let chess960 =
            if launcher.protocol == Protocol::Uci { engine.offers_chess960() } else { self.chess960 };
        let groups = self.root.clone().map_or_else(|| self.groups(chess960), |root| vec![vec![root]]);
        let most_leaves = if self.root.is_some() { 5_000_000 } else { 100_000 };
        let mut examiner = Examiner::new(engine, Perft::new(Options::default())?, self.timeout);
        let mut checks = 0;
        for group in groups {
            for depth in 1..=self.depth.unwrap_or(5) {
                for root in &group {
                    if self.depth.is_none() && examiner.perft.count(&root.position, depth)? > most_leaves {
                        continue;
                    }
                    let mut fault = examiner.diagnose(root, depth)?;
                    // A machine that stalls once makes any program late.
                    if fault.as_ref().is_some_and(|fault| fault.kind == Kind::Timeout) {
                        fault = examiner.diagnose(root, depth)?;
                    }
                    if let Some(fault) = fault {
                        let fault = shrink(&mut examiner, fault)?;
                        let others = || {
                            self.groups(chess960).swap_remove(usize::from(
                                chess960 && fault.root.position.variant() == Variant::Chess960,
                            ))
                        };
                        let fault = infer(&mut examiner, &fault, others)?.unwrap_or(fault);
                        let case = Case::solved(fault.root.clone(), fault.depth, &examiner.perft)?;
                        return Ok(Findings { fault: Some((fault, case)), checks });
                    }
                    checks += 1;
                }
            }
        }
        Ok(Findings { fault: None, checks })
    }

    /// Standard positions, then Chess960, then unreachable ones.
    fn groups(&self, chess960: bool) -> Vec<Vec<Root>> {
        let built_in = Reader::new(BUILT_IN.as_bytes()).filter_map(|(_, entry)| entry.into_case());
        let mut roots: Vec<Root> = built_in.map(|case| case.root).collect();
        for variant in [Variant::Standard, Variant::Chess960] {
            let mut sampler = Sampler::new(self.seed, variant);
            for _ in 0..RANDOM_POSITIONS / 3 {
                roots.extend([
                    sampler.rare_position().0,
                    sampler.rare_position().0,
                    sampler.game().position().clone().into(),
                ]);
                roots.extend(self.unreachable.then(|| sampler.placement()));
            }
        }
        let mut groups = vec![Vec::new(); 3];
        for root in roots {
            let (is_standard, is_plausible) =
                (root.position.variant() == Variant::Standard, root.is_plausible());
            if (is_standard || chess960) && (is_plausible || self.unreachable) {
                groups[if is_plausible { usize::from(!is_standard) } else { 2 }].push(root);
            }
        }
        groups
    }
}
