//! What careless GUIs send, what is claimed of mates, and engines with an evaluator of their own.

use proptest::prelude::*;
use schlagwerk::{
    Changes, Game, Position,
    eval::Evaluator,
    search::{Bound, Limits, Score, Searcher},
    uci,
};

use crate::support::{game, seeded, uci_answer};

#[test]
fn what_cannot_be_read_is_passed_over_and_the_rest_counts() {
    for (input, before) in [
        ("go wtime 1000.0 btime 1000.0", ""),
        ("go depth -1 movetime 100", ""),
        ("go depth deep", ""),
        ("go searchmoves e2e5 depth 2", ""),
        ("position startpos joho moves e2e4\ngo depth 2", "e4"),
        (
            "position joho fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 joho moves e2e4\ngo depth 2",
            "e4",
        ),
    ] {
        let output = uci_answer(input);
        let best = output.split("bestmove ").nth(1).and_then(|rest| rest.split_whitespace().next()).unwrap();
        let position = game(&Position::default().to_string(), before).position().clone();
        assert!(position.is_legal(position.parse_uci(best).unwrap()), "{input}: {output}");
    }
}

#[test]
fn a_move_before_the_word_moves_is_refused_in_any_notation() {
    for words in ["e2e4", "e4 e5", "e2-e4", "Nf3", "O-O", "Qxf7#", "0000", "e4 moves e7e5"] {
        let output = uci_answer(&format!("position startpos {words}\ngo depth 1"));
        assert!(output.contains("bad position") && output.ends_with("bestmove 0000\n"), "{words}: {output}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_table_is_in_memory_at_readyok() {
    use std::{
        io::{BufRead, BufReader, Write},
        process::{Command, Stdio},
    };

    let mut engine =
        Command::new(crate::support::BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.as_mut().unwrap().write_all(b"setoption name Hash value 256\nisready\n").unwrap();
    assert_eq!(BufReader::new(engine.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "readyok");
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    engine.wait().unwrap();
    let resident = status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next()).unwrap();
    assert!(resident.parse::<usize>().unwrap() >= 256 << 10, "{resident} KiB");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_mate_is_shown_to_its_end_or_is_only_a_bound(nodes in 2000..60_000u64, turn in "[wb]", clock in 0..9) {
        let start = game(&format!("8/8/1P4k1/8/8/8/2R5/4K3 {turn} - - {clock} 1"), "");
        let line = Searcher::new()?.search(&start, &Limits::nodes(nodes)).lines.remove(0);
        if let (Score::Mate(moves), Bound::Exact) = (line.score, line.bound) {
            let mut end = start.clone();
            line.moves.iter().try_for_each(|&mv| end.play(mv))?;
            prop_assert!(end.position().is_checkmate() && line.moves.len().div_ceil(2) == moves.unsigned_abs() as usize);
        }
    }
}

#[test]
fn an_unfinished_proof_of_mate_is_marked() {
    let searches: String = (1..=12).map(|step| format!("ucinewgame\ngo nodes {}\n", 8000 * step)).collect();
    let output = uci_answer(&format!("position fen 8/8/1P4k1/8/8/8/2R5/4K3 w - - 0 1\n{searches}"));
    assert!(
        output.lines().any(|line| line.contains("score mate ") && line.contains(" lowerbound ")),
        "{output}"
    );
    assert!(uci_answer("position fen k7/8/2K5/8/8/8/8/7R w\ngo depth 6").contains("score mate 2 nodes "));
}

#[test]
fn quiescence_is_bounded_for_any_material() {
    let queens = game("qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w", "");
    assert!(Searcher::new().unwrap().search(&queens, &Limits::nodes(200_000)).depth >= 3);
}

/// Keeps a board by the hooks alone, and counts the evaluations at which it was the position's.
#[derive(Clone, Default)]
struct Shadow {
    boards: Vec<schlagwerk::Board>,
    agreements: usize,
}

impl Evaluator for Shadow {
    fn evaluate(&mut self, position: &Position) -> i32 {
        assert_eq!(self.boards.last(), Some(position.board()));
        self.agreements += 1;
        123 + 100 * (position.us().len() as i32 - position.them().len() as i32)
    }

    fn reset(&mut self, position: &Position) {
        self.boards = vec![position.board().clone()];
    }

    fn push(&mut self, Changes { removed, added }: &Changes) {
        let mut board = self.boards.last().unwrap().clone();
        removed.iter().for_each(|&(piece, square)| assert_eq!(board.remove(square), Some(piece)));
        added.iter().for_each(|&(piece, square)| assert_eq!(board.place(piece, square), None));
        self.boards.push(board);
    }

    fn pop(&mut self) {
        self.boards.pop();
    }
}

#[test]
fn the_hooks_keep_an_evaluator_in_step() {
    let special_moves: Game = game("r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6", "");
    let mut searcher = Searcher::with_evaluator(Shadow::default()).unwrap();
    searcher.search(&special_moves, &Limits::nodes(50_000));
    assert!(searcher.evaluator().agreements > 10_000 && searcher.evaluator().boards.len() == 1);
}

#[test]
fn an_engine_has_its_evaluators_name_eval_and_bench() {
    let mut output = Vec::new();
    uci::run_with(
        Searcher::with_evaluator(Shadow::default()).unwrap(),
        &b"uci\neval\nbench\n"[..],
        &mut output,
    )
    .unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(
        output.starts_with("id name Shadow\n") && output.contains("+1.23") && output.ends_with(" nps\n"),
        "{output}"
    );
    assert!(uci_answer("uci").starts_with("id name Schlagwerk "));
}
