//! Playing against the engine, and its levels.

use schlagwerk::{
    Color, Game,
    search::{Limits, Searcher},
};

use crate::support::run_with_input;

fn play(arguments: &[&str], typed: &str) -> String {
    let run = run_with_input(&[&["play", "--movetime", "50"], arguments].concat(), typed);
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}

#[test]
fn a_draw_is_taken_when_the_engine_has_nothing_better() {
    for (fen, is_taken) in [
        ("startpos", false),
        ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", true),
        ("3rk3/8/8/8/8/8/8/4KR2 w", true),
        ("3qk3/8/8/8/8/8/8/4K3 w", false),
    ] {
        let output = play(&["--fen", fen], "Draw\n");
        assert_eq!(
            (output.contains("[Result \"1/2-1/2\"]"), output.contains("declines")),
            (is_taken, !is_taken),
            "{output}"
        );
    }
}

#[test]
fn the_board_flips_and_the_game_has_its_date() {
    let output = play(&["--flip"], "flip\nresign\n");
    let files: Vec<_> =
        output.lines().filter(|line| line.starts_with("   ")).map(|line| line.replace(' ', "")).collect();
    assert_eq!(files, ["hgfedcba", "abcdefgh"]);
    let date = output.split_once("[Date \"").unwrap().1.split('"').next().unwrap();
    assert_eq!(date.replace(|c: char| c.is_ascii_digit(), "n"), "nnnn.nn.nn");
}

#[test]
fn a_low_level_is_shallow_and_loses_to_full_strength() {
    let output = run_with_input(
        &[],
        "setoption name Skill Level value 5\ngo depth 9\nsetoption name Skill Level value 20\ngo depth 4\n",
    )
    .out;
    let depths: String =
        output.lines().filter_map(|line| line.strip_prefix("info depth ")?.get(..1)).collect();
    assert_eq!(depths, "121234");

    let (mut game, mut players) = (Game::default(), [(); 2].map(|()| Searcher::new().unwrap()));
    players[Color::White].set_level(1);
    while game.claimable_outcome().is_none() {
        game.make(players[game.position().turn()].search(&game, &Limits::depth(7)).best_move().unwrap());
    }
    assert_eq!(game.claimable_outcome().unwrap().winner(), Some(Color::Black));
}
