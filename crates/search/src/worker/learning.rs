//! What a node takes from the table, and what it leaves there and in the histories.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;
use schlagwerk_eval::Evaluator;
use schlagwerk_position::Move;

use super::{
    Worker,
    node::{Failures, Node},
};
use crate::{
    Bound,
    score::{distance, is_decisive},
    table::Entry,
};

impl<E: Evaluator, S: Simd> Worker<'_, E, S> {
    /// Takes the table's score if it decides a null window, and is deep enough or a proof.
    #[inline(always)]
    pub(super) fn trust_table(&self, entry: Option<Entry>, depth: i32, beta: i32) -> ControlFlow<i32> {
        let Some(entry) = entry else { return Continue(()) };
        // A mere score may come of pruning, and then says nothing about a mate.
        let is_telling =
            entry.depth >= depth && (is_decisive(entry.score) || !is_decisive(beta)) || entry.is_proof();
        if is_telling && (entry.is_at_least(beta) || entry.is_at_most(beta - 1)) && self.holds_here(entry) {
            Break(entry.score)
        } else {
            Continue(())
        }
    }

    /// Near the 50-move rule a score may come from a line with more time left, and so may a long mate.
    #[inline(always)]
    fn holds_here(&self, entry: Entry) -> bool {
        let plies_needed =
            if is_decisive(entry.score) { distance(entry.score) - i32::from(self.ply) } else { 13 };
        self.shared.is_selective && self.position().halfmove_clock().min(100) as i32 + plies_needed <= 100
    }

    #[inline(always)]
    pub(super) fn learn_from_cutoff(&mut self, refutation: Move, failures: &Failures, depth: i32) {
        let (position, context) = (self.game.position(), self.frames[self.ply()].context);
        let bonus =
            (self.parameters().bonus_per_ply * (2 * depth - 1) / 2).min(self.parameters().greatest_bonus);
        let is_quiet = !position.is_noisy(refutation);
        self.history.reward(position, context, refutation, bonus);
        // A capture that refutes says nothing against the quiet moves.
        for &mv in failures.iter().filter(|&&mv| is_quiet || position.is_noisy(mv)) {
            self.history.reward(position, context, mv, -bonus);
        }
        self.frame().refutations = self.frame().refutations.saturating_add(1);
        if is_quiet {
            self.frame().killer = Some(refutation);
        }
    }

    /// The node's score, given the best that its moves reached. A search that is too shallow to find a known mate
    /// again does not undo it.
    #[inline(always)]
    pub(super) fn conclude(&mut self, node: &Node, score: i32, mv: Option<Move>) -> i32 {
        if let Some(proof) = node.entry
            && proof.is_proof()
            && (proof.score - score).signum() == proof.score.signum()
            && self.holds_here(proof)
        {
            // The report continues a mate's line from the table.
            self.lines[usize::from(self.ply)].clear();
            return proof.score;
        }
        if node.excluded.is_none() {
            self.remember(node, score, mv);
        }
        score
    }

    /// Stores a node's result, and learns how far its evaluation was off.
    #[inline(always)]
    fn remember(&mut self, node: &Node, score: i32, mv: Option<Move>) {
        let bound = match mv {
            _ if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        let entry = Entry {
            mv,
            score,
            eval: node.raw_eval,
            depth: node.depth,
            bound,
            was_principal: node.was_principal,
        };
        let position = self.game.position();
        self.shared.table.store(position.key(), self.ply(), entry);
        if let Some(eval) = node.eval
            && (entry.is_at_least(eval) || entry.is_at_most(eval))
            && !mv.is_some_and(|mv| position.is_noisy(mv))
        {
            self.history.learn_correction(
                position,
                self.frames[self.ply()].context,
                node.depth,
                score - eval,
            );
        }
    }
}
