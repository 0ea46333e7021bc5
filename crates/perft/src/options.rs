//! How to count.

use std::{fmt, str::FromStr};

use schlagwerk_position::{Excerpt, SimdLevel};
use schlagwerk_runtime::Stop;

use crate::{Error, MAX_DEPTH};

/// The most memory that is used unless more is asked for.
pub(crate) const DEFAULT_LIMIT_MIB: usize = 1024;

/// How the leaves are counted. All methods give the same counts; they differ in what their speed shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// By every exact short cut: as [`Self::Bulk`], and by default equal positions are counted once.
    #[default]
    Fast,
    /// Each position one ply above the leaves has its own moves counted.
    Bulk,
    /// Each leaf is made and unmade, keys and check state included.
    Make,
}

impl Method {
    /// Every method, fastest first.
    pub const ALL: [Self; 3] = [Self::Fast, Self::Bulk, Self::Make];
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["fast", "bulk", "make"][*self as usize])
    }
}

/// The name is not that of a [`Method`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown method {0}: expected fast, bulk or make")]
pub struct UnknownMethod(Excerpt);

impl FromStr for Method {
    type Err = UnknownMethod;

    fn from_str(name: &str) -> Result<Self, UnknownMethod> {
        let method = Self::ALL.into_iter().find(|method| method.to_string().eq_ignore_ascii_case(name));
        method.ok_or_else(|| UnknownMethod(name.into()))
    }
}

/// The settings of a [`Perft`](crate::Perft). The defaults are the fastest.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How the leaves are counted.
    pub method: Method,
    /// The instruction set.
    pub simd: SimdLevel,
    /// The number of threads; `None` is one for each core, or inside a rayon pool that pool.
    pub threads: Option<usize>,
    /// The most memory in MiB; what a job does not need is not taken. With 0, no count stands in for another.
    /// `None` is 1 GiB, but 0 for counts by other methods than [`Method::Fast`].
    pub hash_mib: Option<usize>,
    /// Ends a count with [`Error::Stopped`].
    pub stop: Stop,
}

impl Options {
    pub(crate) fn check_stop(&self) -> Result<(), Error> {
        if self.stop.is_requested() { Err(Error::Stopped) } else { Ok(()) }
    }
}

pub(crate) fn check_depth(depth: u32) -> Result<(), Error> {
    if depth > MAX_DEPTH { Err(Error::TooDeep(depth)) } else { Ok(()) }
}
