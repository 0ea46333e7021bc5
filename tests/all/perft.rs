//! The methods, the table, the statistics and the checkpoints.

use std::{collections::HashSet, fs};

use proptest::prelude::*;
use schlagwerk::{
    Move, Position, SimdLevel, Variant,
    perft::{Checkpoint, CheckpointError, Error, Method, Options, Perft, perft, total},
};
use schlagwerk_workbench::random::Sampler;

use crate::support::{position, positions, seeded};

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
    #![proptest_config(seeded(30_000))]

    #[test]
    fn fast_and_bulk_equal_make_at_depth_two(position in positions()) {
        assert_methods_agree(&position, 2);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn full_batches_equal_make(position in positions()) {
        assert_methods_agree(&position, 3);
    }

    #[test]
    fn unique_positions_are_those_with_distinct_fens(position in positions()) {
        let children = |parent: Position| parent.legal_moves().into_iter().map(move |mv| parent.after(mv));
        let fens: HashSet<_> = children(position.clone()).flat_map(children).map(|leaf| leaf.epd_fields(Default::default())).collect();
        prop_assert_eq!(counter(Method::Fast, SimdLevel::detect()).unique(&position, 2)?, fens.len() as u64);
    }
}

#[test]
#[ignore = "takes minutes: cargo test --release -- --ignored"]
fn fast_equals_make_on_ten_million_positions() {
    let mut checked = 0;
    let mut samplers = [Variant::Standard, Variant::Chess960].map(|variant| Sampler::new(2027, variant));
    while checked < 10_000_000 {
        for sampler in &mut samplers {
            let mut game = sampler.game();
            while game.undo().is_some() {
                assert_methods_agree(game.position(), 2);
                assert_methods_agree(&sampler.placement().position, 2);
                checked += 2;
            }
        }
    }
}

#[test]
fn a_crowded_table_on_several_threads_is_exact() {
    let options = Options { hash_mib: Some(1), threads: Some(4), ..Options::default() };
    let ending = position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w");
    assert_eq!(Perft::for_job(options, &ending, 8).unwrap().count(&ending, 8).unwrap(), 3_009_794_393);
}

#[test]
fn the_default_table_suits_the_job() {
    let mib = |method, depth| {
        Perft::for_job(Options { method, ..Options::default() }, &Position::default(), depth)
            .unwrap()
            .hash_mib()
    };
    assert_eq!([mib(Method::Fast, 3), mib(Method::Fast, 10), mib(Method::Bulk, 10)], [0, 1024, 0]);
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

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn statistics_equal_those_of_making_each_move(position in positions()) {
        let moves = position.legal_moves();
        let count = |is_kind: &dyn Fn(Move, Position) -> bool| {
            moves.iter().filter(|&&mv| is_kind(mv, position.after(mv))).count() as u128
        };
        let stats = counter(Method::Fast, SimdLevel::detect()).stats(&position, 1)?;
        prop_assert_eq!(stats.nodes, moves.len() as u128);
        prop_assert_eq!(stats.captures, count(&|_, leaf| leaf.us() != position.them()));
        prop_assert_eq!(stats.en_passant, count(&|mv, _| mv.is_en_passant()));
        prop_assert_eq!(stats.castles, count(&|mv, _| mv.is_castling()));
        prop_assert_eq!(stats.promotions, count(&|mv, _| mv.promoted_role().is_some()));
        prop_assert_eq!(stats.checks, count(&|_, leaf| leaf.is_check()));
        prop_assert_eq!(stats.checkmates, count(&|_, leaf| leaf.is_checkmate()));
    }
}

#[test]
fn unique_keeps_within_its_memory_or_names_a_size_that_does() {
    let unique = |mib| {
        Perft::without_table(Options { hash_mib: Some(mib), ..Options::default() })?
            .unique(&Position::default(), 5)
    };
    let Err(Error::NeedsMemory { needed_mib, .. }) = unique(2) else { panic!("2 MiB cannot do") };
    assert_eq!(unique(needed_mib as usize).unwrap(), 822_518);
}

#[test]
fn a_checkpoint_cut_anywhere_resumes_or_is_refused() {
    let (folder, start) = (tempfile::tempdir().unwrap(), position(KIWIPETE));
    let path = folder.path().join("checkpoint");
    let resume =
        || total(&counter(Method::Fast, SimdLevel::detect()).resume(&Checkpoint::open(&path, &start, 3)?)?);
    assert_eq!(resume().unwrap(), 97_862);
    let whole = fs::read_to_string(&path).unwrap();
    let header: usize = whole.split_inclusive('\n').take(2).map(str::len).sum();
    for length in (1..whole.len()).step_by(13) {
        fs::write(&path, &whole[..length]).unwrap();
        assert_eq!(resume().ok(), (length >= header).then_some(97_862), "{length}");
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            if length >= header { &whole } else { &whole[..length] }
        );
    }
}

#[test]
fn a_checkpoint_refuses_other_jobs_damage_and_a_second_run() {
    let (folder, start) = (tempfile::tempdir().unwrap(), Position::default());
    let path = folder.path().join("checkpoint");
    let refusal = |position: &Position, depth| match Checkpoint::open(&path, position, depth) {
        Err(Error::Checkpoint(error)) => error,
        other => panic!("{other:?}"),
    };
    let checkpoint = Checkpoint::open(&path, &start, 2).unwrap();
    checkpoint.record(0, 20).unwrap();
    assert!(matches!(refusal(&start, 2), CheckpointError::InUse));
    drop(checkpoint);
    // A child that another test is starting holds a copy of the lock for a moment.
    while matches!(refusal(&start, 3), CheckpointError::InUse) {}
    let reopened = |position: &Position, depth| loop {
        match refusal(position, depth) {
            CheckpointError::InUse => {}
            other => break other,
        }
    };
    assert!(matches!(reopened(&start, 3), CheckpointError::OtherJob { .. }));
    assert!(matches!(reopened(&position(KIWIPETE), 2), CheckpointError::OtherJob { .. }));
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("\n20 ", "\n21 ")).unwrap();
    assert!(matches!(reopened(&start, 2), CheckpointError::Damaged(3)));
    fs::write(&path, text.replace("checkpoint 1", "checkpoint 2")).unwrap();
    assert!(matches!(reopened(&start, 2), CheckpointError::Version(_)));
}

/// What version 1 stored must open for ever.
#[test]
#[cfg(unix)]
fn a_link_to_a_checkpoint_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link"), folder.path().join("target"));
    std::os::unix::fs::symlink(&target, &link).unwrap();

    Checkpoint::open(&link, &Position::default(), 2).unwrap();
    assert!(link.is_symlink() && target.metadata().unwrap().len() > 0);
}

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
