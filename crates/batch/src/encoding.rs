//! The encodings by name, and the types that they are written in.

use std::str::FromStr;

use crate::Error;

/// How positions become a network's input, and moves its outputs. All of them see the board from the side to
/// move: for Black the ranks are reversed and the files are not.
///
/// ```
/// use schlagwerk_batch::Encoding;
/// use schlagwerk_position::{Position, Variant};
///
/// let start = Position::default();
/// let e4 = start.parse_move("e4")?;
/// assert_eq!(Encoding::Lc0.action(start.turn(), Variant::Standard, e4), Some(322));
/// assert_eq!(Encoding::Lc0.legal_move(&start, Variant::Standard, 322), Some(e4));
/// # Ok::<(), schlagwerk_position::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// 4,672 actions as PettingZoo numbers them, and 119 planes as pgx lays them out.
    #[default]
    AlphaZero,
    /// The same planes, and the 4,672 actions as pgx numbers them.
    Pgx,
    /// Leela Chess Zero's 1,858 moves, and its 112 planes in the classical input format.
    Lc0,
}

impl Encoding {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::AlphaZero, Self::Pgx, Self::Lc0];

    /// `alphazero`, `pgx` or `lc0`.
    pub fn name(self) -> &'static str {
        ["alphazero", "pgx", "lc0"][self as usize]
    }

    /// The number of actions, which is the length of a mask.
    pub const fn actions(self) -> usize {
        if matches!(self, Self::Lc0) { 1858 } else { 64 * 73 }
    }

    /// The shape of one position's planes.
    pub const fn plane_shape(self) -> [usize; 3] {
        if matches!(self, Self::Lc0) { [112, 8, 8] } else { [8, 8, 119] }
    }

    /// The number of values in one position's planes.
    pub fn plane_values(self) -> usize {
        self.plane_shape().iter().product()
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|encoding| encoding.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| Error::UnknownEncoding(name.into()))
    }
}

/// A type that planes and masks are written in.
pub trait Value: Copy + Send + Sync + 'static {
    /// No.
    const ZERO: Self;
    /// Yes.
    const ONE: Self;

    /// A counter that the encoding divides by `scale`.
    fn counter(count: u32, scale: f32) -> Self;

    /// One or zero.
    #[inline(always)]
    fn flag(is_set: bool) -> Self {
        if is_set { Self::ONE } else { Self::ZERO }
    }
}

impl Value for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline(always)]
    fn counter(count: u32, scale: f32) -> Self {
        // This is how pgx divides once it is compiled, and it can differ in the last bit.
        count as f32 * scale.recip()
    }
}

/// A byte holds no fraction, so it has the count itself, up to 255.
impl Value for u8 {
    const ZERO: Self = 0;
    const ONE: Self = 1;

    #[inline(always)]
    fn counter(count: u32, _: f32) -> Self {
        count.try_into().unwrap_or(Self::MAX)
    }
}
