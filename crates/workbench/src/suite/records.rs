//! What every kind of suite shares: lines, comments, titles, tables, JSON and the position itself.

use std::{
    collections::VecDeque,
    io::{self, BufRead, Read},
};

use schlagwerk_position::{FenError, Setup, Variant};
use schlagwerk_runtime::Lines;

use super::{
    cells::Cell,
    entry::{Entry, LineError, Note},
    json,
    table::{Header, Table},
    words::{SEPARATORS, boards, has_data, is_filler, is_padding, strip_keyword},
};
use crate::Root;

const MAX_LINE_BYTES: usize = 1 << 16;

/// An input with no line ending in this many bytes may never have one.
const MAX_SKIPPED_BYTES: u64 = 1 << 26;

/// The most title lines before the first position.
const MAX_TITLES: usize = 4;

#[derive(Debug)]
pub(super) enum Record {
    Position(Box<Row>),
    /// A line such as `perft 1 20`, which adds to a block.
    Perft(String),
}

#[derive(Debug)]
pub(super) struct Row {
    pub(super) root: Root,
    pub(super) rest: Rest,
    /// What an `id` line has called it.
    pub(super) id: Option<String>,
    /// Whether `perft` lines may follow.
    pub(super) opens_block: bool,
}

/// What comes with a position.
#[derive(Debug)]
pub(super) enum Rest {
    Text(String),
    Cells(Vec<Cell>),
}

#[derive(Debug)]
enum Format {
    /// No position has been met yet. The header, if there is one, keeps its note in case it is only a title.
    Unsettled {
        titles: usize,
        header: Option<(Header, Option<(usize, Note)>)>,
    },
    Lines,
    Table(Box<Table>),
}

#[derive(Debug)]
pub(super) struct Records<R> {
    lines: Lines<R>,
    /// A line that was read in search of a closing quote, and did not belong to it.
    unread: Option<Result<String, LineError>>,
    format: Format,
    maker: RowMaker,
    has_ended: bool,
}

/// Turns text into rows, and queues them with the notes about them.
#[derive(Debug, Default)]
struct RowMaker {
    declared: Option<Variant>,
    has_noted_xfen: bool,
    id: Option<String>,
    ready: VecDeque<(usize, Entry<Record>)>,
}

impl<R: BufRead> Records<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input, MAX_LINE_BYTES),
            unread: None,
            format: Format::Unsettled { titles: 0, header: None },
            maker: RowMaker::default(),
            has_ended: false,
        }
    }

    pub(super) fn declare(&mut self, variant: Option<Variant>) {
        self.maker.declared = variant;
    }

    /// The next line as text. A JSON list is queued whole instead, and ends the input.
    fn next_line(&mut self) -> Option<Result<String, LineError>> {
        if self.unread.is_some() || self.has_ended {
            return self.unread.take();
        }
        match self.lines.advance() {
            Ok(true) => {}
            ending => {
                self.has_ended = true;
                return ending.err().map(|error| Err(LineError::Input((&*error.to_string()).into())));
            }
        }
        if matches!(self.format, Format::Unsettled { .. }) && json::opens_list(self.lines.bytes()) {
            let (first, start) = (self.lines.number(), io::Cursor::new(self.lines.bytes().to_vec()));
            json::read_list(start.chain(self.lines.rest()), |endings, item| {
                self.maker.add_cells(first + endings, item);
            });
            self.has_ended = true;
            return None;
        }
        if let Err(too_long) = self.lines.text() {
            self.has_ended = !reaches_ending(self.lines.rest().take(MAX_SKIPPED_BYTES));
            return Some(Err(too_long.into()));
        }
        Some(Ok(schlagwerk_pgn::decode(self.lines.bytes().trim_ascii_end()).into_owned()))
    }

    fn accept(&mut self, mut text: String) {
        let line = self.lines.number();
        let content = text.trim_start_matches(is_filler);
        let is_comment = ["#", "//", "```"].iter().any(|mark| content.starts_with(mark));
        if content.is_empty() {
            return;
        }
        if !is_comment && matches!(self.format, Format::Table(_) | Format::Unsettled { header: Some(_), .. })
        {
            self.complete_row(&mut text);
        }
        if self.is_preamble(line, &text, is_comment) || is_comment {
            return;
        }
        match &mut self.format {
            Format::Table(table) => {
                table.read(&text).transpose().into_iter().for_each(|row| self.maker.add_cells(line, row))
            }
            _ => self.maker.add_line(line, text.trim_start_matches(is_filler)),
        }
    }

    /// Takes in a title or a header, and settles the format at the first line that is neither.
    fn is_preamble(&mut self, line: usize, text: &str, is_comment: bool) -> bool {
        let Format::Unsettled { titles, header } = &mut self.format else { return false };
        let as_title = (line, Note::Title(text.trim().into()));
        let mut note = |(line, note)| self.maker.ready.push_back((line, Entry::Note(note)));
        if let Some(found) = Header::parse(text).filter(|found| !is_comment || found.names_counts()) {
            let earlier = header.replace((found, (!is_comment).then_some(as_title)));
            earlier.and_then(|(_, title)| title).map(note);
            return true;
        }
        if is_comment || block_name(text).is_some() {
            return false;
        }
        if *titles < MAX_TITLES && !has_data(text) {
            *titles += 1;
            note(as_title);
            return true;
        }
        let table = header.as_ref().and_then(|(header, _)| Table::new(header, text));
        header.take().and_then(|(_, title)| title).filter(|_| table.is_none()).map(note);
        self.format = table.map_or(Format::Lines, |table| Format::Table(Box::new(table)));
        false
    }

    /// Adds the lines over which a quoted cell runs. A second board shows that the quote is a stray one.
    fn complete_row(&mut self, row: &mut String) {
        let (mut quotes, mut has_board) = (row.matches('"').count(), boards(row) > 0);
        while quotes % 2 == 1 && row.len() < MAX_LINE_BYTES {
            match self.next_line() {
                Some(Ok(more)) if !has_board || boards(&more) == 0 => {
                    (quotes, has_board) =
                        (quotes + more.matches('"').count(), has_board || boards(&more) > 0);
                    row.extend([" ", &more]);
                }
                other => return self.unread = other,
            }
        }
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = (usize, Entry<Record>);

    fn next(&mut self) -> Option<Self::Item> {
        while self.maker.ready.is_empty() {
            match self.next_line() {
                Some(Ok(text)) => self.accept(text),
                Some(Err(error)) => return Some((self.lines.number(), Entry::Unreadable(error))),
                None => break,
            }
        }
        self.maker.ready.pop_front()
    }
}

