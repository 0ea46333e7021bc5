//! The options that a GUI can set.

use std::time::Duration;

use schlagwerk_eval::Evaluator;
use schlagwerk_position::Variant;
use schlagwerk_search::{DEFAULT_HASH_MIB, MAX_HASH_MIB, MAX_THREADS, Searcher};

use crate::complaint::Complaint;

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
    fn parse(&self, text: &str) -> Result<usize, Complaint> {
        let Self { name, min, max, .. } = *self;
        let value = text.parse().ok().filter(|value| (min..=max).contains(value));
        value.ok_or_else(|| Complaint::Spin { name, min, max, text: text.into() })
    }
}

fn parse_check(name: &'static str, text: &str) -> Result<bool, Complaint> {
    text.to_ascii_lowercase().parse().map_err(|_| Complaint::Check(name, text.into()))
}

/// The options that the searcher does not hold itself.
#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) lines: usize,
    pub(crate) move_overhead: Duration,
    pub(crate) variant: Variant,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            lines: MULTI_PV.default,
            move_overhead: Duration::from_millis(MOVE_OVERHEAD.default as u64),
            variant: Variant::Standard,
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
    ) -> Result<(), Complaint> {
        match name.to_ascii_lowercase().as_str() {
            "hash" => searcher.set_hash_mib(HASH.parse(value)?)?,
            "threads" => searcher.set_threads(THREADS.parse(value)?)?,
            "multipv" => self.lines = MULTI_PV.parse(value)?,
            "move overhead" => self.move_overhead = Duration::from_millis(MOVE_OVERHEAD.parse(value)? as u64),
            // The GUI only says that it may send `go ponder`.
            "ponder" => _ = parse_check("Ponder", value)?,
            "uci_chess960" => self.variant = Variant::chess960_if(parse_check("UCI_Chess960", value)?),
            "clear hash" => searcher.clear(),
            _ => return Err(Complaint::UnknownOption(name.into())),
        }
        Ok(())
    }
}
