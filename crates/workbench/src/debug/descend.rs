//! From a wrong count down to the fault.

use schlagwerk_position::Move;

use super::{
    compare::{Difference, Examiner},
    explain,
    fault::{Fault, Kind},
};
use crate::{Error, Root, external::Mishap};

impl Examiner {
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
        if let Difference::Mishap(_) = difference
            && let Some(fault) = self.mishap_below(&root.after_line(&line), depth - line.len() as u32)?
        {
            return Ok(Some(fault));
        }
        Ok(Some(self.describe(root, line, depth, difference)))
    }

    /// The crash or hang, if this question causes one.
    pub(super) fn mishap(&mut self, root: &Root, line: &[Move], depth: u32) -> Option<Fault> {
        let mishap = self.ask(root, line, depth).err()?;
        Some(self.describe(root.clone(), line.to_vec(), depth, Difference::Mishap(mishap)))
    }

    /// A mishap gives no counts to follow, so each child is tried.
    fn mishap_below(&mut self, root: &Root, depth: u32) -> Result<Option<Fault>, Error> {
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

    /// Puts a difference into words. Where no move can be named, the rule is a guess that `infer` improves.
    fn describe(&self, root: Root, line: Vec<Move>, depth: u32, difference: Difference) -> Fault {
        let (end, variant) = (root.after_line(&line), root.position.variant());
        let plies = depth - line.len() as u32;
        let wrong_total =
            |expected, found| format!("at depth {plies} the engine's total is {found}, not {expected}");
        let (mut kind, mut mv, mut symptom, mut rule) = match difference {
            Difference::Mishap(mishap) => {
                let kind = if matches!(mishap, Mishap::Timeout(..)) { Kind::Timeout } else { Kind::Crash };
                (kind, None, format!("at depth {plies} {mishap}"), explain::position(&end))
            }
            Difference::Listed(Kind::Extra, mv) => {
                let symptom = format!("the engine generates {mv}, which is illegal");
                (Kind::Extra, Some(mv), symptom, explain::illegal(&end, mv))
            }
            Difference::Listed(kind, mv) => {
                let deed = if kind == Kind::Missing { "does not generate" } else { "twice generates" };
                (kind, Some(mv), format!("the engine {deed} {mv}"), explain::legal(&end.position, mv))
            }
            Difference::Below { mv, expected, found } => {
                let symptom = format!(
                    "at depth {plies} the engine counts {found} for {}, not {expected}",
                    mv.uci(variant)
                );
                // A program that takes no moves was right only from the FEN, so it may well make this one wrongly.
                match self.engine.takes_moves() || plies == 1 {
                    true => (Kind::Count, Some(mv.uci(variant)), symptom, explain::COUNT),
                    false => (Kind::Make, Some(mv.uci(variant)), symptom, explain::making(&end, mv)),
                }
            }
            Difference::Total { expected, found } => {
                (Kind::Count, None, wrong_total(expected, found), explain::TOTAL)
            }
            Difference::Unlisted { expected, found } => {
                let kind = match plies {
                    1 if found < expected => Kind::Missing,
                    1 => Kind::Extra,
                    _ if self.engine.takes_moves() => Kind::Count,
                    _ => Kind::Make,
                };
                (
                    kind,
                    None,
                    wrong_total(expected, found),
                    if plies == 1 { explain::TOTAL } else { explain::COUNT },
                )
            }
        };
        if let Some(&first) = line.first() {
            symptom = format!(
                "after the moves {}, {symptom}; from the FEN after them it is right",
                root.notate(&line)
            );
            (mv, rule) = (Some(first.uci(variant)), explain::making(&root, first));
            if !matches!(kind, Kind::Crash | Kind::Timeout) {
                kind = Kind::Make;
            }
        }
        Fault { kind, root, line, depth, mv, symptom, rule }
    }
}
