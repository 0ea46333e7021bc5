//! The parts that a search takes the legal moves in.

use crate::Role;

/// Which legal moves to generate. `All` is `Noisy` and `Quiet`, and `Noisy` is `Gains` and `Underpromotions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Every legal move.
    All,
    /// Captures, en passant included, and promotions of every kind.
    Noisy,
    /// The rest, castling included.
    Quiet,
    /// The noisy moves that quiescence usually wants: all but the underpromotions.
    Gains,
    /// Promotions to a rook, bishop or knight, whether or not they capture.
    Underpromotions,
}

impl Stage {
    #[inline(always)]
    pub(super) fn has_quiets(self) -> bool {
        matches!(self, Self::All | Self::Quiet)
    }

    /// Whether it has the captures that are not promotions.
    #[inline(always)]
    pub(super) fn has_captures(self) -> bool {
        matches!(self, Self::All | Self::Noisy | Self::Gains)
    }

    #[inline(always)]
    pub(super) fn has_promotion(self, role: Role) -> bool {
        self != if role == Role::Queen { Self::Underpromotions } else { Self::Gains }
    }
}
