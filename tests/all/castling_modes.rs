//! The castling mode is declared once, and a game keeps it.

use schlagwerk::{Game, Setup, Variant, pgn};

use crate::support::{run, run_with_input, uci_answer};

/// Black has castled, and its right was left in the FEN.
const STALE_RIGHT: &str = "r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQq - 0 1";
const MOVED_KING: &str = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w Q - 0 1";

/// A Chess960 game whose king and rooks stand as in standard chess.
const LOOKALIKE: &str = "[Variant \"Chess960\"]\n[FEN \"rbbnknqr/pppppppp/8/8/8/8/PPPPPPPP/RBBNKNQR w KQkq - 0 1\"]\n\n\
                         1. Ng3 Ng6 2. f3 f6 3. Qf2 Qf7 *\n";

#[test]
fn the_declared_mode_decides_what_the_letters_mean() {
    use Variant::{Chess960, Standard};
    for (rank, declared, rooks, variant) in [
        ("R3K2R w KQ", None, "a1h1", Standard),
        ("R3K2R w KQ", Some(Chess960), "a1h1", Chess960),
        ("R3K2R w HA", Some(Standard), "a1h1", Chess960),
        ("R5K1 w Q", None, "a1", Chess960),
        ("R5K1 w Q", Some(Standard), "", Standard),
        ("R5K1 w A", Some(Standard), "a1", Chess960),
        ("1R2K2R w KQ", Some(Standard), "h1", Standard),
        ("1R2K2R w KQ", Some(Chess960), "b1h1", Chess960),
    ] {
        let setup = Setup::from_fen(&format!("4k3/8/8/8/8/8/8/{rank}"), declared).unwrap();
        let game = Game::try_from(setup).unwrap();
        let found: String =
            game.position().castling_rooks().into_iter().map(|rook| rook.to_string()).collect();
        assert_eq!((&*found, game.variant()), (rooks, variant), "{rank}, {declared:?}");
    }
}

#[test]
fn uci_is_standard_unless_told_otherwise() {
    let output = uci_answer(&format!("position fen {STALE_RIGHT}\ngo depth 1 searchmoves e1g1"));
    assert!(output.contains("dropped") && output.contains("bestmove e1g1"), "{output}");
    let divide = |options| uci_answer(&format!("{options}\nposition fen {MOVED_KING}\ngo perft 1"));
    assert!(!divide("").contains("g1a1"));
    assert!(divide("setoption name UCI_Chess960 value true").contains("g1a1"));
}

#[test]
fn the_command_line_says_when_it_assumes_chess960() {
    let moves = |flags: &[&str]| run(&[&["moves", "--fen", MOVED_KING], flags].concat());
    let (undeclared, standard, chess960) = (moves(&[]), moves(&["--standard"]), moves(&["--chess960"]));
    assert!(undeclared.out.contains("g1a1") && undeclared.err.contains("--standard"));
    assert!(!standard.out.contains("g1a1") && standard.err.contains("dropped"));
    assert!(chess960.out.contains("g1a1") && chess960.err.is_empty());
    assert!(!run(&["perftree", "1", MOVED_KING, "--standard"]).out.contains("g1a1"));
}

#[test]
fn a_game_keeps_its_mode_and_is_written_in_it() {
    let moves = run_with_input(&["moves", "--pgn", "-"], LOOKALIKE).out;
    assert!(moves.contains("e1h1") && !moves.contains("e1g1"), "{moves}");

    let mut game = pgn::Reader::new(LOOKALIKE.as_bytes()).next().unwrap().unwrap().game();
    game.play_line("O-O O-O").unwrap();
    assert_eq!(game.variant(), Variant::Chess960);
    assert_eq!(pgn::Record::from(&game).tag("Variant"), Some("Chess960"));

    let played = run_with_input(&["play", "--chess960", "--fen", &game.start().to_string()], "quit\n").out;
    assert!(played.contains("[Variant \"Chess960\"]"), "{played}");
}
