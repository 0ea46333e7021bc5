//! From a score to the chances of a win, a draw and a loss.

use std::fmt;

use schlagwerk_position::{Position, Role};

/// How often the side to move wins, draws and loses, in thousandths that add up to 1,000. It displays as UCI
/// writes it: `wdl 310 620 70`.
#[doc(alias = "WDL")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// The wins.
    pub win: u32,
    /// The draws.
    pub draw: u32,
    /// The losses.
    pub loss: u32,
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wdl {} {} {}", self.win, self.draw, self.loss)
    }
}

/// The chance of a win as a logistic curve over the score; that of a loss is its mirror image. The curve depends on
/// the material: it is given at each of [`Self::MATERIALS`], and interpolated between them.
///
/// ```
/// use schlagwerk_position::Position;
/// use schlagwerk_search::ChanceModel;
///
/// let chances = ChanceModel::FITTED.chances(150, &Position::default());
/// assert!(chances.win > 2 * chances.loss);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChanceModel {
    /// The score in centipawns at which half of the games are won.
    pub midpoints: [f64; 5],
    /// The centipawns that multiply the odds of a win by e.
    pub scales: [f64; 5],
}

impl ChanceModel {
    /// The model of the engine's own games, as `training chances` prints it.
    pub const FITTED: Self =
        Self { midpoints: [230.0, 283.0, 159.0, 96.0, 58.0], scales: [40.0, 76.0, 80.0, 86.0, 101.0] };

    /// Amounts of [material](Self::material), up to that of the start position.
    pub const MATERIALS: [u32; 5] = [4, 10, 20, 40, 78];

    /// Both sides' men, counted as 1, 3, 3, 5 and 9.
    pub fn material(position: &Position) -> u32 {
        Role::ALL
            .into_iter()
            .map(|role| [1, 3, 3, 5, 9, 0][role] * position.board().by_role(role).len() as u32)
            .sum()
    }

    /// The probabilities of a win and of a loss.
    pub fn probabilities(&self, centipawns: i32, material: u32) -> [f64; 2] {
        let above =
            Self::MATERIALS.partition_point(|&known| known < material).clamp(1, Self::MATERIALS.len() - 1);
        let [low, high] = [above - 1, above].map(|at| f64::from(Self::MATERIALS[at]));
        let share = ((f64::from(material) - low) / (high - low)).clamp(0.0, 1.0);
        let [midpoint, scale] = [self.midpoints, self.scales]
            .map(|values| values[above - 1] * (1.0 - share) + values[above] * share);
        [1.0, -1.0].map(|sign| 1.0 / (1.0 + ((midpoint - sign * f64::from(centipawns)) / scale).exp()))
    }

    /// The chances of a side to move with this score.
    pub fn chances(&self, centipawns: i32, position: &Position) -> Chances {
        let [win, loss] =
            self.probabilities(centipawns, Self::material(position)).map(|p| (1000.0 * p).round() as u32);
        let loss = loss.min(1000 - win);
        Chances { win, draw: 1000 - win - loss, loss }
    }
}
