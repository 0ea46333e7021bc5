//! The methods, the statistics and the checkpoints, on random positions and through the binary.

use std::{collections::HashSet, fs};

use proptest::prelude::*;
use schlagwerk::{
    Move, Position, SimdLevel, Variant,
    perft::{Checkpoint, Method, Options, Perft, total},
};
use schlagwerk_workbench::random::Sampler;

use crate::support::{position, positions, run, seeded};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn counter(method: Method, simd: SimdLevel) -> Perft {
    Perft::without_table(Options { method, simd, threads: Some(1), ..Options::default() }).unwrap()
}

fn assert_methods_agree(position: &Position, depth: u32) {
    let expected = counter(Method::Make, SimdLevel::detect()).count(position, depth).unwrap();
    for simd in SimdLevel::available() {
        for method in [Method::Fast, Method::Bulk] {
            assert_eq!(
                counter(method, simd).count(position, depth).unwrap(),
                expected,
                "{method} {simd} {position}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn fast_equals_make_below_one_grandparent(position in positions()) {
        assert_methods_agree(&position, 3);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn fast_equals_make_below_many_grandparents(position in positions()) {
        assert_methods_agree(&position, 4);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn unique_positions_are_those_with_distinct_fens(position in positions()) {
        let children = |parent: Position| parent.legal_moves().into_iter().map(move |mv| parent.after(mv));
        let fens: HashSet<_> = children(position.clone()).flat_map(children).map(|leaf| leaf.epd_fields(Default::default())).collect();
        for simd in SimdLevel::available() {
            prop_assert_eq!(counter(Method::Fast, simd).unique(&position, 2)?, fens.len() as u64);
        }
    }
}

#[test]
#[ignore = "takes minutes: cargo test --release -- --ignored"]
fn fast_equals_make_on_ten_million_positions() {
    // The positions are counted two plies above the leaves. One tree in 32 is deep enough to fill the lanes.
    let (mut checked, mut depths) = (0, [4].into_iter().chain([3; 31]).cycle());
    let mut samplers = [Variant::Standard, Variant::Chess960].map(|variant| Sampler::new(2027, variant));
    while checked < 10_000_000 {
        for sampler in &mut samplers {
            let mut game = sampler.game();
            while game.undo().is_some() {
                let depth = depths.next().unwrap();
                for root in [game.position(), &sampler.placement().position] {
                    assert_methods_agree(root, depth);
                    checked += counter(Method::Make, SimdLevel::detect()).count(root, depth - 2).unwrap();
                }
            }
        }
    }
}

#[test]
fn statistics_equal_the_published_tables() {
    let perft = Perft::without_table(Options::default()).unwrap();
    let columns =
        |position: &Position, depth| perft.stats(position, depth).unwrap().columns().map(|column| column.1);
    assert_eq!(
        columns(&Position::default(), 6),
        [119_060_324, 2_812_008, 5248, 0, 0, 809_099, 329, 46, 10_828]
    );
    assert_eq!(
        columns(&position(KIWIPETE), 4),
        [4_085_603, 757_163, 1929, 128_013, 15_172, 25_523, 42, 6, 43]
    );
}

/// The columns of `Stats`, by making each move.
fn kinds(parent: &Position, depth: u32) -> [u128; 9] {
    let of_move = |mv: Move| {
        let leaf = parent.after(mv);
        if depth > 1 {
            return kinds(&leaf, depth - 1);
        }
        let moved = if mv.is_castling() { mv.castling_targets().1 } else { mv.to() };
        let checkers = leaf.checkers();
        [
            true,
            leaf.us() != parent.them(),
            mv.is_en_passant(),
            mv.is_castling(),
            mv.promoted_role().is_some(),
            leaf.is_check(),
            checkers.len() == 1 && !checkers.contains(moved),
            checkers.len() > 1,
            leaf.is_checkmate(),
        ]
        .map(u128::from)
    };
    let rows = parent.legal_moves().into_iter().map(of_move);
    rows.fold([0; 9], |sums, row| std::array::from_fn(|column| sums[column] + row[column]))
}

fn assert_kinds_are_right(position: &Position, depth: u32) {
    let expected = kinds(position, depth);
    for simd in SimdLevel::available() {
        let stats = counter(Method::Fast, simd).stats(position, depth).unwrap();
        assert_eq!(stats.columns().map(|column| column.1), expected, "{simd} {position}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn statistics_equal_those_of_making_each_move(position in positions()) {
        assert_kinds_are_right(&position, 1);
        assert_kinds_are_right(&position, 2);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn merging_changes_no_statistics(position in positions()) {
        let stats = |hash_mib| Perft::new(Options { hash_mib, threads: Some(1), ..Options::default() })?.stats(&position, 4);
        prop_assert_eq!(stats(None)?, stats(Some(0))?);
    }
}

#[test]
fn statistics_take_a_checkpoint_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let arguments = ["perft", "5", "--checkpoint", path.to_str().unwrap(), "--divide", "--stats"];
    let first = run(&arguments);
    assert!(first.out.contains("e2e4: 405385\n") && first.out.contains("Checkmates: 347\n"), "{}", first.err);
    let second = run(&arguments);
    assert!(second.err.contains("resuming with 400 of 400") && second.out == first.out, "{}", second.err);
    let without = run(&arguments[..4]);
    assert!(without.status == 2 && without.err.contains("a count with statistics"), "{}", without.err);
}

#[test]
#[cfg(target_os = "linux")]
fn counts_make_do_with_the_memory_that_the_system_grants() {
    for (arguments, expected) in [
        ("6 --stats", "Checkmates: 10828"),
        ("5 --unique", "Unique: 822518"),
        ("14 --fen '4k3/8/8/8/8/8/8/R3K3 w'", "Nodes searched: 140887859249250"),
    ] {
        let script = format!("ulimit -v 100000; exec \"$0\" perft --threads 2 {arguments}");
        let output =
            std::process::Command::new("sh").args(["-c", &script, crate::support::BINARY]).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(expected), "{output:?}");
    }
}

/// What version 1 stored must open for ever.
#[test]
fn a_stored_checkpoint_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    fs::write(&path, include_str!("data/version-1.checkpoint")).unwrap();
    let checkpoint = Checkpoint::open(&path, &Position::default(), 7).unwrap();
    assert_eq!(checkpoint.plan().pieces().len() - checkpoint.pending().len(), 5);
    assert_eq!(
        total(&Perft::without_table(Options::default()).unwrap().resume(&checkpoint).unwrap()).unwrap(),
        3_195_901_860
    );
}
