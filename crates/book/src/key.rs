//! The hash by which a book finds a position.

use std::fmt;

use schlagwerk_position::{Bitboard, Board, Color, Game, Move, Position, Role, Setup, Square, attacks};

use crate::numbers::NUMBERS;

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

/// A position's Polyglot key. It displays as 16 hexadecimal digits.
///
/// The key counts an en passant square whenever a pawn stands ready to take, even if a pin or a check forbids
/// it. A [`Position`] has forgotten such a square, so the key comes from a [`Game`], which knows its last move,
/// from a [`Setup`], or from [`Key::new`].
///
/// ```
/// use schlagwerk_book::Key;
/// use schlagwerk_position::{Game, Setup};
///
/// assert_eq!(Key::from(&Game::default()).to_string(), "463b96181691fc9c");
///
/// let pinned: Setup = "4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 2".parse()?;
/// let position = pinned.clone().validate()?;
/// assert_eq!(position.en_passant(), None);
/// assert_ne!(Key::from(&pinned), Key::new(&position, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

impl Key {
    /// The key of a position in which a pawn is known to have just `skipped` a square, or not.
    pub fn new(position: &Position, skipped: Option<Square>) -> Self {
        Self::of(
            position.board(),
            position.turn(),
            position.castling_rooks(),
            skipped.or(position.en_passant()),
        )
    }

    /// The key of a position that a move has led to.
    pub fn after(position: &Position, last_move: Move) -> Self {
        let (from, to) = (last_move.from(), last_move.to());
        let is_double_push =
            position.board().by_role(Role::Pawn).contains(to) && from.index().abs_diff(to.index()) == 16;
        Self::new(position, attacks::between(from, to).first().filter(|_| is_double_push))
    }

    /// The key of a game's current position, given the en passant field of the FEN that the game began with.
    pub fn of_game(game: &Game, skipped_at_start: Option<Square>) -> Self {
        match game.moves().next_back() {
            Some(last_move) => Self::after(game.position(), last_move),
            None => Self::new(game.position(), skipped_at_start),
        }
    }

    fn of(board: &Board, turn: Color, castling_rooks: Bitboard, skipped: Option<Square>) -> Self {
        // The format puts each black piece before the white one.
        let mut key = board
            .iter()
            .fold(0, |key, (piece, square)| key ^ NUMBERS[64 * (!piece).index() + square.index()]);
        for color in Color::ALL {
            let king = board.pieces(color, Role::King).first_or_a1();
            let rooks = castling_rooks & board.pieces(color, Role::Rook) & king.rank();
            let sides =
                [rooks.last().is_some_and(|rook| rook > king), rooks.first().is_some_and(|rook| rook < king)];
            for (side, has_right) in sides.into_iter().enumerate() {
                key ^= NUMBERS[CASTLING + 2 * color.index() + side] * u64::from(has_right);
            }
        }
        if let Some(square) = skipped
            && (attacks::pawn(!turn, square) & board.pieces(turn, Role::Pawn)).any()
        {
            key ^= NUMBERS[EN_PASSANT + square.file().index()];
        }
        Self(key ^ (NUMBERS[WHITE_TO_MOVE] * u64::from(turn == Color::White)))
    }
}

impl From<&Game> for Key {
    fn from(game: &Game) -> Self {
        Self::of_game(game, None)
    }
}

/// Rights that the board rules out do not count.
impl From<&Setup> for Key {
    fn from(setup: &Setup) -> Self {
        let repairs = setup.repairs();
        let castling_rooks = setup.castling_rooks - repairs.castling_rooks;
        Self::of(&setup.board, setup.turn, castling_rooks, setup.en_passant.xor(repairs.en_passant))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
