//! A position and what is expected of it.

use std::fmt;

use schlagwerk_perft::Perft;

use crate::{Error, Root};

/// The six standard perft positions, with their published counts.
pub const STANDARD: &str = include_str!("../../suites/standard.epd");

/// The built-in suite: [`STANDARD`], a position for each rare rule, and Chess960.
pub const BUILT_IN: &str = concat!(
    include_str!("../../suites/standard.epd"),
    include_str!("../../suites/rules.epd"),
    include_str!("../../suites/chess960.epd"),
    include_str!("../../suites/double-chess960.epd"),
);

/// The count that a position should have at one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    /// The depth.
    pub depth: u32,
    /// The leaves there.
    pub nodes: u128,
}

/// A position with its expected counts. It displays as a line of a suite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The position.
    pub root: Root,
    /// What is expected of it.
    pub checks: Vec<Check>,
    /// Its name, or what it is there to test.
    pub id: Option<String>,
}

impl Case {
    /// A position with our own counts for each depth up to `depth`.
    ///
    /// # Errors
    /// If one of the counts cannot be made.
    pub fn solved(root: Root, depth: u32, perft: &Perft) -> Result<Self, Error> {
        let check = |depth| Ok(Check { depth, nodes: perft.count(&root.position, depth)? });
        let checks = (1..=depth).map(check).collect::<Result<_, Error>>()?;
        Ok(Self { root, checks, id: None })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.root)?;
        self.checks.iter().try_for_each(|check| write!(f, " ;D{} {}", check.depth, check.nodes))?;
        // EPD has no escapes.
        let id = self.id.as_ref().map(|id| id.replace('"', "'").replace(char::is_control, " "));
        id.map_or(Ok(()), |id| write!(f, " ;id \"{id}\""))
    }
}
