//! `debug`, `suite --engine` and `speed --engine`, against an engine with planted bugs.

use schlagwerk::Position;

use crate::support::{BINARY, example, run, run_with_input};

fn engine(bug: &str) -> String {
    format!("'{}' {bug}", example("faulty_engine").display())
}

#[test]
fn each_planted_bug_is_named_and_shrunk() {
    let bugs = [
        ("no-knight-promotion", "missing", "promotes"),
        ("attacked-rook-cannot-castle", "missing", "the rook may be attacked"),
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
    for (bug, fault, rule) in bugs {
        let found = run(&["debug", "--json", "--engine", &engine(bug)]);
        let report = found.json();
        assert_eq!((found.status, report["fault"].as_str()), (1, Some(fault)), "{bug}: {report}");
        assert!(report["rule"].as_str().unwrap().contains(rule), "{bug}: {report}");
        let position: Position = report["fen"].as_str().unwrap().parse().unwrap();
        assert!(position.board().occupied().len() <= 8, "{bug}: {report}");
        let retest = run_with_input(
            &["suite", "-", "--timeout", "2", "--engine", &engine(bug)],
            report["suite_line"].as_str().unwrap(),
        );
        assert_eq!(retest.status, 1, "{bug}: {report}");
    }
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
fn a_breakdown_fails_its_position_and_the_run_goes_on() {
    let suite =
        "4k3/P7/8/3pP3/8/8/8/4K3 w - d6 ;D1 11\n4k3/8/8/8/8/8/8/4K3 w ;D1 5\n4k3/8/8/8/8/8/8/6KR w H ;D1 12";
    let cases = [
        ("crashes-on-promotion", "crashed", 1),
        ("hangs-on-en-passant", "timed out", 1),
        ("floods", "flooded", 0),
        ("talks-nonsense", "nonsense", 0),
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
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert!(run.status == 1 && !mark.exists());
}

#[test]
#[cfg(unix)]
fn an_engine_that_never_reads_cannot_block_the_run() {
    let script = "sh -c 'while :; do echo readyok; echo 5; done'";
    let suite = "4k3/8/8/8/8/8/8/4K3 w ;D1 5\n".repeat(3000);
    let run = run_with_input(&["suite", "-", "--json", "--threads", "1", "--engine", script], suite);
    assert_eq!(run.json()["passed"], 3000);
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
