//! Perft suites: reading them as they are published, running them, and writing fresh ones.

mod grammar;
mod header;
mod lines;
mod reader;
mod report;
mod runner;

use std::fmt;

pub use grammar::has_board;
pub use lines::{Lines, MAX_LINE_BYTES};
pub use reader::{Entry, MAX_TITLES, Reader};
pub use report::{Failure, Found, Place, Remarks, Report};
pub use runner::Runner;
use schlagwerk_perft::{Options, Perft};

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
}

impl Case {
    /// A position with our own counts for each depth up to `depth`.
    pub fn solved(root: Root, depth: u32) -> Result<Self, Error> {
        Self::solved_with(root, depth, &Options::default())
    }

    /// [`Self::solved`], counting as `options` say.
    pub fn solved_with(root: Root, depth: u32, options: &Options) -> Result<Self, Error> {
        let perft = Perft::for_job(options.clone(), &root.position, depth)?;
        let check = |depth| Ok(Check { depth, nodes: perft.count(&root.position, depth)? });
        let checks = (1..=depth).map(check).collect::<Result<_, Error>>()?;
        Ok(Self { root, checks })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.root)?;
        self.checks.iter().try_for_each(|check| write!(f, " ;D{} {}", check.depth, check.nodes))
    }
}
