//! Win, draw or loss.

use std::{fmt, ops::Neg};

/// The plies without a capture or a pawn move after which a draw can be claimed.
pub(crate) const FIFTY_MOVES: i32 = 100;

/// The result of best play, for the side to move. As an integer it runs from -2 to 2.
///
/// ```
/// use schlagwerk_syzygy::Wdl;
///
/// assert_eq!(-Wdl::CursedWin, Wdl::BlessedLoss);
/// assert_eq!((Wdl::Win as i8, Wdl::Win.to_string()), (2, "win".into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Wdl {
    /// A loss.
    Loss = -2,
    /// A loss, but that the fifty-move rule makes it a draw.
    BlessedLoss,
    /// A draw.
    Draw,
    /// A win, but that the fifty-move rule makes it a draw.
    CursedWin,
    /// A win.
    Win,
}

impl Wdl {
    /// Every result, from the worst. A table stores a result as its place here.
    pub const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    /// The result of a position with this DTZ and this halfmove clock.
    pub(crate) fn from_dtz(dtz: i32, clock: u32) -> Self {
        let in_time = dtz.abs().saturating_add_unsigned(clock) <= FIFTY_MOVES;
        match (dtz.signum(), in_time) {
            (1, true) => Self::Win,
            (1, false) => Self::CursedWin,
            (-1, false) => Self::BlessedLoss,
            (-1, true) => Self::Loss,
            _ => Self::Draw,
        }
    }

    /// The DTZ of a position with this result, whose best move zeroes the clock.
    pub(crate) fn dtz_of_zeroing_move(self) -> i32 {
        let plies = if matches!(self, Self::CursedWin | Self::BlessedLoss) { FIFTY_MOVES + 1 } else { 1 };
        plies * (self as i32).signum()
    }
}

impl Neg for Wdl {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::BlessedLoss => Self::CursedWin,
            Self::Draw => Self::Draw,
            Self::CursedWin => Self::BlessedLoss,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::BlessedLoss => "blessed loss",
            Self::Draw => "draw",
            Self::CursedWin => "cursed win",
            Self::Win => "win",
        })
    }
}
