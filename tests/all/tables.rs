//! Tablebases and books in the search, in UCI and on the command line.
//!
//! The tests of real tables take them from `$SCHLAGWERK_TEST_DATA/syzygy`, and have nothing to check without.

use std::{env, fs, path::PathBuf, sync::Arc};

use schlagwerk::{
    search::{KnownResult, Limits, Score, Searcher},
    syzygy::{Tablebase, Wdl},
};
use serde_json::json;
use tempfile::TempDir;

use crate::support::{game, run, run_with_input};

const BISHOP_AND_KNIGHT: &str = "8/8/8/8/8/2k5/8/KBN5 w - - 0 1";

fn real_tables() -> Option<PathBuf> {
    env::var_os("SCHLAGWERK_TEST_DATA").map(|data| PathBuf::from(data).join("syzygy"))
}

/// A searcher with the real tables whose files have one of these extensions.
fn searcher_with(extensions: &[&str]) -> Option<(Searcher, Arc<Tablebase>)> {
    let mut tablebase = Tablebase::new();
    let paths = fs::read_dir(real_tables()?).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| extensions.iter().any(|wanted| path.extension().unwrap() == *wanted)) {
        tablebase.add_file(path);
    }
    let (mut searcher, tablebase) = (Searcher::new().unwrap(), Arc::new(tablebase));
    searcher.set_tablebase(Some(tablebase.clone()));
    Some((searcher, tablebase))
}

fn uci(input: &str) -> String {
    let run = run_with_input(&[], format!("{input}\n"));
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}

#[test]
fn a_shallow_search_wins_the_longest_endings_in_time() {
    let Some((mut searcher, tablebase)) = searcher_with(&["rtbw", "rtbz"]) else { return };
    for fen in [BISHOP_AND_KNIGHT, "8/8/8/8/2r5/8/2k5/K6Q w - - 30 1", "8/8/8/8/4k3/8/8/R3K3 w - - 68 1"] {
        let mut game = game(fen, "");
        assert_eq!(tablebase.verdict(game.position()).unwrap().wdl, Wdl::Win, "{fen}");
        while game.claimable_outcome().is_none() {
            game.make(searcher.search(&game, &Limits::depth(2)).best_move().unwrap());
        }
        assert_eq!(game.claimable_outcome().unwrap().result(), "1-0", "{fen}");
    }
}

#[test]
fn a_root_in_the_tablebase_has_its_result_unless_a_mate_is_seen() {
    let Some((mut searcher, _)) = searcher_with(&["rtbw", "rtbz"]) else { return };
    let mut score = |fen: &str| searcher.search(&game(fen, ""), &Limits::depth(6)).score();
    assert_eq!(score(BISHOP_AND_KNIGHT), Score::Centipawns(Score::TABLEBASE_WIN));
    assert_eq!(score("8/8/8/8/8/2k5/8/KBN5 b - - 0 1"), Score::Centipawns(-Score::TABLEBASE_WIN));
    assert_eq!(score("8/8/8/8/8/2k5/8/KBN5 w - - 80 1"), Score::Centipawns(0));
    assert_eq!(score("8/k7/8/P7/8/8/3B4/5K2 w"), Score::Centipawns(0));
    assert_eq!(score("k7/8/2K5/8/8/8/8/7R w"), Score::Mate(2));
}

#[test]
fn lines_and_chosen_moves_come_in_the_order_of_their_results() {
    let Some((mut searcher, tablebase)) = searcher_with(&["rtbw", "rtbz"]) else { return };
    for game in &["8/8/8/3q4/8/1k6/8/K6Q w", "8/8/4k3/8/8/4K3/4P3/8 w"].map(|fen| game(fen, "")) {
        let report = searcher.search(game, &Limits { lines: 40, ..Limits::depth(4) });
        let truth = |mv| -tablebase.wdl(&game.position().after(mv)).unwrap() as i32 / 2;
        let results: Vec<_> = report.lines.iter().map(|line| line.result.unwrap() as i32).collect();
        assert_eq!(results, report.lines.iter().map(|line| truth(line.moves[0])).collect::<Vec<_>>());
        assert!(
            results.is_sorted_by(|a, b| a >= b) && results[0] > results[results.len() - 1],
            "{results:?}"
        );

        let worst = report.lines.last().unwrap().moves[0];
        let report = searcher.search(game, &Limits { root_moves: vec![worst], ..Limits::depth(4) });
        assert_eq!(report.best_move(), Some(worst));
    }
}

