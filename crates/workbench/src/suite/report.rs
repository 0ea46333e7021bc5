//! The results of a run.

use std::{fmt, sync::Arc};

use schlagwerk_position::Excerpt;

use super::{
    case::{Case, Check},
    entry::{LineError, Note},
};
use crate::{Root, external::Mishap};

/// A line of a suite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The suite's name.
    pub source: Arc<str>,
    /// The line's number, from 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}", self.source, self.line)
    }
}

/// What came in place of the expected count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// Another count.
    Count(u128),
    /// A count that does not fit in 128 bits.
    Overflow,
    /// No count at all.
    Mishap(Mishap),
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "found {count}"),
            Self::Overflow => f.write_str("the count does not fit in 128 bits"),
            Self::Mishap(mishap) => mishap.fmt(f),
        }
    }
}

/// A check that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The position.
    pub root: Root,
    /// Its name, or what it is there to test.
    pub id: Option<String>,
    /// What was expected.
    pub check: Check,
    /// What happened.
    pub found: Found,
}

impl Failure {
    pub(crate) fn new(case: &Case, check: Check, found: Found) -> Self {
        Self { root: case.root.clone(), id: case.id.clone(), check, found }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: depth {}: expected {}, ", self.root, self.check.depth, self.check.nodes)?;
        write!(f, "{}{}", if matches!(self.found, Found::Count(_)) { "" } else { "but " }, self.found)?;
        if let Some(id) = &self.id {
            write!(f, "; it tests {}", Excerpt::from(&**id))?;
        }
        if !self.root.is_plausible() {
            f.write_str("; no game reaches it")?;
        }
        Ok(())
    }
}

/// The first 20 remarks of one kind, and the number of the others.
#[derive(Clone, Debug)]
pub struct Remarks<T> {
    /// The first ones, each with the line that it is about.
    pub first: Vec<(Place, T)>,
    /// How many more there were.
    pub more: usize,
}

impl<T> Default for Remarks<T> {
    fn default() -> Self {
        Self { first: Vec::new(), more: 0 }
    }
}

impl<T> Remarks<T> {
    /// Adds a remark.
    pub fn push(&mut self, place: Place, remark: T) {
        if self.first.len() < 20 { self.first.push((place, remark)) } else { self.more += 1 }
    }

    /// How many there were.
    pub fn count(&self) -> usize {
        self.first.len() + self.more
    }
}

/// How one line fared, for JUnit.
#[derive(Clone, Debug)]
pub(super) enum Grade {
    Passed,
    Skipped,
    Failed(Box<str>),
    Error(Box<str>),
}

/// The results of one or more suites. `passed`, `failed` and `skipped` count checks of a position at a depth.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The positions read.
    pub positions: usize,
    /// The checks that gave the expected count.
    pub passed: usize,
    /// The checks that did not.
    pub failed: usize,
    /// The checks beyond the limits, or that the other program could not be asked.
    pub skipped: usize,
    /// The leaves of the checks that passed.
    pub nodes: u128,
    /// The checks that failed.
    pub failures: Remarks<Failure>,
    /// The lines that could not be read.
    pub errors: Remarks<LineError>,
    /// What was passed over or repaired.
    pub notes: Remarks<Note>,
    grades: Option<Vec<(Place, Grade)>>,
}

impl Report {
    /// A report that also remembers how each line fared, for [`write_junit`](super::write_junit).
    pub fn itemised() -> Self {
        Self { grades: Some(Vec::new()), ..Self::default() }
    }

    /// Whether every line was read, nothing failed, and something was checked.
    pub fn is_pass(&self) -> bool {
        self.passed > 0 && self.failed == 0 && self.errors.count() == 0
    }

    pub(super) fn itemise(&mut self, place: &Place, grade: impl FnOnce() -> Grade) {
        if let Some(grades) = &mut self.grades {
            grades.push((place.clone(), grade()));
        }
    }

    pub(super) fn grades(&self) -> &[(Place, Grade)] {
        self.grades.as_deref().unwrap_or_default()
    }
}
