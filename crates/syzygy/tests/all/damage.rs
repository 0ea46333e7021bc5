//! Cut and mutated tables give an error that names the file, or an answer.

use std::{fs, path::PathBuf};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_position::Game;
use schlagwerk_syzygy::{Error, Metric, Tablebase};
use tempfile::TempDir;

use crate::{
    invented::write_table,
    support::{random_position, real_folders},
};

/// Damages one of these files at a time, with all the others whole.
fn mutate(files: &[PathBuf], rounds: usize) {
    let (mut rng, folder) = (Xoshiro256PlusPlus::seed_from_u64(rounds as u64), TempDir::new().unwrap());
    let (mut errors, mut answers) = (0, 0);
    for round in 0..rounds {
        let source = files.choose(&mut rng).unwrap();
        let (mut bytes, is_cut) = (fs::read(source).unwrap(), round % 5 == 0);
        if is_cut {
            bytes.truncate(rng.random_range(0..bytes.len()));
        }
        for _ in 0..if is_cut { 0 } else { 1 << rng.random_range(0..5) } {
            // Mostly in the header, where a byte has the most effect.
            let reach = bytes.len().min(32 << rng.random_range(0..12));
            let at = rng.random_range(0..reach);
            bytes[at] =
                *[0, 0xff, rng.random(), bytes[at] ^ 1 << rng.random_range(0..8)].choose(&mut rng).unwrap();
        }
        let path = folder.path().join(source.file_name().unwrap());
        fs::write(&path, bytes).unwrap();
        let mut tablebase = Tablebase::new();
        assert!([&path].into_iter().chain(files).all(|file| tablebase.add_file(file)));

        let ending = path.file_stem().unwrap().to_str().unwrap();
        for probe in 0..20 {
            let position = random_position(ending, &mut rng);
            let outcome = match probe {
                0 => tablebase.rank_moves(&Game::from(position)).map(drop),
                _ => tablebase.verdict(&position).map(drop),
            };
            match outcome {
                Ok(()) => {
                    assert!(!is_cut || path.extension().unwrap() == "rtbz", "{path:?} is cut");
                    answers += 1;
                }
                Err(error) => {
                    assert!(
                        matches!(error, Error::Damaged { .. }) && error.to_string().contains(".rtb"),
                        "{error}"
                    );
                    errors += 1;
                }
            }
        }
        fs::remove_file(path).unwrap();
    }
    assert!(errors > rounds && answers > rounds, "{errors} errors, {answers} answers");
    println!("{rounds} files: {errors} errors, {answers} answers");
}

fn real_files() -> Option<Vec<PathBuf>> {
    let mut files: Vec<_> =
        fs::read_dir(&real_folders()?[0]).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    Some(files)
}

#[test]
fn invented_tables() {
    let (mut rng, folder) = (Xoshiro256PlusPlus::seed_from_u64(1), TempDir::new().unwrap());
    let names = ["KQvK", "KRvK", "KBvK", "KNvK", "KPvK", "KNNvK", "KRvKR"];
    let tables = names.iter().flat_map(|ending| [(ending, Metric::Wdl), (ending, Metric::Dtz)]);
    mutate(
        &tables
            .map(|(ending, metric)| write_table(folder.path(), ending, metric, &mut rng))
            .collect::<Vec<_>>(),
        1000,
    );
}

#[test]
fn real_tables() {
    real_files().inspect(|files| mutate(files, 1000));
}

#[test]
#[ignore = "takes a minute"]
fn many_real_tables() {
    mutate(&real_files().expect("no tables are given"), 50_000);
}
