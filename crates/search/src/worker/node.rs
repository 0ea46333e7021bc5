//! Principal-variation search below the root.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use schlagwerk_eval::Evaluator;
use schlagwerk_position::Move;

use super::Worker;
use crate::{
    score::{DRAW, INFINITE, MAX_PLY, is_lost, mated_at},
    table::Entry,
};

/// What is known about the position being searched.
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    /// Whether this is a PV node: its window is open, so that it may join the principal variation.
    pub(super) is_principal: bool,
    pub(super) was_principal: bool,
    /// Whether this is a cut node: some move is expected to reach beta.
    pub(super) expects_cutoff: bool,
    pub(super) entry: Option<Entry>,
    pub(super) excluded: Option<Move>,
    /// The evaluator's own score, which is what the table keeps.
    pub(super) raw_eval: i32,
    /// The corrected evaluation; `None` in check.
    pub(super) eval: Option<i32>,
    /// Whether the evaluation is better than at the mover's last turn.
    pub(super) is_improving: bool,
}

impl Node {
    pub(super) fn table_move(&self) -> Option<Move> {
        self.entry.and_then(|entry| entry.mv)
    }
}

/// The moves that were tried and failed, as many as are worth marking down.
pub(super) type Failures = ArrayVec<Move, 32>;

impl<E: Evaluator, S: Simd> Worker<'_, E, S> {
    /// The score of the current position, if it lies inside the window, and otherwise a bound on it.
    #[inline(always)]
    pub(super) fn search<const PRINCIPAL: bool>(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        expects_cutoff: bool,
    ) -> i32 {
        if depth <= 0 {
            self.quiesce::<PRINCIPAL>(alpha, beta)
        } else if self.may_be_known() {
            self.search_known::<PRINCIPAL>(depth, alpha, beta, expects_cutoff)
        } else {
            self.search_unknown::<PRINCIPAL>(depth, alpha, beta, expects_cutoff)
        }
    }

    #[inline(always)]
    pub(super) fn search_unknown<const PRINCIPAL: bool>(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        expects_cutoff: bool,
    ) -> i32 {
        let (Break(score) | Continue(score)) = self.simd.vectorize(
            #[inline(always)]
            move || self.search_node::<PRINCIPAL>(depth.min(MAX_PLY as i32), alpha, beta, expects_cutoff),
        );
        score
    }

    /// Each step either settles the score, and breaks, or lets the next one go on.
    #[inline(always)]
    fn search_node<const PRINCIPAL: bool>(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        expects_cutoff: bool,
    ) -> ControlFlow<i32, i32> {
        let (alpha, beta) = self.apply_rules::<PRINCIPAL>(alpha, beta)?;
        let excluded = self.frame().excluded;
        // Near the leaves the table seldom has the position, and evaluating hides the wait for it.
        let early_eval =
            (depth <= 2 && self.evaluator.is_cheap() && !self.position().is_check()).then(|| self.evaluate());
        let entry = self.shared.table.probe(self.position().key(), self.ply()).filter(|_| excluded.is_none());
        if !PRINCIPAL {
            self.trust_table(entry, depth, beta)?;
        }
        let was_principal = PRINCIPAL || entry.is_some_and(|entry| entry.was_principal);
        let mut node = Node {
            depth,
            alpha,
            beta,
            is_principal: PRINCIPAL,
            was_principal,
            expects_cutoff,
            entry,
            excluded,
            raw_eval: 0,
            eval: None,
            is_improving: false,
        };
        self.assess(&mut node, early_eval.or(entry.map(|entry| entry.eval)));
        if self.shared.is_selective {
            self.prune_node(&node)?;
            node.depth -= i32::from(node.lacks_guidance());
        }
        Continue(self.search_moves::<PRINCIPAL>(&node))
    }

    /// Settles draws, and narrows the window to the scores that the rules leave possible.
    #[inline(always)]
    pub(super) fn apply_rules<const PRINCIPAL: bool>(
        &mut self,
        mut alpha: i32,
        beta: i32,
    ) -> ControlFlow<i32, (i32, i32)> {
        if PRINCIPAL {
            self.selective_depth = self.selective_depth.max(self.ply());
            self.lines[usize::from(self.ply)].clear();
        }
        if self.is_draw() {
            return Break(DRAW);
        }
        if self.ply() >= MAX_PLY - 1 {
            return Break(self.evaluate());
        }
        if alpha < DRAW && self.shared.is_selective && self.game.has_upcoming_repetition(self.ply()) {
            alpha = DRAW;
        }
        let (alpha, beta) = (alpha.max(mated_at(self.ply())), beta.min(-mated_at(self.ply() + 1)));
        if alpha >= beta { Break(alpha) } else { Continue((alpha, beta)) }
    }

    #[inline(always)]
    fn assess(&mut self, node: &mut Node, known_eval: Option<i32>) {
        if node.excluded.is_some() {
            node.eval = self.frame().eval;
        } else if !self.position().is_check() {
            let correction = self.correction();
            node.raw_eval = known_eval.unwrap_or_else(|| self.evaluate());
            node.eval = Some(self.corrected(node.raw_eval, correction));
        }
        self.frame().eval = node.eval;
        let child = &mut self.frames[usize::from(self.ply + 1)];
        (child.killer, child.refutations) = (None, 0);
        // Before the root this wraps round to frames that are never used.
        let earlier = |plies| self.frames[usize::from(self.ply.wrapping_sub(plies))].eval;
        node.is_improving = node.eval > earlier(2).or_else(|| earlier(4));
    }

    #[inline(always)]
    fn search_moves<const PRINCIPAL: bool>(&mut self, node: &Node) -> i32 {
        let mut picker = self.picker(node.table_move(), self.frames[self.ply()].killer);
        let (mut alpha, mut best, mut best_move) = (node.alpha, -INFINITE, None);
        let (mut seen, mut failures) = (0, Failures::new());
        if let Some(best_case) = self.futile_bound(node) {
            picker.skip_quiets();
            best = best_case;
        }
        while let Some(mv) = picker.next(self.game.position(), self.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            seen += 1;
            let mut candidate = self.candidate(node, mv, seen);
            if !is_lost(best) && self.prunes_move(node, &candidate, alpha, &mut picker) {
                continue;
            }
            candidate.extension = match self.extension(node, mv) {
                Continue(extension) => extension,
                Break(score) => return score,
            };
            if self.must_abort() {
                return DRAW;
            }
            self.make(mv);
            let (depth, reduction) = (node.depth - 1 + candidate.extension, self.reduction(node, &candidate));
            let score = self.search_child::<PRINCIPAL>(
                depth,
                reduction,
                (alpha, node.beta),
                seen == 1,
                node.expects_cutoff,
            );
            self.unmake();
            if self.is_aborted {
                return DRAW;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if PRINCIPAL {
                    self.adopt_line(mv);
                }
                if score >= node.beta {
                    let is_clear = score > node.beta + self.parameters().clear_refutation_margin;
                    self.learn_from_cutoff(mv, &failures, node.depth + i32::from(is_clear));
                    break;
                }
            } else {
                _ = failures.try_push(mv);
            }
        }
        match seen {
            _ if best > -INFINITE => self.conclude(node, best, best_move),
            0 if node.excluded.is_some() => node.alpha,
            0 if self.position().is_check() => mated_at(self.ply()),
            _ => DRAW,
        }
    }

    /// The score of the move just made, from its maker's view. A later move gets a null window and a reduced
    /// depth, and is searched again in full only if it turns out better than the best so far.
    #[inline(always)]
    pub(super) fn search_child<const PRINCIPAL: bool>(
        &mut self,
        mut depth: i32,
        reduction: i32,
        (alpha, beta): (i32, i32),
        is_first: bool,
        expects_cutoff: bool,
    ) -> i32 {
        let mut score = INFINITE;
        if !is_first && reduction > 0 && depth > 1 {
            score = -self.search::<false>((depth - reduction).max(1), -alpha - 1, -alpha, true);
            // A move that surprises by much deserves a closer look.
            let surprise = self.parameters().surprise_base + self.parameters().surprise_per_ply * depth;
            depth += i32::from(score > alpha + surprise && self.ply > 1);
        }
        if score > alpha && !(PRINCIPAL && is_first) {
            score = -self.search::<false>(depth, -alpha - 1, -alpha, !expects_cutoff);
        }
        if PRINCIPAL && score > alpha {
            score = -self.search::<true>(depth, -beta, -alpha, false);
        }
        score
    }
}
