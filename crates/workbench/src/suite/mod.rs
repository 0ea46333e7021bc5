//! Suites: reading them as they are published, running them, and writing fresh ones.

mod bare;
mod case;
mod cells;
mod entry;
mod epds;
mod fields;
mod json;
mod junit;
mod reader;
mod records;
mod report;
mod runner;
mod table;
mod words;

pub use case::{BUILT_IN, Case, Check, STANDARD};
pub use entry::{Entry, LineError, Note};
pub use epds::EpdReader;
pub use junit::{is_junit, write_junit};
pub use reader::Reader;
pub use report::{Failure, Found, Place, Remarks, Report};
pub use runner::Runner;
