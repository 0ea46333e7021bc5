//! The `pgn` command, and `--pgn`.

use std::{env, fs, io::Write, path::Path};

use schlagwerk::pgn::Parser;
use serde_json::{Value, json};
use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, san::San};

use crate::support::{run, run_with_input};

const GAMES: &str = r#"[White "Müller, A"]
[Black "Baker"]
[Result "1-0"]
[WhiteElo "2100"]
[BlackElo "1900"]
[TimeControl "180+2"]

1. e4 { [%eval 0.2] [%clk 0:03:00] } c5 (1... e5) 2. Nf3 { [%eval #-2] } 1-0

[White "Bad"]

1. e4 e4 *

[White "Baker"]
[Result "½-½"]
[TimeControl "5400"]
[ECO "A04"]

1. Nf3 c5 2. e4 (2. Ke3) d6 1/2-1/2
"#;

fn pgn(arguments: &[&str]) -> crate::support::Run {
    run_with_input(&[&["pgn", "-"], arguments].concat(), GAMES)
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_counted() {
    let run = pgn(&["--json"]);
    let report = parse(&run.out);
    assert_eq!((run.status, &report["games"], &report["plies"]), (2, &json!(2), &json!(7)));
    assert_eq!(report["errors"], json!([{"file": "-", "line": 12, "message": "illegal move 'e4'"}]));
    assert_eq!(report["notes"][0]["line"], 19);

    let run = pgn(&[]);
    assert!(run.out.starts_with("2 games, 7 plies, 1 unreadable;"), "{}", run.out);
    assert!(run.err.starts_with("error: -: line 12: illegal move 'e4'\nnote: -: line 19: "), "{}", run.err);
    assert_eq!(run_with_input(&["pgn", "-"], "<html>\n").status, 2);
    assert_eq!(run_with_input(&["pgn", "-"], "").status, 0);
}

#[test]
fn games_are_written_in_each_format() {
    let first = |arguments: &[&str]| pgn(&[&["--white", "MÜLLER", "--to"], arguments].concat()).out;
    assert!(first(&["pgn", "--no-comments"]).ends_with("\n\n1. e4 c5 ( 1... e5 ) 2. Nf3 1-0\n\n"));
    assert_eq!(first(&["uci"]), "position startpos moves e2e4 c7c5 g1f3\n");
    let end = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -";
    assert_eq!(first(&["fen"]).lines().skip(3).collect::<Vec<_>>(), [format!("{end} 1 2")]);
    let epd = first(&["epd"]);
    assert!(
        epd.contains(" w KQkq - sm Nf3; c9 \"1-0\";\n") && epd.ends_with(&format!("{end} c9 \"1-0\";\n")),
        "{epd}"
    );

    let game = parse(&first(&["jsonl"]));
    assert_eq!(
        (&game["tags"]["White"], &game["san"], &game["moves"][2]),
        (&json!("Müller, A"), &json!(["e4", "c5", "Nf3"]), &json!("g1f3"))
    );
    assert_eq!((&game["clocks"], &game["scores"]), (&json!([180, null, null]), &json!([20, null, -99_998])));
    assert_eq!(parse(&first(&["jsonl", "--tags-only"]))["tags"], game["tags"]);
}

#[test]
fn games_are_selected_by_tags_and_by_position() {
    let cases: [(&[&str], usize); 10] = [
        (&["--player", "baker"], 2),
        (&["--player", "baker", "--player", "müller"], 1),
        (&["--min-rating", "1900", "--max-rating", "2100"], 1),
        (&["--min-rating", "2000"], 0),
        (&["--result", "1/2-1/2,0-1"], 1),
        (&["--time-control", "blitz,5400+0"], 2),
        (&["--tag", "eco=A0"], 1),
        (&["--moves", "e4 c5 Nf3"], 2),
        (&["--moves", "e4 e5"], 0),
        (&["--position", "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b"], 1),
    ];
    for (arguments, count) in cases {
        assert_eq!(parse(&pgn(&[arguments, &["--json"]].concat()).out)["games"], count, "{arguments:?}");
        assert_eq!(pgn(&[arguments, &["--to", "uci"]].concat()).out.lines().count(), count, "{arguments:?}");
    }
}

#[test]
fn threads_change_neither_the_games_nor_the_errors() {
    let text = GAMES.repeat(3000);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let [one, three] = ["1", "3"].map(|threads| {
        let run = run(&["pgn", file.path().to_str().unwrap(), "--to", "pgn", "--json", "--threads", threads]);
        let report = parse(&run.err);
        (run.out, report["errors"].clone(), report["notes"].clone())
    });
    assert!(one == three);
    assert_eq!(one.1[2999]["line"], 2999 * 19 + 12);
}

#[test]
fn compressed_files_are_read_and_a_cut_one_is_reported() {
    use niffler::{Level, compression::Format};
    // pzstd, which Lichess uses, begins with a skippable frame.
    let skippable = &b"P*M\x18\x04\0\0\0size"[..];
    for (format, start) in
        [(Format::Zstd, skippable), (Format::Zstd, &[]), (Format::Gzip, &[]), (Format::Bzip, &[])]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        let path = file.path().to_str().unwrap();
        // Files that are joined, or are compressed on several threads, have several frames.
        let mut bytes = start.to_vec();
        for _ in 0..2 {
            niffler::get_writer(Box::new(&mut bytes), format, Level::One)
                .unwrap()
                .write_all(b"1. e4 e5 *\n")
                .unwrap();
        }
        fs::write(path, &bytes).unwrap();
        assert_eq!(run(&["pgn", path, "--json"]).json()["plies"], 4, "{format:?}");
        assert_eq!(run(&["moves", "--pgn", path, "--game", "2"]).status, 0);
        fs::write(path, &bytes[..bytes.len() - 3]).unwrap();
        assert_eq!(run(&["pgn", path]).status, 2, "{format:?}");
    }
}

#[test]
fn lichess_games_end_where_shakmaty_has_them_end() {
    let Some(folder) = env::var_os("SCHLAGWERK_TEST_DATA") else { return };
    let text = fs::read_to_string(Path::new(&folder).join("pgn/lichess_db_1000k.pgn")).unwrap();
    let play = |mut position: Chess, word: &str| {
        if let Ok(san) = word.trim_end_matches(['+', '#', '!', '?']).parse::<San>() {
            position.play_unchecked(san.to_move(&position).unwrap());
        }
        position
    };
    let movetexts = text.split("\n\n").skip(1).step_by(2);
    let theirs = movetexts.map(|line| {
        Fen::from_position(&line.split_whitespace().fold(Chess::default(), play), EnPassantMode::Legal)
            .to_string()
    });
    assert!(Parser::new(text.as_bytes()).map(|game| game.unwrap().end().to_string()).eq(theirs));
}
