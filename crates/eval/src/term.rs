//! The named groups of weights that the evaluation is made of.

use std::ops::{Add, AddAssign, Mul};

use schlagwerk_position::Color;

/// The parts of a piece's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// What its role is worth.
    Base,
    /// Where it stands: its square, outposts, open files, and whether it hangs.
    Placement,
    /// How many safe squares it reaches.
    Mobility,
    /// The enemy pieces that it can hit.
    Threats,
    /// Hitting several at once.
    Forks,
    /// For pawns, the pawn structure.
    Structure,
    /// For kings, shelter and the enemy's attack.
    Safety,
}

impl Category {
    /// Every category.
    pub const ALL: [Self; 7] = [
        Self::Base,
        Self::Placement,
        Self::Mobility,
        Self::Threats,
        Self::Forks,
        Self::Structure,
        Self::Safety,
    ];

    /// The category's name in lower case.
    pub fn name(self) -> &'static str {
        ["base", "placement", "mobility", "threats", "forks", "structure", "safety"][self as usize]
    }
}

/// One feature of a position, with a weight for each of its cases.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// Its name in the weights file.
    pub name: &'static str,
    /// What it measures, and what its weights are indexed by.
    pub description: &'static str,
    /// The part of a piece's value that it goes to.
    pub category: Category,
    /// The middlegame and endgame weights, in centipawns.
    pub weights: &'static [(i16, i16)],
    /// Its place in [`TERMS`](crate::TERMS).
    pub(crate) id: usize,
    pub(crate) scores: &'static [Score],
}

/// Declares the terms. The tuner writes the one call of this, in `weights.rs`.
macro_rules! terms {
    ($(#[doc = $description:literal] $name:ident: $category:ident = $weights:expr;)+) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "named after the constants")]
        enum Id { $($name),+ }

        $(#[doc = $description]
        pub(crate) const $name: $crate::Term = $crate::Term {
            name: stringify!($name),
            description: $description,
            category: $crate::Category::$category,
            weights: &$weights,
            id: Id::$name as usize,
            scores: &$crate::term::Score::pack($weights),
        };)+

        /// Every term of the evaluation.
        pub static TERMS: &[$crate::Term] = &[$($name),+];
    };
}
pub(crate) use terms;

/// A middlegame and an endgame score in one number, so that one addition serves both.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score(pub(crate) i64);

impl Score {
    pub(crate) const fn pack<const N: usize>(weights: [(i16, i16); N]) -> [Self; N] {
        let mut scores = [Self(0); N];
        let mut at = 0;
        while at < N {
            scores[at] = Self(((weights[at].1 as i64) << 32) + weights[at].0 as i64);
            at += 1;
        }
        scores
    }

    /// What a gain for `color` is from White's view.
    #[inline(always)]
    pub(crate) fn for_side(self, color: Color) -> Self {
        if color == Color::White { self } else { Self(-self.0) }
    }

    #[inline(always)]
    pub(crate) fn middlegame(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub(crate) fn endgame(self) -> i32 {
        ((self.0 - i64::from(self.middlegame())) >> 32) as i32
    }
}

impl AddAssign for Score {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Add for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<usize> for Score {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: usize) -> Self {
        Self(self.0 * times as i64)
    }
}
