//! Dead draws and mates, by either evaluation and without tablebases.

use schlagwerk::{
    network::{BuiltInEvaluator, Evaluation},
    search::{Limits, Score, Searcher},
};

use crate::support::game;

fn searchers() -> [Searcher; 2] {
    [Evaluation::Network, Evaluation::Pieces]
        .map(|evaluation| Searcher::with_evaluator(BuiltInEvaluator::from(evaluation)).unwrap())
}

fn scores(fen: &str, limits: &Limits) -> [Score; 2] {
    searchers().map(|mut searcher| searcher.search(&game(fen, ""), limits).score())
}

#[test]
fn a_rooks_pawn_wins_only_with_the_right_bishop() {
    let limits = Limits::nodes(600_000);
    for fen in ["8/k7/8/P7/8/8/3B4/5K2 w", "8/8/3b4/3k3p/7p/8/8/5K2 w", "1k6/8/8/P7/8/8/4K3/8 b"] {
        let scores = scores(fen, &limits);
        assert!(scores.iter().all(|score| matches!(score, Score::Centipawns(-40..=40))), "{fen}: {scores:?}");
    }
    let scores = scores("8/k7/8/P7/8/8/4B3/5K2 w", &limits);
    assert!(
        scores.iter().all(|score| matches!(score, Score::Centipawns(300..) | Score::Mate(1..))),
        "{scores:?}"
    );
}

#[test]
fn a_quiet_mate_is_not_lost_in_a_great_lead() {
    assert_eq!(scores("N1nk4/8/4B1B1/8/6bp/2K5/8/1Q6 w", &Limits::nodes(100_000)), [Score::Mate(2); 2]);
}

#[test]
fn a_bare_king_is_mated_in_time_and_an_announced_mate_comes_nearer() {
    for pieces in ["Q6", "R6", "BB5", "BN5"] {
        for (mut winner, mut loser) in searchers().into_iter().zip(searchers()) {
            let (mut game, mut announced) = (game(&format!("8/8/8/4k3/8/8/8/K{pieces} w"), ""), None);
            while game.claimable_outcome().is_none() {
                // Once a mate is known, a search that is far too short to find it must keep it.
                let report =
                    winner.search(&game, &Limits::nodes(if announced.is_some() { 2000 } else { 100_000 }));
                match report.score() {
                    Score::Mate(moves) => assert!(
                        announced.replace(moves).is_none_or(|before| moves < before),
                        "{}",
                        game.position()
                    ),
                    Score::Centipawns(_) => assert_eq!(announced, None, "{}", game.position()),
                }
                game.make(report.best_move().unwrap());
                loser
                    .search(&game, &Limits::nodes(20_000))
                    .best_move()
                    .into_iter()
                    .for_each(|mv| game.make(mv));
            }
            assert!(game.position().is_checkmate(), "{pieces}: {}", game.position());
        }
    }
}

#[test]
fn the_score_of_a_basic_mate_does_not_fade() {
    let at = |clock| scores(&format!("8/8/7B/1k6/8/8/2K5/5N2 w - - {clock} 90"), &Limits::depth(6));
    assert_eq!(at(0), at(50));
}
