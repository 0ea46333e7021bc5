//! Keys against the format's own examples and shakmaty's, and books that are made, read and damaged.

use std::{fs, path::PathBuf};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_book::{Book, Builder, BuilderOptions, Error, Key, Weighting};
use schlagwerk_position::{Color, Game, Position, Role, Setup, Variant};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, uci::UciMove, zobrist::Zobrist64};
use tempfile::TempDir;

fn game(fen: &str, line: &str) -> Game {
    let mut game =
        if fen.is_empty() { Game::default() } else { Game::from(fen.parse::<Position>().unwrap()) };
    game.play_line(line).unwrap();
    game
}

fn saved(options: BuilderOptions, games: &[(Game, Option<Color>)]) -> (TempDir, PathBuf) {
    let mut builder = Builder::new(options);
    for (game, winner) in games {
        builder.add_game(&game.start(), game.moves(), *winner).unwrap();
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("book.bin");
    builder.save(&path).unwrap();
    (folder, path)
}

fn listed(book: &Book, game: &Game) -> String {
    let moves = book.moves(game.into(), game.position());
    moves.iter().map(|found| format!("{}:{}", found.mv, found.weight)).collect::<Vec<_>>().join(" ")
}

/// Half of the moves are pawns', so that there are many double pushes and promotions.
fn random_game(rng: &mut Xoshiro256PlusPlus, plies: usize) -> Game {
    let mut game = Game::default();
    for _ in 0..plies {
        let (moves, pawns) = (game.position().legal_moves(), game.position().board().by_role(Role::Pawn));
        let Ok(&mv) = moves.choose_weighted(rng, |mv| if pawns.contains(mv.from()) { 3 } else { 1 }) else {
            break;
        };
        game.make(mv);
    }
    game
}

#[test]
fn keys_are_those_of_the_format_description() {
    for (line, key) in [
        ("", "463b96181691fc9c"),
        ("e4", "823c9b50fd114196"),
        ("e4 d5 e5 f5", "22a48b5a8e47ff78"),
        ("e4 d5 e5 f5 Ke2", "652a607ca3f242c1"),
        ("e4 d5 e5 f5 Ke2 Kf7", "00fdd303c946bdd9"),
        ("a4 b5 h4 b4 c4", "3c8123ea7b067637"),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", "5c3f9b829b279560"),
    ] {
        let game = game("", line);
        assert_eq!(Key::from(&game).to_string(), key, "{line}");
        assert_eq!(Key::from(&game.position().to_setup()), Key::from(&game), "{line}");
    }
}

#[test]
fn keys_equal_shakmatys_also_where_en_passant_is_not_legal() {
    let (mut rng, mut forgotten_squares) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for _ in 0..3000 {
        let (mut ours, mut theirs) = (Game::default(), Chess::default());
        for mv in random_game(&mut rng, 80).moves() {
            ours.make(mv);
            let uci: UciMove = mv.uci(Variant::Standard).to_string().parse().unwrap();
            theirs.play_unchecked(uci.to_move(&theirs).unwrap());
            let key = Key(theirs.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0);
            assert_eq!(Key::from(&ours), key, "{}", ours.position());
            if key != Key::new(ours.position(), None) {
                forgotten_squares += 1;
                let fen = shakmaty::fen::Fen::from_position(&theirs, EnPassantMode::Always).to_string();
                assert_eq!(Key::from(&fen.parse::<Setup>().unwrap()), key, "{fen}");
            }
        }
    }
    assert!(forgotten_squares >= 5, "{forgotten_squares}");

    let fen = "1rk2r2/8/8/8/8/8/8/1RK2R2 w Fb - 0 1";
    let theirs: Chess =
        fen.parse::<shakmaty::fen::Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap();
    assert_eq!(Key::from(&game(fen, "")).0, theirs.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0);
}

#[test]
fn weights_follow_the_options() {
    let (white, black) = (Some(Color::White), Some(Color::Black));
    let games = [("e4 e5 Nf3", white), ("e4 c5", None), ("d4 d5", black), ("c4", white)];
    let games = games.map(|(line, winner)| (game("", line), winner));
    let default = BuilderOptions::default();
    for (options, at_start, after_e4) in [
        (default, "e2e4:3 c2c4:2", "c7c5:1"),
        (BuilderOptions { weighting: Weighting::Games, ..default }, "e2e4:2 c2c4:1 d2d4:1", "c7c5:1 e7e5:1"),
        (BuilderOptions { min_games: 2, ..default }, "e2e4:3", ""),
        (BuilderOptions { plies: 1, ..default }, "e2e4:3 c2c4:2", ""),
    ] {
        let (_folder, path) = saved(options, &games);
        let book = Book::open(path).unwrap();
        assert_eq!((&*listed(&book, &game("", "")), &*listed(&book, &game("", "e4"))), (at_start, after_e4));
    }
}

#[test]
fn weights_past_sixteen_bits_keep_their_proportions() {
    let times = |count, line| vec![(game("", line), Some(Color::White)); count];
    let (_folder, path) = saved(
        BuilderOptions::default(),
        &[times(90_000, "e4"), times(30_000, "d4"), times(1, "a3")].concat(),
    );
    assert_eq!(listed(&Book::open(path).unwrap(), &Game::default()), "e2e4:65535 d2d4:21845 a2a3:1");
}

#[test]
fn castling_is_stored_as_king_takes_rook_and_read_either_way() {
    let fen = "4k3/1P6/8/8/8/8/8/4K2R w K - 0 1";
    let (folder, path) =
        saved(BuilderOptions::default(), &[(game(fen, "O-O"), None), (game(fen, "b8=N"), None)]);
    let (book, start) = (Book::open(&path).unwrap(), game(fen, ""));
    assert_eq!(book.iter().map(|entry| entry.move_bits).collect::<Vec<_>>(), [0o0407, 0o1_6171]);
    assert_eq!(listed(&book, &start), "e1g1:1 b7b8n:1");

    let mut bytes = fs::read(&path).unwrap();
    bytes[9] -= 1;
    fs::write(folder.path().join("e1g1.bin"), bytes).unwrap();
    let book = Book::open(folder.path().join("e1g1.bin")).unwrap();
    assert!(book.moves((&start).into(), start.position())[0].mv.is_castling());
}

#[test]
fn moves_are_chosen_in_proportion_to_their_weights() {
    let games = [("e4", Some(Color::White)), ("d4", None)].map(|(line, winner)| (game("", line), winner));
    let (_folder, path) = saved(BuilderOptions::default(), &games);
    let book = Book::open(path).unwrap();
    let choose =
        |game: &Game, random| book.choose(game.into(), game.position(), random).map(|mv| mv.to_string());
    let chosen: Vec<_> = (0..4).filter_map(|random| choose(&Game::default(), random)).collect();
    assert_eq!(chosen, ["e2e4", "e2e4", "d2d4", "e2e4"]);
    assert_eq!(choose(&games[0].0, 0), None);
}

#[test]
fn a_file_that_is_there_is_kept_and_other_files_are_no_books() {
    let (folder, path) = saved(BuilderOptions::default(), &[]);
    assert!(Book::open(&path).unwrap().is_empty());

    let text = "[Event \"Games\"]\n1. e4 e5 2. Nf3\n";
    fs::write(&path, text).unwrap();
    assert!(matches!(Builder::default().save(&path), Err(Error::Exists(_))));
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert!(matches!(Book::open(&path), Err(Error::Order(_))));
    assert!(matches!(Book::open(folder.path()), Err(Error::Unreadable(..))));
}

#[test]
fn cut_and_mutated_books_give_errors_or_legal_moves() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let games: Vec<_> = (0..20).map(|_| (random_game(&mut rng, 12), None)).collect();
    let (_folder, path) = saved(BuilderOptions::default(), &games);
    let whole = fs::read(&path).unwrap();
    let (mut errors, mut moves) = (0, 0);
    for round in 0..4000 {
        let mut bytes = whole.clone();
        for _ in 0..rng.random_range(0..20) {
            bytes[rng.random_range(0..whole.len())] = rng.random();
        }
        bytes.truncate(if round % 4 == 0 { rng.random_range(0..whole.len()) } else { whole.len() });
        fs::remove_file(&path).unwrap();
        fs::write(&path, bytes).unwrap();
        match Book::open(&path) {
            Err(error) => {
                assert!(error.to_string().contains("book.bin"), "{error}");
                errors += 1;
            }
            Ok(book) => {
                let mut game = Game::default();
                while let Some(mv) = book.choose((&game).into(), game.position(), rng.random()) {
                    game.play(mv).unwrap();
                    moves += 1;
                }
            }
        }
    }
    assert!(errors > 500 && moves > 5000, "{errors} errors, {moves} moves");
}
