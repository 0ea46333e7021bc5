//! Reading a suite from a stream.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{self, BufRead, Read},
};

use schlagwerk_position::{Excerpt, Repairs, Setup};
use serde_json::{Value, value::RawValue};

use super::{
    Case, Lines,
    grammar::{self, Line},
    header::Header,
};
use crate::Root;

/// The largest JSON list, which has to be read whole.
const MAX_JSON_BYTES: usize = 1 << 26;

/// The most title and header lines before the first position.
pub const MAX_TITLES: usize = 4;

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
    lines: Lines<R>,
    ready: VecDeque<(usize, Entry)>,
    /// The position that `perft` lines add to, and its line.
    block: Option<(usize, Box<Case>)>,
    titles_allowed: usize,
    header: Option<Header>,
    needs_counts: bool,
    has_ended: bool,
}

impl<R: BufRead> Reader<R> {
    /// A reader at the start of `input`, which is UTF-8.
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            ready: VecDeque::new(),
            block: None,
            titles_allowed: MAX_TITLES,
            header: None,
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
        self.has_ended = !self.lines.advance()?;
        if self.titles_allowed > 0 && opens_json(&String::from_utf8_lossy(&self.lines.line)) {
            return self.read_json();
        }
        let text = self.lines.text()?.into_owned();
        self.accept(&text);
        Ok(())
    }

    fn accept(&mut self, text: &str) {
        if self.titles_allowed > 0
            && let Some(header) = Header::parse(text)
        {
            self.header = Some(header);
            return;
        }
        let parsed = grammar::parse_line(text, self.header.as_ref());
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
        self.ready.push_back((self.lines.number, entry));
    }

    fn open_block(&mut self, case: Box<Case>, repairs: Repairs) {
        if let Some(text) = repairs.note() {
            self.emit(Entry::Note(text));
        }
        self.block = Some((self.lines.number, case));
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
    fn read_json(&mut self) -> io::Result<()> {
        self.has_ended = true;
        let mut bytes = std::mem::take(&mut self.lines.line);
        self.lines.input.by_ref().take(MAX_JSON_BYTES as u64).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_JSON_BYTES {
            return Err(io::Error::other(format!("a JSON suite is limited to {} MiB", MAX_JSON_BYTES >> 20)));
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_matches(['\u{feff}', '\0']);
        let items: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
            self.lines.number += error.line().saturating_sub(1);
            io::Error::other(format!("not a JSON list: {}", Excerpt::from(&*error.to_string())))
        })?;
        let mut counted = 0;
        for item in items {
            let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
            self.lines.number += text[counted..offset].matches('\n').count();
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
