//! One game of a batch, and how it ends and starts again.

use std::sync::Arc;

use rand::{RngExt, rngs::Xoshiro256PlusPlus};
use schlagwerk_position::{Move, Position, Variant};

use crate::History;

/// Why a game has ended. The draws that a player could claim are taken at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The side that moved last has won.
    Checkmate = 1,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// 50 moves by each side without a capture or a pawn move.
    FiftyMoves,
    /// The position has occurred three times.
    Repetition,
    /// No rule has ended the game: it was cut off at [`Options::max_plies`](crate::Options::max_plies).
    #[doc(alias = "truncated")]
    PlyLimit,
}

#[derive(Clone, Debug)]
pub(crate) enum Start {
    /// One of a list that many games share.
    Listed(Arc<Vec<History>>, usize),
    Chess960(Xoshiro256PlusPlus),
}

impl Start {
    fn next(&mut self) -> History {
        match self {
            Self::Listed(list, index) => list[*index].clone(),
            Self::Chess960(random) => {
                let position = Position::chess960(random.random_range(0..960));
                History::new(position.expect("the number is below 960"), Variant::Chess960)
            }
        }
    }
}

/// One of the [`Games`](crate::Games).
#[derive(Clone, Debug)]
pub struct Slot {
    history: History,
    start: Start,
    /// The moves played since the start, which may have a past of its own.
    steps: u32,
    ending: Option<Ending>,
    is_over: bool,
    has_won: bool,
}

impl Slot {
    /// A game that is given is over only if there is no move: whoever gave it has claimed no draw.
    pub(crate) fn new(mut start: Start) -> Self {
        let history = start.next();
        let ending = lack_of_moves(history.position());
        Self { history, start, steps: 0, ending, is_over: ending.is_some(), has_won: false }
    }

    /// The position and its past.
    #[inline]
    pub fn history(&self) -> &History {
        &self.history
    }

    /// How the game ended in the last step, though it may have started again; or how it ended before, if it
    /// [is over](Self::is_over).
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether the game has ended and not started again. Steps pass it over.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// What the last step earned the side that moved: 1 for giving mate, and otherwise 0.
    #[inline]
    pub fn reward(&self) -> f32 {
        self.has_won.into()
    }

    pub(crate) fn restart(&mut self) {
        *self = Self::new(self.start.clone());
    }

    /// Plays a legal move, or none if the game is over.
    #[inline(always)]
    pub(crate) fn step(&mut self, mv: Option<Move>, max_plies: u32, restarts: bool) {
        self.has_won = false;
        let Some(mv) = mv else { return };
        self.history.make(mv);
        self.steps += 1;
        let position = self.history.position();
        let ending = lack_of_moves(position).or(match () {
            _ if position.is_insufficient_material() => Some(Ending::InsufficientMaterial),
            _ if position.halfmove_clock() >= 100 => Some(Ending::FiftyMoves),
            _ if self.history.repeats >= 2 => Some(Ending::Repetition),
            _ => (self.steps >= max_plies).then_some(Ending::PlyLimit),
        });
        self.is_over = ending.is_some();
        if self.is_over && restarts {
            self.restart();
        }
        (self.ending, self.has_won) = (ending, ending == Some(Ending::Checkmate));
    }
}

#[inline(always)]
fn lack_of_moves(position: &Position) -> Option<Ending> {
    (!position.has_moves()).then_some(if position.is_check() { Ending::Checkmate } else { Ending::Stalemate })
}
