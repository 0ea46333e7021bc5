//! Making a book from games.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use rustc_hash::FxHashMap;
use schlagwerk_position::{Color, Move, Position};

use crate::{entry::Entry, error::Error, key::Key};

/// What a move's weight counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weighting {
    /// Two for each win and one for each draw, as Polyglot does. A move that only ever lost is left out.
    #[default]
    Results,
    /// One for each game.
    Games,
}

/// Which moves go into a book, and with what weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuilderOptions {
    /// How many plies of each game count; 40 by default.
    pub plies: usize,
    /// How often a move must have been played; once by default.
    pub min_games: u32,
    /// What a weight counts. Where a position's weights outgrow 16 bits, they are scaled down together.
    pub weighting: Weighting,
}

impl Default for BuilderOptions {
    fn default() -> Self {
        Self { plies: 40, min_games: 1, weighting: Weighting::default() }
    }
}

/// Collects games, and writes a book of their moves. The [crate's example](crate) shows how.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    options: BuilderOptions,
    tallies: FxHashMap<(Key, u16), Tally>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    games: u32,
    points: u32,
}

impl Builder {
    /// A builder with no games.
    pub fn new(options: BuilderOptions) -> Self {
        Self { options, tallies: FxHashMap::default() }
    }

    /// Counts a game's moves, up to the first that is not legal, such as a pass. A game with no `winner` counts
    /// as a draw.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn add_game(
        &mut self,
        start: &Position,
        moves: impl IntoIterator<Item = Move>,
        winner: Option<Color>,
    ) -> Result<(), Error> {
        let (mut position, mut key) = (start.clone(), Key::new(start, None));
        for mv in moves.into_iter().take(self.options.plies) {
            if !position.is_legal(mv) {
                break;
            }
            let points = match (self.options.weighting, winner) {
                (Weighting::Results, Some(winner)) => 2 * u32::from(winner == position.turn()),
                _ => 1,
            };
            self.tallies.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
            let tally = self.tallies.entry((key, Entry::move_bits(mv))).or_default();
            *tally =
                Tally { games: tally.games.saturating_add(1), points: tally.points.saturating_add(points) };
            position.make(mv);
            key = Key::after(&position, mv);
        }
        Ok(())
    }

    /// Writes the book to a new file, and returns its number of entries. The same games give the same bytes.
    ///
    /// # Errors
    /// [`Error::Exists`] if there is a file of that name. After any other error none is left behind.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<usize, Error> {
        let path = path.as_ref();
        let mut kept = Vec::new();
        kept.try_reserve_exact(self.tallies.len()).map_err(|_| Error::OutOfMemory)?;
        let tallies = self
            .tallies
            .iter()
            .filter(|(_, tally)| tally.games >= self.options.min_games && tally.points > 0);
        kept.extend(tallies.map(|(&(key, move_bits), tally)| (key, Reverse(tally.points), move_bits)));
        kept.sort_unstable();

        let file = File::create_new(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => Error::Exists(path.into()),
            _ => Error::Unwritable(path.into(), cause),
        })?;
        write(&kept, file).map_err(|cause| {
            // Part of a book would pass for a whole one.
            let _ = fs::remove_file(path);
            Error::Unwritable(path.into(), cause)
        })?;
        Ok(kept.len())
    }
}

fn write(moves: &[(Key, Reverse<u32>, u16)], file: File) -> io::Result<()> {
    const HEAVIEST: u64 = u16::MAX as u64;
    let mut output = BufWriter::new(file);
    for position in moves.chunk_by(|a, b| a.0 == b.0) {
        let (_, Reverse(most_points), _) = position[0];
        for &(key, Reverse(points), move_bits) in position {
            let weight = (u64::from(points) * HEAVIEST).div_ceil(HEAVIEST.max(most_points.into())) as u16;
            output.write_all(&Entry { key, move_bits, weight, learn: 0 }.to_bytes())?;
        }
    }
    output.flush()
}
