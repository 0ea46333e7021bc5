//! Training files are read by others and continued, and no other file is touched.

use std::{fs, path::Path};

use schlagwerk_network::Evaluation;
use schlagwerk_train::{
    data::{Labels, Part, expected_points},
    player::Player,
    record::Record,
    sample::{SAMPLE_BYTES, Sample},
    self_play::generate,
    weights_file,
};
use tempfile::NamedTempFile;
use viriformat::dataformat::{Game, WDL};

/// Written by the first release.
const STORED: &[u8] = include_bytes!("data/samples.bin");

fn play(path: &Path, positions: u64) -> anyhow::Result<Vec<u8>> {
    generate(path, positions, &Player::new(Evaluation::Network, 20), 1)?;
    Ok(fs::read(path)?)
}

fn labelled(bytes: &[u8], labels: Labels) -> Vec<(Sample, f32)> {
    let (file, mut found) = (NamedTempFile::new().unwrap(), Vec::new());
    fs::write(&file, bytes).unwrap();
    for part in Part::list(file.path()).unwrap() {
        part.read(labels, |sample, points| found.push((sample.clone(), points))).unwrap();
    }
    found
}

#[test]
fn stored_samples_open() {
    let samples = labelled(STORED, Labels::default());
    let (first, points) = &samples[0];
    assert_eq!((first.score, first.half_points, first.position.fullmove_number()), (-155, 0, 6));
    assert_eq!(*points, expected_points(-155.0));
    assert_eq!(samples.iter().flat_map(|(sample, _)| sample.to_bytes().unwrap()).collect::<Vec<_>>(), STORED);
    assert_eq!(labelled(&STORED.repeat(3000), Labels::default()).len(), 3000 * samples.len());
}

#[test]
fn the_viriformat_crate_reads_our_games() {
    let bytes = play(NamedTempFile::new().unwrap().path(), 30_000).unwrap();
    let (mut rest, mut kinds) = (&bytes[..], [0; 3]);
    while let Some(length) = Record::length(rest) {
        let ours = Record::from_bytes(&rest[..length]).unwrap();
        let theirs = Game::deserialise_from(&mut rest, Vec::new()).unwrap();
        let half_points = match theirs.outcome() {
            WDL::Loss => 0,
            WDL::Draw => 1,
            WDL::Win => 2,
        };
        assert_eq!((half_points, theirs.moves.len()), (ours.half_points, ours.moves.len()));
        let (mut position, mut board) = (ours.start, theirs.initial_position());
        for (&(mv, score), &(their_move, their_score)) in ours.moves.iter().zip(&theirs.moves) {
            assert!(
                board.legal_moves().contains(&their_move) && board.make_move_simple(their_move),
                "{mv} in {position}"
            );
            position.make(mv);
            let men_and_turn = |fen: String| fen.split(' ').take(2).collect::<String>();
            assert_eq!(
                (men_and_turn(board.to_string()), their_score.get()),
                (men_and_turn(position.to_string()), score)
            );
            for (count, is_kind) in
                kinds.iter_mut().zip([mv.is_castling(), mv.is_en_passant(), mv.promoted_role().is_some()])
            {
                *count += u32::from(is_kind);
            }
        }
    }
    assert!(rest.is_empty() && !kinds.contains(&0), "{kinds:?}");
}

#[test]
fn a_label_blends_the_later_scores_and_the_result() {
    let mut game = schlagwerk_position::Game::default();
    game.play_line("e4 d5 exd5").unwrap();
    let record =
        Record { start: game.start(), moves: game.moves().zip([0, 200, -200]).collect(), half_points: 2 };
    let found = labelled(&record.to_bytes().unwrap(), Labels { result_share: 0.25, lookahead: 0.5 });
    let first = 0.75 * (0.5 * 0.5 + 0.25 * 0.731_06 + 0.125 * 0.268_94 + 0.125) + 0.25;
    assert!(found.len() == 2 && (found[0].1 - first).abs() < 1e-5, "{found:?}");
}

#[test]
fn a_file_that_a_kill_has_cut_ends_as_if_it_had_not_been() {
    let file = NamedTempFile::new().unwrap();
    let whole = play(file.path(), 500).unwrap();
    let first = Record::length(&whole).unwrap();
    for cut in [32, 45, first - 1, first, first + 1, first + 31, first + 38, whole.len() - 3, whole.len()] {
        fs::write(&file, &whole[..cut]).unwrap();
        assert_eq!(play(file.path(), 500).unwrap(), whole, "cut at {cut}");
    }
}

#[test]
fn a_file_of_another_kind_is_left_alone() {
    let file = NamedTempFile::new().unwrap();
    let games = play(file.path(), 1).unwrap();
    for (content, cause) in [
        (b"notes".to_vec(), "not training data"),
        (b"1. e4 e5 *\n".repeat(50), "not training data"),
        (vec![0; 100], "not training data"),
        ([&games[..], &[7; 2 * SAMPLE_BYTES]].concat(), "not training data"),
        ([&games[..32], &[7; 100_000]].concat(), "has no end"),
        (STORED.to_vec(), "it holds samples"),
    ] {
        fs::write(&file, &content).unwrap();
        assert!(format!("{:#}", play(file.path(), 1000).unwrap_err()).contains(cause), "{cause}");
        assert!(weights_file::write(file.path(), &Vec::new()).is_err());
        assert_eq!(fs::read(&file).unwrap(), content);
    }
    weights_file::check(concat!(env!("CARGO_MANIFEST_DIR"), "/../eval/src/weights.rs").as_ref()).unwrap();
}
