//! Checkpoints that are cut, damaged, shared or for another job.

use std::{fs, path::Path};

use schlagwerk_perft::{Checkpoint, CheckpointError, Error, Options, Perft, total};
use schlagwerk_position::Position;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn counter() -> Perft {
    Perft::new(Options { threads: Some(1), ..Options::default() }).unwrap()
}

#[test]
fn a_checkpoint_cut_anywhere_resumes_or_is_refused() {
    let (folder, start) = (tempfile::tempdir().unwrap(), position(KIWIPETE));
    let path = folder.path().join("checkpoint");
    let resume = || total(&counter().resume(&Checkpoint::open(&path, &start, 3)?)?);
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
    assert!(matches!(refusal(&start, 3), CheckpointError::OtherJob { .. }));
    assert!(matches!(refusal(&position(KIWIPETE), 2), CheckpointError::OtherJob { .. }));
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("\n20 ", "\n21 ")).unwrap();
    assert!(matches!(refusal(&start, 2), CheckpointError::Damaged(3)));
    fs::write(&path, text.replace("checkpoint 1", "checkpoint 2")).unwrap();
    assert!(matches!(refusal(&start, 2), CheckpointError::Version(_)));
}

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
fn the_zeros_that_a_power_cut_leaves_cost_only_their_lines() {
    let (folder, start) = (tempfile::tempdir().unwrap(), Position::default());
    let path = folder.path().join("checkpoint");
    let resume = |path: &Path| {
        let checkpoint = Checkpoint::open(path, &start, 7).unwrap();
        let pending = checkpoint.pending().len();
        assert_eq!(total(&counter().resume(&checkpoint).unwrap()).unwrap(), 3_195_901_860);
        pending
    };
    resume(&path);
    let (whole, zeros) = (fs::read(&path).unwrap(), [0; 4096]);
    let (cut, middle) = (whole.len() - 20, whole.len() / 2);
    let damaged = [
        ([&whole[..], &zeros].concat(), 0..1),
        ([&whole[..cut], &zeros].concat(), 1..2),
        ([&whole[..middle], &zeros, &whole[middle + zeros.len()..]].concat(), 40..60),
    ];
    for (bytes, lost) in damaged {
        fs::write(&path, bytes).unwrap();
        assert!(lost.contains(&resume(&path)));
        assert_eq!(resume(&path), 0);
    }
}

#[test]
fn statistics_resume_at_any_depth_and_are_kept_apart_from_plain_counts() {
    let (folder, root) = (tempfile::tempdir().unwrap(), position(KIWIPETE));
    for depth in 0..=5 {
        let (path, expected) =
            (folder.path().join(depth.to_string()), counter().stats(&root, depth).unwrap());
        for _ in 0..2 {
            let checkpoint = Checkpoint::open_with_stats(&path, &root, depth).unwrap();
            assert_eq!(counter().resume(&checkpoint).unwrap(), counter().divide(&root, depth).unwrap());
            assert_eq!(checkpoint.stats().unwrap(), expected);
            drop(checkpoint);
            let text = fs::read_to_string(&path).unwrap();
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            fs::write(&path, lines[..lines.len() / 2 + 1].concat()).unwrap();
        }
        let plain = Checkpoint::open(&path, &root, depth);
        assert!(matches!(plain, Err(Error::Checkpoint(CheckpointError::OtherContent { has_stats: true }))));
    }
}
