//! Fixed-node games from random openings, on all cores.

use std::{
    fs::{File, TryLockError},
    io::{Read, Seek, SeekFrom, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use schlagwerk_eval::PieceEvaluator;
use schlagwerk_position::{Color, Game, Position};
use schlagwerk_search::{Limits, Options, Score, Searcher};

use crate::sample::{SAMPLE_BYTES, Sample};

/// A game is over once the score has stayed beyond this for some plies.
const DECISIVE: i32 = 900;

/// The games that are played side by side, and then written in order.
const BATCH: u64 = 256;

/// Adds games to a file until it has `wanted` samples. A file that is there already is continued. The result
/// does not depend on the number of cores.
///
/// # Errors
/// If the file is not training data, in which case it is left alone, or is in use, or cannot be written.
pub fn generate(path: &Path, wanted: u64, nodes: u64, seed: u64) -> Result<()> {
    let (mut file, mut present) =
        open_at_end(path).with_context(|| format!("cannot add to {}", path.display()))?;
    while present < wanted {
        // Numbering games from the samples present keeps a continued run from playing the same ones again.
        let seeds = (present..present + BATCH).into_par_iter().map(|number| seed << 40 | number);
        let games = seeds.map(|seed| play(seed, nodes)).collect::<Result<Vec<_>>>()?;
        let samples = games.iter().flatten().map(Sample::to_bytes).collect::<Result<Vec<_>>>()?;
        file.write_all(&samples.concat())?;
        present += samples.len() as u64;
    }
    Ok(())
}

/// The file and its number of samples, ready to write over one that a kill has cut short.
fn open_at_end(path: &Path) -> Result<(File, u64)> {
    /// A file is training data if this many samples are, spread from its first to its last.
    const CHECKED: u64 = 256;
    let mut file = File::options().create(true).truncate(false).read(true).write(true).open(path)?;
    ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another run is adding to it");
    let length = file.metadata()?.len();
    let present = length / SAMPLE_BYTES as u64;
    for step in (0..=CHECKED).filter(|_| length > 0) {
        let (number, mut bytes) = (present.saturating_sub(1) * step / CHECKED, [0; SAMPLE_BYTES]);
        file.seek(SeekFrom::Start(number * SAMPLE_BYTES as u64))?;
        let is_sample = file.read_exact(&mut bytes).is_ok() && Sample::from_bytes(&bytes).is_ok();
        ensure!(
            is_sample,
            "it is not training data: there is no sample at byte {}",
            number * SAMPLE_BYTES as u64
        );
    }
    Ok((file, present))
}

/// A few random moves that lose no material outright, in one game of eight from a Chess960 start.
fn opening(seed: u64) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let shuffled = Position::chess960(rng.random_range(0..8 * 960));
    let mut game = Game::from(shuffled.unwrap_or_default());
    for _ in 0..rng.random_range(6..12) {
        let mut moves = game.position().legal_moves();
        moves.retain(|mv| game.position().exchange_at_least(*mv, -100));
        if !moves.is_empty() {
            game.make(moves[rng.random_range(0..moves.len())]);
        }
    }
    game
}

/// The quiet positions of one game.
fn play(seed: u64, nodes: u64) -> Result<Vec<Sample>> {
    let (mut game, mut samples) = (opening(seed), Vec::new());
    let (mut decisive_plies, mut level_plies) = (0, 0);
    let mut searcher =
        Searcher::with_options(PieceEvaluator::default(), Options { hash_mib: 1, ..Options::default() })?;
    let winner = loop {
        if let Some(outcome) = game.claimable_outcome() {
            break outcome.winner();
        }
        let (position, report) = (game.position(), searcher.search(&game, &Limits::nodes(nodes)));
        let mv = report.best_move().expect("a game that is not over has a move");
        let for_white = if position.turn() == Color::White { 1 } else { -1 };
        let score = match report.score() {
            Score::Centipawns(score) => for_white * score,
            Score::Mate(moves) => for_white * moves.signum() * 10 * DECISIVE,
        };
        if score.abs() < DECISIVE && !position.is_check() && !position.is_noisy(mv) {
            samples.push(Sample { position: position.clone(), score: score as i16, half_points: 1 });
        }
        decisive_plies = if score.abs() >= DECISIVE { decisive_plies + 1 } else { 0 };
        level_plies = if score.abs() < 25 && position.fullmove_number() > 40 { level_plies + 1 } else { 0 };
        if decisive_plies >= 4 {
            break Some(if score > 0 { Color::White } else { Color::Black });
        } else if level_plies >= 12 || position.halfmove_clock() >= 50 && score.abs() < 200 {
            break None;
        }
        game.make(mv);
    };
    samples.iter_mut().for_each(|sample| sample.half_points = winner.map_or(1, |winner| [2, 0][winner]));
    Ok(samples)
}
