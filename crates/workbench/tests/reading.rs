//! Reading suites.

use std::io::{self, BufRead, BufReader};

use schlagwerk_position::Variant;
use schlagwerk_workbench::suite::{BUILT_IN, Entry, EpdReader, Reader};

const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K -";

/// All that an input yields.
#[derive(Debug, Default)]
struct Yield {
    checks: Vec<(u32, u128)>,
    errors: Vec<String>,
    notes: Vec<String>,
}

fn read_from(input: impl BufRead) -> Yield {
    let mut all = Yield::default();
    for (line, entry) in Reader::new(input) {
        match entry {
            Entry::Case(case) => {
                all.checks.extend(case.checks.iter().map(|check| (check.depth, check.nodes)))
            }
            Entry::Unreadable(error) => all.errors.push(format!("{line}: {error}")),
            Entry::Note(note) => all.notes.push(format!("{line}: {note}")),
        }
    }
    all
}

fn read(text: &str) -> Yield {
    read_from(text.replace("KINGS", "4k3/8/8/8/8/8/8/4K3 w - -").replace("FEN", FEN).as_bytes())
}

#[track_caller]
fn assert_checks(text: &str, expected: &[(u32, u128)]) {
    let Yield { checks, errors, .. } = read(text);
    assert_eq!((&*checks, errors), (expected, Vec::new()), "{text}");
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
        "FEN ;D1 15 ;source my notes ;c0 \"D9 1\" ;D2 66; checked 2; 00:03 @ X1;",
        "fen;results\nFEN ;D1 15 ;D2 66",
        "```csv\nfen,d1,d2\nFEN,15,66\n```",
        "fen,counts\nFEN,15,66",
    ];
    for text in dialects {
        assert_checks(text, &[(1, 15), (2, 66)]);
    }
    assert_checks("FEN; 15 66 119 7059", &[(1, 15), (2, 66), (3, 119), (4, 7059)]);
    for text in ["FEN ;D6 764643", "FEN ;D6 764,643", "FEN,6,\"764,643\"", "FEN; 6; 764.643", "FEN;6;764 643"]
    {
        assert_checks(text, &[(6, 764_643)]);
    }
}

#[test]
fn a_table_is_read_by_its_header() {
    let tables = [
        "fen,nodes,depth,captures\nFEN,66,2,",
        "fen,depth,nodes,name\nFEN,2,66,Start position",
        "Nodes\tname\tDepth\tFen\n66\t\"D1 5, or so\"\t2\tFEN",
        ",position,Fen,depth,node count\n0,Short castling,FEN,2,66.0",
        "sep=;\nname;board;Perft(2);d3\n\"two\r\nlines; \"\"quoted\"\"\";FEN;66;",
        "# fen,nodes,depth\nFEN,66,2 # two",
        "fen | depth | nodes\nFEN | 2 | 66\nfen | depth | nodes",
        "fen,depth,nodes\nFEN; 2; 66",
    ];
    for text in tables {
        assert_checks(text, &[(2, 66)]);
    }
    assert_checks("fen,d3,d1,d2\nFEN,\"1,197\",,66", &[(3, 1197), (2, 66)]);
}

#[test]
fn bare_numbers_have_one_reading_in_a_file_whatever_the_true_counts() {
    // Bare kings have 5 moves, and 25 lines of two.
    for last in [25, 26] {
        assert_checks(&format!("KINGS; 5; {last}"), &[(5, last)]);
        assert_checks(&format!("KINGS,5,{last}"), &[(1, 5), (2, last)]);
        assert_checks(&format!("KINGS; 5; {last}\nFEN; 15; 66"), &[(1, 5), (2, last), (1, 15), (2, 66)]);
        assert_checks(&format!("KINGS,5,{last}\nFEN,6,764643"), &[(5, last), (6, 764_643)]);
    }
    assert!(read("KINGS; 5; 25").notes[0].contains("read as a depth and a count"));
    assert_eq!(read("FEN;6;764643\nKINGS;20;400").errors.len(), 2);
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    let cases = [
        ("FEN,15", "1: the count 15 has no depth"),
        ("FEN,1,15", "1: it is unclear whether"),
        ("FEN ;D1 15\nFEN", "2: the position has no count"),
        ("FEN ;D1 15\nstray words", "2: unknown piece letter"),
        ("FEN,15,,1197", "1: a cell with no number"),
        ("FEN\t15\t\t1197", "1: a cell with no number"),
        ("FEN,15,n/a,1197", "1: a cell with no number"),
        ("startpos ;D1 20", "1: unknown piece letter"),
        ("fen,depth,nodes\nstartpos,3,1", "2: unknown piece letter"),
        ("id x; FEN ;D1 15", "1: the FEN must come first"),
        ("0,FEN,1,15", "1: the FEN must come first"),
        ("FEN,15,66,#N/A,1", "1: '#N/A' is not a whole number"),
        ("fen,d1,d2\nFEN,15,#REF!", "2: '#REF!' is not a whole number"),
        ("FEN ;D6 1.19E+08", "1: '1.19E+08' is not a whole number"),
        ("FEN ;D999 1", "1: depth 999 is above"),
        (&format!("FEN ;D60 {}", "9".repeat(40)), "does not fit in 128 bits"),
        ("FEN ;D1 15 ;id start D2 999", "1: a semicolon is missing before 'D2'"),
        ("FEN ;D1 15 ;foo perft 2 999", "1: a semicolon is missing before 'perft'"),
        ("FEN ;D1 15 ;id \"a ;D2 999 ;c0 \"b\"", "1: unclosed quote"),
        ("4k3/8/8/8/8/8/8/4K3 w  - 1 9 ;D1 5", "1: the castling (or the en passant) field is missing"),
        ("4k3/8/8/8/8/8/8/4K2R w K 1 9 ;D1 15", "1: the en passant field is missing"),
        ("8/8/8/8/8/8/8/8 w ;D1 0", "1: no white king"),
        ("epd FEN\nperft 1 15\nperft 1 15; 2 66", "3: the count 2 has no depth"),
        ("epd FEN\nperft 1 15\nepd 8/8/8/8/8 w\nperft 1 5", "4: a perft line has no epd line"),
        ("FEN ;D1 15\r\n\rFEN", "3: the position has no count"),
        ("fen,depth,nodes\nFEN,3,1,197", "2: the row has 4 cells and the header 3"),
        ("fen,nodes\nFEN,15", "2: the count 15 has no depth"),
        ("fen,captures,checks\nFEN,15,66", "2: the position has no count"),
        ("fen,depth,nodes,count\nFEN,1,15,16", "2: more than one column could be \"nodes\""),
        ("[\n{\"fen\": \"FEN\", \"depth\": 1}]", "2: there is no \"nodes\""),
    ];
    for (text, cause) in cases {
        let errors = read(text).errors;
        assert!(errors.last().is_some_and(|error| error.contains(cause)), "{cause}: {errors:?}");
    }
}

