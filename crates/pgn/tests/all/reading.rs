//! What files hold, and what must come of it.

use std::{fs, path::Path};

use schlagwerk_pgn::{Element, Parser, Record};
use schlagwerk_position::{Move, Variant};

use crate::record;

/// Each game as its moves and result, or its error; and each note, in brackets.
fn read(text: impl AsRef<[u8]>) -> String {
    let (mut games, mut parts) = (Parser::new(text.as_ref()), Vec::new());
    while let Some(game) = games.next() {
        parts.extend(
            game.iter().flat_map(Record::notes).chain(&games.take_notes()).map(|note| format!("[{note}]")),
        );
        parts.push(game.map_or_else(
            |error| error.to_string(),
            |game| game.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " "),
        ));
    }
    parts.extend(games.take_notes().iter().map(|note| format!("[{note}]")));
    parts.join(" | ")
}

/// With room after it, the text is also read by the ways that look at many bytes at once.
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(read(text), *expected, "{text:?}");
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(
                read(format!("{text}{}", "\n".repeat(1200)).replace('\n', ending)),
                *expected,
                "{text:?} with {ending:?}"
            );
        }
    }
}

#[test]
fn files_from_bug_reports_give_what_their_index_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    for row in index.lines() {
        let [file, number, expected] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let game =
            Parser::new(&fs::read(folder.join(file)).unwrap()).nth(number.parse::<usize>().unwrap() - 1);
        match game.unwrap() {
            Ok(game) => assert_eq!(format!("fen:{}", game.end()), expected, "{file}"),
            Err(error) => assert!(error.to_string().contains(&expected["error:".len()..]), "{file}: {error}"),
        }
    }
    assert_eq!(index.lines().count(), 20);
}

#[test]
fn moves_and_results_are_read_however_they_are_spelt() {
    check(&[
        (
            "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 00 00 5. d3 *",
            "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O O-O 5. d3 *",
        ),
        ("1.\u{a0}e4\u{a0}{x} 1…e5 2. Nf3 2… Nc6\u{a0}*", "1. e4 { x } 1... e5 2. Nf3 Nc6 *"),
        ("1 e2-e4, d7d5 2 e4×d5 2. ... ♛:d5 1 - 0", "1. e4 d5 2. exd5 Qxd5 1-0"),
        (
            "1. e4 a6 2. e5 d5 3. exd6 e.p. a5 4. dxc7 a4 5. cxb8/Q ½–½",
            "1. e4 a6 2. e5 d5 3. exd6 a5 4. dxc7 a4 5. cxb8=Q 1/2-1/2",
        ),
        ("1. f3+= e5?! 2. g4± Qh4#0-1", "1. f3 $14 e5 $6 2. g4 $16 Qh4# 0-1"),
        ("1. e4 Z0 2. d4 @@@@ 1/2", "1. e4 -- 2. d4 -- 1/2-1/2"),
        ("1. e4 $999 *", "[line 1: passed over the unknown annotation '$999'] | 1. e4 *"),
        (
            "[Result \"1-0\"]\n1. e4 0-1",
            "[line 2: the moves end with 0-1, but the Result tag is kept] | 1. e4 1-0",
        ),
        ("[Result \"1-0\"]\n1. e4 *", "1. e4 1-0"),
        (
            "[Result \"0-0\"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0",
            "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O *",
        ),
        (
            "[Result \"*\"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0",
            "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O O-O *",
        ),
        ("1. B1c3 *", "line 1: illegal move 'B1c3'"),
        ("1. Nf9 e5 *", "line 1: malformed move 'Nf9'"),
    ]);
    assert!(read("1. d4 e5 2. Dxe5 *").contains("piece letters of another language"));
    assert!(read("1. e4 e5 2. Кf3 *").contains("piece letters of another language"));
}

