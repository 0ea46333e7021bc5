//! Writing a game in PGN's export format.

use std::fmt;

use crate::{Element, Record, record::Cursor};
use schlagwerk_position::Position;

const LINE_WIDTH: usize = 79;

/// Words filled into lines.
struct Paragraph<'a, 'f> {
    out: &'a mut fmt::Formatter<'f>,
    column: usize,
}

impl Paragraph<'_, '_> {
    fn word(&mut self, word: &str) -> fmt::Result {
        if self.column > 0 {
            // At the start of a line these would read as an escape or a tag.
            let wraps = self.column + 1 + word.len() > LINE_WIDTH && !word.starts_with(['%', '[']);
            self.out.write_str(if wraps { "\n" } else { " " })?;
            self.column = if wraps { 0 } else { self.column + 1 };
        }
        self.column += word.len();
        self.out.write_str(word)
    }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let name: String = name.replace(|c: char| c <= ' ' || matches!(c, '"' | ']'), "_");
    let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
    writeln!(f, "[{name} \"{value}\"]")
}

impl Record {
    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needs_fen = self.tag("FEN").is_none() && *self.start() != Position::default();
        for (name, value) in self.tags() {
            // The moves were played from the start, whatever the tag has been set to.
            if name.eq_ignore_ascii_case("FEN") && value.parse().as_ref() != Ok(self.start()) {
                write_tag(f, name, &format!("{}", self.start()))?;
            } else {
                write_tag(f, name, value)?;
            }
        }
        if needs_fen {
            writeln!(f, "[SetUp \"1\"]\n[FEN \"{}\"]", self.start())?;
        }
        if needs_fen || self.tags().next().is_some() { writeln!(f) } else { Ok(()) }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        let mut text = Paragraph { out: f, column: 0 };
        let mut cursor = Cursor::new(self.start().clone());
        let mut needs_number = true;
        for element in self.elements() {
            match element {
                Element::Move(mv) => {
                    let position = &cursor.position;
                    if let Some(number) = position.move_number(!needs_number) {
                        text.word(&number.to_string())?;
                    }
                    text.word(&position.san(mv))?;
                }
                Element::Annotation(glyph) => text.word(&format!("${glyph}"))?,
                Element::Comment(comment) => {
                    text.word("{")?;
                    comment.replace('}', "").split_ascii_whitespace().try_for_each(|word| text.word(word))?;
                    text.word("}")?;
                }
                Element::StartVariation => text.word("(")?,
                Element::EndVariation => text.word(")")?,
            }
            needs_number = match element {
                Element::Move(_) => false,
                Element::Annotation(_) => needs_number,
                _ => true,
            };
            cursor.follow(element).map_err(|_| fmt::Error)?;
        }
        (0..cursor.depth()).try_for_each(|_| text.word(")"))?;
        text.word(self.result)?;
        writeln!(f)
    }
}
