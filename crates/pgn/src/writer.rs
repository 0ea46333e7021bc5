//! Writing a game in PGN's export format.

use std::{fmt, io};

use schlagwerk_position::{Color, FenStyle, Setup, Variant};

use crate::{
    Record,
    boundary::{ROSTER, is_roster, name_byte},
    cursor::Cursor,
    record::{Stored, UNKNOWNS},
    spelling::{self, UNKNOWN},
    start::{STANDARD_START, named_variant},
    strings::Span,
    text::is_blank,
};

const LINE_WIDTH: usize = 79;

impl Record {
    /// Writes the game in the standard's export format, with the empty line that ends it. Tags and comments
    /// keep the encoding in which they were read.
    ///
    /// ```
    /// let record = schlagwerk_pgn::Parser::new(b"[White \"H\xfcbner\"] 1.e4 1-0").next().unwrap()?;
    /// let mut file = Vec::new();
    /// record.export(&mut file)?;
    /// assert!(file.ends_with(b"[White \"H\xfcbner\"]\n[Black \"?\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `out` fails.
    pub fn export(&self, mut out: impl io::Write) -> io::Result<()> {
        let mut text = self.write(|span| self.strings.bytes(span));
        text.push(b'\n');
        out.write_all(&text)
    }

    fn write<'a>(&'a self, string: impl Fn(Span) -> &'a [u8]) -> Vec<u8> {
        let mut out = Vec::with_capacity(1024 + 24 * self.elements.len());
        self.write_tags(&string, &mut out);
        out.push(b'\n');
        let mut movetext = Paragraph { line_start: out.len(), out };
        self.write_movetext(&string, &mut movetext);
        movetext.out.push(b'\n');
        movetext.out
    }

    /// The roster, and then the other tags in the order of ASCII. Those that say how to play the moves are
    /// made to agree with them, whatever they have been set to.
    fn write_tags<'a>(&'a self, string: impl Fn(Span) -> &'a [u8], out: &mut Vec<u8>) {
        let tags = self.tags.iter().map(|&(name, value)| (string(name), string(value)));
        let tag = |name: &str| {
            tags.clone()
                .find(|(other, _)| other.eq_ignore_ascii_case(name.as_bytes()))
                .map(|(_, value)| value)
        };
        for (name, unknown) in ROSTER.into_iter().zip(UNKNOWNS) {
            let value = match (name, tag(name)) {
                // PGN has no result for a double forfeit, so only the tag can keep one.
                ("Result", Some(other))
                    if self.result == UNKNOWN
                        && spelling::whole_result(other).is_none()
                        && other.len() > 1 =>
                {
                    other
                }
                ("Result", _) => self.result.as_bytes(),
                (_, value) => value.unwrap_or(unknown.as_bytes()),
            };
            write_tag(name.as_bytes(), value, out);
        }

        let is_chess960 = self.variant == Variant::Chess960;
        let variant = tag("Variant")
            .filter(|name| named_variant(name).is_ok_and(|named| named.unwrap_or_default() == self.variant));
        let variant = variant.or(is_chess960.then_some(b"Chess960"));
        let is_start = |fen: &&[u8]| {
            let setup = Setup::from_fen(&String::from_utf8_lossy(fen), is_chess960.then_some(self.variant));
            setup.is_ok_and(|setup| {
                setup.variant.unwrap_or_default() == self.variant
                    && setup.validate_strictly().as_ref() == Ok(&self.start)
            })
        };
        let own_fen = (self.start != *STANDARD_START).then(|| self.start.fen(FenStyle::XFen));
        let fen = tag("FEN").filter(is_start).or(own_fen.as_ref().map(|fen| fen.as_bytes()));
        let derived = [("FEN", fen), ("SetUp", fen.and(Some(&b"1"[..]))), ("Variant", variant)];

        let is_derived =
            |name: &[u8]| derived.iter().any(|(other, _)| name.eq_ignore_ascii_case(other.as_bytes()));
        let mut others: Vec<(&[u8], &[u8])> =
            tags.clone().filter(|(name, _)| !is_roster(name) && !is_derived(name)).collect();
        others.extend(derived.iter().filter_map(|&(name, value)| Some((name.as_bytes(), value?))));
        others.sort_by(|(a, _), (b, _)| legal_name(a).cmp(legal_name(b)));
        others.into_iter().for_each(|(name, value)| write_tag(name, value, out));
    }

    fn write_movetext<'a>(&'a self, string: impl Fn(Span) -> &'a [u8], text: &mut Paragraph) {
        let (mut cursor, mut follows_move) = (Cursor::new(self.start.clone()), false);
        for &stored in &self.elements {
            match stored {
                Stored::Move(mv) => {
                    if let Some(number) = cursor.position.move_number(follows_move) {
                        let dots = if number.turn == Color::White { "." } else { "..." };
                        text.word(&[itoa::Buffer::new().format(number.number), dots]);
                    }
                    text.word(&[&cursor.position.san(mv)]);
                }
                Stored::Annotation(glyph) => text.word(&["$", itoa::Buffer::new().format(glyph)]),
                Stored::Comment(span) => text.comment(string(span)),
                Stored::StartVariation => text.word(&["("]),
                Stored::EndVariation => text.word(&[")"]),
            }
            follows_move =
                matches!(stored, Stored::Move(_)) || follows_move && matches!(stored, Stored::Annotation(_));
            stored.follow(&mut cursor).expect("a record's elements are legal");
        }
        (0..cursor.depth()).for_each(|_| text.word(&[")"]));
        text.word(&[self.result]);
    }
}

