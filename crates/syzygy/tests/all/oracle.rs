//! Real tables give what shakmaty-syzygy reads from them.

use std::thread;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use schlagwerk_position::{Color, Piece, Position, Rank, Setup, Square};
use schlagwerk_syzygy::{Metric, Tablebase, Wdl};

use crate::support::{Oracle, endings, men_of, open, random_position, real_folders, to_shakmaty};

fn compare((ours, oracle): &(Tablebase, Oracle), position: &Position, metric: Metric) -> Wdl {
    let (theirs, wdl) = (to_shakmaty(position), ours.wdl(position).unwrap());
    assert_eq!(wdl as i32, oracle.probe_wdl_after_zeroing(&theirs).unwrap() as i32, "{position}");
    if metric == Metric::Dtz {
        let expected = oracle.probe_dtz(&theirs).unwrap().ignore_rounding().0;
        assert_eq!(ours.dtz(position).unwrap(), expected, "{position}");
    }
    wdl
}

/// Compares at least `count` positions for each number of men and each metric.
fn compare_random(both: &(Tablebase, Oracle), count: usize, seed: u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    for (men, metric) in (3..=both.0.max_men()).flat_map(|men| [(men, Metric::Wdl), (men, Metric::Dtz)]) {
        let (endings, mut results, mut en_passant) = (endings(&both.0, men, metric), [0; 5], 0);
        for ending in endings.iter().cycle().take(count) {
            let position = random_position(ending, &mut rng);
            results[(compare(both, &position, metric) as i32 + 2) as usize] += 1;
            en_passant += usize::from(position.en_passant().is_some());
        }
        println!(
            "{men} men, {metric:?}, {} endings: {results:?} by result, {en_passant} with en passant",
            endings.len()
        );
    }
}

#[test]
fn random_positions_agree_while_threads_open_the_files() {
    let Some(folders) = real_folders() else { return };
    let both = &open(&folders);
    thread::scope(|scope| (0..4).for_each(|seed| _ = scope.spawn(move || compare_random(both, 4000, seed))));
}

#[test]
fn en_passant_agrees() {
    let Some(folders) = real_folders() else { return };
    let both = open(&folders);
    let mut compared = 0;
    for (file, kings) in (0..4).flat_map(|file| (0..64 * 64).map(move |kings| (file, kings))) {
        for taker in [file - 1, file + 1].into_iter().filter_map(|file| Square::from_row_column(4, file)) {
            let victim = Square::from_row_column(4, file).unwrap();
            let mut setup =
                Setup { en_passant: Some(Square::new(victim.file(), Rank::Sixth)), ..Setup::default() };
            setup.board.place(Piece::WhiteKing, Square::wrapping(kings));
            setup.board.place(Piece::BlackKing, Square::wrapping(kings / 64));
            setup.board.place(Piece::WhitePawn, taker);
            setup.board.place(Piece::BlackPawn, victim);
            let origin_is_empty = setup.board.piece_at(victim.wrapping_offset(16)).is_none();
            if let (Ok(position), true) = (setup.validate(), origin_is_empty) {
                compare(&both, &position, Metric::Dtz);
                compared += usize::from(position.en_passant().is_some());
            }
        }
    }
    assert!(compared > 15_000, "{compared}");
}

#[test]
#[ignore = "takes a minute"]
fn a_million_random_positions_of_each_size_agree() {
    compare_random(&open(&real_folders().expect("no tables are given")), 1_000_000, 4);
}

#[test]
#[ignore = "takes a minute"]
fn every_position_of_three_men_agrees() {
    let (both, mut compared) = (open(&real_folders().expect("no tables are given")), 0);
    for ending in endings(&both.0, 3, Metric::Dtz) {
        let men = men_of(&ending);
        for digits in 0..2 << 18 {
            let mut setup = Setup { turn: Color::wrapping(digits >> 18), ..Setup::default() };
            let mut place =
                |(at, &piece)| setup.board.place(piece, Square::wrapping(digits >> (6 * at))).is_none();
            if men.iter().enumerate().all(&mut place)
                && let Ok(position) = setup.validate()
            {
                compare(&both, &position, Metric::Dtz);
                compare(&both, &position.mirrored(), Metric::Dtz);
                compared += 2;
            }
        }
    }
    assert!(compared > 3_000_000, "{compared}");
    println!("{compared} positions");
}
