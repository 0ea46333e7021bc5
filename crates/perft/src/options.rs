//! How to count.

use std::{
    fmt,
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use schlagwerk_position::{Excerpt, SimdLevel};

use crate::Error;

/// The greatest depth. Even two bare kings have more than 2^128 lines at depth 50.
pub const MAX_DEPTH: u32 = 255;

/// The most threads.
pub const MAX_THREADS: usize = 1024;

/// The most memory that is used unless more is asked for.
pub(crate) const DEFAULT_LIMIT_MIB: usize = 1024;

/// How the leaves are counted. All methods give the same counts; they differ in what their speed shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// By every exact short cut: most moves two plies above the leaves are never made.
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

impl FromStr for Method {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let method = Self::ALL.into_iter().find(|method| method.to_string().eq_ignore_ascii_case(name));
        method.ok_or_else(|| format!("unknown method {}: expected fast, bulk or make", Excerpt::from(name)))
    }
}

/// The settings of a [`Perft`](crate::Perft). The defaults are the fastest.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How the leaves are counted.
    pub method: Method,
    /// The instruction set.
    pub simd: SimdLevel,
    /// The number of threads; `None` uses the current rayon pool, which has one for each core by default.
    pub threads: Option<usize>,
    /// The hash table's size in MiB, 0 for none. `None` sizes it to the job, up to 1 GiB, for
    /// [`Method::Fast`], and gives the other methods none.
    pub hash_mib: Option<usize>,
    /// Setting this from another thread ends a count with [`Error::Stopped`].
    pub stop: Arc<AtomicBool>,
}

impl Options {
    pub(crate) fn check_stop(&self) -> Result<(), Error> {
        if self.stop.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }
}

pub(crate) fn check_depth(depth: u32) -> Result<(), Error> {
    if depth > MAX_DEPTH { Err(Error::TooDeep(depth)) } else { Ok(()) }
}
