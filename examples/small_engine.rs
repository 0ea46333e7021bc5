//! A complete small engine on the position library alone. It prints its move for a FEN.
//!
//! `cargo run --release --example small_engine -- "6k1/5ppp/8/8/8/8/8/R3K3 w" 6`

use std::{cmp::Reverse, env, error::Error};

use schlagwerk::{EXCHANGE_VALUES, Game, Move, Position, Role, Stage};

const MATE: i32 = 30_000;

struct Engine {
    game: Game,
    /// The best move found for a key. Another position's move may land in the same slot.
    best_moves: Vec<Option<Move>>,
}

/// Material and space, from the view of the side to move.
fn evaluate(position: &Position) -> i32 {
    let side = |color| {
        let worth = |role| EXCHANGE_VALUES[role] * position.board().pieces(color, role).len() as i32;
        Role::ALL.into_iter().map(worth).sum::<i32>() + 3 * position.threatened_by(color).len() as i32
    };
    side(position.turn()) - side(!position.turn())
}

/// Plays out the captures that do not lose material.
fn quiesce(position: &mut Position, mut alpha: i32, beta: i32) -> i32 {
    alpha = alpha.max(evaluate(position));
    for mv in position.moves(Stage::Noisy) {
        if alpha < beta && position.exchange_at_least(mv, 1) {
            let undo = position.make(mv);
            alpha = alpha.max(-quiesce(position, -beta, -alpha));
            position.unmake(undo);
        }
    }
    alpha
}

impl Engine {
    fn slot(&self) -> usize {
        self.game.position().key() as usize % self.best_moves.len()
    }

    fn remembered_move(&self) -> Option<Move> {
        self.best_moves[self.slot()].filter(|&mv| self.game.position().is_legal(mv))
    }

    fn search(&mut self, depth: u32, ply: usize, mut alpha: i32, beta: i32) -> i32 {
        let position = self.game.position();
        if !position.has_moves() {
            return if position.is_check() { ply as i32 - MATE } else { 0 };
        }
        let is_draw =
            self.game.is_repetition(ply) || position.is_fifty_moves() || position.is_insufficient_material();
        if is_draw && ply > 0 {
            return 0;
        }
        if depth == 0 {
            return quiesce(&mut position.clone(), alpha, beta);
        }

        let (mut moves, remembered) = (position.legal_moves(), self.remembered_move());
        moves.sort_by_cached_key(|&mv| Reverse((Some(mv) == remembered, position.exchange_value(mv))));
        let mut best = None;
        for mv in moves {
            self.game.make(mv);
            let score = -self.search(depth - 1, ply + 1, -beta, -alpha);
            self.game.undo();
            if score > alpha {
                (alpha, best) = (score, Some(mv));
            }
            if alpha >= beta {
                break;
            }
        }
        let slot = self.slot();
        self.best_moves[slot] = best.or(remembered);
        alpha
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = env::args().nth(1).map_or(Ok(Position::default()), |fen| fen.parse())?;
    let last_depth: u32 = env::args().nth(2).map_or(Ok(6), |depth| depth.parse())?;
    let mut engine = Engine { game: position.clone().into(), best_moves: vec![None; 1 << 20] };
    for depth in 1..=last_depth {
        let score = engine.search(depth, 0, -MATE, MATE);
        let best = engine.remembered_move().ok_or("there is no legal move")?;
        println!("depth {depth}: {} ({score:+})", position.san(best));
    }
    Ok(())
}
