//! Playing out the captures at the end of a line, so that only quiet positions are evaluated.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;
use schlagwerk_eval::Evaluator;
use schlagwerk_position::Move;

use super::Worker;
use crate::{
    Bound,
    picker::{is_underpromotion, material_gain, queue_noisy},
    queue::Queue,
    score::{DRAW, MAX_EVAL, is_lost, mated_at},
    table::Entry,
};

/// The captures to try at one node, besides recaptures, which keeps positions full of queens in bounds.
const MOVE_LIMIT: usize = 3;

/// After this many plies of captures a node tries one move only, so that the tree is bounded for any material.
const BRANCHING_PLIES: u8 = 8;

impl<E: Evaluator, S: Simd> Worker<'_, E, S> {
    /// Quiescence search.
    #[inline(always)]
    pub(super) fn quiesce<const PRINCIPAL: bool>(&mut self, alpha: i32, beta: i32) -> i32 {
        self.horizon = self.ply;
        self.quiesce_on::<PRINCIPAL>(alpha, beta)
    }

    #[inline(always)]
    fn quiesce_on<const PRINCIPAL: bool>(&mut self, alpha: i32, beta: i32) -> i32 {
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
            bound: Bound::Upper,
            was_principal: false,
        };
        let (key, is_cheap) = (self.position().key(), self.evaluator.is_cheap());
        // Most nodes end with their evaluation. A cheap one is quicker than the table, and hides the wait for it.
        let mut known = if is_cheap { None } else { self.probe_leaf::<PRINCIPAL>(beta)? };
        let mut captures = Queue::new(self.simd);
        if !self.position().is_check() {
            let correction = self.correction();
            entry.eval = known.map_or_else(|| self.evaluate(), |known| known.eval);
            entry.score =
                if self.is_bare_stalemate() { DRAW } else { self.corrected(entry.eval, correction) };
            if entry.score >= beta {
                entry.bound = Bound::Lower;
            } else {
                queue_noisy(&mut captures, self.game.position(), self.history);
            }
            if captures.peek().is_none() {
                if !is_cheap && known.is_none() {
                    self.shared.table.store(key, self.ply(), entry);
                }
                return Break(entry.score);
            }
        }
        if is_cheap {
            known = self.probe_leaf::<PRINCIPAL>(beta)?;
        }
        _ = if self.position().is_check() {
            self.try_evasions::<PRINCIPAL>(&mut entry, alpha, beta)
        } else {
            self.try_captures::<PRINCIPAL>(&mut captures, &mut entry, alpha, beta)
        };
        entry.was_principal = known.is_some_and(|known| known.was_principal);
        if !self.is_aborted {
            self.shared.table.store(key, self.ply(), entry);
        }
        Continue(entry.score)
    }

    /// The table's entry, unless it settles the node.
    #[inline(always)]
    fn probe_leaf<const PRINCIPAL: bool>(&self, beta: i32) -> ControlFlow<i32, Option<Entry>> {
        let known = self.shared.table.probe(self.position().key(), self.ply());
        if !PRINCIPAL {
            self.trust_table(known, 0, beta)?;
        }
        Continue(known)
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

    /// Tries the captures that lose no material and, if the score is far below alpha, only those that win
    /// enough.
    #[inline(always)]
    fn try_captures<const PRINCIPAL: bool>(
        &mut self,
        captures: &mut Queue<S>,
        entry: &mut Entry,
        alpha: i32,
        beta: i32,
    ) -> ControlFlow<()> {
        let (hope, mut tried) = (entry.score + self.parameters().quiescence_futility, 0);
        let last_target = self.game.moves().next_back().map(Move::to);
        while let Some((mv, _)) = captures.pop() {
            let (position, alpha) = (self.position(), alpha.max(entry.score));
            let best_case = hope + 3 * material_gain(position, mv) / 2;
            // What a lone king or pawn takes may be the last piece that could mate it, and is worth far more.
            if best_case <= alpha && self.has_pieces() {
                entry.score = entry.score.max(best_case.min(MAX_EVAL));
            } else if (tried < MOVE_LIMIT || Some(mv.to()) == last_target)
                && !is_underpromotion(mv)
                && position.exchange_at_least(mv, i32::from(hope <= alpha))
            {
                tried += 1;
                self.try_move::<PRINCIPAL>(mv, entry, alpha, beta)?;
            }
        }
        Continue(())
    }

    /// Tries the evasions, best first. Once one avoids mate, only sound captures are worth more nodes, unless
    /// the king is alone with its pawns, and a capture may lure it from its post.
    #[inline(always)]
    fn try_evasions<const PRINCIPAL: bool>(
        &mut self,
        entry: &mut Entry,
        alpha: i32,
        beta: i32,
    ) -> ControlFlow<()> {
        let mut picker = self.picker(None, None);
        while let Some(mv) = picker.next(self.game.position(), self.history) {
            if picker.is_past_winning() && !is_lost(entry.score) {
                break;
            }
            self.try_move::<PRINCIPAL>(mv, entry, alpha.max(entry.score), beta)?;
            if !is_lost(entry.score) && self.has_pieces() {
                picker.skip_quiets();
            }
        }
        Continue(())
    }

    /// Raises the entry by a move's score, and breaks if the node is settled.
    #[inline(always)]
    fn try_move<const PRINCIPAL: bool>(
        &mut self,
        mv: Move,
        entry: &mut Entry,
        alpha: i32,
        beta: i32,
    ) -> ControlFlow<()> {
        if self.must_abort() {
            return Break(());
        }
        self.make(mv);
        let score = -self.quiesce_on::<PRINCIPAL>(-beta, -alpha);
        self.unmake();
        entry.score = entry.score.max(score);
        if score > alpha {
            entry.mv = Some(mv);
            if PRINCIPAL {
                self.adopt_line(mv);
            }
            if score >= beta {
                entry.bound = Bound::Lower;
                return Break(());
            }
        }
        // Being mated is proved only by trying every evasion.
        if self.ply - self.horizon >= BRANCHING_PLIES && !is_lost(entry.score) {
            Break(())
        } else {
            Continue(())
        }
    }
}
