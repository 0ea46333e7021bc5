//! The results of a run.

use std::{fmt, io, sync::Arc};

use quick_xml::{Writer, events::BytesText};

use super::Check;
use crate::{Root, external};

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
pub enum Found {
    /// Another count.
    Count(u128),
    /// No count at all.
    Breakdown(external::Breakdown),
}

/// A check that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The position.
    pub root: Root,
    /// What was expected.
    pub check: Check,
    /// What happened.
    pub found: Found,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: depth {}: expected {}, ", self.root, self.check.depth, self.check.nodes)?;
        match &self.found {
            Found::Count(count) => write!(f, "found {count}"),
            Found::Breakdown(breakdown) => write!(f, "but {breakdown}"),
        }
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
pub(super) enum Verdict {
    Passed,
    Skipped,
    Failed(Box<str>),
    Unreadable(Box<str>),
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
    pub problems: Remarks<String>,
    /// What was passed over or repaired.
    pub notes: Remarks<String>,
    verdicts: Option<Vec<(Place, Verdict)>>,
}

impl Report {
    /// A report that also remembers each line's verdict, for [`Self::write_junit`].
    pub fn itemised() -> Self {
        Self { verdicts: Some(Vec::new()), ..Self::default() }
    }

    /// Whether every line was read, nothing failed, and something was checked.
    pub fn is_pass(&self) -> bool {
        self.passed > 0 && self.failed == 0 && self.problems.count() == 0
    }

    pub(super) fn itemise(&mut self, place: &Place, verdict: impl FnOnce() -> Verdict) {
        if let Some(verdicts) = &mut self.verdicts {
            verdicts.push((place.clone(), verdict()));
        }
    }

    /// Writes JUnit XML, with a test case for each line of an [itemised](Self::itemised) report.
    pub fn write_junit(&self, out: impl io::Write) -> io::Result<()> {
        let verdicts = self.verdicts.as_deref().unwrap_or_default();
        let count =
            |kind: fn(&Verdict) -> bool| verdicts.iter().filter(|item| kind(&item.1)).count().to_string();
        let totals = [
            ("name", "perft".to_owned()),
            ("tests", count(|_| true)),
            ("failures", count(|verdict| matches!(verdict, Verdict::Failed(_)))),
            ("errors", count(|verdict| matches!(verdict, Verdict::Unreadable(_)))),
            ("skipped", count(|verdict| matches!(verdict, Verdict::Skipped))),
        ];
        let mut xml = Writer::new_with_indent(out, ' ', 2);
        let suite = xml
            .create_element("testsuite")
            .with_attributes(totals.iter().map(|(key, value)| (*key, &**value)));
        suite.write_inner_content(|xml| {
            verdicts.iter().try_for_each(|(place, verdict)| write_case(xml, place, verdict))
        })?;
        writeln!(xml.get_mut())
    }
}

fn write_case(xml: &mut Writer<impl io::Write>, place: &Place, verdict: &Verdict) -> io::Result<()> {
    // XML cannot hold control characters, even escaped.
    let (source, name) = (place.source.replace(char::is_control, "?"), format!("line {}", place.line));
    let case = xml.create_element("testcase").with_attributes([("classname", &*source), ("name", &*name)]);
    let (element, message) = match verdict {
        Verdict::Passed => return case.write_empty().map(drop),
        Verdict::Skipped => ("skipped", "no check was run"),
        Verdict::Failed(message) => ("failure", &**message),
        Verdict::Unreadable(message) => ("error", &**message),
    };
    let detail = |xml: &mut Writer<_>| {
        xml.create_element(element)
            .with_attribute(("message", message))
            .write_text_content(BytesText::new(message))
            .map(drop)
    };
    case.write_inner_content(detail).map(drop)
}
