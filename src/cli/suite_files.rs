//! Reading a whole suite, for the commands that need all its positions at once.

use anyhow::{Result, ensure};
use schlagwerk_workbench::suite::{Entry, Place, Remarks};

use crate::terminal::{note, remark_lines};

const MAX_POSITIONS: usize = 2_000_000;

/// What `convert` makes of each position and its line, and the number of bad lines, which have been reported.
pub(crate) fn read_all<T, U>(
    name: &str,
    entries: impl Iterator<Item = (usize, Entry<T>)>,
    convert: impl Fn(usize, T) -> Result<U>,
) -> Result<(Vec<U>, usize)> {
    let (mut positions, mut notes, mut errors) = (Vec::new(), Remarks::default(), Remarks::default());
    for (line, entry) in entries {
        let place = || Place { source: name.into(), line };
        match entry {
            Entry::Case(case) => match convert(line, case) {
                Ok(position) => positions.push(position),
                Err(error) => errors.push(place(), error),
            },
            Entry::Note(text) => notes.push(place(), text),
            Entry::Unreadable(error) => errors.push(place(), error.into()),
        }
        ensure!(
            positions.len() + errors.count() <= MAX_POSITIONS,
            "{name} has more than {MAX_POSITIONS} positions"
        );
    }
    [remark_lines("note", &notes), remark_lines("error", &errors)].concat().into_iter().for_each(note);
    ensure!(positions.len() + errors.count() > 0, "{name} is empty: it holds no positions");
    Ok((positions, errors.count()))
}
