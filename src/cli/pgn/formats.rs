//! The formats in which `pgn` writes games.

use std::io::{self, Write};

use schlagwerk::{
    Color, FenStyle, Move, Position, Variant,
    pgn::{Comment, Element, Record, Score, Tags, decode},
};
use serde_json::{Map, json};

use crate::terminal::json_text;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    /// The standard's export format
    Pgn,
    /// Each position of the main line, from the start
    Fen,
    /// The same, with the move played as "sm" and the game's result as "c9"
    Epd,
    /// A line a game: UCI's "position" command
    Uci,
    /// A line a game: a JSON object
    Jsonl,
}

impl Format {
    pub(super) fn write(self, record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Pgn => record.export(out)?,
            Self::Fen => for_each_position(record, |position, _| {
                out.extend(position.fen(style(record.variant())).as_bytes());
                out.push(b'\n');
            }),
            Self::Epd => for_each_position(record, |position, played| {
                let fields = position.epd_fields(style(record.variant()));
                let (sm, san, end) =
                    played.map_or(("", None, ""), |mv| (" sm ", Some(position.san(mv)), ";"));
                let parts =
                    [&fields, sm, san.as_deref().unwrap_or(""), end, " c9 \"", record.result(), "\";\n"];
                parts.iter().for_each(|part| out.extend(part.as_bytes()));
            }),
            Self::Uci => {
                if *record.start() == Position::default() {
                    write!(out, "position startpos")?;
                } else {
                    write!(out, "position fen {}", record.start().fen(style(record.variant())))?;
                }
                for (index, mv) in record.main_line().enumerate() {
                    write!(out, "{} {}", if index == 0 { " moves" } else { "" }, mv.uci(record.variant()))?;
                }
                writeln!(out)?;
            }
            Self::Jsonl => write_json(record, out)?,
        }
        Ok(())
    }
}

/// A game's line of JSON, if only its tags are read.
pub(super) fn tags_line(tags: Tags<'_>) -> String {
    let object: Map<_, _> =
        tags.iter().map(|(name, value)| (decode(name).into(), decode(value).into())).collect();
    json_text(&json!({"tags": object, "result": tags.result()})) + "\n"
}

/// Calls `visit` with each position of the main line, and the move that was played in it.
fn for_each_position(record: &Record, mut visit: impl FnMut(&Position, Option<Move>)) {
    let mut position = record.start().clone();
    for mv in record.main_line() {
        visit(&position, Some(mv));
        position.make(mv);
    }
    visit(&position, None);
}

/// A FEN has no `Variant` tag beside it, and file letters are what declares Chess960.
fn style(variant: Variant) -> FenStyle {
    if variant == Variant::Chess960 { FenStyle::Shredder } else { FenStyle::XFen }
}

/// The moves need no escaping, and there are too many to make a `Value` of each.
fn write_json(record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
    let tags: Map<_, _> = record.tags().map(|(name, value)| (name.into(), value.into())).collect();
    let start = record.start().fen(style(record.variant()));
    write!(out, r#"{{"tags":{},"result":"{}","fen":"{start}","#, json_text(&tags.into()), record.result())?;
    let (mut moves, mut sans) = (Vec::new(), Vec::new());
    for_each_position(record, |position, played| {
        moves.extend(played.map(|mv| mv.uci(record.variant())));
        sans.extend(played.map(|mv| position.san(mv)));
    });
    write_list(out, "moves", &moves, |out, mv| write!(out, "\"{mv}\""))?;
    write_list(out, "san", &sans, |out, san| {
        out.write_all(b"\"").and(out.write_all(san.as_bytes())).and(out.write_all(b"\""))
    })?;

    let (clocks, scores): (Vec<_>, Vec<_>) = readings(record).into_iter().unzip();
    for (key, list) in [("clocks", clocks), ("scores", scores)] {
        if list.iter().any(Option::is_some) {
            write_list(out, key, &list, |out, number| match *number {
                Some(number) if number.fract() == 0.0 => write!(out, "{}", number as i64),
                Some(number) => write!(out, "{number}"),
                None => write!(out, "null"),
            })?;
        }
    }
    writeln!(out, r#""end":"{}"}}"#, record.end().fen(style(record.variant())))
}

fn write_list<T>(
    out: &mut Vec<u8>,
    key: &str,
    items: &[T],
    write: impl Fn(&mut Vec<u8>, &T) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, r#""{key}":["#)?;
    for (index, item) in items.iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        write(out, item)?;
    }
    write!(out, "],")
}

/// For each move of the main line, the seconds on the clock and the score that its comments give.
fn readings(record: &Record) -> Vec<(Option<f64>, Option<f64>)> {
    let (mut readings, mut depth, mut mover) = (Vec::new(), 0, !record.start().turn());
    for element in record.elements() {
        match (element, readings.last_mut()) {
            (Element::StartVariation, _) => depth += 1,
            (Element::EndVariation, _) => depth -= 1,
            _ if depth > 0 => {}
            (Element::Move(_), _) => {
                readings.push((None, None));
                mover = !mover;
            }
            (Element::Comment(text), Some((clock, score))) => {
                *clock = Comment::new(text).clock().map(|time| time.as_secs_f64()).or(*clock);
                *score = Comment::new(text).evaluation(mover).map(|it| number(it.score, mover)).or(*score);
            }
            _ => {}
        }
    }
    readings
}

/// A score for White, with a mate as `analyse` gives it.
fn number(score: Score, mover: Color) -> f64 {
    f64::from(match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(0) => [100_000, -100_000][mover],
        Score::Mate(moves) => 100_000 * moves.signum() - moves,
    })
}
