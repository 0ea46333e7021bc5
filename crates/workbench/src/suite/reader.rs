//! Reading a perft suite from a stream.

use std::{collections::VecDeque, io::BufRead};

use schlagwerk_position::Variant;

use super::{
    bare::Reading,
    case::Case,
    entry::{Entry, LineError, Note},
    fields::Fields,
    records::{Record, Records, Rest},
};
use crate::Root;

/// The lines, from the first with bare numbers, that settle what those mean.
const SAMPLE_LINES: usize = 1000;

/// The most unknown names that are remembered, so as to note each only once.
const MAX_UNKNOWN: usize = 100;

/// An iterator over the entries of a perft suite in any of the forms that `docs/suites.md` lists, each with
/// the number of its line.
///
/// ```
/// use schlagwerk_workbench::suite::{Check, Reader};
///
/// let table = "name,nodes,depth,fen\nkings,25,2,4k3/8/8/8/8/8/8/4K3 w - -";
/// let case = Reader::new(table.as_bytes()).find_map(|(_, entry)| entry.into_case()).unwrap();
/// assert_eq!(case.checks, [Check { depth: 2, nodes: 25 }]);
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    records: Records<R>,
    /// The lines that were read to settle the reading.
    ahead: VecDeque<(usize, Entry<Line>)>,
    reading: Option<Reading>,
    /// The position that `perft` lines add to, and its line.
    block: Option<(usize, Box<Case>)>,
    unknown: Vec<String>,
    needs_counts: bool,
    ready: VecDeque<(usize, Entry<Box<Case>>)>,
}

/// A position or a `perft` line, with its fields taken apart.
#[derive(Debug)]
struct Line {
    root: Option<Root>,
    id: Option<String>,
    opens_block: bool,
    fields: Result<Fields, LineError>,
}

impl Line {
    fn new(record: Record) -> Self {
        match record {
            Record::Perft(text) => {
                Self { root: None, id: None, opens_block: true, fields: Fields::from_text(&text) }
            }
            Record::Position(row) => {
                let fields = match &row.rest {
                    Rest::Text(text) => Fields::from_text(text),
                    Rest::Cells(cells) => Fields::from_cells(cells),
                };
                Self { root: Some(row.root), id: row.id, opens_block: row.opens_block, fields }
            }
        }
    }

    fn with_bare_numbers(entry: &Entry<Self>) -> Option<(&Root, &Fields)> {
        let Entry::Case(Self { root: Some(root), fields: Ok(fields), .. }) = entry else { return None };
        (!fields.bare.is_empty()).then_some((root, fields))
    }
}

impl<R: BufRead> Reader<R> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        Self {
            records: Records::new(input),
            ahead: VecDeque::new(),
            reading: None,
            block: None,
            unknown: Vec::new(),
            needs_counts: true,
            ready: VecDeque::new(),
        }
    }

    /// Declares how `KQkq` are read. With no declared mode they are X-FEN.
    #[must_use]
    pub fn in_mode(mut self, declared: Option<Variant>) -> Self {
        self.records.declare(declared);
        self
    }

    /// Accepts positions that have no counts, as in a plain list of FENs.
    #[must_use]
    pub fn without_counts(self) -> Self {
        Self { needs_counts: false, ..self }
    }

    fn next_line(&mut self) -> Option<(usize, Entry<Line>)> {
        let mut lines =
            self.records.by_ref().map(|(at, entry)| (at, entry.and_then(|record| Ok(Line::new(record)))));
        let (at, entry) = self.ahead.pop_front().or_else(|| lines.next())?;
        if let Some(first) = Line::with_bare_numbers(&entry).filter(|_| self.reading.is_none()) {
            self.ahead.extend(lines.take(SAMPLE_LINES - 1));
            let others = self.ahead.iter().filter_map(|(_, entry)| Line::with_bare_numbers(entry));
            let (reading, is_needed) =
                Reading::settle(&[first].into_iter().chain(others).collect::<Vec<_>>());
            self.reading = Some(reading);
            self.ready.extend((!is_needed).then(|| (at, Entry::Note(Note::Reading(reading.name())))));
        }
        Some((at, entry))
    }

    fn accept(&mut self, at: usize, Line { root, id, opens_block, fields }: Line) -> Result<(), LineError> {
        let Some(root) = root else {
            let fields = self.noting_unknown(at, fields?);
            self.block.as_mut().ok_or(LineError::NoBlock)?.1.checks.extend(fields.checks);
            return Ok(());
        };
        self.close_block();
        let fields = fields.and_then(|fields| match self.reading.filter(|_| !fields.bare.is_empty()) {
            Some(reading) => Ok(Fields { checks: reading.checks(&fields.bare)?, ..fields }),
            None => Ok(fields),
        });
        let fields = match fields {
            Err(error) if !self.needs_counts => {
                self.ready.push_back((at, Entry::Note(Note::NotCounts(error))));
                Fields::default()
            }
            fields => self.noting_unknown(at, fields?),
        };
        self.block = Some((at, Box::new(Case { root, checks: fields.checks, id: fields.id.or(id) })));
        if !opens_block {
            self.close_block();
        }
        Ok(())
    }

    fn noting_unknown(&mut self, at: usize, mut fields: Fields) -> Fields {
        for name in fields.unknown.drain(..).filter(|_| self.needs_counts) {
            if !self.unknown.contains(&name) {
                self.ready.push_back((at, Entry::Note(Note::Unknown((&*name).into()))));
                self.unknown.extend((self.unknown.len() < MAX_UNKNOWN).then_some(name));
            }
        }
        fields
    }

    fn close_block(&mut self) {
        if let Some((at, case)) = self.block.take() {
            let lacks_counts = self.needs_counts && case.checks.is_empty();
            self.ready.push_back((
                at,
                if lacks_counts { Entry::Unreadable(LineError::NoCount) } else { Entry::Case(case) },
            ));
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = (usize, Entry<Box<Case>>);

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.next_line() {
                Some((at, Entry::Case(line))) => {
                    let error = self.accept(at, line).err();
                    self.ready.extend(error.map(|error| (at, Entry::Unreadable(error))));
                }
                Some((at, Entry::Note(note))) => self.ready.push_back((at, Entry::Note(note))),
                Some((at, Entry::Unreadable(error))) => {
                    // It may have been meant to open a block, whose counts are not this one's.
                    self.close_block();
                    self.ready.push_back((at, Entry::Unreadable(error)));
                }
                None => {
                    self.close_block();
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}
