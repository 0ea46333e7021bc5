//! Playing below full strength.

use std::hash::{BuildHasher, RandomState};

use crate::MAX_DEPTH;

/// The [level](crate::Searcher::set_level) that has no handicap.
pub const FULL_STRENGTH: u32 = 20;

/// Limits the depth, and misjudges each position by a random amount. Like a weak player, the search then sees
/// short tactics and has no plan.
#[derive(Clone, Debug)]
pub(crate) struct Handicap {
    pub(crate) level: u32,
    noise: RandomState,
}

impl Handicap {
    /// `None` at full strength.
    pub(crate) fn new(level: u32) -> Option<Self> {
        (level < FULL_STRENGTH).then(|| Self { level: level.max(1), noise: RandomState::new() })
    }

    pub(crate) fn last_depth(handicap: Option<&Self>) -> u32 {
        handicap.map_or(MAX_DEPTH, |handicap| 1 + handicap.level * handicap.level / 24)
    }

    /// What is added to the evaluation of the position with this key.
    #[cold]
    pub(crate) fn error(&self, key: u64) -> i32 {
        let spread = u64::from(FULL_STRENGTH - self.level).pow(2);
        (self.noise.hash_one(key) % (2 * spread + 1)) as i32 - spread as i32
    }
}
