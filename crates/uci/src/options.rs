//! The options that a GUI can set.

use std::time::Duration;

use schlagwerk_eval::{Evaluator, Setting};
use schlagwerk_position::Variant;
use schlagwerk_search::{DEFAULT_HASH_MIB, FULL_STRENGTH, MAX_HASH_MIB, MAX_THREADS, Parameters, Searcher};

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
/// GUIs count from 0, which plays as 1 does.
const SKILL_LEVEL: Spin =
    Spin { name: "Skill Level", default: FULL_STRENGTH as usize, min: 0, max: FULL_STRENGTH as usize };

impl Spin {
    fn parse(&self, text: &str) -> Result<usize, Complaint> {
        let Self { name, min, max, .. } = *self;
        let value = text.parse().ok().filter(|value| (min..=max).contains(value));
        value.ok_or_else(|| Complaint::Spin { name, min, max, text: text.into() })
    }
}

/// The search's parameters, in a tuning build.
fn tunable() -> impl Iterator<Item = Spin> {
    let spin = |&(name, default, max): &(_, i32, i32)| Spin {
        name,
        default: default as usize,
        min: 1,
        max: max as usize,
    };
    Parameters::LIST.iter().filter(|_| cfg!(feature = "tuning")).map(spin)
}

fn declare(Setting { name, choices }: &Setting) -> String {
    match choices.first() {
        Some(default) => {
            format!("option name {name} type combo default {default} var {}\n", choices.join(" var "))
        }
        None => format!("option name {name} type string default <empty>\n"),
    }
}

fn set_evaluator(
    searcher: &mut Searcher<impl Evaluator + Clone + Send>,
    name: &str,
    value: &str,
) -> Result<(), Complaint> {
    let found =
        searcher.evaluator().settings().iter().find(|setting| setting.name.eq_ignore_ascii_case(name));
    let (setting, mut evaluator) =
        (found.ok_or_else(|| Complaint::UnknownOption(name.into()))?, searcher.evaluator().clone());
    evaluator.set(setting, value).map_err(|cause| Complaint::Setting(setting.name, cause.to_string()))?;
    searcher.set_evaluator(&evaluator);
    Ok(())
}

fn parse_check(name: &'static str, text: &str) -> Result<bool, Complaint> {
    text.to_ascii_lowercase().parse().map_err(|_| Complaint::Check(name, text.into()))
}

/// UCI writes no text as `<empty>`, and people put a path with spaces in quotes.
fn parse_path(text: &str) -> &str {
    let quoted =
        text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).filter(|text| !text.contains('"'));
    if text.eq_ignore_ascii_case("<empty>") { "" } else { quoted.unwrap_or(text) }
}

/// The options that the searcher does not hold itself.
#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) lines: usize,
    pub(crate) move_overhead: Duration,
    pub(crate) variant: Variant,
    pub(crate) shows_chances: bool,
    #[cfg(feature = "book")]
    pub(crate) book: crate::book::OwnBook,
    #[cfg(feature = "syzygy")]
    pub(crate) syzygy: crate::syzygy::Syzygy,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            lines: MULTI_PV.default,
            move_overhead: Duration::from_millis(MOVE_OVERHEAD.default as u64),
            variant: Variant::Standard,
            shows_chances: false,
            #[cfg(feature = "book")]
            book: Default::default(),
            #[cfg(feature = "syzygy")]
            syzygy: Default::default(),
        }
    }
}

impl Options {
    /// The `option` lines.
    pub(crate) fn declarations(evaluator: &impl Evaluator) -> String {
        let spin = |Spin { name, default, min, max }| {
            format!("option name {name} type spin default {default} min {min} max {max}\n")
        };
        let files: &[&str] = &[
            #[cfg(feature = "syzygy")]
            crate::syzygy::Syzygy::DECLARATION,
            #[cfg(feature = "book")]
            crate::book::OwnBook::DECLARATION,
        ];
        [HASH, THREADS, MULTI_PV, MOVE_OVERHEAD, SKILL_LEVEL].map(spin).concat()
            + &tunable().map(spin).collect::<String>()
            + &evaluator.settings().iter().map(declare).collect::<String>()
            + &files.concat()
            + "option name Ponder type check default false\n\
               option name UCI_Chess960 type check default false\n\
               option name UCI_ShowWDL type check default false\n\
               option name Clear Hash type button"
    }

    /// Returns what there is to tell the user.
    pub(crate) fn set(
        &mut self,
        searcher: &mut Searcher<impl Evaluator + Clone + Send>,
        name: &str,
        value: &str,
    ) -> Result<Vec<String>, Complaint> {
        match name.to_ascii_lowercase().as_str() {
            "hash" => searcher.set_hash_mib(HASH.parse(value)?)?,
            "threads" => searcher.set_threads(THREADS.parse(value)?)?,
            "multipv" => self.lines = MULTI_PV.parse(value)?,
            "move overhead" => self.move_overhead = Duration::from_millis(MOVE_OVERHEAD.parse(value)? as u64),
            // The GUI only says that it may send `go ponder`.
            "ponder" => _ = parse_check("Ponder", value)?,
            "uci_chess960" => self.variant = Variant::chess960_if(parse_check("UCI_Chess960", value)?),
            "uci_showwdl" => self.shows_chances = parse_check("UCI_ShowWDL", value)?,
            "skill level" => searcher.set_level(SKILL_LEVEL.parse(value)? as u32),
            #[cfg(feature = "syzygy")]
            "syzygypath" => return Ok(self.syzygy.set(searcher, parse_path(value))),
            #[cfg(feature = "book")]
            "ownbook" => self.book.is_on = parse_check("OwnBook", value)?,
            #[cfg(feature = "book")]
            "bookfile" => return Ok(Vec::from_iter(self.book.open(parse_path(value)))),
            "clear hash" => searcher.clear(),
            #[cfg(feature = "tuning")]
            name if let Some(spin) = tunable().find(|spin| spin.name == name) => {
                searcher
                    .parameters_mut()
                    .set(name, spin.parse(value)? as i32)
                    .expect("it is listed and in range");
            }
            _ => set_evaluator(searcher, name, parse_path(value))?,
        }
        Ok(Vec::new())
    }
}
