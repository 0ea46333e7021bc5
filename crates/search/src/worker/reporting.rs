//! From the root's moves to a [`Report`].

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;
use schlagwerk_eval::Evaluator;

use super::Worker;
use crate::{
    Bound, KnownResult, Line, Report, Score,
    root_move::RootMove,
    score::{DRAW, distance, is_mate, known_at, mated_at},
};

impl<E: Evaluator, S: Simd> Worker<'_, E, S> {
    /// A mate's line may end early, where its score came from the table. It is continued from there, and if
    /// it still does not show the mate, the score is only a bound.
    fn line(&self, root_move: &RootMove) -> Line {
        let result = root_move.known.and_then(|known| known.result);
        let (score, bound) = match result {
            Some(result) if !is_mate(root_move.score) => (known_at(result, 0), Bound::Exact),
            _ => (root_move.score, root_move.bound),
        };
        let mut line =
            Line { score: Score::from_internal(score), bound, result, moves: root_move.line.clone() };
        if !is_mate(score) || bound != Bound::Exact {
            return line;
        }
        let (plies, mut position) = (distance(score) as usize, self.position().clone());
        line.moves.iter().for_each(|&mv| _ = position.make(mv));
        while line.moves.len() < plies
            && let Some(mv) = self.shared.table.probe(position.key(), 0).and_then(|entry| entry.mv)
            && position.is_legal(mv)
        {
            position.make(mv);
            line.moves.push(mv);
        }
        if line.moves.len() != plies || !position.is_checkmate() {
            line.moves.truncate(root_move.line.len());
            line.bound = if score > 0 { Bound::Lower } else { Bound::Upper };
        }
        line
    }

    pub(super) fn report(&mut self, moves: &[RootMove], depth: u32) -> Report {
        let mut lines: Vec<Line> = moves.iter().take(self.shared.lines).map(|mv| self.line(mv)).collect();
        if lines.is_empty() {
            let (score, result) = if self.position().is_check() {
                (mated_at(0), KnownResult::Loss)
            } else {
                (DRAW, KnownResult::Draw)
            };
            lines.push(Line {
                score: Score::from_internal(score),
                bound: Bound::Exact,
                result: Some(result),
                moves: Vec::new(),
            });
        }
        Report {
            lines,
            depth,
            selective_depth: self.selective_depth.max(depth as usize),
            nodes: self.all_nodes(),
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
            time: self.shared.timer.elapsed(),
            hash_full: self.shared.table.fullness(),
        }
    }
}
