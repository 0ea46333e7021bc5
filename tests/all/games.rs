//! History, repetition and outcome.

use proptest::prelude::*;
use schlagwerk::{Color, Game, Move, Outcome, Role, Square};

use crate::support::{game, positions, seeded};

#[test]
fn each_rule_ends_a_game() {
    let shuffle = "Ra2 Kd8 Ra1 Ke8 ";
    let rook = |clock| format!("4k3/8/8/8/8/8/8/R3K3 w - - {clock} 99");
    let cases = [
        (
            game("6k1/5ppp/8/8/8/8/8/R3K3 w - - 149 99", "Ra8"),
            Outcome::Checkmate { winner: Color::White },
            true,
        ),
        (game("k7/2Q5/8/8/8/8/8/7K b", ""), Outcome::Stalemate, true),
        (game("4k3/8/8/8/8/8/4r3/4KN2 w", "Kxe2"), Outcome::InsufficientMaterial, true),
        (game(&rook(149), "Ra2"), Outcome::SeventyFiveMoves, true),
        (game(&rook(0), &shuffle.repeat(4)), Outcome::FivefoldRepetition, true),
        (game(&rook(99), "Ra2"), Outcome::FiftyMoves, false),
        (game(&rook(0), &shuffle.repeat(2)), Outcome::ThreefoldRepetition, false),
    ];
    for (game, outcome, is_automatic) in cases {
        assert_eq!(
            (game.claimable_outcome(), game.outcome()),
            (Some(outcome), is_automatic.then_some(outcome))
        );
    }
    assert_eq!(game(&rook(98), "Ra2").claimable_outcome(), None);
}

#[test]
fn a_long_history_is_undone_to_the_start() {
    let mut game = Game::default();
    game.play_line(&"1. Nf3 Nf6 2.Ng1 2...Ng8 ".repeat(20_000)).unwrap();
    assert_eq!(game.repetitions(), 20_001);
    assert!(game.play(Move::new(Square::E2, Square::E5)).is_err());
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 80_000);
    assert_eq!(game.position(), Game::default().position());
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn upcoming_repetitions_are_those_that_a_move_brings(start in positions(), choices in any::<[u8; 32]>(), ply in 0..12usize) {
        let mut game = Game::from(start);
        for choice in choices {
            let position = game.position().clone();
            let mut repeats = |&mv: &Move| {
                game.make(mv);
                (game.is_repetition(ply + 1), game.undo()).0
            };
            let expected = position.legal_moves().iter().any(&mut repeats);
            prop_assert_eq!(game.has_upcoming_repetition(ply), expected);

            // Half of the moves take back the mover's last one, or there would hardly be a repetition.
            let back = game.moves().nth_back(1).map(|mv| Move::new(mv.to(), mv.from())).filter(|&mv| position.is_legal(mv));
            let mut moves = position.legal_moves();
            moves.retain(|mv| !position.is_noisy(*mv) && !position.board().by_role(Role::Pawn).contains(mv.from()));
            let any = moves.get(usize::from(choice) % moves.len().max(1)).copied();
            let Some(mv) = back.filter(|_| choice > 127).or(any) else { break };
            game.make(mv);
        }
    }
}