#[test]
fn games_end_where_their_writers_meant() {
    check(&[
        (
            "1. e4 1-0 {resigns} 1-0\n1. d4 (1. c4 0-1) d5",
            "1. e4 { resigns } 1-0 | 1. d4 ( 1. c4 ) 1... d5 *",
        ),
        ("1. e4 e5\n  1. d4 {a}\n1... d5 (\n1. ... f5)", "1. e4 e5 * | 1. d4 { a } 1... d5 ( 1... f5 ) *"),
        ("e4 e5 1-0 d4 d5 0-1 [White \"a\"] c4", "1. e4 e5 1-0 | 1. d4 d5 0-1 | 1. c4 *"),
        ("[Event \"a\"]\n\n[Date \"b\"]\n; c\n[Site \"d\"]\n1. e4 *", "1. e4 *"),
        ("[White \"a\"]\n\n{none}\n\n[Event \"b\"]\n[White \"c\"]\n1. e4 *", "{ none } * | 1. e4 *"),
        ("[White \"a\"]\n[Black \"b\"]\n[White \"c\"]\n1. e4 *", "* | 1. e4 *"),
        ("[Event \"a\"]\n1. e4\n\n=====\n*****\n[Event \"b\"]\n1. d4\n\u{1a}", "1. e4 * | 1. d4 *"),
        (
            "1. Able - Baker\n2024\n\u{feff}[Event \"a\"]\n1. e4 *\nThe end",
            "[line 1: passed over text that is no game: '1. Able - Baker'] | 1. e4 * | [line 5: passed over text that is no game: 'The end']",
        ),
        ("1. e4 { a { b } e5 { c } *", "1. e4 { a { b } 1... e5 { c } *"),
        ("1. e4 { a { b } e5 ; }\n*", "1. e4 { a { b } 1... e5 { ) } *"),
        ("1. e4 { see\n[Event \"a\"]\n} e5 *", "1. e4 { see [Event \"a\"] } 1... e5 *"),
    ]);
}

#[test]
fn move_numbers_show_what_is_lost_or_merged() {
    check(&[
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5 *", "line 1: moves are missing before the move number '3.'"),
        (
            "1. e4 { open e5 2. Nf3 { x } Nc6\n3. d4 *",
            "line 2: moves are missing before the move number '3.'",
        ),
        ("1. Nf3 e5 2... h6 3. h3 *", "line 1: moves are missing before the move number '2...'"),
        ("23. Nf3 Nf6 *", "line 1: moves are missing before the move number '23.'"),
        ("1. e4 e5 1. d4 d5 *", "line 1: the move numbers start again: two games have run together"),
        (
            "1. e4 e5 22. Nf3 Nc6 3. Bb5 *",
            "[line 1: the move number '22.' is out of step with the moves] | 1. e4 e5 2. Nf3 Nc6 3. Bb5 *",
        ),
        ("1. e4 e5 2. ... 1-0", "1. e4 e5 1-0"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R b K - 0 1\"]\n30... Kd7 31. O-O *", "1... Kd7 2. O-O *"),
    ]);
}

#[test]
fn a_bad_side_line_costs_only_itself() {
    check(&[
        (
            "1. e4 (1. d4 d4 (1... d5) 2. c4)\ne5 *",
            "[line 1: a side line is cut short: illegal move 'd4'] | 1. e4 ( 1. d4 ) 1... e5 *",
        ),
        (
            "1. e4 (1... d4) e5 *",
            "[line 1: a side line is cut short: moves are missing before the move number '1...'] | 1. e4 e5 *",
        ),
        (
            "[A \"b\"]\n(1. d4) 1. e4 *",
            "[line 2: a side line is cut short: a variation's parenthesis is out of place] | 1. e4 *",
        ),
    ]);
    let deep = record(format!("1. e4 {}{} e5 *", "(1. d4 ".repeat(1500), ")".repeat(1500)));
    assert_eq!((deep.main_line().count(), deep.elements().count()), (2, 3002));
    assert!(deep.notes()[0].to_string().contains("more than 1000 deep"));
}

