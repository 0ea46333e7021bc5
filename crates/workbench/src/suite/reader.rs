//! Reading a suite from a stream.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{self, BufRead, Read},
};

use schlagwerk_position::{Excerpt, Repairs, Setup};
use serde_json::{Value, value::RawValue};

use super::{
    Case,
    grammar::{self, Line},
};
use crate::Root;

/// The longest line.
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// The largest suite that has to be read whole: a JSON list, or text with no line feeds.
const MAX_WHOLE_BYTES: usize = 1 << 26;

/// The most title and header lines before the first position.
const MAX_TITLES: usize = 4;

/// What a line of a suite yields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A position to check.
    Case(Box<Case>),
    /// Something that was passed over or repaired.
    Note(String),
    /// Why the line cannot be read.
    Problem(String),
}

/// An iterator over the entries of a suite in any of the forms that `docs/suites.md` lists, each with the
/// number of its line.
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    line: Vec<u8>,
    line_number: usize,
    ready: VecDeque<(usize, Entry)>,
    /// The position that `perft` lines add to, and its line.
    block: Option<(usize, Box<Case>)>,
    titles_allowed: usize,
    needs_counts: bool,
    has_ended: bool,
}

impl<R: BufRead> Reader<R> {
    /// A reader at the start of `input`, which is UTF-8.
    pub fn new(input: R) -> Self {
        Self {
            input,
            line: Vec::new(),
            line_number: 0,
            ready: VecDeque::new(),
            block: None,
            titles_allowed: MAX_TITLES,
            needs_counts: true,
            has_ended: false,
        }
    }

    /// Accepts positions that have no counts, as in a plain list of FENs.
    #[must_use]
    pub fn without_counts(self) -> Self {
        Self { needs_counts: false, ..self }
    }

    fn read_line(&mut self) -> io::Result<()> {
        self.line.clear();
        self.line_number += 1;
        self.input.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut self.line)?;
        let line = std::mem::take(&mut self.line);
        let text = String::from_utf8_lossy(&line);
        if self.titles_allowed > 0 && opens_json(&text) {
            return self.read_json(line);
        }
        // Old Macintosh files end their lines with a carriage return alone.
        if text.trim_end().contains('\r') {
            return self.read_carriage_returns(line);
        }
        if line.len() == MAX_LINE_BYTES {
            return Err(io::Error::other(format!("the line is longer than {} KiB", MAX_LINE_BYTES >> 10)));
        }
        self.has_ended = line.is_empty();
        self.accept(&text);
        self.line = line;
        Ok(())
    }

    fn read_carriage_returns(&mut self, mut bytes: Vec<u8>) -> io::Result<()> {
        if !bytes.ends_with(b"\n") {
            self.read_rest(&mut bytes)?;
        }
        self.line_number -= 1;
        for line in String::from_utf8_lossy(bytes.trim_ascii_end()).split('\r') {
            self.line_number += 1;
            self.accept(line);
        }
        Ok(())
    }

    fn read_rest(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.has_ended = true;
        self.input.by_ref().take(MAX_WHOLE_BYTES as u64).read_to_end(bytes)?;
        if bytes.len() > MAX_WHOLE_BYTES {
            return Err(io::Error::other(format!(
                "a suite in this form is limited to {} MiB",
                MAX_WHOLE_BYTES >> 20
            )));
        }
        Ok(())
    }

    fn accept(&mut self, text: &str) {
        let parsed = grammar::parse_line(text);
        if !matches!(parsed, Ok(Line::Blank | Line::Checks(_))) {
            self.close_block();
        }
        match parsed {
            Ok(Line::Blank) => {}
            Ok(Line::Checks(checks)) => match &mut self.block {
                Some((_, case)) => case.checks.extend(checks),
                None => self.emit(Entry::Problem("a perft line has no epd line before it".into())),
            },
            Ok(Line::Position { case, repairs, opens_block }) => {
                self.titles_allowed = 0;
                self.open_block(case, repairs);
                if !opens_block {
                    self.close_block();
                }
            }
            Err(_) if self.titles_allowed > 0 && !grammar::has_data(text) => {
                self.titles_allowed -= 1;
                self.emit(Entry::Note(format!(
                    "passed over the title or header {}",
                    Excerpt::from(text.trim())
                )));
            }
            Err(cause) => {
                self.titles_allowed = 0;
                self.emit(Entry::Problem(cause));
            }
        }
    }

    fn emit(&mut self, entry: Entry) {
        self.ready.push_back((self.line_number, entry));
    }

    fn open_block(&mut self, case: Box<Case>, repairs: Repairs) {
        if !repairs.is_empty() {
            self.emit(Entry::Note(format!("dropped from the FEN: {repairs}")));
        }
        self.block = Some((self.line_number, case));
    }

    fn close_block(&mut self) {
        if let Some((line, case)) = self.block.take() {
            let lacks_counts = self.needs_counts && case.checks.is_empty();
            let entry = if lacks_counts {
                Entry::Problem("the position has no count".into())
            } else {
                Entry::Case(case)
            };
            self.ready.push_back((line, entry));
        }
    }

    /// Reads the rest of the input as a list of `{"fen", "depth", "nodes"}`.
    fn read_json(&mut self, mut bytes: Vec<u8>) -> io::Result<()> {
        self.read_rest(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_matches(['\u{feff}', '\0']);
        let items: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
            self.line_number += error.line().saturating_sub(1);
            io::Error::other(format!("not a JSON list: {}", Excerpt::from(&*error.to_string())))
        })?;
        let mut counted = 0;
        for item in items {
            let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
            self.line_number += text[counted..offset].matches('\n').count();
            counted = offset;
            match json_case(item) {
                Ok((case, repairs)) => self.open_block(case, repairs),
                Err(cause) => self.emit(Entry::Problem(cause)),
            }
            self.close_block();
        }
        Ok(())
    }
}

/// A title may be in brackets too, but has words after the first.
fn opens_json(line: &str) -> bool {
    let inside = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix(['[', '{']);
    inside.is_some_and(|inside| !inside.trim_start().starts_with(char::is_alphanumeric))
}

fn json_case(item: &RawValue) -> Result<(Box<Case>, Repairs), String> {
    let fields: BTreeMap<String, &RawValue> =
        serde_json::from_str(item.get()).map_err(|_| "the item is not an object")?;
    let field = |name: &str| {
        let (_, value) = fields
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .ok_or(format!("the item has no \"{name}\""))?;
        // A number is kept as its text, since it may not fit in 64 bits.
        Ok::<_, String>(match serde_json::from_str(value.get()) {
            Ok(Value::String(text)) => text,
            _ => value.get().to_owned(),
        })
    };
    let number =
        |name| grammar::parse_number(field(name)?.trim()).ok_or(format!("\"{name}\" is not a whole number"));
    let setup = field("fen")?.parse::<Setup>().map_err(|error| error.to_string())?;
    let repairs = setup.repairs();
    let root = Root::new(setup).map_err(|error| error.to_string())?;
    Ok((Box::new(Case { root, checks: vec![grammar::check(number("depth")?, number("nodes")?)?] }), repairs))
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = (usize, Entry);

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.read_line() {
                self.has_ended = true;
                self.emit(Entry::Problem(error.to_string()));
            }
            if self.has_ended {
                self.close_block();
            }
        }
        self.ready.pop_front()
    }
}