#[test]
fn a_bad_line_costs_only_itself() {
    let long = "x".repeat(200_000);
    let files = [
        ("FEN ;D2 66", "FEN ;D2 sixty"),
        ("FEN ;D2 66", &long),
        ("FEN; 2; 66000", "FEN; 2; 66; 000"),
        ("FEN,2,66000", "FEN,20,400"),
    ];
    for (good, bad) in files {
        let all = read(&[good, bad, good].join("\n"));
        assert_eq!((all.checks.len(), all.errors.len(), &all.errors[0][..2]), (2, 1, "2:"), "{all:?}");
    }
    let all = read("fen,name,depth,nodes\nFEN,\"stray,1,15\nFEN,b,2,66\nFEN,c\",x,1");
    assert_eq!((&*all.checks, &all.errors[0][..2], &all.errors[1][..2]), (&[(2, 66)][..], "2:", "4:"));
}

#[test]
fn an_endless_line_ends_the_reading() {
    assert_eq!(read_from(BufReader::new(io::repeat(b'x'))).errors, ["1: the line is longer than 64 KiB"]);
}

#[test]
fn what_is_passed_over_is_noted_once() {
    let notes = read("FEN ;D1 15 ;E2 66\nFEN ;D1 15 ;E2 66 ;bm e1g1").notes;
    assert_eq!(notes, ["1: passed over the unknown operation or column 'E2'"]);
    assert!(read("fen,d1,dd2\nFEN,15,66").notes[0].contains("'dd2'"));
}

#[test]
fn a_declared_mode_decides_what_castling_letters_mean() {
    let stale = "6k1/8/8/8/8/8/8/R5K1 w Q - ;D1 1".as_bytes();
    for (mode, has_right, notes) in
        [(None, true, 1), (Some(Variant::Chess960), true, 0), (Some(Variant::Standard), false, 1)]
    {
        let entries: Vec<_> = Reader::new(stale).in_mode(mode).collect();
        let case = entries[notes].1.clone().into_case().unwrap();
        let epd = EpdReader::new(stale, mode).find_map(|(_, entry)| entry.into_case()).unwrap();
        assert_eq!(
            [case.root.position, epd.position].map(|position| position.castling_rooks().any()),
            [has_right; 2]
        );
    }
}

#[test]
fn best_moves_are_read_from_the_same_kinds_of_file() {
    let best_moves = |text: &str| {
        let text = text.replace("FEN", FEN);
        let mut entries =
            EpdReader::new(text.as_bytes(), None).filter(|(_, entry)| !matches!(entry, Entry::Note(_)));
        match entries.next().unwrap().1 {
            Entry::Case(epd) => epd
                .moves("bm")
                .unwrap()
                .iter()
                .map(|&mv| epd.position.san(mv).to_string())
                .collect::<Vec<_>>()
                .join(" "),
            other => format!("{other:?}"),
        }
    };
    let files = [
        "My problems\n# by me\nFEN bm Rh8+ O-O; 00:00; 00:01 @ X1/Y2; # bm Kd1",
        "FEN bm Rh8+; c0 I am lost, the id says; bm O-O;",
        "id,bm,fen\nfirst,Rh8+ O-O,FEN",
        "[{\"fen\": \"FEN\", \"bm\": \"Rh8 e1g1\"}]",
    ];
    for text in files {
        assert_eq!(best_moves(text), "Rh8+ O-O", "{text}");
    }
    for text in
        ["FEN bm Rh8+ id \"x\";", "FEN id \"x\" bm Rh8+;", "FEN bm O-O; id x am Rh8", "FEN bm #1 id x"]
    {
        assert!(best_moves(text).contains("MissingSemicolon"), "{text}");
    }
}

#[test]
fn each_built_in_position_says_what_it_tests_and_whether_a_game_reaches_it() {
    for (line, entry) in Reader::new(BUILT_IN.as_bytes()).in_mode(Some(Variant::Chess960)) {
        let case = entry.into_case().unwrap();
        assert_eq!(case.id.unwrap().starts_with("unreachable"), !case.root.is_plausible(), "line {line}");
    }
}
