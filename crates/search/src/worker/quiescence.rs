//! Playing out the captures at the end of a line, so that only quiet positions are evaluated.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;
use schlagwerk_eval::Evaluator;
use schlagwerk_position::Move;

use super::Worker;
use crate::{
    picker::{is_underpromotion, material_gain, queue_noisy, queue_quiets},
    queue::Queue,
    score::{DRAW, is_mate, mated_at},
    table::{Bound, Entry},
};

/// A capture must win material unless the evaluation is within this of alpha.
const FUTILITY_MARGIN: i32 = 160;

/// The moves to try out of check, besides recaptures, which keeps positions full of queens in bounds.
const MOVE_LIMIT: usize = 3;

impl<E: Evaluator, S: Simd> Worker<'_, E, S> {
    #[inline(always)]
    pub(super) fn quiesce<const PRINCIPAL: bool>(&mut self, alpha: i32, beta: i32) -> i32 {
        let (Break(score) | Continue(score)) = self.simd.vectorize(
            #[inline(always)]
            move || self.quiesce_node::<PRINCIPAL>(alpha, beta),
        );
        score
    }

    #[inline(always)]
    fn quiesce_node<const PRINCIPAL: bool>(&mut self, alpha: i32, beta: i32) -> ControlFlow<i32, i32> {
        let (alpha, beta) = self.apply_rules::<PRINCIPAL>(alpha, beta)?;
        if !self.shared.is_selective {
            return Break(self.plain_leaf());
        }
        let mut entry = Entry {
            mv: None,
            score: mated_at(self.ply()),
            eval: 0,
            depth: 0,
            bound: Bound::None,
            was_principal: false,
        };
        if !self.position().is_check() {
            // Most nodes end here. Evaluating is quicker than waiting for the table, and hides the wait.
            let correction = self.correction();
            entry.eval = self.evaluate();
            entry.score =
                if self.is_bare_stalemate() { DRAW } else { self.corrected(entry.eval, correction) };
            if entry.score >= beta {
                return Break(entry.score);
            }
        }
        let key = self.position().key();
        let mut queue = Queue::new(self.simd);
        queue_noisy(&mut queue, self.game.position(), self.history);
        if queue.peek().is_none() && !self.position().is_check() {
            return Break(entry.score);
        }
        let known = self.shared.table.probe(key, self.ply());
        if !PRINCIPAL {
            self.trust_table(known, 0, beta)?;
        }
        self.try_captures::<PRINCIPAL>(&mut queue, &mut entry, alpha, beta);
        entry.bound = if entry.score >= beta { Bound::Lower } else { Bound::Upper };
        entry.was_principal = known.is_some_and(|known| known.was_principal);
        if !self.is_aborted {
            self.shared.table.store(key, self.ply(), entry);
        }
        Continue(entry.score)
    }

    /// The value of a leaf in plain minimax.
    fn plain_leaf(&mut self) -> i32 {
        match (self.position().has_moves(), self.position().is_check()) {
            (true, _) => self.evaluate(),
            (false, true) => mated_at(self.ply()),
            (false, false) => DRAW,
        }
    }

    /// A bare king is often stalemated, so that one case is looked for.
    #[inline(always)]
    fn is_bare_stalemate(&self) -> bool {
        !self.position().us().several() && !self.position().has_moves()
    }

    /// Raises the entry's score by the captures, or in check by the evasions.
    #[inline(always)]
    fn try_captures<const PRINCIPAL: bool>(
        &mut self,
        queue: &mut Queue<S>,
        entry: &mut Entry,
        mut alpha: i32,
        beta: i32,
    ) {
        let (standing_pat, is_check) = (entry.score, self.position().is_check());
        let last_target = self.game.moves().next_back().map(Move::to);
        let (mut tried, mut has_quiets_left) = (0, is_check);
        loop {
            // In check, all moves count until one avoids mate.
            let is_lost = entry.score < 0 && is_mate(entry.score);
            let Some((mv, _)) = queue.pop() else {
                if !(is_lost && std::mem::take(&mut has_quiets_left)) {
                    return;
                }
                queue_quiets(queue, self.game.position(), self.history, self.frames[self.ply()].context);
                continue;
            };
            alpha = alpha.max(entry.score);
            if !is_lost {
                let is_surplus = if is_check { !has_quiets_left } else { tried >= MOVE_LIMIT };
                if is_surplus && is_check {
                    return;
                }
                let shortfall = if is_check { -1 } else { alpha - standing_pat - FUTILITY_MARGIN };
                if is_surplus && Some(mv.to()) != last_target || !self.is_promising(mv, shortfall) {
                    continue;
                }
            }
            if self.must_abort() {
                return;
            }
            tried += 1;
            self.make(mv);
            let score = -self.quiesce::<PRINCIPAL>(-beta, -alpha);
            self.unmake();
            entry.score = entry.score.max(score);
            if score > alpha {
                entry.mv = Some(mv);
                if PRINCIPAL {
                    self.adopt_line(mv);
                }
                if score >= beta {
                    return;
                }
            }
        }
    }

    /// Whether a capture loses no material and, if there is a shortfall to make up, wins some.
    #[inline(always)]
    fn is_promising(&self, mv: Move, shortfall: i32) -> bool {
        3 * material_gain(self.position(), mv) / 2 > shortfall
            && !is_underpromotion(mv)
            && self.position().exchange_at_least(mv, i32::from(shortfall >= 0))
    }
}
