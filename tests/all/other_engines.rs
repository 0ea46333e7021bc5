//! `debug`, `suite --engine` and `speed --engine`, against an engine with planted bugs.

use std::thread;

use schlagwerk::Position;
use serde_json::json;

use crate::support::{BINARY, example, run, run_with_input};

fn engine(bug: &str) -> String {
    format!("'{}' {bug}", example("faulty_engine").display())
}

fn engine_in_form(bug: &str, form: &str) -> String {
    format!("{} --form '{form}'", engine(bug))
}

const TOTALS_ONLY: &str = "go perft {depth}\n{total}";

/// Each bug, its kind of fault, and words of its rule.
const BUGS: [(&str, &str, &str); 16] = [
    ("no-knight-promotion", "missing", "promotes"),
    ("attacked-rook-cannot-castle", "missing", "the rook may be attacked"),
    ("no-en-passant", "missing", "en passant"),
    ("no-double-push", "missing", "two squares"),
    ("king-never-goes-left", "missing", "ordinary move"),
    ("en-passant-exposes-king", "extra", "en passant would"),
    ("castles-through-check", "extra", "through or into check"),
    ("pawn-jumps", "extra", "its path is blocked"),
    ("kings-touch", "extra", "attacked square"),
    ("queens-twice", "duplicate", "once each"),
    ("taken-rook-keeps-right", "make", "taking a rook"),
    ("castling-leaves-rook", "make", "must move the rook"),
    ("bulk-count-promotes-once", "count", "bulk counting"),
    ("crashes-on-promotion", "crash", "promotes"),
    ("hangs-on-en-passant", "timeout", "en passant"),
    // The pawn that stays also hides a pin, which shows first.
    ("en-passant-leaves-pawn", "extra", "en passant"),
];

fn assert_named(engine: &str, (_, fault, rule): (&str, &str, &str)) {
    let found = run(&["debug", "--json", "--engine", engine]);
    let report = found.json();
    assert_eq!((found.status, report["fault"].as_str()), (1, Some(fault)), "{engine}: {report}");
    assert!(report["rule"].as_str().unwrap().contains(rule), "{engine}: {report}");
    let position: Position = report["fen"].as_str().unwrap().parse().unwrap();
    assert!(position.board().occupied().len() <= 8, "{engine}: {report}");
    let retest = run_with_input(
        &["suite", "-", "--timeout", "2", "--engine", engine],
        report["suite_line"].as_str().unwrap(),
    );
    assert_eq!(retest.status, 1, "{engine}: {report}");
}

/// These tests mostly wait, so their cases run side by side.
fn for_each_at_once<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    thread::scope(|scope| cases.into_iter().for_each(|case| _ = scope.spawn(|| test(case))));
}

#[test]
fn each_planted_bug_is_named_and_shrunk() {
    for_each_at_once(BUGS, |bug| assert_named(&engine(bug.0), bug));
}

#[test]
fn each_planted_bug_is_named_from_totals_alone() {
    for_each_at_once(BUGS, |bug| assert_named(&engine_in_form(bug.0, TOTALS_ONLY), bug));
}

#[test]
fn a_bug_in_making_moves_is_named_though_the_engine_takes_none() {
    for form in ["perft {depth} {fen}\n{total}", "perft {depth} {fen}\n{move} {count}\n{total}"] {
        let bugs = BUGS.into_iter().filter(|bug| bug.1 == "make");
        for_each_at_once(bugs, |bug| assert_named(&engine_in_form(bug.0, form), bug));
    }
}

#[test]
fn each_well_known_form_is_read_with_no_option() {
    const PINNED: &str = "r3k2r/1P6/8/3pP3/1b6/8/3N4/R3K2R w KQkq d6";
    for_each_at_once(include_str!("data/forms.txt").split("\n== ").skip(1), |section| {
        let (title, form) = section.split_once('\n').unwrap();
        let habits = title.split_once(": ").unwrap().1;
        let debug = |bug| {
            let engine = engine_in_form(&format!("{habits},{bug}"), form);
            run(&["debug", "--json", "--fen", PINNED, "--depth", "3", "--engine", &engine]).json()
        };
        assert_eq!(debug("none"), json!({"fault": null, "fen": null, "move": null, "checks": 3}), "{title}");
        let report = debug("no-en-passant");
        assert_eq!([&report["fault"], &report["move"]], ["missing", "e5d6"], "{title}");
        assert_eq!(
            report["symptom"].as_str().unwrap().contains("lists no moves"),
            !form.contains("{move}"),
            "{title}"
        );
    });
}

