//! Reading and running suites.

use schlagwerk_workbench::suite::{Entry, Reader};

use crate::support::{run, run_with_input};

const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K -";

/// The depths and counts that a text holds, or its first problem.
fn checks(text: &str) -> Result<Vec<(u32, u128)>, String> {
    let mut checks = Vec::new();
    for (line, entry) in Reader::new(text.replace("FEN", FEN).as_bytes()) {
        match entry {
            Entry::Case(case) => checks.extend(case.checks.iter().map(|check| (check.depth, check.nodes))),
            Entry::Problem(cause) => return Err(format!("{line}: {cause}")),
            Entry::Note(_) => {}
        }
    }
    Ok(checks)
}

#[test]
fn every_dialect_gives_the_same_checks() {
    let dialects = [
        "FEN 0 1 ;D1 15 ;D2 66",
        "FEN; D1 15; D2 66; \0\r\n\0\0",
        "FEN D1 15; D2 66; id \"a; b, c\";",
        "FEN,15,66",
        "[My suite]\nFEN ;D1 15 ;id \"x\" D2 66",
        "FEN;15;66",
        "FEN\t15\t66",
        "\"FEN 0 1 \",\"d1 15\",\"d2 66\",,",
        "\"FEN ;D1 15 ;id \"\"a; b\"\" ;D2 66\"",
        "FEN; 1; 15\rFEN; 2; 66\r",
        "FEN,1,15\nFEN,2,66 # two",
        "My suite\nfen,d1,d2\n\n,,\nFEN,15,66",
        "fen,nodes,depth\nFEN,15,1\nFEN,66,2",
        "Fen;Depth;Nodes;Captures\nFEN;1;15;0\nFEN;2;66;0",
        "fen,1,2,3\nFEN,15,66",
        "FEN ;D1 15; noop; draw_offer; D2 66 #2 of 3",
        "# comment\nid one\nEPD FEN\nperft 1 15\nPerft 2 66\n",
        "\u{feff}[{\"depth\": 1, \"nodes\": 15, \"fen\": \"FEN\"},\n{\"depth\": 2, \"nodes\": \"66\", \"fen\": \"FEN\"}]",
    ];
    for text in dialects {
        assert_eq!(checks(text), Ok(vec![(1, 15), (2, 66)]), "{text}");
    }
    assert_eq!(checks("fen,d2,perft(3)\nFEN,66,1197"), Ok(vec![(2, 66), (3, 1197)]));
    assert_eq!(checks("FEN; 15 66 119 7059"), Ok(vec![(1, 15), (2, 66), (3, 119), (4, 7059)]));
    for text in ["FEN ;D6 764643", "FEN ;D6 764,643", "FEN,6,\"764,643\"", "FEN; 6; 764.643", "FEN;6;764 643"]
    {
        assert_eq!(checks(text), Ok(vec![(6, 764_643)]), "{text}");
    }
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    let cases = [
        ("FEN,15", "1: the count 15 has no depth"),
        ("FEN ;D1 15\nFEN", "2: the position has no count"),
        ("FEN ;D1 15\nstray words", "2: unknown piece letter"),
        ("FEN,15,,1197", "1: an empty cell"),
        ("startpos ;D1 20", "1: unknown piece letter"),
        ("fen,depth,nodes\nstartpos,3,1", "2: unknown piece letter"),
        ("id x; FEN ;D1 15", "1: the FEN must come first"),
        ("0,FEN,1,15", "1: the FEN must come first"),
        ("FEN,15,66,#N/A,1", "1: '#N/A' is neither"),
        ("FEN,15,#REF!", "1: '#REF!' is neither"),
        ("FEN ;X1 15", "1: 'X1' is neither"),
        ("FEN ;D6 1.19E+08", "1: '1.19E+08' is not a whole number"),
        ("FEN ;D999 1", "1: depth 999 is above"),
        ("8/8/8/8/8/8/8/8 w ;D1 0", "1: no white king"),
        ("epd FEN\nperft 1 15\nperft 1 15; 2 66", "3: the count 2 has no depth"),
        ("FEN ;D1 15\r\n\rFEN", "3: the position has no count"),
        ("perft 1 15", "1: a perft line has no epd line"),
        ("[\n{\"fen\": \"FEN\", \"depth\": 1}]", "2: the item has no \"nodes\""),
        (&"x".repeat(70_000), "1: the line is longer"),
    ];
    for (text, problem) in cases {
        assert!(checks(text).unwrap_err().starts_with(problem), "{problem}: {:?}", checks(text));
    }
}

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
