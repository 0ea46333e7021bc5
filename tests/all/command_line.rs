//! The commands' output, errors and exit statuses.

use std::{
    fs,
    io::Read,
    process::{Command, Stdio},
};

use serde_json::json;

use crate::support::{BINARY, run, run_with_input};

#[test]
fn perft_prints_a_divide_as_stockfish_does() {
    let out = run(&["perft", "2", "--divide", "--moves", "e4 e7e5"]).out;
    assert!(out.starts_with("a2a3: 29\n") && out.ends_with("\n\nNodes searched: 835\n"), "{out}");
    assert_eq!(run(&["perft", "0"]).out, "Nodes searched: 1\n");
}

#[test]
fn perft_json_has_every_key_and_exact_numbers() {
    let report = run(&[
        "perft", "3", "--json", "--divide", "--stats", "--unique", "--method", "bulk", "--simd", "baseline",
    ])
    .json();
    let found = ["nodes", "captures", "checks", "unique", "method"].map(|key| report[key].clone());
    assert_eq!(found, [json!(8902), json!(34), json!(12), json!(5362), json!("bulk")]);
    assert_eq!(report["divide"]["e2e4"], 600);
    let deep = |flags: &[&str]| run(&[&["perft", "28", "--fen", "4k3/8/8/8/8/8/8/4K3"], flags].concat()).out;
    assert!(deep(&["--json"]).contains(deep(&[]).trim().trim_start_matches("Nodes searched: ")));
}

#[test]
fn castling_is_written_as_the_position_or_the_flag_needs() {
    let divide = |fen, flags: &[&str]| run(&[&["perft", "1", "--divide", "--fen", fen], flags].concat()).out;
    assert!(divide("4k3/8/8/8/8/8/8/4K2R w K", &[]).contains("e1g1"));
    assert!(divide("4k3/8/8/8/8/8/8/4K2R w K", &["--chess960"]).contains("e1h1"));
    assert!(divide("4k3/8/8/8/8/8/8/1R2K2R w KQ", &[]).contains("e1h1"));
}

#[test]
fn bad_input_gets_one_line_and_status_2() {
    let cases: [(&[&str], &str); 15] = [
        (&["perft", "1", "--fen", "8/8/8/8/8/8/8/K7 w"], "no black king"),
        (&["perft", "1", "--moves", "e4 e4"], "illegal move 'e4'"),
        (&["perft", "-1"], "-1"),
        (&["perft", "256"], "256"),
        (&["perft", "deep"], "deep"),
        (&["perft"], "DEPTH"),
        (&["perft", "1", "--threads", "0"], "threads"),
        (&["perft", "1", "--simd", "mmx"], "no SIMD level"),
        (&["perft", "1", "--hash", "999999999999"], "cannot allocate"),
        (&["suite", "no\x1b[2Jfile"], "cannot read"),
        (&["suite", "-"], "empty"),
        (&["moves", "--square", "e4"], "no piece on e4"),
        (&["debug", "--engine", "no-such-program"], "cannot start"),
        (&["debug", "--protocol", "perftree", "--engine", "sh no-such-script"], "cannot start"),
        (&["eval", "--pgn", "-"], "no game"),
    ];
    for (arguments, cause) in cases {
        let run = run(arguments);
        assert_eq!(
            (run.status, run.err.lines().count(), &*run.out),
            (2, 1, ""),
            "{arguments:?}: {}",
            run.err
        );
        assert!(run.err.contains(cause) && !run.err.contains('\x1b'), "{arguments:?}: {}", run.err);
    }
}