#[test]
fn a_program_that_we_cannot_talk_to_has_no_fault() {
    let unusual = "count to {depth}\n{total}";
    let cases = [
        (engine_in_form("none", unusual), "tried 'go perft {depth}': it began a search: 'info depth 2 score"),
        (
            engine_in_form("none", unusual),
            "tried 'divide {depth}': no total for the position, only 'Unknown command",
        ),
        (engine("floods"), "flooded"),
        (engine("talks-nonsense"), "Unknown command"),
    ];
    for_each_at_once(cases.iter().zip(["suite", "debug", "speed", "debug"]), |((engine, said), command)| {
        let run = run(&[command, "--engine", engine]);
        assert_eq!((run.status, &*run.out), (2, ""), "{}", run.err);
        assert!(run.err.contains(said) && run.err.contains("--perft-command"), "{}", run.err);
    });
    let silent = engine_in_form("ignores-unknown-commands", unusual);
    let suite =
        |command| run(&["suite", "--max-depth", "1", "--engine", &silent, "--perft-command", command]);
    assert!(suite("perft {depth}").err.contains("tried 'perft {depth}': no answer"));
    assert_eq!([suite("count to {depth}").status, suite("count to").status], [0, 2]);
}

#[test]
fn unreachable_positions_are_sent_on_request_and_a_failure_says_what_it_tests() {
    let suite = |flags: &[&str]| {
        run(&[&["suite", "--max-depth", "1", "--engine", &engine("no-en-passant")], flags].concat())
    };
    let (spared, all) = (suite(&[]), suite(&["--unreachable"]));
    assert!(
        spared.out.contains("it tests 'ep takes the checking pawn'") && spared.err.contains("--unreachable")
    );
    assert_eq!(
        [&spared, &all].map(|run| run.out.contains("ep blocks a rook check'; no game reaches it")),
        [false, true]
    );
}

#[test]
fn a_script_is_debugged_too() {
    let report =
        run(&["debug", "--json", "--protocol", "perftree", "--engine", &engine("castling-leaves-rook")])
            .json();
    assert_eq!(report["fault"], "make");
}

#[test]
fn correct_engines_have_no_fault() {
    let script = format!("'{BINARY}' perftree");
    let runs: [&[&str]; 3] = [
        &["--engine", &engine("none"), "--depth", "3"],
        &["--engine", BINARY, "--unreachable"],
        &["--engine", &script, "--protocol", "perftree", "--chess960", "--depth", "1"],
    ];
    for arguments in runs {
        let run = run(&[&["debug", "--json"], arguments].concat());
        assert!(run.status == 0 && run.json()["fault"].is_null(), "{}", run.out);
    }
}

#[test]
#[cfg(unix)]
fn one_late_answer_is_no_fault() {
    let folder = tempfile::tempdir().unwrap();
    let (script, mark) = (folder.path().join("script"), folder.path().join("mark"));
    let stall_once = format!("[ $1 = 1 ] && mkdir '{}' && sleep 60", mark.display());
    std::fs::write(&script, format!("{stall_once}\nexec {} \"$@\"", engine("none"))).unwrap();
    let script = format!("sh '{}'", script.display());
    let run =
        run(&["debug", "--protocol", "perftree", "--engine", &script, "--fen", "startpos", "--depth", "2"]);
    assert_eq!((run.status, mark.exists()), (0, true), "{}", run.out);
}

#[test]
fn a_mishap_fails_its_position_and_the_run_goes_on() {
    let suite =
        "4k3/P7/8/3pP3/8/8/8/4K3 w - d6 ;D1 11\n4k3/8/8/8/8/8/8/4K3 w ;D1 5\n4k3/8/8/8/8/8/8/6KR w H ;D1 12";
    let cases = [
        ("crashes-on-promotion", "crashed", 1),
        ("hangs-on-en-passant", "timed out", 1),
        ("floods,only-on-promotion", "flooded", 1),
        ("talks-nonsense,only-on-promotion", "nonsense", 1),
    ];
    for (bug, symptom, passed) in cases {
        let run = run_with_input(
            &["suite", "-", "--json", "--threads", "1", "--timeout", "3", "--engine", &engine(bug)],
            suite,
        );
        let report = run.json();
        assert_eq!(
            (run.status, &report["passed"], &report["skipped"]),
            (1, &passed.into(), &1.into()),
            "{report}"
        );
        assert!(report["failures"][0]["error"].as_str().unwrap().contains(symptom), "{report}");
    }
}

#[test]
#[cfg(unix)]
fn no_descendant_outlives_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("mark");
    let script = format!("sh -c '(sleep 1; touch {}) & sleep 60'", mark.display());
    let run = run_with_input(
        &["suite", "-", "--protocol", "perftree", "--timeout", "0.1", "--engine", &script],
        "4k3/8/8/8/8/8/8/4K3 w ;D1 5",
    );
    thread::sleep(std::time::Duration::from_millis(1500));
    assert!(run.status == 2 && !mark.exists());
}

#[test]
#[cfg(unix)]
fn an_engine_that_never_reads_cannot_block_the_run() {
    let script = "sh -c 'while :; do echo readyok; echo 5; done'";
    assert_eq!(run(&["suite", "--engine", script]).status, 2);
}

#[test]
fn speed_verifies_the_counts_that_it_times() {
    let (right, wrong) = (engine("none"), engine("pawn-jumps"));
    let run =
        run(&["speed", "--json", "--runs", "1", "--nodes", "60000", "--engine", &right, "--engine", &wrong]);
    let errors: Vec<bool> =
        run.json()["rows"].as_array().unwrap().iter().map(|row| row["error"].is_string()).collect();
    assert_eq!((run.status, errors), (1, vec![false, false, false, false, false, false, true]));
}
