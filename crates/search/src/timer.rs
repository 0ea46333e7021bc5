//! Time management.

use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

#[cfg(target_family = "wasm")]
use web_time::Instant;

use crate::{Clock, Limits};

pub(crate) struct Timer {
    start: Instant,
    /// What a move of ordinary difficulty should take. It is looked at between iterations.
    target: Option<Duration>,
    /// When the search is cut off.
    deadline: Option<Duration>,
}

impl Timer {
    pub(crate) fn start(limits: &Limits) -> Self {
        let (target, deadline) = limits.clock.map(allot).unzip();
        Self { start: Instant::now(), target, deadline: deadline.into_iter().chain(limits.move_time).min() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub(crate) fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.elapsed() >= deadline)
    }

    /// Whether the target, times a factor for how hard the move is, has passed.
    pub(crate) fn is_past_target(&self, difficulty: f64) -> bool {
        self.target.is_some_and(|target| self.elapsed().as_secs_f64() >= target.as_secs_f64() * difficulty)
    }
}

fn allot(Clock { remaining, increment, moves_to_go }: Clock) -> (Duration, Duration) {
    const MOVES_AHEAD: u32 = 22;
    let moves =
        moves_to_go.filter(|&moves| moves > 0).map_or(MOVES_AHEAD, |moves| moves.min(MOVES_AHEAD) + 1);
    let share = (remaining / moves).saturating_add(increment / 4 * 3);
    let deadline = share.saturating_mul(4).min(remaining / 3 * 2);
    ((share / 5 * 4).min(deadline), deadline)
}

/// How hard a move is, as a factor on its time. It is easy if the best move took nearly all the nodes, has
/// been best for many iterations, and its score has not fallen.
pub(crate) fn difficulty(best_move_share: f64, stable_iterations: u32, score_drop: i32) -> f64 {
    let by_effort = 1.9 - 1.35 * best_move_share;
    let by_stability = 1.25 - 0.06 * f64::from(stable_iterations.min(6));
    by_effort * by_stability * (1.0 + f64::from(score_drop.clamp(-10, 50)) / 100.0)
}
