//! Running suites, and reporting on them.

use std::{fs, io::Write};

use crate::support::{run, run_with_input};

const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K -";

#[test]
fn the_built_in_suite_passes() {
    let run = run(&["suite", "--json", "--max-nodes", "1000000000"]);
    assert_eq!((run.status, &run.json()["positions"], &run.json()["failed"]), (0, &156.into(), &0.into()));
}

#[test]
fn a_failure_gives_line_fen_depth_expected_and_found() {
    let suite = format!("{FEN} ;D1 15\n{FEN} ;D2 67 ;D9 1");
    let run = run_with_input(&["suite", "-", "--max-depth", "2"], &*suite);
    assert_eq!(run.status, 1);
    assert!(run.out.contains(&format!("line 2: {FEN} 0 1: depth 2: expected 67, found 66")), "{}", run.out);
    assert!(run.out.contains("2 positions: 1 checks passed, 1 failed, 1 skipped"));
    let junit = run_with_input(&["suite", "-", "--max-depth", "2", "--junit", "-"], &*suite).out;
    assert!(
        junit.starts_with(r#"<testsuite name="perft" tests="2" failures="1""#)
            && junit.contains("<failure message=")
    );
}

#[test]
fn checking_nothing_or_misreading_is_not_a_pass() {
    for input in ["", "# nothing\n", &format!("{FEN} ;D3 1197"), &format!("{FEN} ;D1 15\nnonsense")] {
        assert_eq!(run_with_input(&["suite", "-", "--max-depth", "1"], input).status, 2, "{input}");
    }
    let many = run_with_input(&["suite", "-"], format!("{FEN} ;D1\n").repeat(50));
    assert_eq!((many.err.lines().count(), many.err.ends_with("and 30 more\n")), (21, true));
}

#[test]
fn utf16_from_windows_is_read() {
    let text = format!("\u{feff}{FEN}\t15\t66\r\n");
    assert_eq!(
        run_with_input(&["suite", "-"], text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
            .status,
        0
    );
}

#[test]
fn a_generated_suite_depends_on_its_seed_and_passes_by_another_method() {
    let generate =
        |seed| run(&["suite", "--generate", "18", "--seed", seed, "--chess960", "--max-depth", "3"]).out;
    let suite = generate("5");
    assert!(suite == generate("5") && suite != generate("6") && suite.contains("illegal en passant"));
    assert_eq!(run_with_input(&["suite", "-", "--method", "make", "--json"], suite).json()["passed"], 54);
}

#[test]
fn a_count_that_overflows_costs_only_its_check() {
    let run = run_with_input(&["suite", "-"], format!("{FEN} ;D1 16\n4k3/8/8/8/8/8/8/4K3 w ;D47 1 ;D1 5"));
    assert!(
        run.out.contains("line 1") && run.out.contains("depth 47: expected 1, but the count does not fit"),
        "{}",
        run.out
    );
    assert_eq!((run.status, run.out.ends_with("1 checks passed, 2 failed, 0 skipped\n")), (1, true));
}

#[test]
fn standard_drops_a_stale_right_in_suites_and_problems() {
    let stale = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w Q -";
    let status = |flags: &[&str]| {
        let suite = run_with_input(&[&["suite", "-"], flags].concat(), format!("{stale} ;D1 20"));
        let solve =
            run_with_input(&[&["solve", "-", "--depth", "1"], flags].concat(), format!("{stale} am O-O-O;"));
        (suite.status, solve.status, suite.err.contains("--standard"))
    };
    assert_eq!(
        [status(&[]), status(&["--chess960"]), status(&["--standard"])],
        [(1, 0, true), (1, 0, false), (0, 2, false)]
    );
}

#[test]
fn solve_ignores_unknown_operations_and_reads_compressed_files() {
    let mut gzip = Vec::new();
    let mut writer =
        niffler::get_writer(Box::new(&mut gzip), niffler::Format::Gzip, niffler::Level::One).unwrap();
    writer.write_all(b"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm #1; 00:00;").unwrap();
    drop(writer);
    assert_eq!(run_with_input(&["solve", "-", "--depth", "4", "--json"], gzip).json()["solved"], 1);
}

#[test]
fn solve_shows_a_name_in_latin_1_or_utf_8() {
    for name in [&b"\xdcbung"[..], "Übung".as_bytes()] {
        let problem = [b"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra7; id \"", name, b"\";"].concat();
        assert!(run_with_input(&["solve", "-", "--depth", "4"], problem).out.contains("(Übung)"));
    }
}

/// A folder with a suite that passes, and the paths of that and of a report.
fn junit_files() -> (tempfile::TempDir, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let [suite, report] = ["a.epd", "r.xml"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&suite, format!("{FEN} ;D1 15")).unwrap();
    (folder, suite, report)
}

#[test]
fn junit_replaces_only_a_report_or_an_empty_file() {
    let (_folder, suite, report) = junit_files();
    let old_files = [
        ("", 0),
        ("\u{feff}<?xml version=\"1.0\"?>\n<testsuites/>", 0),
        ("<project/>", 2),
        ("notes <testsuite>", 2),
    ];
    for (old, status) in old_files {
        fs::write(&report, old).unwrap();
        let run = run(&["suite", &suite, "--junit", &report]);
        assert_eq!(
            (run.status, fs::read_to_string(&report).unwrap() == old, run.out.is_empty()),
            (status, status == 2, status == 2),
            "{old}"
        );
    }
    for arguments in
        [&[&*suite, "--junit", &suite][..], &["--junit", &suite], &["--junit", &suite, "--no-such-flag"]]
    {
        assert_eq!(run(&[&["suite"], arguments].concat()).status, 2);
        assert_eq!(fs::read_to_string(&suite).unwrap(), format!("{FEN} ;D1 15"));
    }
}

#[test]
fn no_passing_report_outlives_a_run_that_ends_badly() {
    let (_folder, suite, report) = junit_files();
    let endings: [(&[&str], &str); 6] = [
        (&["missing\u{ffff}\x01.epd"], r"cannot read missing\u{ffff}\u{1}.epd"),
        (&["-"], "is empty"),
        (&["--max-depth", "0"], "nothing was checked"),
        (&["--engine", "no-such-program"], "cannot start"),
        (&["--hash", "999999999999"], "cannot allocate"),
        (&["--max-depth", "deep"], "deep"),
    ];
    for (arguments, cause) in endings {
        assert_eq!(run(&["suite", &suite, "--junit", &report]).status, 0);
        assert!(fs::read_to_string(&report).unwrap().contains(r#"failures="0" errors="0""#));
        assert_eq!(run(&[&["suite", &suite, "--junit", &report], arguments].concat()).status, 2);
        let xml = fs::read_to_string(&report).unwrap();
        assert!(xml.contains(r#"errors="1""#) && xml.contains(cause), "{xml}");
    }
}

#[test]
#[cfg(unix)]
fn a_run_that_is_killed_leaves_an_error_and_names_stay_xml() {
    let (folder, suite, report) = junit_files();
    let odd = folder.path().join("<\u{fffe}\x1b&.epd").display().to_string();
    fs::write(&odd, format!("{FEN} ;D1 16 ;id \"\u{ffff}\"")).unwrap();
    run(&["suite", &suite, &odd, "--junit", &report]);
    let xml = fs::read_to_string(&report).unwrap();
    assert!(xml.contains(r"&lt;\u{fffe}\u{1b}&amp;.epd") && !xml.contains('\u{ffff}'), "{xml}");
    let mut command = std::process::Command::new(crate::support::BINARY);
    let status = command.args(["suite", "--junit", &report, "--engine", "sh -c 'kill -9 $PPID'"]).status();
    assert_eq!(status.unwrap().code(), None);
    assert!(fs::read_to_string(&report).unwrap().contains("the run did not finish"));
}
