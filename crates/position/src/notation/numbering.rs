//! Move numbers, and lines of moves that carry them.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use crate::{Color, Move, Position};

/// The number that stands before a move. It displays as `12.` for White and `12...` for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    /// The fullmove number.
    pub number: u32,
    /// The side whose move it is.
    pub turn: Color,
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, [".", "..."][self.turn])
    }
}

impl Position {
    /// The number to write before the next move. Black's has none if it directly `follows` White's.
    #[inline]
    pub fn move_number(&self, follows: bool) -> Option<MoveNumber> {
        let turn = self.turn();
        (turn == Color::White || !follows).then(|| MoveNumber { number: self.fullmove_number(), turn })
    }

    /// A line of moves in SAN, with their numbers.
    ///
    /// ```
    /// let mut game = schlagwerk_position::Game::default();
    /// game.play_line("e2e4 e7e5 g1f3")?;
    /// assert_eq!(game.start().san_line(game.moves()), "1. e4 e5 2. Nf3");
    /// # Ok::<(), schlagwerk_position::MoveError>(())
    /// ```
    ///
    /// # Panics
    /// As [`Self::make`] does, if a move cannot be played.
    pub fn san_line(&self, moves: impl IntoIterator<Item = Move>) -> String {
        let (mut position, mut words) = (self.clone(), Vec::new());
        for mv in moves {
            words.extend(position.move_number(!words.is_empty()).map(|number| format!("{number}")));
            words.push(position.san(mv).as_str().into());
            position.make(mv);
        }
        words.join(" ")
    }
}