impl RowMaker {
    fn add_cells(&mut self, line: usize, row: Result<(String, Vec<Cell>), LineError>) {
        let row = row.and_then(|(fen, cells)| match Setup::parse_prefix_as(&fen, self.declared)? {
            (setup, "") => self.row(line, setup, Rest::Cells(cells), false),
            (_, rest) => Err(FenError::Trailing(rest.into()).into()),
        });
        self.ready.push_back((line, row.into()));
    }

    fn add_line(&mut self, line: usize, text: &str) {
        if let Some(name) = block_name(text) {
            return self.id = Some(name.into());
        }
        let has_depth = |rest: &str| rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let record = match strip_keyword(text, "perft").is_some_and(has_depth) {
            true => Ok(Record::Perft(text.into())),
            false => self.position(line, text),
        };
        self.ready.push_back((line, record.into()));
    }

    fn position(&mut self, line: usize, text: &str) -> Result<Record, LineError> {
        let block = strip_keyword(text, "epd").or_else(|| strip_keyword(text, "fen"));
        let text = block.unwrap_or(text);
        // A tab ends the FEN unless tabs are what stands between its fields.
        let tab_ends_fen = text.split('\t').next().is_some_and(|cell| cell.trim().contains(' '));
        let ends_fen = |c| c == '#' || SEPARATORS.contains(&c) && (c != '\t' || tab_ends_fen);
        let (fen, after) = text.split_at(text.find(ends_fen).unwrap_or(text.len()));
        let (setup, rest) = Setup::parse_prefix_as(fen, self.declared).map_err(|error| {
            if boards(after) > 0 && boards(fen) == 0 { LineError::FenNotFirst } else { error.into() }
        })?;
        self.row(line, setup, Rest::Text([rest, after].concat()), block.is_some())
    }

    fn row(&mut self, line: usize, setup: Setup, rest: Rest, opens_block: bool) -> Result<Record, LineError> {
        let (id, repairs, is_undeclared) = (self.id.take(), setup.repairs(), setup.variant.is_none());
        let root = Root::new(setup).map_err(FenError::from)?;
        if !repairs.is_empty() {
            self.ready.push_back((line, Entry::Note(Note::Repaired(repairs))));
        }
        if is_undeclared && root.position.variant() == Variant::Chess960 && !self.has_noted_xfen {
            self.has_noted_xfen = true;
            self.ready.push_back((line, Entry::Note(Note::XFen)));
        }
        Ok(Record::Position(Box::new(Row { root, rest, id, opens_block })))
    }
}

/// The name on a line such as `id start`.
fn block_name(line: &str) -> Option<&str> {
    let name = strip_keyword(line.trim_start_matches(is_filler), "id").filter(|_| !has_data(line))?;
    Some(name.trim_matches(|c| is_padding(c) || c == ';'))
}

/// Reads up to the next line ending, and says whether there is one.
fn reaches_ending(mut input: impl BufRead) -> bool {
    while let Ok(buffer @ [_, ..]) = input.fill_buf() {
        if buffer.iter().any(|byte| b"\r\n".contains(byte)) {
            return true;
        }
        let length = buffer.len();
        input.consume(length);
    }
    false
}
