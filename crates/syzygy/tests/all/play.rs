//! Ranked moves, judged by the rules of chess alone.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_position::{Game, Position, Setup};
use schlagwerk_syzygy::{Metric, Tablebase, Verdict, Wdl};

use crate::support::{endings, open, random_position, real_folders};

fn game(fen: &str, line: &str) -> Game {
    let mut game = Game::from(fen.parse::<Position>().unwrap());
    game.play_line(line).unwrap();
    game
}

/// The winner plays any move of the highest rank, and the loser the slowest loss.
fn play_out(tablebase: &Tablebase, position: Position, rng: &mut Xoshiro256PlusPlus) -> Game {
    let (winner, mut game) = (position.turn(), Game::from(position));
    while game.claimable_outcome().is_none() {
        let moves = tablebase.rank_moves(&game).unwrap();
        let equals = moves.partition_point(|other| other.rank == moves[0].rank);
        let choices = if game.position().turn() == winner { equals } else { 1 };
        game.make(moves[..choices].choose(rng).unwrap().mv);
    }
    game
}

#[test]
fn any_moves_of_the_highest_rank_win_however_late_the_clock() {
    let Some(folders) = real_folders() else { return };
    let (tablebase, _) = open(&folders[..1]);
    let (mut rng, mut played) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for ending in endings(&tablebase, 4, Metric::Dtz).iter().cycle().take(600) {
        let position = random_position(ending, &mut rng);
        let Verdict { wdl: Wdl::Win, dtz } = tablebase.verdict(&position).unwrap() else { continue };
        let halfmove_clock = if rng.random() { 0 } else { 99 - dtz as u32 };
        let start = Setup { halfmove_clock, ..position.to_setup() }.validate().unwrap();
        let outcome = play_out(&tablebase, start.clone(), &mut rng).claimable_outcome().unwrap();
        assert_eq!(outcome.winner(), Some(start.turn()), "{start}: {outcome}");
        played += 1;
    }
    assert!(played > 150, "{played}");
}

#[test]
fn the_clock_curses_wins_and_blesses_losses() {
    let Some(folders) = real_folders() else { return };
    let (tablebase, _) = open(&folders);
    for (fen, wdl, dtz) in [
        ("7k/8/6K1/8/8/8/8/6R1 w - - 97 80", Wdl::Win, 3),
        ("7k/8/6K1/8/8/8/8/6R1 w - - 98 80", Wdl::CursedWin, 3),
        ("7k/8/6K1/8/8/8/8/5R2 b - - 96 80", Wdl::Loss, -4),
        ("7k/8/6K1/8/8/8/8/5R2 b - - 97 80", Wdl::BlessedLoss, -4),
        ("R6k/8/6K1/8/8/8/8/8 b - - 100 80", Wdl::Loss, -1),
        ("8/8/8/8/8/k7/7P/K7 w - - 99 80", Wdl::Win, 1),
    ] {
        let game = game(fen, "");
        let verdict = tablebase.verdict(game.position()).unwrap();
        assert_eq!(verdict, Verdict { wdl, dtz }, "{fen}");
        assert!(
            tablebase.rank_moves(&game).unwrap().first().is_none_or(|best| best.verdict == verdict),
            "{fen}"
        );
    }
}

#[test]
fn a_third_repetition_is_a_draw_for_either_side() {
    let Some(folders) = real_folders() else { return };
    let (tablebase, _) = open(&folders);
    let mut game = game("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "Ra2 Kd5 Ra1 Ke5 Ra2 Kd5 Ra1");
    let saving = tablebase.rank_moves(&game).unwrap()[0];
    assert_eq!((saving.mv.to_string(), saving.verdict.wdl), ("d5e5".into(), Wdl::Draw));

    game.make(saving.mv);
    let moves = tablebase.rank_moves(&game).unwrap();
    let last = moves.last().unwrap();
    assert_eq!((last.mv.to_string(), last.rank), ("a1a2".into(), 0));
}