#[test]
fn a_search_from_outside_finds_the_way_into_a_won_ending() {
    let Some((mut searcher, _)) = searcher_with(&["rtbw"]) else { return };
    let report = searcher.search(&game("8/8/8/4k3/8/8/p7/KBN5 w", ""), &Limits::depth(4));
    assert_eq!(report.score(), Score::Centipawns(Score::TABLEBASE_WIN - 1));
    assert!(report.tablebase_hits > 0);

    // Without distances, the root's moves still keep the win.
    let report = searcher.search(&game("8/8/4k3/8/8/4K3/4P3/8 w", ""), &Limits::depth(1));
    assert!(["e3d4", "e3e4", "e3f4"].contains(&&*report.best_move().unwrap().to_string()));
    let report = searcher.search(&game("8/k7/8/P7/8/8/3B4/5K2 w", ""), &Limits::depth(1));
    assert_eq!(report.lines[0].result, Some(KnownResult::Draw));

    searcher.set_level(19);
    assert_eq!(searcher.search(&game(BISHOP_AND_KNIGHT, ""), &Limits::depth(4)).tablebase_hits, 0);
}

#[test]
fn syzygy_path_takes_spaces_and_several_folders_and_names_what_is_wrong() {
    let Some(tables) = real_tables() else { return };
    let root = TempDir::new().unwrap();
    let [first, second, absent] = ["two  spaces", "value ü", "absent"].map(|name| root.path().join(name));
    for (folder, file) in
        [(&first, "KBNvK.rtbw"), (&second, "KBNvK.rtbz"), (&first, "KBvK.rtbw"), (&first, "KNvK.rtbw")]
    {
        fs::create_dir_all(folder).unwrap();
        fs::copy(tables.join(file), folder.join(file)).unwrap();
    }
    fs::write(second.join("KRvK.rtbw"), &fs::read(tables.join("KRvK.rtbw")).unwrap()[..144]).unwrap();
    let joined = env::join_paths([&first, &absent, &second]).unwrap().into_string().unwrap();
    for list in [joined, format!("\"{}; {};{};\"", first.display(), absent.display(), second.display())] {
        let output = uci(&format!(
            "setoption name SyzygyPath value {list}\r\nposition fen {BISHOP_AND_KNIGHT}\ngo depth 2\n\
             position fen 8/8/8/4k3/8/8/8/R3K3 w\ngo depth 2\ngo depth 2\n\
             setoption name SyzygyPath value <empty>\nposition fen {BISHOP_AND_KNIGHT}\ngo depth 3"
        ));
        let notes: Vec<_> = output.lines().filter(|line| line.starts_with("info string")).collect();
        let [missing, found, damaged] = notes[..] else { panic!("{output}") };
        assert!(missing.contains("absent") && found.contains("4 WDL and 1 DTZ"), "{output}");
        assert!(damaged.contains("KRvK.rtbw is damaged"), "{output}");
        assert_eq!((output.matches("score cp 20000").count(), output.matches("bestmove").count()), (2, 4));
    }
}

#[test]
fn the_default_options_of_lichess_bot_are_taken() {
    let options = [
        ("Move Overhead", "100"),
        ("Threads", "4"),
        ("Hash", "32"),
        ("SyzygyPath", "./syzygy/"),
        ("UCI_ShowWDL", "true"),
    ];
    let settings = options.map(|(name, value)| format!("setoption name {name} value {value}\n")).concat();
    let output = uci(&format!("uci\n{settings}position startpos moves e2e4 d7d5 d1g4\ngo depth 5"));
    assert!(options.iter().all(|(name, _)| output.contains(&format!("option name {name} type"))), "{output}");
    assert_eq!(output.matches("info string").count(), 1, "{output}");
    let chances = output.rsplit(" wdl ").next().unwrap().split(' ').map_while(|word| word.parse().ok());
    let [win, draw, loss]: [u32; 3] = chances.collect::<Vec<_>>().try_into().unwrap();
    assert!(win + draw + loss == 1000 && win > 900 && output.contains("bestmove c8g4"), "{output}");

    for (fen, chances) in
        [("k7/8/1K6/8/8/8/8/7R w", "wdl 1000 0 0"), ("k7/8/1Q6/8/8/8/8/7K b", "wdl 0 1000 0")]
    {
        let output = uci(&format!("setoption name UCI_ShowWDL value true\nposition fen {fen}\ngo depth 3"));
        assert!(output.contains(chances), "{output}");
    }
}