#[test]
fn a_bad_game_is_reported_by_line_and_the_next_is_read() {
    let bad = [
        ("1. e4 e4 2. d4 *", "illegal move 'e4'"),
        ("1. e4 (1. d4 *", "a variation's parenthesis is out of place"),
        ("1. e4 ) e5 *", "a variation's parenthesis is out of place"),
        ("1. e4 {open", "a comment is never closed"),
        ("1. e4 } *", "unreadable text '}'"),
        ("[White \"open\n1. e4 *", "unreadable text '[White \"open'"),
        ("[FEN \"8/8/8/8/8/8/8/8 w\"]\n*", "bad FEN tag: no white king"),
        ("[Variant \"Atomic\"]\n1. e4 *", "not standard chess: variant 'Atomic'"),
    ];
    for (text, cause) in bad {
        check(&[(
            &format!("[Event \"bad\"]\n{text}\n[Event \"good\"]\n1. d4 {{x}} *"),
            &format!("line 2: {cause} | 1. d4 {{ x }} *"),
        )]);
    }
    assert!(
        read((0..300).map(|index| format!("[T{index} \"\"]\n")).collect::<String>())
            .contains("more than 256 tags")
    );
}

#[test]
fn tags_are_read_however_they_are_quoted() {
    let tags = [
        (r#"[White "a \"b\" \\"]"#, r#"a "b" \"#),
        (r#"[White "a "b" c"]"#, r#"a "b" c"#),
        (r#"[White "C:\games\"]"#, r"C:\games\"),
        (r#"[ white"[=1]" ]"#, "[=1]"),
        ("[White\r\n\"a\r\nb\"\r\n]", "a b"),
        ("[White a b]", "a b"),
        ("[White \"a]", "a"),
        ("[White \"a\"", "a"),
        ("[White \"a\"] [White Elo \"1\"]", "a"),
    ];
    for (tag, value) in tags {
        let game = record(format!("[Event \"?\"]\n{tag}\n[Black \"b\"]\n\n1. e4 *{}", "\n".repeat(1200)));
        assert_eq!(
            (game.tag("White"), game.tag("Black"), game.notes().len()),
            (Some(value), Some("b"), 0),
            "{tag}"
        );
    }
    assert_eq!(record("[C \"\"]\n[D E \"1\"]\n[d_e \"2\"]\n*").tags().count(), 2);
    let twice = record("[Event \"?\"]\n[ECO \"A\"]\n[eco \"B\"]\n*");
    assert_eq!((twice.tag("ECO"), twice.tags().count(), twice.notes()[0].line), (Some("B"), 2, 3));
}

#[test]
fn tags_set_the_start_and_the_mode() {
    assert_eq!(record("[Variant \"Classical\"]\n[FEN \"\"]\n1. e4 *").variant(), Variant::Standard);
    assert_eq!(record("[Variant \"Chess 960\"]\n1. e4 *").variant(), Variant::Chess960);
    let text = b"[FEN \"6k1/8/8/8/8/8/8/R5K1 w Q - 0 1\"]\n*";
    let notes = |declared| {
        Parser::new(text)
            .with_variant(declared)
            .next()
            .unwrap()
            .unwrap()
            .notes()
            .iter()
            .map(|note| note.to_string())
            .collect::<String>()
    };
    assert!(notes(None).contains("make this Chess960"));
    assert!(notes(Some(Variant::Standard)).contains("dropped from the FEN"));
    assert_eq!(notes(Some(Variant::Chess960)), "");
}

#[test]
fn a_record_keeps_comments_variations_and_annotations() {
    let game = record(
        "\u{feff}[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 9\"]\r\n\r\n% escape\r\n\
         9...Kd7 {two\r\nlines} 10.e4!? (10. Kf2 += (10. -- Ke6) Kd6) ; rest\rKe6 1/2-1/2",
    );
    assert!(game.elements().any(|element| element == Element::Comment("two\nlines")));
    assert!(game.elements().any(|element| element == Element::Move(Move::NULL)));
    assert_eq!(
        (game.end().to_string().as_str(), game.result()),
        ("8/8/4k3/8/4P3/8/8/4K3 w - - 1 11", "1/2-1/2")
    );
    assert!(
        read(game.to_string())
            .contains("10. e4 $5 ( 10. Kf2 $14 ( 10. -- Ke6 ) 10... Kd6 ) { rest } 10... Ke6")
    );
}
