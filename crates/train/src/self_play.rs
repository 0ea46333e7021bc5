//! Filling a file with the engine's games against itself, on all cores.

use std::{
    fs::{File, TryLockError},
    io::{Seek, SeekFrom, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::{
    data::{Format, Part},
    player::{Player, play},
};

/// The games that each thread plays between two writes.
const GAMES_PER_THREAD: usize = 64;

/// Adds games to a file until it has `wanted` positions. A file that is there already is continued, even after a
/// kill. The result depends neither on interruptions nor on the number of cores.
///
/// # Errors
/// If the file holds anything but games, in which case it is left alone, or is in use, or cannot be written.
pub fn generate(path: &Path, wanted: u64, player: &Player, seed: u64) -> Result<()> {
    let name = || format!("cannot add to {}", path.display());
    let (mut file, parts) = open_at_end(path).with_context(name)?;
    let mut games: u64 = parts.iter().map(|part| part.entries).sum();
    let mut positions: u64 = parts.iter().map(|part| part.positions).sum();
    while positions < wanted {
        let batch = (0..GAMES_PER_THREAD * rayon::current_num_threads()).into_par_iter().with_max_len(1);
        let seeds = batch.map(|number| seed.rotate_left(40) ^ (games + number as u64));
        let mut bytes = Vec::new();
        for record in seeds.map(|seed| play(&[player], seed)).collect::<Result<Vec<_>>>()? {
            if positions < wanted {
                bytes.extend(record.to_bytes()?);
                (games, positions) = (games + 1, positions + record.moves.len() as u64);
            }
        }
        file.write_all(&bytes).with_context(name)?;
    }
    Ok(())
}

/// The file, less a last game that is unfinished, and its parts.
fn open_at_end(path: &Path) -> Result<(File, Vec<Part>)> {
    // Windows lets nobody else read a locked file, so it is read first, and checked for growth under the lock.
    let mut file = File::options().create(true).truncate(false).write(true).open(path)?;
    let (length, parts) = (file.metadata()?.len(), Part::list(path)?);
    let is_locked = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    ensure!(!is_locked && file.metadata()?.len() == length, "another run is adding to it");
    ensure!(
        parts.iter().all(|part| part.format() == Format::Games),
        "it holds samples, and self-play writes games; name a new file, and train on both"
    );
    file.set_len(parts.last().map_or(0, Part::end))?;
    file.seek(SeekFrom::End(0))?;
    Ok((file, parts))
}
