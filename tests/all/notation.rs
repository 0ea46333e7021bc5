//! FEN, EPD, SAN, UCI and packed positions.

use std::collections::HashSet;

use proptest::prelude::*;
use schlagwerk::{Epd, FenStyle, MoveError, PackError, Position, Setup, SetupError, Variant, perft::perft};

use crate::support::{game, position, positions, rows, seeded};

#[test]
fn untidy_fens_are_read_and_bad_ones_refused_by_cause() {
    for row in rows(include_str!("data/fen.tsv")) {
        match (row[0].parse::<Position>(), row[1].split_once(':').unwrap()) {
            (Ok(position), ("ok", count)) => {
                assert_eq!(perft(&position, 2).unwrap().to_string(), count, "{row:?}")
            }
            (Err(error), ("error", cause)) => {
                let message = error.to_string();
                assert!(cause.split(' ').all(|word| message.contains(word)), "{row:?}: {message}");
            }
            (result, _) => panic!("{row:?}: {result:?}"),
        }
    }
}

#[test]
fn the_rule_cases_hold() {
    for row in rows(include_str!("data/rules.tsv")) {
        let [kind, fen, moves, expected, _] = row[..] else { panic!("{row:?}") };
        let start = position(fen);
        let found = match kind {
            "san" => start.san(start.parse_uci(moves).unwrap()).to_string(),
            "parse_san" => start.parse_san(moves).map_or("error".into(), |mv| mv.to_string()),
            "insufficient" => start.is_insufficient_material().to_string(),
            "threefold" => (game(fen, moves).repetitions() >= 3).to_string(),
            "fen" => game(fen, moves).position().to_string(),
            _ => panic!("{row:?}"),
        };
        assert_eq!(found, expected, "{row:?}");
    }
}

#[test]
fn repairs_are_reported_or_refused() {
    let setup: Setup = "4k3/8/8/3P4/8/8/8/4K2R w KQ e6".parse().unwrap();
    assert!(setup.repairs().to_string().contains("a1") && setup.repairs().to_string().contains("e6"));
    assert!(matches!(setup.clone().validate_strictly(), Err(SetupError::NeedsRepair(_))));
    assert_eq!(setup.validate().unwrap().to_string(), "4k3/8/8/3P4/8/8/8/4K2R w K - 0 1");
}

#[test]
fn moves_are_read_as_people_type_them() {
    let position = position("r3k3/1P6/8/8/2p5/1P6/8/4KBNR w K");
    for (text, uci) in [
        ("nf3", "g1f3"),
        ("Ng1-f3", "g1f3"),
        ("G1F3", "g1f3"),
        ("Bxc4!?", "f1c4"),
        ("bc4", "b3c4"),
        ("be2", "f1e2"),
        ("B4", "b3b4"),
        ("bxa8q+", "b7a8q"),
    ] {
        assert_eq!(position.parse_move(text).unwrap().to_string(), uci, "{text}");
    }
    assert!(matches!(position.parse_move("b8"), Err(MoveError::Illegal(_))));
    let read = |fen: &str, text| fen.parse::<Position>().unwrap().parse_move(text).map(|mv| mv.to_string());
    for text in ["b1c4", "B1C4", "b1c4+", "b1-c4", "b1xc4"] {
        assert!(matches!(read("4k3/8/8/8/8/8/8/1N2KB2 w", text), Err(MoveError::Illegal(_))), "{text}");
    }
    assert_eq!(read("4k3/8/8/5B2/8/8/8/1Q2KB2 w", "B1d3").unwrap(), "f1d3");
    assert!(matches!(read("4k3/8/8/8/8/2n5/1P6/4K3 w", "Bxc3"), Err(MoveError::Illegal(_))));
    assert_eq!(read("4k3/8/8/8/8/2n5/1P6/4K3 w", "BXC3").unwrap(), "b2c3");
    for text in ["Bxc3", "BXC3"] {
        assert!(
            matches!(read("4k3/8/8/4B3/8/2n5/1P6/4B1K1 w", text), Err(MoveError::Ambiguous(_))),
            "{text}"
        );
    }
    assert!(matches!(position.parse_move("c4"), Err(MoveError::Illegal(_))));
    assert!(matches!(position.parse_move("é4"), Err(MoveError::Malformed(_))));
}

#[test]
fn chess960_numbers_give_distinct_starts() {
    let ranks: HashSet<String> =
        (0..960).map(|number| Position::chess960(number).unwrap().to_string()[..8].into()).collect();
    assert_eq!((ranks.len(), Position::chess960(960)), (960, None));
    assert!(Position::chess960(959).unwrap().to_string().starts_with("rkrnnqbb"));
}

#[test]
fn packing_refuses_what_does_not_fit() {
    assert_eq!(
        position("rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/RNBQKBNR").pack(),
        Err(PackError::TooManyMen(33))
    );
    assert_eq!(position("4k3/8/8/8/8/8/8/4K3 w - - 65536 1").pack(), Err(PackError::ClockTooHigh(65536)));
    let bytes = position("4k3/8/8/8/8/8/8/4K2R b K - 3 258").pack().unwrap().0;
    assert_eq!(bytes[..10], [0x90, 0, 0, 0, 0, 0, 0, 0x10, 0xca, 0x0b]);
    assert_eq!(bytes[24..], [1, 0, 3, 0, 2, 1, 0, 0]);
}

#[test]
fn epd_operations_round_trip() {
    let line = r#"4k3/8/8/8/8/8/8/4K2R w K - bm O-O Rh8+; id "a; b"; hmvc 7; noop;"#;
    let epd: Epd = line.parse().unwrap();
    assert_eq!((epd.moves("bm").unwrap().len(), epd.position.halfmove_clock()), (2, 7));
    assert_eq!(epd.to_string(), line);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn positions_round_trip(position in positions()) {
        for style in [FenStyle::XFen, FenStyle::Shredder] {
            prop_assert_eq!(&position.fen(style).parse::<Setup>()?.validate_strictly()?, &position);
        }
        prop_assert_eq!(&serde_json::from_str::<Position>(&serde_json::to_string(&position)?)?, &position);
        if position.board().occupied().len() <= 32 {
            prop_assert_eq!(position.pack()?.unpack()?, position);
        }
    }

    #[test]
    fn moves_round_trip(position in positions()) {
        for mv in position.legal_moves() {
            prop_assert_eq!(position.parse_san(&position.san(mv))?, mv);
            prop_assert_eq!(position.parse_move(&position.san(mv))?, mv);
            for variant in [Variant::Standard, Variant::Chess960] {
                prop_assert_eq!(position.parse_uci(&mv.uci(variant).to_string())?, mv);
            }
        }
    }
}
