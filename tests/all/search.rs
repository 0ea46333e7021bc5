//! The search, against plain minimax and known answers.

use std::time::Duration;

use proptest::prelude::*;
use schlagwerk::{
    Game,
    eval::{PieceEvaluator, evaluate},
    search::{Limits, Line, Options, Score, Searcher, bench},
};

use crate::support::{example, game, positions, seeded};

const MATE: i32 = 1_000_000;

fn minimax(game: &mut Game, depth: u32, ply: i32) -> i32 {
    let position = game.position().clone();
    let is_draw =
        game.is_repetition(ply as usize) || position.is_fifty_moves() || position.is_insufficient_material();
    if position.is_checkmate() {
        return ply - MATE;
    } else if position.is_stalemate() || is_draw && ply > 0 {
        return 0;
    } else if depth == 0 {
        return ([1, -1][position.turn()] * evaluate(&position)).clamp(-19_000, 19_000);
    }
    let score = |mv| {
        game.make(mv);
        (-minimax(game, depth - 1, ply + 1), game.undo()).0
    };
    position.legal_moves().into_iter().map(score).max().unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn without_selectivity_the_score_is_that_of_minimax(position in positions(), depth in 1..=3u32) {
        let depth = depth + 2 * u32::from(position.board().occupied().len() <= 4);
        let options = Options { is_selective: false, hash_mib: 1, ..Options::default() };
        let (mut game, mut searcher) = (Game::from(position), Searcher::with_options(PieceEvaluator::default(), options)?);
        let expected = match minimax(&mut game, depth, 0) {
            score if score.abs() < MATE / 2 => Score::Centipawns(score),
            score => Score::Mate(score.signum() * ((MATE - score.abs() + 1) / 2)),
        };
        prop_assert_eq!(searcher.search(&game, &Limits::depth(depth)).score(), expected);
    }

    #[test]
    fn any_position_gets_legal_lines_within_the_node_limit(position in positions(), nodes in 1..20_000u64) {
        let (game, mut searcher) = (Game::from(position), Searcher::new()?);
        let report = searcher.search(&game, &Limits { lines: 3, ..Limits::nodes(nodes) });
        prop_assert!(report.nodes <= nodes);
        let order = |line: &Line| match line.score {
            Score::Centipawns(score) => -score,
            Score::Mate(moves) => moves - MATE * moves.signum(),
        };
        prop_assert!(report.lines.is_sorted_by_key(order), "{:?}", report.lines);
        prop_assert_eq!(report.lines.len(), game.position().count_moves().clamp(1, 3));
        for line in report.lines {
            let mut game = game.clone();
            prop_assert!(line.moves.iter().all(|&mv| game.play(mv).is_ok()));
        }
    }
}

fn score(fen: &str, depth: u32) -> Score {
    Searcher::new().unwrap().search(&game(fen, ""), &Limits::depth(depth)).score()
}

#[test]
fn mates_have_their_exact_length_and_beat_the_fifty_move_rule() {
    assert_eq!(score("k7/8/2K5/8/8/8/8/7R w", 10), Score::Mate(2));
    assert_eq!(score("k7/2K5/8/8/8/8/8/7R b", 10), Score::Mate(-1));
    assert_eq!(score("k7/8/1K6/8/8/8/8/7R w - - 99 90", 6), Score::Mate(1));
    assert_eq!(score("k7/8/2K5/8/8/8/8/7R w - - 99 90", 6), Score::Centipawns(0));
}

#[test]
fn a_check_at_the_horizon_is_not_answered_by_a_losing_capture() {
    let game = game("3qk3/7p/8/1N6/5B2/8/7P/4K3 w", "");
    let root_moves = vec![game.position().parse_move("Nc7+").unwrap()];
    let report = Searcher::new().unwrap().search(&game, &Limits { root_moves, ..Limits::depth(1) });
    assert!(matches!(report.score(), Score::Centipawns(..0)), "{report:?}");
}

#[test]
fn a_remembered_mate_does_not_outlast_the_fifty_move_rule() {
    let mut searcher = Searcher::new().unwrap();
    let mut score = |clock| {
        searcher
            .search(&game(&format!("8/8/8/4k3/8/8/8/K6Q w - - {clock} 90"), ""), &Limits::nodes(1_500_000))
            .score()
    };
    assert!(matches!(score(0), Score::Mate(8..)));
    assert!(matches!(score(85), Score::Centipawns(_)));
}

#[test]
fn an_unfinished_iteration_claims_no_mate() {
    // Taking the queen comes first, and gets mated; other moves do not.
    let game = game("3r2k1/5ppp/8/8/q7/8/5PPP/R5K1 w", "");
    for nodes in 1..300 {
        let report = Searcher::new().unwrap().search(&game, &Limits::nodes(nodes));
        assert!(matches!(report.score(), Score::Centipawns(_)), "{report:?}");
    }
}

#[test]
fn zugzwang_is_seen() {
    // A problem credited to Paul Morphy: the key, Ra6, threatens nothing.
    for limits in [Limits { mate: Some(2), ..Limits::default() }, Limits::depth(22)] {
        let report = Searcher::new().unwrap().search(&game("kbK5/pp6/1P6/8/8/8/8/R7 w", ""), &limits);
        assert_eq!(
            (report.score(), report.best_move().unwrap().to_string()),
            (Score::Mate(2), "a1a6".into())
        );
    }
}

#[test]
fn a_panic_in_the_callback_ends_all_threads() {
    let mut searcher = Searcher::new().unwrap();
    searcher.set_threads(2).unwrap();
    let search =
        || searcher.search_with_progress(&Game::default(), &Limits::default(), |_| panic!("on purpose"));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(search)).is_err());
}

#[test]
fn one_thread_is_deterministic() {
    let mut searcher = Searcher::new().unwrap();
    assert_eq!(bench(&mut searcher, 7).nodes, bench(&mut searcher, 7).nodes);
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    let mut searcher = Searcher::new().unwrap();
    let lines = searcher.search(&Game::default(), &Limits { lines: 5, ..Limits::depth(8) }).lines;
    assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<std::collections::HashSet<_>>().len(), 5);
    assert!(lines.is_sorted_by(
        |a, b| matches!((a.score, b.score), (Score::Centipawns(a), Score::Centipawns(b)) if a >= b)
    ));
}

#[test]
fn threads_stop_when_signalled() {
    let mut searcher = Searcher::new().unwrap();
    searcher.set_threads(3).unwrap();
    let limits = Limits::move_time(Duration::from_secs(3600));
    let report = searcher.search_with_progress(&Game::default(), &limits, |report| {
        if report.depth == 8 {
            limits.stop.request();
        }
    });
    assert!(report.depth >= 8 && report.best_move().is_some());
}

/// The example asserts at each evaluation that the hooks have kept it in step.
#[test]
fn an_incremental_evaluator_stays_in_step() {
    let input = "position fen r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6\ngo depth 9\n";
    let output = assert_cmd::Command::new(example("incremental_evaluator")).write_stdin(input).unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("bestmove"));
}

#[test]
fn the_small_engine_finds_a_mate() {
    let output =
        assert_cmd::Command::new(example("small_engine")).args(["k7/8/2K5/8/8/8/8/7R w", "4"]).unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).ends_with("(+29997)\n"));
}
