//! Counts that use memory equal those that use none, however little there is.

use std::{
    sync::{Arc, Mutex},
    thread,
};

use schlagwerk_perft::{Error, Method, Options, Perft, Plan, perft, total};
use schlagwerk_position::{Position, SimdLevel};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
const EN_PASSANT_PINS: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w";
const PROMOTIONS: &str = "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b";
const CHESS960: &str = "1rk3r1/1p4p1/8/8/8/8/1P4P1/1R3KR1 w GBgb -";
const ROOK_ENDING: &str = "4k3/8/8/8/8/8/8/R3K3 w";

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn counter(hash_mib: usize, threads: usize) -> Perft {
    Perft::new(Options { hash_mib: Some(hash_mib), threads: Some(threads), ..Options::default() }).unwrap()
}

#[test]
fn each_move_has_the_same_count_with_memory_at_each_level_and_by_each_method() {
    for root in [START, EN_PASSANT_PINS, PROMOTIONS, CHESS960].map(position) {
        let expected = counter(0, 2).divide(&root, 6).unwrap();
        for simd in SimdLevel::available() {
            let perft = Perft::new(Options { simd, ..Options::default() }).unwrap();
            assert_eq!(perft.divide(&root, 6).unwrap(), expected, "{simd} {root}");
        }
    }
    for method in [Method::Bulk, Method::Make] {
        let perft = Perft::new(Options { method, hash_mib: Some(1), ..Options::default() }).unwrap();
        assert_eq!(perft.count(&position(EN_PASSANT_PINS), 6).unwrap(), 11_030_083);
    }
}

#[test]
fn jobs_far_larger_than_memory_are_exact() {
    let pawns = position("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w");
    let expected = perft(&pawns, 22).unwrap();
    for (mib, threads) in [(1, 1), (1, 4), (3, 2)] {
        let perft = counter(mib, threads);
        assert_eq!(perft.count(&pawns, 22).unwrap(), expected);
        assert_eq!(total(&perft.divide(&pawns, 22).unwrap()).unwrap(), expected);
        let stats = perft.stats(&position(EN_PASSANT_PINS), 7).unwrap();
        assert_eq!((stats.nodes, stats.en_passant, stats.checkmates), (178_633_661, 294_874, 87));
    }
    let kings = counter(1, 2).divide(&position("4k3/8/8/8/8/8/8/4K3 w"), 40).unwrap();
    assert_eq!(total(&kings).unwrap(), bare_king_lines(40));
    assert_eq!(counter(1, 4).count(&position(EN_PASSANT_PINS), 9).unwrap(), 50_086_749_815);
}

#[test]
fn jobs_at_the_same_time_share_the_memory() {
    let (perft, root) = (counter(4, 2), position(ROOK_ENDING));
    let expected = counter(64, 1).count(&root, 11).unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(perft.count(&root, 11).unwrap(), expected));
        }
    });
}

#[test]
fn pieces_counted_in_several_calls_add_up() {
    let (perft, plan) = (counter(16, 1), Plan::new(&position(START), 7).unwrap());
    let counts =
        plan.pieces().chunks(70).flat_map(|pieces| perft.count_each(pieces, plan.piece_depth()).unwrap());
    assert_eq!(total(&plan.divide(&counts.collect::<Vec<_>>()).unwrap()).unwrap(), 3_195_901_860);
}

#[test]
fn memory_follows_the_work() {
    let count = |method, fen, depth| {
        let perft = Perft::new(Options { method, ..Options::default() }).unwrap();
        (perft.count(&position(fen), depth).unwrap(), perft.hash_mib())
    };
    assert_eq!(count(Method::Fast, START, 3), (8902, 0));
    assert_eq!(count(Method::Bulk, START, 6), (119_060_324, 0));
    assert_eq!(count(Method::Fast, START, 7), (3_195_901_860, 1));
    let (nodes, mib) = count(Method::Fast, ROOK_ENDING, 30);
    assert!(nodes == 3_896_094_915_121_868_302_921_028_121_234 && mib < 64, "{nodes} {mib}");
    // The first two plies are forced, and say nothing of the rest.
    let (nodes, mib) = count(Method::Fast, "7k/5K2/8/8/8/8/8/1q5Q b", 12);
    assert!(nodes == 5_430_511_209_868 && (8..100).contains(&mib), "{nodes} {mib}");
}

/// The lines of two bare kings, by a recurrence over their squares that knows nothing of the library.
fn bare_king_lines(depth: u32) -> u128 {
    let touch = |a: usize, b: usize| (a % 8).abs_diff(b % 8) <= 1 && (a / 8).abs_diff(b / 8) <= 1;
    let mut lines = [[1u128; 64]; 64];
    for _ in 0..depth {
        let steps =
            |mover, other| (0..64).filter(move |&to| to != mover && touch(mover, to) && !touch(to, other));
        lines = std::array::from_fn(|mover| {
            std::array::from_fn(|other| steps(mover, other).map(|to| lines[other][to]).sum())
        });
    }
    lines[4][60]
}

#[test]
fn counts_are_exact_past_64_bits_and_refused_past_128() {
    let kings = position("4k3/8/8/8/8/8/8/4K3 w");
    assert!(bare_king_lines(30) > u128::from(u64::MAX));
    assert_eq!(perft(&kings, 30).unwrap(), bare_king_lines(30));
    assert!(matches!(perft(&kings, 60), Err(Error::Overflow)));
    assert!(matches!(perft(&kings, 256), Err(Error::TooDeep(256))));
}

#[test]
fn unique_positions_equal_the_published_counts_in_any_memory_that_will_do() {
    // In the less memory, the positions with one placement of the mover's do not fit in a thread's set.
    for perft in [counter(1024, 2), counter(64, 4)] {
        assert_eq!(perft.unique(&position(START), 6).unwrap(), 9_417_681);
    }
    let Err(Error::NeedsMemory { needed_mib, .. }) = counter(2, 2).unique(&position(START), 6) else {
        panic!("2 MiB cannot do")
    };
    assert_eq!(counter(needed_mib as usize, 2).unique(&position(START), 6).unwrap(), 9_417_681);
}

#[test]
fn progress_goes_to_the_end_and_a_stop_ends_each_kind_of_count() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let sink = reports.clone();
    let perft =
        counter(1, 2).with_progress(Box::new(move |done, all| sink.lock().unwrap().push((done, all))));
    perft.count(&position(EN_PASSANT_PINS), 8).unwrap();
    let reports = reports.lock().unwrap();
    assert!(reports.len() > 10 && reports.last().is_some_and(|(done, all)| done == all), "{reports:?}");

    let jobs: [fn(&Perft, &Position) -> Option<Error>; 3] = [
        |perft, root| perft.count(root, 8).err(),
        |perft, root| perft.stats(root, 6).err(),
        |perft, root| perft.unique(root, 6).err(),
    ];
    for job in jobs {
        let options = Options::default();
        let stop = options.stop.clone();
        let perft = Perft::new(options).unwrap().with_progress(Box::new(move |_, _| stop.request()));
        assert!(matches!(job(&perft, &position(KIWIPETE)), Some(Error::Stopped)));
    }
}
