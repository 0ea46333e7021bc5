//! The evaluation and its breakdown.

use proptest::prelude::*;
use schlagwerk::{
    Color, Square,
    eval::{Breakdown, Category, Evaluator, PieceEvaluator, TERMS, Trace, evaluate},
};

use crate::support::{games, position, positions, seeded};

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn mirroring_negates_the_score_and_keeps_each_value(position in positions()) {
        prop_assert_eq!(evaluate(&position.mirrored()), -evaluate(&position));
        let mirror = Breakdown::new(&position.mirrored());
        for piece in Breakdown::new(&position).pieces {
            prop_assert_eq!(mirror.piece(piece.square.relative_to(Color::Black)).unwrap().value(), piece.value());
        }
    }

    #[test]
    fn the_breakdown_adds_up_to_the_score(position in positions()) {
        let Breakdown { pieces, terms, total } = Breakdown::new(&position);
        let side = |color| pieces.iter().filter(|piece| piece.piece.color() == color).map(|piece| piece.value()).sum::<i32>();
        prop_assert_eq!(total, evaluate(&position));
        prop_assert_eq!(side(Color::White) - side(Color::Black) + terms.iter().map(|term| term.1).sum::<i32>(), total);
        // Each part loses less than a centipawn to rounding, so nothing else can hide in that term.
        prop_assert!(terms[3].1.unsigned_abs() as usize <= pieces.len() * 4);
    }

    #[test]
    fn the_trace_gives_the_score(position in positions()) {
        let weights: Vec<_> = TERMS.iter().flat_map(|term| term.weights).collect();
        let Trace { counts, factors, constant } = Trace::new(&position);
        let part = |&(at, count): &(u16, i16)| {
            let &(middlegame, endgame) = weights[usize::from(at)];
            f32::from(count) * (f32::from(middlegame) * factors[0] + f32::from(endgame) * factors[1])
        };
        prop_assert!((constant + counts.iter().map(part).sum::<f32>() - evaluate(&position) as f32).abs() < 2.1);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_cache_changes_no_score(mut game in games()) {
        let mut evaluator = PieceEvaluator::default();
        while game.undo().is_some() {
            let for_mover = [1, -1][game.position().turn()];
            prop_assert_eq!(evaluator.evaluate(game.position()), for_mover * evaluate(game.position()));
        }
    }
}

#[test]
fn a_fork_outscores_the_same_piece_with_one_target() {
    let cases = [
        (Square::D5, "7k/2r1r3/8/3N4/8/8/P7/K7 w", "7k/2r2r2/8/3N4/8/8/P7/K7 w"),
        (Square::D4, "7k/8/8/2n1n3/3P4/8/8/K7 w", "7k/8/8/2n2n2/3P4/8/8/K7 w"),
        (Square::D4, "8/7k/1p3p2/8/3B4/8/P7/1K6 w", "8/7k/1p4p1/8/3B4/8/P7/1K6 w"),
    ];
    for (square, fork, single) in cases {
        let [fork, single] = [fork, single].map(|fen| *Breakdown::new(&position(fen)).piece(square).unwrap());
        assert!(fork.part(Category::Forks) > 0 && single.part(Category::Forks) == 0);
        assert!(
            fork.part(Category::Threats) > single.part(Category::Threats)
                && single.part(Category::Threats) > 0
        );
        assert!(fork.value() > single.value(), "{fork:?} {single:?}");
    }
}

#[test]
fn endings_that_cannot_be_won_are_scaled_down() {
    for fen in ["4k3/8/8/8/8/8/8/3NKN2 w", "7k/8/8/7P/8/8/8/4KB2 w", "3rk3/8/8/8/8/8/8/2R1KB2 w"] {
        assert!(evaluate(&position(fen)).abs() < 100, "{fen}");
    }
    assert!(evaluate(&position("7k/8/8/7P/8/8/8/2B1K3 w")) > 300);
}
