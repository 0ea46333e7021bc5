//! Training files are continued, and no other file is touched.

use std::fs;

use schlagwerk_train::{
    sample::{SAMPLE_BYTES, Sample},
    self_play::generate,
    weights_file,
};

/// Written by the first release.
const STORED: &[u8] = include_bytes!("data/samples.bin");

#[test]
fn stored_samples_open() {
    let samples: Vec<_> =
        STORED.as_chunks().0.iter().map(|bytes| Sample::from_bytes(bytes).unwrap()).collect();
    let first = &samples[0];
    assert_eq!((first.score, first.half_points, first.position.fullmove_number()), (-155, 0, 6));
    assert_eq!(samples.iter().flat_map(|sample| sample.to_bytes().unwrap()).collect::<Vec<_>>(), STORED);
}

#[test]
fn a_file_that_a_kill_has_cut_is_continued() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &STORED[..STORED.len() - 7]).unwrap();
    generate(file.path(), 10, 20, 1).unwrap();
    let bytes = fs::read(&file).unwrap();
    let (samples, rest) = bytes.as_chunks();
    assert!(
        bytes.starts_with(&STORED[..STORED.len() - SAMPLE_BYTES]) && samples.len() >= 10 && rest.is_empty()
    );
    assert!(samples.iter().all(|bytes| Sample::from_bytes(bytes).is_ok()));
}

#[test]
fn a_file_of_another_kind_is_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for content in [b"notes".to_vec(), b"1. e4 e5 *\n".repeat(50), [STORED, &[7; 2 * SAMPLE_BYTES]].concat()]
    {
        fs::write(&file, &content).unwrap();
        assert!(
            format!("{:#}", generate(file.path(), 100, 20, 1).unwrap_err()).contains("not training data")
        );
        assert!(weights_file::write(file.path(), &Vec::new()).is_err());
        assert_eq!(fs::read(&file).unwrap(), content);
    }
    weights_file::check(concat!(env!("CARGO_MANIFEST_DIR"), "/../eval/src/weights.rs").as_ref()).unwrap();
}
