//! Finding the bug in another move generator: a position where it is wrong, the move at fault, and the rule.

mod descend;
mod explain;
mod fault;

use std::time::Duration;

use descend::Examiner;
pub use fault::{Fault, Kind};
use schlagwerk_perft::perft;
use schlagwerk_position::{Role, Square, Variant};

use crate::{
    Error, Root,
    external::{Launcher, Protocol},
    random::Sampler,
    suite::{BUILT_IN, Entry, Reader},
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
    /// The first fault, in as small a position as still shows it.
    pub fault: Option<Fault>,
    /// The checks of a position at a depth that were made before it.
    pub checks: usize,
}

const RANDOM_POSITIONS: usize = 150;

impl Hunt {
    /// Tries positions, shallow depths first, until the program is wrong.
    pub fn run(&self, launcher: &Launcher) -> Result<Findings, Error> {
        let engine = launcher.start()?;
        if self.root.as_ref().is_some_and(|root| !engine.can_play(root)) {
            return Err(Error::NoChess960);
        }
        let chess960 =
            if launcher.protocol == Protocol::Uci { engine.offers_chess960() } else { self.chess960 };
        let groups = self.root.clone().map_or_else(|| self.groups(chess960), |root| vec![vec![root]]);
        let most_leaves = if self.root.is_some() { 5_000_000 } else { 100_000 };
        let mut examiner = Examiner::new(engine, self.timeout);
        let mut checks = 0;
        for group in groups {
            for depth in 1..=self.depth.unwrap_or(5) {
                for root in &group {
                    if self.depth.is_none() && perft(&root.position, depth)? > most_leaves {
                        continue;
                    }
                    if let Some(fault) = examiner.diagnose(root, depth)? {
                        return Ok(Findings { fault: Some(shrink(&mut examiner, fault)?), checks });
                    }
                    checks += 1;
                }
            }
        }
        Ok(Findings { fault: None, checks })
    }

    /// Standard positions, then Chess960, then unreachable ones.
    fn groups(&self, chess960: bool) -> Vec<Vec<Root>> {
        let built_in = Reader::new(BUILT_IN.as_bytes()).filter_map(|(_, entry)| match entry {
            Entry::Case(case) => Some(case.root),
            _ => None,
        });
        let mut roots: Vec<Root> = built_in.collect();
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

/// Removes pieces while the same fault stays: many at a time, and then fewer.
fn shrink(examiner: &mut Examiner, original: Fault) -> Result<Fault, Error> {
    let stays_plausible = original.root.is_plausible();
    let men = |fault: &Fault| -> Vec<Square> {
        let board = fault.root.position.board();
        (board.occupied() - board.by_role(Role::King)).into_iter().collect()
    };
    let mut fault = original.clone();
    let mut at_once = men(&fault).len();
    examiner.is_hasty = original.kind == Kind::Timeout;
    while at_once > 0 {
        let mut smaller = None;
        for squares in men(&fault).chunks(at_once) {
            let mut setup = fault.root.to_setup();
            squares.iter().for_each(|&square| _ = setup.board.remove(square));
            if let Some(root) = Root::new(setup).ok().filter(|root| !stays_plausible || root.is_plausible()) {
                smaller = examiner
                    .diagnose(&root, fault.depth)?
                    .filter(|new| (new.kind, new.mv) == (fault.kind, fault.mv));
            }
            if smaller.is_some() {
                break;
            }
        }
        match smaller {
            Some(smaller) => fault = smaller,
            None => at_once = if at_once > 2 { at_once.div_ceil(2) } else { at_once - 1 },
        }
    }
    // A hasty wait can mistake a busy machine for a hang, so the result must stand the full wait.
    if std::mem::take(&mut examiner.is_hasty) {
        return Ok(examiner.breakdown(&fault.root, &fault.line, fault.depth).unwrap_or(original));
    }
    Ok(fault)
}
