//! Iterative deepening, aspiration windows and the root's moves.

use std::cmp::Reverse;

use fearless_simd::Simd;
use schlagwerk_eval::Evaluator;

use super::{Duty, Worker};
use crate::{
    Bound, Report, Score,
    handicap::Handicap,
    root_move::RootMove,
    score::{INFINITE, MATE, is_decisive, is_lost},
    timer::difficulty,
};

impl<E: Evaluator, S: Simd> Worker<'_, E, S> {
    /// Searches ever deeper until a limit is met.
    pub(crate) fn deepen(&mut self, mut duty: Duty<'_>) -> Report {
        let mut moves = self.root_moves();
        let lines = self.shared.lines.min(moves.len());
        let (mut completed, mut stable_iterations) = (0, 0);
        let last_depth = self.shared.limits.last_depth().min(Handicap::last_depth(self.shared.handicap));
        for depth in (1..=last_depth).take_while(|_| lines > 0) {
            let (previous_move, previous_score) = (moves[0].line[0], moves[0].score);
            self.root_depth = depth as i32;
            for line in 0..lines {
                let rivals = RootMove::rivals(&moves[line..]);
                self.aspirate(&mut moves[line..line + rivals]);
                if self.is_aborted {
                    // The later lines have scores from the last iteration, but are known to be no better.
                    (1..lines).for_each(|at| moves[at].score = moves[at].score.min(moves[at - 1].score));
                    return self.report(&moves, completed);
                }
                moves[..=line].sort_by_key(|mv| Reverse((mv.class(), mv.score)));
            }
            completed = depth;
            stable_iterations = if moves[0].line[0] == previous_move { stable_iterations + 1 } else { 0 };
            if let Duty::Lead(progress) = &mut duty {
                if let Some(progress) = progress {
                    progress(&self.report(&moves, depth));
                }
                let share = moves[0].nodes as f64 / self.nodes as f64;
                let difficulty = difficulty(share, stable_iterations, previous_score - moves[0].score);
                if self.has_seen_enough(&moves, difficulty) {
                    break;
                }
            }
        }
        self.report(&moves, completed)
    }

    fn root_moves(&mut self) -> Vec<RootMove> {
        let (mut moves, wanted) = (self.position().legal_moves(), &self.shared.limits.root_moves);
        if moves.iter().any(|mv| wanted.contains(mv)) {
            moves.retain(|mv| wanted.contains(mv));
        }
        let remembered = self.shared.table.probe(self.position().key(), 0).and_then(|entry| entry.mv);
        moves.sort_by_cached_key(|&mv| (Some(mv) != remembered, -self.position().exchange_value(mv)));
        let score = self.evaluate();
        self.frame().eval = (!self.position().is_check()).then(|| self.corrected(score, self.correction()));
        let root_move = |&mv| {
            let known = self.shared.knowledge.root_moves.iter().copied().find(|known| known.mv == mv);
            RootMove { line: vec![mv], rank: -INFINITE, score, bound: Bound::Exact, nodes: 0, known }
        };
        let mut moves: Vec<_> = moves.iter().map(root_move).collect();
        moves.sort_by_key(|mv| Reverse(mv.class()));
        moves
    }

    fn has_seen_enough(&mut self, moves: &[RootMove], difficulty: f64) -> bool {
        let (limits, score) = (self.shared.limits, moves[0].score);
        let has_wanted_mate = matches!(Score::from_internal(score), Score::Mate(found @ 1..) if Some(found as u32) <= limits.mate);
        let is_settled = RootMove::rivals(moves) == 1 && self.root_depth >= 4
            || self.root_depth > 2 * (MATE - score.abs()) + 8;
        let is_done = limits.clock.is_some() && is_settled || self.shared.timer.is_past_target(difficulty);
        let has_spent_nodes = limits.soft_nodes.is_some_and(|nodes| self.all_nodes() >= nodes);
        has_wanted_mate || has_spent_nodes || is_done && !limits.is_pondering()
    }

    /// Brings the best of `moves` to the front, searching a window round its last score and widening it
    /// until the score falls inside.
    fn aspirate(&mut self, moves: &mut [RootMove]) {
        let (guess, is_narrow) = (moves[0].score, self.root_depth >= 5 && !is_decisive(moves[0].score));
        let mut margin =
            if is_narrow { self.parameters().aspiration_window + guess.abs() / 16 } else { 2 * INFINITE };
        let (mut alpha, mut beta) = ((guess - margin).max(-INFINITE), (guess + margin).min(INFINITE));
        let mut depth = self.root_depth;
        loop {
            let score = self.search_root(moves, depth, alpha, beta);
            moves.sort_by_key(|mv| -mv.rank);
            if self.is_aborted || alpha < score && score < beta {
                return;
            }
            margin += (margin / 2).max(1);
            if score <= alpha {
                (alpha, beta, depth) =
                    ((score - margin).max(-INFINITE), alpha.midpoint(beta), self.root_depth);
            } else {
                beta = (score + margin).min(INFINITE);
                // A move that is better than hoped needs less proof.
                depth = (depth - i32::from(self.shared.is_selective && !is_decisive(score)))
                    .max(self.root_depth - 3);
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], depth: i32, mut alpha: i32, beta: i32) -> i32 {
        moves.iter_mut().for_each(|mv| mv.rank = -INFINITE);
        let (mut best, last_score) = (-INFINITE, moves[0].score);
        for (tried, root_move) in moves.iter_mut().enumerate() {
            let (mv, nodes_before) = (root_move.line[0], self.nodes);
            let mut score = -INFINITE;
            if !self.must_abort() {
                let reduction = self.root_reduction(mv, depth, tried);
                self.make(mv);
                score = self.search_child::<true>(depth - 1, reduction, (alpha, beta), tried == 0, false);
                self.unmake();
            }
            root_move.nodes += self.nodes - nodes_before;
            if self.is_aborted {
                // That the moves so far get mated proves nothing of this one, which can be no worse.
                if tried > 0 && is_lost(best) && !is_lost(last_score) {
                    (root_move.rank, root_move.score) = (INFINITE, last_score);
                }
                break;
            }
            best = best.max(score);
            if score > alpha {
                self.adopt_line(mv);
                root_move.line.clone_from(&self.lines[0]);
                (root_move.rank, root_move.score, alpha) = (score, score, score);
                root_move.bound = if score >= beta { Bound::Lower } else { Bound::Exact };
                if score >= beta {
                    break;
                }
            }
        }
        best
    }
}
