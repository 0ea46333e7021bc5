//! What each piece is worth to a network.

use std::fmt;

use schlagwerk_position::{Color, Diagram, Piece, Position, Role, Square};

use crate::Network;

/// What each piece is worth to a network: by how many centipawns its owner's score falls without it. The worths do
/// not add up to the total. It displays as a board.
///
/// ```
/// use schlagwerk_network::{Network, Worths};
/// use schlagwerk_position::{Position, Square};
///
/// let worths = Worths::new(Network::built_in(), &Position::default());
/// assert!(worths.of(Square::D8) > worths.of(Square::B1));
/// assert_eq!(worths.of(Square::E1), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worths {
    /// Every piece, from a1 to h8. A king has no worth, since it cannot be taken away.
    pub pieces: Vec<(Piece, Square, Option<i32>)>,
    /// The position's score, from White's view.
    pub total: i32,
}

impl Worths {
    /// Evaluates a position, and then again without each piece.
    pub fn new(network: &Network, position: &Position) -> Self {
        let for_side = |side: Color, score: i32| if side == position.turn() { score } else { -score };
        let whole = network.evaluate_board(position, position.board());
        let worth = |(piece, square): (Piece, Square)| {
            let mut board = position.board().clone();
            board.remove(square);
            let loss = || for_side(piece.color(), whole - network.evaluate_board(position, &board));
            (piece, square, (piece.role() != Role::King).then(loss))
        };
        Self {
            pieces: position.board().iter().map(worth).collect(),
            total: for_side(Color::White, network.evaluate(position)),
        }
    }

    /// The worth of the piece on a square.
    pub fn of(&self, square: Square) -> Option<i32> {
        self.at(square)?.2
    }

    fn at(&self, square: Square) -> Option<(Piece, Square, Option<i32>)> {
        self.pieces.iter().copied().find(|&(_, place, _)| place == square)
    }
}

impl fmt::Display for Worths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |square| match self.at(square) {
            Some((piece, _, Some(worth))) => format!("{} {worth}", piece.char()),
            Some((piece, ..)) => piece.char().into(),
            None => ".".into(),
        };
        writeln!(f, "What each piece is worth to the network:\n\n{}\n", Diagram { width: 7, cell })?;
        write!(f, "{:16}{:>+6} centipawns, from White's view", "network", self.total)
    }
}
