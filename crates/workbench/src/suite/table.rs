//! A table, read by its header.

use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};
use schlagwerk_position::Setup;

use super::{
    cells::{Cell, Column},
    entry::LineError,
    words::{SEPARATORS, boards, find_check, is_padding},
};

/// Splits one record at a time, so that a stray quote cannot swallow the rest of a file.
#[derive(Debug)]
struct Splitter(csv::Reader<Cursor<Vec<u8>>>);

impl Splitter {
    fn new(separator: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator as u8);
        Self(builder.from_reader(Cursor::default()))
    }

    fn split(&mut self, text: &str) -> Result<Vec<String>, LineError> {
        let mut record = StringRecord::new();
        *self.0.get_mut() = Cursor::new(text.into());
        let rewound = self.0.seek_raw(SeekFrom::Start(0), Position::new());
        rewound
            .and_then(|()| self.0.read_record(&mut record))
            .map_err(|error| LineError::Input((&*error.to_string()).into()))?;
        Ok(record.iter().map(|cell| cell.trim_matches(is_padding).to_owned()).collect())
    }
}

/// A line that names columns.
#[derive(Debug)]
pub(super) struct Header {
    separator: char,
    columns: Vec<Column>,
}

impl Header {
    /// The header that a line is, if it names a column of positions or says where depths and counts are.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.trim_start_matches(['#', '/', ' ']);
        let headers =
            SEPARATORS.into_iter().filter(|&separator| line.contains(separator)).filter_map(|separator| {
                let columns = Splitter::new(separator)
                    .split(line)
                    .ok()?
                    .iter()
                    .map(|name| Column::named(name))
                    .collect();
                Some(Self { separator, columns })
            });
        let is_header = |header: &Self| header.has(&Column::Fen) || header.has_pair();
        headers.filter(is_header).max_by_key(|header| header.columns.len()).filter(|_| boards(line) == 0)
    }

    fn has(&self, column: &Column) -> bool {
        self.columns.contains(column)
    }

    fn has_pair(&self) -> bool {
        self.has(&Column::Depth) && self.has(&Column::Nodes)
    }

    /// Whether it says what the counts are.
    pub(super) fn names_counts(&self) -> bool {
        self.has_pair() || self.columns.iter().any(|column| matches!(column, Column::NodesAt(_)))
    }
}

#[derive(Debug)]
pub(super) struct Table {
    splitter: Splitter,
    columns: Vec<Column>,
    fen_at: usize,
}

impl Table {
    /// The table that a header and its first row begin. There is none if the row explains itself, or has more
    /// cells than a header that is then a mere title.
    pub(super) fn new(header: &Header, row: &str) -> Option<Self> {
        let separator = [header.separator].into_iter().chain(SEPARATORS).find(|&mark| row.contains(mark))?;
        let mut splitter = Splitter::new(separator);
        let cells = splitter.split(row).ok()?;
        // A column called `position` may well hold names.
        let fen_at = (0..header.columns.len())
            .map(|at| {
                (cells.get(at).is_some_and(|cell| boards(cell) > 0), header.columns[at] == Column::Fen, at)
            })
            .filter(|&(has_board, is_named, _)| has_board || is_named)
            .min_by_key(|&(has_board, is_named, _)| (!has_board, !is_named))?
            .2;
        let has_operations = |fen: &String| Setup::parse_prefix(fen).is_ok_and(|(_, rest)| !rest.is_empty());
        let is_data =
            |column: &Column| !matches!(column, Column::Id | Column::Other(_)) || !header.names_counts();
        let has_check = header
            .columns
            .iter()
            .zip(&cells)
            .any(|(column, cell)| is_data(column) && find_check(cell).is_some());
        let explains_itself = has_check || cells.get(fen_at).is_some_and(has_operations);
        let fits = header.names_counts() || filled(&cells) <= header.columns.len();
        (fits && !explains_itself).then(|| Self { splitter, columns: header.columns.clone(), fen_at })
    }

    /// A row's FEN and its other cells; `None` for the header over again, as in files that were joined.
    pub(super) fn read(&mut self, row: &str) -> Result<Option<(String, Vec<Cell>)>, LineError> {
        let mut cells = self.splitter.split(row)?;
        if boards(row) == 0 && cells.iter().map(|name| Column::named(name)).eq(self.columns.iter().cloned()) {
            return Ok(None);
        }
        if filled(&cells) > self.columns.len() {
            return Err(LineError::ExtraCells { cells: filled(&cells), columns: self.columns.len() });
        }
        cells.resize(self.columns.len(), String::new());
        let fen = std::mem::take(&mut cells[self.fen_at]);
        let cells = self.columns.iter().cloned().zip(cells).map(|(column, text)| Cell { column, text });
        Ok(Some((fen, cells.collect())))
    }
}

/// The number of cells up to the last that is not empty.
fn filled(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}
