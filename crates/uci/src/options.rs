//! The options that a GUI can set.

use std::time::Duration;

use schlagwerk_eval::Evaluator;
use schlagwerk_position::Excerpt;
use schlagwerk_search::{DEFAULT_HASH_MIB, MAX_HASH_MIB, MAX_THREADS, Searcher};

struct Spin {
    name: &'static str,
    default: usize,
    min: usize,
    max: usize,
}

const HASH: Spin = Spin { name: "Hash", default: DEFAULT_HASH_MIB, min: 1, max: MAX_HASH_MIB };
const THREADS: Spin = Spin { name: "Threads", default: 1, min: 1, max: MAX_THREADS };
const MULTI_PV: Spin = Spin { name: "MultiPV", default: 1, min: 1, max: 256 };
const MOVE_OVERHEAD: Spin = Spin { name: "Move Overhead", default: 20, min: 0, max: 5000 };

impl Spin {
    fn parse(&self, text: &str) -> Result<usize, String> {
        let Self { name, min, max, .. } = self;
        let value = text.parse().ok().filter(|value| (min..=max).contains(&value));
        value.ok_or_else(|| format!("{name} must be from {min} to {max}, not {}", Excerpt::from(text)))
    }
}

fn parse_check(name: &str, text: &str) -> Result<bool, String> {
    text.to_ascii_lowercase()
        .parse()
        .map_err(|_| format!("{name} must be true or false, not {}", Excerpt::from(text)))
}

/// The options that the searcher does not hold itself.
pub(crate) struct Options {
    pub(crate) threads: usize,
    pub(crate) move_overhead: Duration,
    pub(crate) chess960: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: THREADS.default,
            move_overhead: Duration::from_millis(MOVE_OVERHEAD.default as u64),
            chess960: false,
        }
    }
}

impl Options {
    /// The `option` lines.
    pub(crate) fn declarations() -> String {
        let spin = |Spin { name, default, min, max }| {
            format!("option name {name} type spin default {default} min {min} max {max}\n")
        };
        [HASH, THREADS, MULTI_PV, MOVE_OVERHEAD].map(spin).concat()
            + "option name Ponder type check default false\n\
               option name UCI_Chess960 type check default false\n\
               option name Clear Hash type button"
    }

    pub(crate) fn set(
        &mut self,
        searcher: &mut Searcher<impl Evaluator + Clone + Send>,
        name: &str,
        value: &str,
    ) -> Result<(), String> {
        match name.to_ascii_lowercase().as_str() {
            "hash" => searcher.set_hash_mib(HASH.parse(value)?).map_err(|error| error.to_string())?,
            "threads" => {
                let threads = THREADS.parse(value)?;
                searcher.set_threads(threads).map_err(|error| error.to_string())?;
                self.threads = threads;
            }
            "multipv" => searcher.lines = MULTI_PV.parse(value)?,
            "move overhead" => self.move_overhead = Duration::from_millis(MOVE_OVERHEAD.parse(value)? as u64),
            // The GUI only says that it may send `go ponder`.
            "ponder" => _ = parse_check("Ponder", value)?,
            "uci_chess960" => self.chess960 = parse_check("UCI_Chess960", value)?,
            "clear hash" => searcher.clear(),
            _ => return Err(format!("unknown option {}", Excerpt::from(name))),
        }
        Ok(())
    }
}