/// Runs the binary after a shell command that sets a limit, and returns its status and standard error.
#[cfg(target_os = "linux")]
fn run_limited(limit: &str, arguments: &[&str]) -> (Option<i32>, String) {
    let script = format!("{limit}; exec \"$0\" \"$@\"");
    let output = Command::new("sh").args(["-c", &script, BINARY]).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_the_system_refuses_are_an_error() {
    for arguments in [&["perft", "6"][..], &["perft", "6", "--threads", "2"], &["suite"]] {
        let (status, error) = run_limited("ulimit -v 500000; export RUST_MIN_STACK=1000000000", arguments);
        assert!(status == Some(2) && error.contains("cannot start threads"), "{arguments:?}: {error}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_is_not_blamed_on_the_allowance() {
    let arguments = ["perft", "7", "--unique", "--hash", "20000", "--threads", "1"];
    let (status, error) = run_limited("ulimit -v 150000", &arguments);
    assert!(status == Some(2) && error.contains("cannot allocate"), "{error}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_checkpoint_that_ran_out_of_room_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let arguments = ["perft", "6", "--checkpoint", path.to_str().unwrap()];
    let (status, error) = run_limited("trap '' XFSZ; ulimit -f 4", &arguments);
    assert!(status == Some(2) && error.contains("cannot read or write the checkpoint"), "{error}");
    let second = run(&arguments);
    assert!(second.err.contains("resuming") && second.out.ends_with(" 119060324\n"), "{}", second.err);
}

#[test]
fn a_repair_is_noted() {
    let run = run(&["perft", "2", "--fen", "4k3/8/8/8/8/8/8/4K2R w KQ"]);
    assert!(run.status == 0 && run.err.contains("dropped") && run.out.ends_with(" 66\n"));
    let run = run_with_input(&["perft", "2", "--pgn", "-"], "[FEN \"4k3/8/8/8/8/8/8/4K2R w KQ\"]\n*");
    assert!(run.status == 0 && run.err.contains("dropped") && run.out.ends_with(" 66\n"));
}

#[test]
fn a_killed_run_resumes_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let arguments = ["perft", "7", "--hash", "0", "--checkpoint", path.to_str().unwrap()];
    let mut first = Command::new(BINARY)
        .args(arguments)
        .args(["--method", "make"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while fs::read_to_string(&path).map_or(0, |text| text.lines().count()) < 5 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    let second = run(&arguments);
    assert!(second.err.contains("resuming") && second.out.ends_with(" 3195901860\n"), "{}", second.err);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = Command::new(BINARY)
        .args(["suite", "--generate", "1000000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.code() == Some(141) && output.stderr.is_empty());
}

#[test]
fn moves_shows_a_pinned_piece_from_a_pgn() {
    let arguments = ["moves", "--pgn", "-", "--moves", "Nc6", "--square", "C6"];
    let pgn = "1. e4 e5 2. Nf3 d6 3. Bb5+ *";
    let report = run_with_input(&[&arguments[..], &["--json"]].concat(), pgn).json();
    assert_eq!(
        (&report["valid"], &report["reachable"]),
        (&json!([]), &json!(["b4", "d4", "a5", "e7", "b8"]))
    );
    assert!(run_with_input(&arguments, pgn).out.contains("<n>"));
}

#[test]
fn eval_analyse_and_bench_report() {
    let report = run(&["eval", "--json"]).json();
    assert_eq!(report["pieces"].as_array().unwrap().len(), 32);
    assert!(
        ["value", "base", "mobility", "threats", "forks"].iter().all(|key| report["pieces"][1][key].is_i64())
    );
    let report = run(&["analyse", "--json", "--depth", "4", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w"]).json();
    assert_eq!(
        (&report["bestmove"], &report["mate"], &report["pv"]),
        (&json!("a1a8"), &json!(1), &json!(["a1a8"]))
    );
    let bench = run(&["bench", "3"]).out;
    assert!(matches!(bench.split_whitespace().collect::<Vec<_>>()[..], [_, "nodes", _, "nps"]));
}

#[test]
fn solve_judges_best_moves_moves_to_avoid_and_mates() {
    let suite = ["bm Ra8 #;", "am Ra8;", "bm #1;", "dm 1;", "bm Ra7;"]
        .map(|answer| format!("6k1/5ppp/8/8/8/8/8/R3K3 w - - {answer}\r\n"));
    let report = run_with_input(&["solve", "-", "--json", "--depth", "4"], suite.concat()).json();
    assert_eq!((&report["positions"], &report["solved"]), (&json!(5), &json!(3)));
}

#[test]
fn solve_takes_no_mistyped_position_for_a_title() {
    let status = |first| {
        let suite = format!("{first}\n// a comment\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;");
        run_with_input(&["solve", "-", "--depth", "2"], suite).status
    };
    assert_eq!((status("My problems"), status("6k1-5ppp w - - bm Rb1;")), (0, 2));
}

#[test]
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call gives a child a signal's default action")]
fn ctrl_c_keeps_the_game_and_the_best_move_so_far() {
    // Run as a shell's background job, the tests would hand on an ignored Ctrl-C, and wait for ever.
    // SAFETY: the default action runs no code of this program.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
    let cases = [
        (&["play", "--moves", "e4", "--fen", "startpos"][..], "You play", "\n1. e4 *"),
        (&["analyse", "--depth", "99"], "depth", "Best move"),
    ];
    for (arguments, first, last) in cases {
        let mut child = Command::new(BINARY)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut output, mut start, mut rest) =
            (child.stdout.take().unwrap(), vec![0; first.len()], String::new());
        output.read_exact(&mut start).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        output.read_to_string(&mut rest).unwrap();
        assert!(
            child.wait().unwrap().code() == Some(130) && start == first.as_bytes() && rest.contains(last),
            "{rest}"
        );
    }
}

#[test]
fn play_takes_moves_hints_and_undo_and_prints_the_game() {
    let arguments = ["play", "--movetime", "20", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w"];
    let out = run_with_input(&arguments, "Ra9\na1a2\nundo\nhint\nra8\n").out;
    for expected in
        ["malformed move", "Schlagwerk plays", "Hint: Ra8#", "checkmate, white wins", "\n1. Ra8# 1-0\n"]
    {
        assert!(out.contains(expected), "{expected}: {out}");
    }
}

#[test]
fn each_command_has_an_example_in_its_help() {
    let help = run(&["--help"]).out;
    let commands =
        help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        assert!(run(&[command, "--help"]).out.contains(&format!("schlagwerk {command} ")), "{command}");
        assert!(run(&[command, "--help"]).out.contains("Example"), "{command}");
    }
}

#[test]
fn json_holds_no_control_character() {
    let suite = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra7; id \"a\u{9b}2J\";";
    assert!(!run_with_input(&["solve", "-", "--json", "--depth", "2"], suite).out.contains('\u{9b}'));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a\u{9b}b.epd");
    std::fs::write(&path, "4k3/8/8/8/8/8/8/4K3 w - - ;D1 6").unwrap();
    let run = run_with_input(&["suite", path.to_str().unwrap(), "--json"], "");
    assert!(!run.out.contains('\u{9b}'));
    assert_eq!(run.json()["failures"][0]["file"], path.to_str().unwrap());
}