#[test]
fn probe_gives_the_verdict_on_a_position_and_its_moves() {
    let Some(tables) = real_tables() else { return };
    let probe = |fen| run(&["probe", "--syzygy", tables.to_str().unwrap(), "--json", "--fen", fen]);
    let mate = probe("k7/8/1K6/8/8/8/8/7R w").json();
    assert_eq!(
        (&mate["wdl"], &mate["dtz"], mate["moves"].as_array().unwrap().len()),
        (&json!(2), &json!(1), 20)
    );
    assert_eq!(mate["moves"][0], json!({"move": "h1h8", "san": "Rh8#", "wdl": 2, "dtz": 1}));
    assert_eq!(probe("8/8/8/8/8/2k5/8/KBN5 b - - 90 1").json()["wdl"], -1);
    for (fen, cause) in [
        ("startpos", "32 men"),
        ("4k3/8/8/8/8/8/8/R3K3 w Q", "castling"),
        ("4k3/8/8/8/8/8/PPP5/4K3 w", "KPPPvK.rtbw"),
    ] {
        let run = probe(fen);
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_book_is_made_shown_and_played() {
    let folder = TempDir::new().unwrap();
    let [book, games] =
        ["my  book.bin", "games.pgn"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let pinned = "4k3/3p4/8/K3P2r/8/8/8/8 b - - 0 1";
    fs::write(
        &games,
        format!("1. a3 h6 1-0\n\n1. e5 1-0\n\n1. a3 a6 1/2-1/2\n\n[FEN \"{pinned}\"]\n\n1... d5 2. Ka4 *\n"),
    )
    .unwrap();
    let made = run(&["book", &book, "--from", &games, "--json"]);
    assert_eq!((made.status, made.json()), (1, json!({"games": 3, "bad_games": 1, "entries": 4})));
    assert!(made.err.contains("line 3: illegal move"), "{}", made.err);

    let again = run(&["book", &games, "--from", &games]);
    assert!(again.status == 2 && again.err.contains("never replaces"), "{}", again.err);
    let shown = run(&["book", &book, "--json"]).json();
    assert_eq!(
        (&shown["key"], &shown["moves"]),
        (&json!("463b96181691fc9c"), &json!([{"move": "a2a3", "san": "a3", "weight": 3}]))
    );

    // The key counts en passant, though the pin forbids it.
    let after_push = "4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 2";
    assert_eq!(run(&["book", &book, "--json", "--fen", after_push]).json()["moves"][0]["move"], "a5a4");
    for (own_book, position, go, book_move) in [
        (true, "startpos".into(), "wtime 1000 btime 1000", Some("a2a3")),
        (true, format!("fen {after_push}"), "depth 1", Some("a5a4")),
        (true, format!("fen {pinned} moves d7d5"), "depth 1", Some("a5a4")),
        (true, "startpos moves e2e4".into(), "depth 1", None),
        (true, "startpos".into(), "depth 1 searchmoves e2e4", None),
        (true, "startpos".into(), "infinite", None),
        (false, "startpos".into(), "depth 1", None),
    ] {
        let output = uci(&format!(
            "setoption name OwnBook value {own_book}\nsetoption name BookFile value {book}\nposition {position}\ngo {go}"
        ));
        assert_eq!(
            output.strip_prefix("info string book move\nbestmove ").map(str::trim),
            book_move,
            "{output}"
        );
    }
    let output =
        uci(&format!("setoption name OwnBook value true\nsetoption name BookFile value {games}\ngo depth 1"));
    assert!(output.contains("no Polyglot book") && output.contains("bestmove"), "{output}");
}
