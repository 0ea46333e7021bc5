//! Asking the tablebase below the root.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;
use schlagwerk_eval::Evaluator;

use super::Worker;
use crate::{KnownResult, score::known_at};

impl<E: Evaluator, S: Simd> Worker<'_, E, S> {
    /// A tablebase's result holds only for a clock of zero, which every line into a new ending has.
    #[inline(always)]
    pub(super) fn may_be_known(&self) -> bool {
        let position = self.position();
        self.tablebase_men > 0
            && position.halfmove_clock() == 0
            && position.board().occupied().len() <= self.tablebase_men
    }

    /// A known win is a lower bound, since a mate is better, and a known loss an upper one. Where the window lies
    /// beyond that bound, the node is searched for the mate.
    #[inline(never)]
    pub(super) fn search_known<const PRINCIPAL: bool>(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        expects_cutoff: bool,
    ) -> i32 {
        let tablebase = self.shared.knowledge.tablebase.filter(|_| self.frame().excluded.is_none());
        let Some(result) = tablebase.and_then(|tablebase| tablebase.result(self.position())) else {
            return self.search_unknown::<PRINCIPAL>(depth, alpha, beta, expects_cutoff);
        };
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        let score = known_at(result, self.ply());
        match result {
            KnownResult::Win if score < beta => {
                self.search_unknown::<PRINCIPAL>(depth, alpha.max(score), beta, expects_cutoff).max(score)
            }
            KnownResult::Loss if score > alpha => {
                self.search_unknown::<PRINCIPAL>(depth, alpha, beta.min(score), expects_cutoff).min(score)
            }
            _ => {
                self.lines[usize::from(self.ply)].clear();
                score
            }
        }
    }
}
