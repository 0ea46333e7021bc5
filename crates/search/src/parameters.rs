//! The search's margins and reductions, by name.

use schlagwerk_position::Excerpt;

/// Why a parameter was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParameterError {
    /// No parameter has this name.
    #[error("the search has no parameter {0}")]
    Unknown(Excerpt),
    /// The value is not from 1 to this.
    #[error("the value must be from 1 to {0}")]
    Range(i32),
}

macro_rules! parameters {
    ($(#[$doc:meta] $name:ident = $default:literal,)*) => {
        /// The search's margins, which are in centipawns, and its reductions. They are compiled in as constants,
        /// unless the feature `tuning` is on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Parameters {
            $(#[$doc] pub(crate) $name: i32,)*
        }

        impl Parameters {
            /// The values that the engine plays with.
            pub const DEFAULT: Self = Self { $($name: $default,)* };

            /// Each parameter's name, default and greatest value. The least is 1.
            pub const LIST: &[(&str, i32, i32)] = &[$((stringify!($name), $default, 4 * $default),)*];

            fn values(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$name,)*].into_iter()
            }
        }
    };
}

parameters! {
    /// Half of the first window round the last score.
    aspiration_window = 12,
    /// Reverse futility: the lead over beta that settles a node.
    reverse_futility_base = 20,
    /// What each ply of depth adds to it.
    reverse_futility_per_ply = 70,
    /// Razoring: how far below alpha only captures are tried.
    razor_base = 150,
    /// What each ply of depth adds to it.
    razor_per_ply = 200,
    /// The lead over beta that takes another ply off a null move's search.
    null_move_lead_per_ply = 180,
    /// ProbCut: by how much a capture must beat beta.
    probable_cut_margin = 170,
    /// For each ply of depth, how far below alpha no quiet move is generated.
    node_futility_per_ply = 95,
    /// Futility: how far below alpha the remaining quiet moves are passed over.
    futility_base = 90,
    /// What each ply of reduced depth adds to it.
    futility_per_ply = 95,
    /// In quiescence, a capture must win material unless the evaluation is within this of alpha.
    quiescence_futility = 160,
    /// The material that a capture may lose, for each ply of depth.
    capture_loss_per_ply = 95,
    /// The material that a quiet move may lose, times the square of its reduced depth.
    quiet_loss_per_square_ply = 22,
    /// For each ply of depth, the bad history for which a quiet move is passed over.
    bad_history_per_ply = 3500,
    /// The history that counts as a ply of depth when pruning.
    history_per_pruning_ply = 9000,
    /// Singular extension: by how much the other moves must fall short, for each 16 plies of depth.
    singular_margin = 24,
    /// By how much more they must, for a second ply.
    double_extension_margin = 22,
    /// By how much a reduced move must beat alpha to be searched a ply deeper.
    surprise_base = 40,
    /// What each ply of depth adds to it.
    surprise_per_ply = 4,
    /// The history that a refutation earns for each ply of depth.
    bonus_per_ply = 220,
    /// The most that it earns.
    greatest_bonus = 2000,
    /// By how much it must beat beta to earn that of another ply.
    clear_refutation_margin = 60,
    /// Late-move reduction, here and below in 1,024ths of a ply: what any late move loses.
    reduction_base = 768,
    /// What it loses times the logarithms of the depth and of its place in the order.
    reduction_slope = 448,
    /// What it loses at a node that is expected to reach beta.
    cut_node_reduction = 1280,
    /// What it loses if the evaluation is not improving.
    worsening_reduction = 512,
    /// What it loses if many of its siblings were refuted.
    refuted_reduction = 768,
    /// What it keeps in a position that has been on a principal variation.
    principal_relief = 768,
    /// What it keeps if it gives check.
    check_relief = 1024,
    /// What it keeps if it captures or promotes.
    capture_relief = 1024,
    /// The history for which it keeps one 1,024th.
    history_per_relief = 9,
}

impl Parameters {
    /// Changes one of the [`Self::LIST`].
    ///
    /// # Errors
    /// If there is none of that name, or the value is out of its range.
    pub fn set(&mut self, name: &str, value: i32) -> Result<(), ParameterError> {
        let found =
            Self::LIST.iter().zip(self.values()).find(|(listed, _)| listed.0.eq_ignore_ascii_case(name));
        let (&(_, _, greatest), slot) = found.ok_or_else(|| ParameterError::Unknown(name.into()))?;
        (1..=greatest).contains(&value).then(|| *slot = value).ok_or(ParameterError::Range(greatest))
    }
}
