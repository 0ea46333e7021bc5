//! How games end.

use core::fmt;

use crate::{Bitboard, Board, Color, Position, Role};

/// The rule by which a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The other side.
        winner: Color,
    },
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// 75 moves by each side without a capture or a pawn move.
    SeventyFiveMoves,
    /// The position has occurred five times.
    FivefoldRepetition,
    /// 50 moves by each side without a capture or a pawn move; a draw if claimed.
    FiftyMoves,
    /// The position has occurred three times; a draw if claimed.
    ThreefoldRepetition,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }

    /// The result as PGN writes it: `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.winner().map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner])
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate { winner } => return write!(f, "checkmate, {winner} wins"),
            Self::Stalemate => "draw by stalemate",
            Self::InsufficientMaterial => "draw by insufficient material",
            Self::SeventyFiveMoves => "draw by the 75-move rule",
            Self::FivefoldRepetition => "draw by fivefold repetition",
            Self::FiftyMoves => "draw by the 50-move rule",
            Self::ThreefoldRepetition => "draw by threefold repetition",
        })
    }
}

impl Board {
    /// [`Position::is_insufficient_material`] for any board.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        if (self.by_role(Role::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let men = self.occupied() - self.by_role(Role::King);
        if men == self.by_role(Role::Bishop) {
            (men & Bitboard::DARK_SQUARES).is_empty() || (men - Bitboard::DARK_SQUARES).is_empty()
        } else {
            men == self.by_role(Role::Knight) && !men.several()
        }
    }
}

impl Position {
    /// Whether the side to move is mated.
    #[inline]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_moves()
    }

    /// Whether the side to move is stalemated.
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_moves()
    }

    /// Whether no series of moves mates: beside the kings there is one knight, or only bishops that all
    /// stand on one colour, or nothing. Positions that are dead for another reason, such as locked pawns, are
    /// not detected.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        self.board.is_insufficient_material()
    }

    /// Whether the 50-move rule allows a draw to be claimed. Mate on the last move takes precedence.
    #[inline]
    pub fn is_fifty_moves(&self) -> bool {
        self.halfmove_clock() >= 100 && self.has_moves()
    }
}
