//! Choosing an instruction set at run time.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use fearless_simd::{Level, dispatch};

use crate::Excerpt;

/// An instruction set that this CPU is known to have.
///
/// ```
/// use schlagwerk_position::SimdLevel;
///
/// let best: SimdLevel = "auto".parse()?;
/// assert_eq!(best.name(), SimdLevel::available()[0].name());
/// # Ok::<(), schlagwerk_position::SimdLevelError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(Level);

/// The name is not that of a level which this CPU has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SimdLevelError {
    wanted: Excerpt,
    offered: String,
}

impl fmt::Display for SimdLevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this CPU has no SIMD level {}; it has {}", self.wanted, self.offered)
    }
}

impl core::error::Error for SimdLevelError {}

impl SimdLevel {
    /// The best level.
    #[inline]
    pub fn detect() -> Self {
        Self(Level::try_detect().unwrap_or(Level::baseline()))
    }

    /// Every level that this build can run here, best first. A build with `target-cpu` set has no level
    /// below its target.
    pub fn available() -> Vec<Self> {
        let best = Self::detect().0;
        let mut levels = alloc::vec![Self(best)];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            let lower = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
            levels.extend(lower.into_iter().flatten().map(Self));
        }
        levels.push(Self(Level::baseline()));
        levels.dedup_by_key(|level| level.name());
        levels
    }

    /// The name of the code that runs: `avx512`, `avx2`, `sse4.2`, `neon` or `baseline`.
    pub fn name(self) -> &'static str {
        use fearless_simd::Simd as _;
        match dispatch!(self.0, simd => simd.level()) {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            _ => "baseline",
        }
    }

    /// The level as [`fearless_simd::dispatch`] takes it.
    #[inline]
    pub fn token(self) -> Level {
        self.0
    }
}

impl Default for SimdLevel {
    fn default() -> Self {
        Self::detect()
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SimdLevel {
    type Err = SimdLevelError;

    /// Reads `auto`, `baseline` or a level's [name](Self::name).
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let levels = Self::available();
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::detect()),
            "baseline" => Ok(Self(Level::baseline())),
            name => levels.iter().copied().find(|level| level.name() == name).ok_or_else(|| SimdLevelError {
                wanted: name.into(),
                offered: levels.iter().map(|level| level.name()).collect::<Vec<_>>().join(", "),
            }),
        }
    }
}

/// Runs `work` compiled for the best instruction set that this CPU has.
///
/// Only code that is inlined into the closure gains, so mark it `#[inline(always)]`. Move generation
/// dispatches by itself; this is for the caller's own bit counting and attack look-ups.
///
/// ```
/// use schlagwerk_position::{Position, with_cpu_features};
///
/// let position = Position::default();
/// let men = with_cpu_features(
///     #[inline(always)]
///     || position.board().occupied().len(),
/// );
/// assert_eq!(men, 32);
/// ```
#[inline]
pub fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(SimdLevel::detect().0, _ => work())
}
