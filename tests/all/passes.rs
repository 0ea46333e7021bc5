//! A pass is an ordinary move, and any move may be written with both of its squares.

use proptest::prelude::*;
use schlagwerk::{Game, Move, MoveError, Position, Variant};

use crate::support::{position, positions, seeded};

#[test]
fn a_game_with_passes_is_replayed_and_repeats() {
    let mut game = Game::default();
    game.play_line("Nf3 -- Ng1 Z0 Nf3 0000 Ng1 @@@@").unwrap();
    assert_eq!(game.repetitions(), 3);
    assert!(!game.is_repetition(8), "a search sees no draw across a pass");
    assert_eq!(game.start().san_line(game.moves().take(3)), "1. Nf3 -- 2. Ng1");

    let mut replayed = Position::default();
    game.moves().for_each(|mv| _ = replayed.make(mv));
    assert_eq!(replayed.to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "e2e5 cannot be played")]
fn a_debug_build_checks_the_move_that_it_makes() {
    Position::default().make(Move::new(schlagwerk::Square::E2, schlagwerk::Square::E5));
}

#[test]
fn a_long_move_must_name_the_piece_that_moves() {
    assert!(matches!(Position::default().parse_move("Bg1-f3"), Err(MoveError::Illegal(_))));
    assert!(position("4k3/8/8/8/8/8/8/4K2R w K").parse_move("Ke1-g1").unwrap().is_castling());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_pass_changes_only_the_turn_and_is_illegal_in_check(original in positions()) {
        let mut game = Game::from(original.clone());
        prop_assert_eq!(game.play(Move::NULL).is_ok(), !original.is_check());
        prop_assert_eq!(original.parse_move("--").ok(), (!original.is_check()).then_some(Move::NULL));
        if !original.is_check() {
            let mut setup = original.to_setup();
            setup.fullmove_number += setup.turn as u32;
            (setup.turn, setup.en_passant, setup.halfmove_clock) = (!setup.turn, None, setup.halfmove_clock + 1);
            prop_assert_eq!(game.position(), &setup.validate_strictly()?);
            prop_assert_eq!(original.key_after(Move::NULL), game.position().key());
            prop_assert_eq!(&original.san(Move::NULL), "--");
            prop_assert!(!original.is_noisy(Move::NULL) && original.captured_role(Move::NULL).is_none());
            prop_assert_eq!(original.exchange_value(Move::NULL), 0);
            prop_assert_eq!(game.start(), original);
        }
    }

    #[test]
    fn long_algebraic_is_read_for_every_piece(position in positions()) {
        for mv in position.legal_moves() {
            let uci = mv.uci(Variant::Chess960).to_string();
            let letter = position.piece_at(mv.from()).unwrap().char().to_ascii_uppercase();
            let ((from, rest), promotion) = (uci[..4].split_at(2), uci[4..].to_uppercase());
            for text in [format!("{from}-{rest}{promotion}"), format!("{uci}+"), format!("{letter}{from}x{rest}{promotion}!?")] {
                prop_assert_eq!(position.parse_move(&text), Ok(mv), "{}", text);
            }
        }
    }
}
