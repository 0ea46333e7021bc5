//! Playing out the captures at the end of a line, so that only quiet positions are evaluated.

use std::ops::ControlFlow::{self, Break, Continue};

use schlagwerk_eval::Evaluator;

use schlagwerk_position::{EXCHANGE_VALUES, with_cpu_features};

use super::Worker;
use crate::{
    picker::Picker,
    score::{DRAW, is_mate, mated_at},
    table::{Bound, Entry},
};

/// A capture must win material unless the evaluation is within this of alpha.
const FUTILITY_MARGIN: i32 = 160;

/// The moves to try out of check, besides recaptures, which keeps positions full of queens in bounds.
const MOVE_LIMIT: usize = 3;

impl<E: Evaluator> Worker<'_, E> {
    pub(super) fn quiesce<const PRINCIPAL: bool>(&mut self, alpha: i32, beta: i32) -> i32 {
        let (Break(score) | Continue(score)) = with_cpu_features(
            #[inline(always)]
            || self.quiesce_node::<PRINCIPAL>(alpha, beta),
        );
        score
    }

    #[inline(always)]
    fn quiesce_node<const PRINCIPAL: bool>(&mut self, alpha: i32, beta: i32) -> ControlFlow<i32, i32> {
        let (alpha, beta) = self.apply_rules(alpha, beta)?;
        if !self.shared.is_selective {
            return Break(self.plain_leaf());
        }
        let is_check = self.position().is_check();
        let mut entry = Entry {
            mv: None,
            score: mated_at(self.ply),
            eval: 0,
            depth: 0,
            bound: Bound::None,
            was_principal: false,
        };
        if !is_check {
            // Most nodes end here. Evaluating is quicker than waiting for the table, and hides the wait.
            entry.eval = self.evaluate();
            entry.score = self.standing_pat(entry.eval);
            if entry.score >= beta {
                return Break(entry.score);
            }
        }
        let key = self.position().key();
        let known = self.shared.table.probe(key, self.ply);
        if !PRINCIPAL {
            self.trust_table(known, 0, beta)?;
        }
        self.try_captures::<PRINCIPAL>(&mut entry, known, alpha, beta);
        entry.bound = if entry.score >= beta { Bound::Lower } else { Bound::Upper };
        entry.was_principal = known.is_some_and(|known| known.was_principal);
        if !self.is_aborted {
            self.shared.table.store(key, self.ply, entry);
        }
        Continue(entry.score)
    }

    /// The value of a leaf in plain minimax.
    fn plain_leaf(&mut self) -> i32 {
        match (self.position().has_moves(), self.position().is_check()) {
            (true, _) => self.evaluate(),
            (false, true) => mated_at(self.ply),
            (false, false) => DRAW,
        }
    }

    /// What the mover can have without capturing. A bare king is often stalemated, so that is looked for.
    #[inline(always)]
    fn standing_pat(&self, raw_eval: i32) -> i32 {
        if self.position().us().several() || self.position().has_moves() {
            self.corrected(raw_eval)
        } else {
            DRAW
        }
    }

    /// Raises the entry's score by the captures, or in check by the evasions.
    #[inline(always)]
    fn try_captures<const PRINCIPAL: bool>(
        &mut self,
        entry: &mut Entry,
        known: Option<Entry>,
        alpha: i32,
        beta: i32,
    ) {
        let (standing_pat, is_check) = (entry.score, self.position().is_check());
        let last_target = self.game.moves().next_back().map(|mv| mv.to());
        let mut picker = Picker::new(known.and_then(|known| known.mv), None, self.context());
        let mut tried = 0;
        loop {
            // In check, all moves count until one avoids mate.
            if !(entry.score < 0 && is_mate(entry.score)) {
                picker.keep_winning_only();
            }
            let Some(mv) = picker.next(self.game.position(), self.history) else { return };
            self.prefetch(Some(mv));
            let alpha = alpha.max(entry.score);
            let victim = self.position().captured_role(mv).map_or(0, |role| EXCHANGE_VALUES[role]);
            let is_futile = || {
                let hope = standing_pat + FUTILITY_MARGIN;
                hope <= alpha
                    && mv.is_plain()
                    && (hope + 3 * victim / 2 <= alpha || !self.position().exchange_at_least(mv, 1))
            };
            if !is_check && (tried >= MOVE_LIMIT && Some(mv.to()) != last_target || is_futile()) {
                continue;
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
}