impl fmt::Display for Record {
    /// The export format in UTF-8, less the empty line at its end, which `println!` adds.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.write(|span| self.strings.text(span).as_bytes())))
    }
}

fn legal_name(name: &[u8]) -> impl Iterator<Item = u8> {
    let name = if name.is_empty() { b"_" } else { name };
    name.iter().copied().map(name_byte)
}

fn write_tag(name: &[u8], value: &[u8], out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend(legal_name(name));
    out.extend(b" \"");
    for &byte in value {
        out.extend(matches!(byte, b'"' | b'\\').then_some(b'\\'));
        out.push(if is_blank(byte) { b' ' } else { byte });
    }
    out.extend(b"\"]\n");
}

/// Words filled into lines.
struct Paragraph {
    out: Vec<u8>,
    line_start: usize,
}

impl Paragraph {
    #[inline(always)]
    fn word(&mut self, parts: &[&str]) {
        let space = self.space();
        parts.iter().for_each(|part| self.out.extend_from_slice(part.as_bytes()));
        self.wrap_at(space);
    }

    /// Writes a comment, on one line if it fits on one.
    fn comment(&mut self, comment: &[u8]) {
        let space = self.space();
        let start = self.out.len();
        self.out.push(b'{');
        for word in comment.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty()) {
            self.out.push(b' ');
            self.out.extend_from_slice(word);
        }
        if comment.contains(&b'}') {
            // The standard's comments do not nest.
            for byte in &mut self.out[start + 1..] {
                *byte = match *byte {
                    b'{' => b'(',
                    b'}' => b')',
                    other => other,
                };
            }
        }
        self.out.extend(b" }");
        if self.out.len() - start <= LINE_WIDTH {
            return self.wrap_at(space);
        }
        let mut space = space;
        // At the start of a line, `%` and `[` would read as an escape or a tag.
        for at in start..self.out.len() - 1 {
            if self.out[at] == b' ' && !matches!(self.out[at + 1], b'%' | b'[') {
                self.wrap_before(space, at);
                space = Some(at);
            }
        }
        self.wrap_at(space);
    }

    /// Writes the space before a word, unless it is the first, and returns its place.
    #[inline(always)]
    fn space(&mut self) -> Option<usize> {
        (self.out.len() > self.line_start).then(|| {
            self.out.push(b' ');
            self.out.len() - 1
        })
    }

    #[inline(always)]
    fn wrap_at(&mut self, space: Option<usize>) {
        self.wrap_before(space, self.out.len());
    }

    /// Breaks the line at the space, if the word from there to `end` overflows it.
    #[inline(always)]
    fn wrap_before(&mut self, space: Option<usize>, end: usize) {
        if let Some(space) = space.filter(|_| end - self.line_start > LINE_WIDTH) {
            self.out[space] = b'\n';
            self.line_start = space + 1;
        }
    }
}
