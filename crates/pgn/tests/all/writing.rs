//! The export format.

use schlagwerk_pgn::{Element, Record};
use schlagwerk_position::Position;

use crate::{exported, random_records, record};

#[test]
fn the_roster_comes_first_and_an_empty_line_last() {
    let game = record(
        "[Zone \"a\\\\\tb\"][black \"B\"][FEN \"4k3/8/8/8/8/8/8/4K2R b K - 0 7\"][ECO \"\\\"\"] Kd7 0-0 ½-½",
    );
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"B\"]\n\
                    [Result \"1/2-1/2\"]\n[ECO \"\\\"\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R b K - 0 7\"]\n[SetUp \"1\"]\n\
                    [Zone \"a\\\\ b\"]\n\n7... Kd7 8. O-O 1/2-1/2\n\n";
    assert_eq!(String::from_utf8(exported(&game)).unwrap(), expected);
    assert_eq!(format!("{game}\n"), expected);
    assert!(Record::new(Position::default()).to_string().ends_with("[Black \"?\"]\n[Result \"*\"]\n\n*\n"));
}

#[test]
fn what_was_written_is_read_as_the_same_record() {
    for game in random_records(300) {
        let text = exported(&game);
        assert!(
            text.split(|&byte| byte == b'\n').all(|line| line.len() < 80 && !line.starts_with(b"%")),
            "{game}"
        );
        let again = record(text);
        assert!(again.elements().eq(game.elements()), "{game}");
        assert!(game.tags().all(|(name, value)| again.tag(name) == Some(value)), "{game}");
        assert_eq!((again.start(), again.end(), again.variant()), (game.start(), game.end(), game.variant()));
        assert_eq!((again.result(), again.notes().len()), (game.result(), 0));
    }
}

#[test]
fn a_long_comment_is_filled_into_lines_that_begin_no_tag_or_escape() {
    let (mut game, words) = (Record::new(Position::default()), "1-0 [Event \"a\"] 50 % of it ".repeat(30));
    game.push(Element::Comment(&words)).unwrap();
    let text = game.to_string();
    assert!(text.lines().skip(8).all(|line| line.len() < 80 && !line.starts_with(['%', '['])), "{text}");
    let again = record(text);
    let Some(Element::Comment(comment)) = again.elements().next() else { panic!("{again}") };
    assert!(comment.split_whitespace().eq(words.split_whitespace()));
}

#[test]
fn names_keep_their_bytes_and_become_the_right_text() {
    let names: [(&[u8], &str); 5] = [
        (b"H\xfcbner, Robert", "Hübner, Robert"),
        (b"Gr\xfcnfeld \x96 R\xe9ti", "Grünfeld – Réti"),
        (b"H\xe9l\xe8ne", "Hélène"),
        (b"\xca\xe0\xf0\xef\xee\xe2, \xc0\xed\xe0\xf2\xee\xeb\xe8\xe9", "Карпов, Анатолий"),
        ("丁立人".as_bytes(), "丁立人"),
    ];
    for (bytes, text) in names {
        let game = record([b"[White \"", bytes, b"\"]\n1. e4 {", bytes, b"} *"].concat());
        assert_eq!(game.tag_bytes("White"), Some(bytes));
        assert_eq!(exported(&game).windows(bytes.len()).filter(|&window| window == bytes).count(), 2);
        if cfg!(feature = "encodings") {
            assert_eq!((game.tag("White"), game.to_string().matches(text).count()), (Some(text), 2));
        }
    }
}

#[test]
fn changed_tags_cannot_break_the_moves() {
    let mut game = record("1. e4 e5 *");
    [("FEN", "4k3/8/8/8/8/8/8/4K3 w"), ("Variant", "Atomic"), ("a\"] b", "c\"]\n1. d4")]
        .iter()
        .for_each(|(name, value)| game.set_tag(name, value));
    assert_eq!(record(exported(&game)).end(), game.end());
}

#[test]
fn a_double_forfeit_stays_in_its_tag() {
    assert!(record("[Result \"0-0\"]\n0-0").to_string().ends_with("[Result \"0-0\"]\n\n*\n"));
}

#[test]
fn comments_and_variations_can_be_removed() {
    let mut game = record("1. e4! {a} (1. d4 {b} (1. c4)) e5 *");
    game.remove_variations();
    assert!(game.to_string().ends_with("\n1. e4 $1 { a } 1... e5 *\n"));
    game.remove_comments();
    assert!(game.to_string().ends_with("\n1. e4 e5 *\n"));
}
