//! A UCI engine with an evaluator of its own, which is updated move by move as a neural network would be.
//!
//! `echo "go depth 10" | cargo run --release --example incremental_evaluator`

use std::{error::Error, io};

use schlagwerk::{
    Changes, Color, EXCHANGE_VALUES, Piece, Position, Role, Square, eval::Evaluator, search::Searcher, uci,
};

/// One sum for each ply, from White's view. Taking a move back is dropping the last.
#[derive(Clone, Default)]
struct Accumulator {
    sums: Vec<i32>,
}

/// Material, and a liking for the centre.
fn feature(&(piece, square): &(Piece, Square)) -> i32 {
    let centre = [Square::D4, Square::E4, Square::D5, Square::E5];
    let remoteness: usize = centre.iter().map(|&middle| square.distance(middle)).sum();
    let value =
        EXCHANGE_VALUES[piece.role()] - if piece.role() == Role::King { 0 } else { 2 * remoteness as i32 };
    if piece.color() == Color::White { value } else { -value }
}

fn sum_of(position: &Position) -> i32 {
    position.board().iter().map(|placed| feature(&placed)).sum()
}

impl Accumulator {
    fn current(&self) -> i32 {
        *self.sums.last().expect("a search begins with a reset")
    }
}

impl Evaluator for Accumulator {
    fn evaluate(&mut self, position: &Position) -> i32 {
        debug_assert_eq!(self.current(), sum_of(position));
        if position.turn() == Color::White { self.current() } else { -self.current() }
    }

    fn reset(&mut self, position: &Position) {
        self.sums = vec![sum_of(position)];
    }

    fn push(&mut self, Changes { removed, added }: &Changes) {
        self.sums.push(
            self.current() + added.iter().map(feature).sum::<i32>()
                - removed.iter().map(feature).sum::<i32>(),
        );
    }

    fn pop(&mut self) {
        self.sums.pop();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(uci::run_with(Searcher::with_evaluator(Accumulator::default())?, io::stdin().lock(), io::stdout())?)
}
