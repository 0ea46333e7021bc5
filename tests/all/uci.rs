//! The protocol, against a fresh process for each scenario.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::Duration,
};

use schlagwerk::Position;

use crate::support::{BINARY, game, position, run_with_input};

/// The output for an input that ends.
fn answer(input: &str) -> String {
    let run = run_with_input(&[], format!("{input}\n"));
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}

fn best_moves(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

fn assert_one_legal_move(position: &Position, output: &str) {
    let [mv] = best_moves(output)[..] else { panic!("{output}") };
    position.parse_uci(mv).unwrap();
}

/// An engine whose input stays open.
struct Session {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Session {
    fn start() -> Self {
        let mut child = Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Sends lines, and returns the output up to the line that starts with `last`.
    fn ask(&mut self, input: &str, last: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(format!("{input}\n").as_bytes()).unwrap();
        let mut output = String::new();
        loop {
            let line = self.lines.next().unwrap().unwrap();
            output += &format!("{line}\n");
            if line.starts_with(last) {
                return output;
            }
        }
    }

    /// Checks, after a pause, that the engine answers and has given no move.
    fn assert_still_thinking(&mut self) {
        thread::sleep(Duration::from_millis(300));
        assert!(!self.ask("isready", "readyok").contains("bestmove"));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn stop_while_idle_does_nothing() {
    let output = answer("stop\nposition startpos\ngo depth 3");
    assert!(output.starts_with("info depth 1 ") && output.contains("info depth 3 "));
    assert_one_legal_move(&Position::default(), &output);
}

#[test]
fn a_thousand_stops_straight_after_go_get_one_move_each() {
    let mut session = Session::start();
    session.ask("setoption name Threads value 3\nposition startpos\nisready", "readyok");
    for _ in 0..1000 {
        assert_one_legal_move(&Position::default(), &session.ask("go infinite\nstop", "bestmove"));
    }
    assert_eq!(session.ask("isready", "readyok"), "readyok\n");
}

#[test]
fn after_stop_the_best_move_comes_before_readyok() {
    let mut session = Session::start();
    for _ in 0..100 {
        assert_one_legal_move(&Position::default(), &session.ask("go infinite\nstop\nisready", "readyok"));
    }
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    for (setup, expected) in
        [("startpos", "bestmove "), ("fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "bestmove a1a8")]
    {
        let mut session = Session::start();
        assert!(
            !session.ask(&format!("position {setup}\ngo infinite\nisready"), "readyok").contains("bestmove")
        );
        session.assert_still_thinking();
        assert!(session.ask("stop", "bestmove").contains(expected));
    }
}

#[test]
fn pondering_waits_for_ponderhit() {
    let mut session = Session::start();
    session.ask("position startpos\ngo ponder wtime 50 btime 50", "info");
    session.assert_still_thinking();
    assert_one_legal_move(&Position::default(), &session.ask("ponderhit", "bestmove"));
}

#[test]
fn the_tightest_limits_still_give_a_move() {
    for limits in [
        "wtime -40 btime 900 winc 0 binc 0",
        "wtime 0 btime 0",
        "nodes 1",
        "movetime 0",
        "depth 0",
        "wtime 9 movestogo 0",
    ] {
        assert_one_legal_move(
            &Position::default(),
            &Session::start().ask(&format!("position startpos\ngo {limits}"), "bestmove"),
        );
    }
}

#[test]
fn a_finished_game_gets_its_score_and_a_null_move() {
    for (fen, score) in
        [("R5k1/5ppp/8/8/8/8/8/7K b - - 0 1", "mate 0"), ("k7/2Q5/8/8/8/8/8/7K b - - 0 1", "cp 0")]
    {
        assert_eq!(
            answer(&format!("position fen {fen}\ngo depth 3\nucinewgame")),
            format!("info depth 0 score {score}\nbestmove 0000\n")
        );
    }
}

#[test]
fn the_move_list_counts_for_repetition() {
    let output = answer(
        "position fen 1n4k1/8/8/8/8/8/8/1Q4KR w - - 0 1 moves h1h2 b8c6 h2h1 c6b8 h1h2 b8c6 h2h1\ngo depth 6",
    );
    assert_eq!(best_moves(&output), ["c6b8"]);
    assert!(output.lines().nth_back(1).unwrap().contains("score cp 0 "));
}

#[test]
fn a_game_of_1500_plies_is_followed() {
    let end = "3k4/4pp2/1p1p1p2/p2R3p/PPPP3P/6P1/1B1P4/1nK3bB w - - 67 751";
    let output = answer(&format!("{}\nd\ngo perft 1\ngo depth 3", include_str!("data/long-game.uci")));
    assert!(output.contains(end) && output.contains("\n\nNodes searched: 22\n"));
    assert_one_legal_move(&position(end), &output);
}

#[test]
fn carriage_returns_tabs_and_blank_lines_are_white_space() {
    let output = answer("uci\r\n\r\nposition\tstartpos   moves\te2e4\r\ngo depth 2\r");
    assert!(output.contains("uciok") && !output.contains("info string"));
    assert_one_legal_move(game(&Position::default().to_string(), "e4").position(), &output);
}

#[test]
fn the_end_of_input_stops_only_unlimited_searches() {
    for go in ["go infinite", "go", "go ponder wtime 1000 btime 1000"] {
        assert_one_legal_move(&Position::default(), &answer(go));
    }
    assert!(answer("go depth 10").contains("info depth 10 "));
    assert!(answer("go perft 5\nquit").contains("Nodes searched: 4865609"));
}

#[test]
fn a_flood_of_commands_ends_an_endless_search_and_none_is_lost() {
    let flood = "position startpos\n".repeat(5000);
    let output = Session::start().ask(&format!("go infinite\n{flood}position startpos moves e2e4\nd"), "Fen");
    assert!(best_moves(&output).len() == 1 && output.contains("4P3"), "{output}");
}

#[test]
fn a_bad_position_is_named_and_no_other_is_searched() {
    let output = answer("position startpos moves e2e4 e7e4 g1f3\ngo perft 1");
    assert!(output.starts_with("info string") && output.contains("e7e4") && !output.contains("Nodes"));
    let output = answer("position startpos\nposition fen 4k3/8/8/8/8/8/4Q3/4K3 w - - 0 1\ngo depth 5");
    assert!(output.contains("side not to move is in check") && best_moves(&output) == ["0000"]);
    let output =
        answer(&format!("position startpos moves {}\ngo depth 1", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000)));
    assert!(output.contains("longer than") && best_moves(&output) == ["0000"]);
}

#[test]
fn unknown_commands_and_bad_options_are_reported() {
    let output = answer(
        "hello\nsetoption name Nope value 1\nsetoption name hash value 0\nsetoption name HASH value 2\nisready",
    );
    assert_eq!(output.lines().filter(|line| line.starts_with("info string")).count(), 3);
    assert!(output.ends_with("readyok\n"));
}

#[test]
fn chess960_castling_is_king_takes_rook() {
    let chess960 = "setoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/";
    assert!(
        answer(&format!("{chess960}6KR w H - 0 1 moves g1h1 e8d8\nd"))
            .contains("3k4/8/8/8/8/8/8/5RK1 w - - 2 2")
    );
    assert!(answer(&format!("{chess960}4K2R w K - 0 1\ngo perft 1")).contains("e1h1: 1\n"));
}

#[test]
fn an_under_promotion_is_played() {
    assert!(
        answer("position fen 8/1P6/k7/8/1K6/8/8/8 w - - 0 1 moves b7b8n\ngo perft 1")
            .contains("Nodes searched: 3\n")
    );
}

#[test]
fn searchmoves_mate_multipv_and_eval_work() {
    assert_eq!(best_moves(&answer("go searchmoves a2a3 depth 4")), ["a2a3"]);
    assert!(answer("position fen k7/8/2K5/8/8/8/8/7R w\ngo mate 2").contains("score mate 2 "));
    assert!(answer("setoption name MultiPV value 3\ngo depth 2").contains(" multipv 3 "));
    assert!(answer("eval").contains("mobility"));
}

#[test]
fn a_search_that_ends_while_pondering_gives_its_score_again_with_its_move() {
    let mut engine = Session::start();
    engine.ask("position fen k7/8/1K6/8/8/8/8/7R w\ngo ponder depth 2", "info depth 2");
    engine.assert_still_thinking();
    assert!(engine.ask("ponderhit", "bestmove").contains("score mate 1"));
}
