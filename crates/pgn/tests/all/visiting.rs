//! Visitors, and what they skip.

use schlagwerk_pgn::{Comment, Flow, Parser, Tags, Visitor};
use schlagwerk_position::{Move, Position, SimdLevel, Variant};

use crate::{exported, random_records};

/// Writes down the calls, and skips after each that is in `skips`.
struct Diary {
    calls: Vec<String>,
    skips: &'static [&'static str],
}

impl Diary {
    fn write(&mut self, call: impl ToString) -> Flow {
        self.calls.push(call.to_string());
        if self.skips.contains(&call.to_string().as_str()) { Flow::Skip } else { Flow::Continue }
    }
}

impl Visitor for Diary {
    fn begin(&mut self, tags: Tags<'_>, _: &Position, _: Variant) -> Flow {
        self.write(tags.get("white").unwrap().escape_ascii())
    }

    fn play(&mut self, before: &Position, mv: Move) -> Flow {
        self.write(before.san(mv))
    }

    fn annotation(&mut self, glyph: u8) {
        self.write(glyph);
    }

    fn comment(&mut self, comment: Comment<'_>) {
        self.write(comment.text());
    }

    fn begin_variation(&mut self) -> Flow {
        self.write("(")
    }

    fn end_variation(&mut self) {
        self.write(")");
    }

    fn end(&mut self, _: &Position, result: &'static str) {
        self.write(result);
    }
}

#[test]
fn a_visitor_is_told_all_that_it_does_not_skip() {
    let text =
        b"[White \"A\"] 1. e4? { a } (1. d4 d5 (1... f5) 2. c4) e5 2. Nf3 1-0 {b}\n[White \"B\"] 1. c4 *";
    let cases: [(&[&str], &str); 5] = [
        (&[], "A e4 2 a ( d4 d5 ( f5 ) c4 ) e5 Nf3 b 1-0 B c4 *"),
        (&["A"], "A 1-0 B c4 *"),
        (&["("], "A e4 2 a ( e5 Nf3 b 1-0 B c4 *"),
        (&["d4"], "A e4 2 a ( d4 ) e5 Nf3 b 1-0 B c4 *"),
        (&["e4"], "A e4 1-0 B c4 *"),
    ];
    for (skips, expected) in cases {
        let (mut games, mut diary) = (Parser::new(text), Diary { calls: Vec::new(), skips });
        while let Some(game) = games.next_game() {
            game.visit(&mut diary).unwrap();
        }
        assert_eq!(diary.calls.join(" "), expected);
    }
}

#[test]
fn each_level_finds_the_main_lines_and_skips_to_the_same_places() {
    struct MainLine(Vec<Move>);
    impl Visitor for MainLine {
        fn play(&mut self, _: &Position, mv: Move) -> Flow {
            self.0.push(mv);
            Flow::Continue
        }
    }
    let records = random_records(200);
    let text: Vec<u8> = records.iter().flat_map(exported).collect();
    for level in SimdLevel::available() {
        let (mut visited, mut skipped) =
            (Parser::new(&text).with_simd(level), Parser::new(&text).with_simd(level));
        for record in &records {
            let mut line = MainLine(Vec::new());
            visited.next_game().unwrap().visit(&mut line).unwrap();
            assert!(record.main_line().eq(line.0), "{record}");
            assert_eq!(
                skipped.next_game().unwrap().skip().unwrap(),
                record.to_string().trim_end().as_bytes()
            );
        }
        assert!(visited.next_game().is_none() && skipped.next_game().is_none());
    }
}

#[test]
fn a_skipped_game_that_may_hide_others_gets_a_note() {
    let mut games = Parser::new(b"1. e4 e4 *\n1. d4 {\n1. c4 *");
    while games.next_game().is_some() {}
    let notes: Vec<_> = games.take_notes().iter().map(|note| note.to_string()).collect();
    assert_eq!(notes, ["line 2: in a game that was skipped: a comment is never closed"]);
}
