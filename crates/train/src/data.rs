//! Files of training data, of any size, read in parts.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{
    record::{BOARD_BYTES, Record, read_board},
    sample::{SAMPLE_BYTES, Sample},
};

/// The most that a part holds, and so the longest game: about 16,000 plies.
const PART_BYTES: u64 = 1 << 16;

/// The centipawns that multiply the odds of winning by e. It fixes the scale of all scores.
pub const CENTIPAWNS_PER_LOGIT: f32 = 200.0;

/// The points that a score promises, from 0 to 1.
pub fn expected_points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / CENTIPAWNS_PER_LOGIT).exp())
}

/// How a position's label is mixed from what happened in its game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Labels {
    /// The share of the game's result; the rest comes from scores.
    pub result_share: f32,
    /// How much each later score counts, relative to the one before it (the λ of temporal-difference learning). With
    /// 0, and in a file of samples, only the position's own score counts.
    pub lookahead: f32,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// [`Record`]s.
    Games,
    /// [`Sample`]s.
    Samples,
}

/// Some whole games or samples of one file.
#[derive(Clone, Debug)]
pub struct Part {
    path: PathBuf,
    format: Format,
    bytes: Range<u64>,
    /// The games or samples.
    pub entries: u64,
    /// The positions, quiet or not.
    pub positions: u64,
}

impl Part {
    /// Cuts a file into parts. They leave out a last game or sample that is unfinished, as after a kill.
    ///
    /// # Errors
    /// If the file cannot be read, or is not training data.
    pub fn list(path: &Path) -> Result<Vec<Self>> {
        let mut parts: Vec<Self> = Vec::new();
        loop {
            let start = parts.last().map_or(0, Self::end);
            let bytes = read_range(path, start..start + PART_BYTES)?;
            // Byte 24 is the side to move in a sample, and in a game has an en passant square or 64.
            let guess =
                if bytes.get(24).is_some_and(|&byte| byte <= 1) { Format::Samples } else { Format::Games };
            let format = parts.first().map_or(guess, |first| first.format);
            let mut part = Self { path: path.into(), format, bytes: start..start, entries: 0, positions: 0 };
            part.take_in(&bytes)
                .with_context(|| format!("it is not training data at byte {}", part.end()))?;
            if part.entries == 0 {
                return Ok(parts);
            }
            parts.push(part);
        }
    }

    /// Grows over the whole entries of some bytes. If there is none, the bytes must be an unfinished one.
    fn take_in(&mut self, mut bytes: &[u8]) -> Result<()> {
        let is_last = (bytes.len() as u64) < PART_BYTES;
        loop {
            let (length, positions) = match (self.format, bytes.first_chunk()) {
                (Format::Samples, Some(sample)) => Sample::from_bytes(sample).map(|_| (SAMPLE_BYTES, 1))?,
                (Format::Games, _)
                    if let Some((board, length)) = bytes.first_chunk().zip(Record::length(bytes)) =>
                {
                    read_board(board).map(|_| (length, (length - BOARD_BYTES) / 4 - 1))?
                }
                _ => break,
            };
            (self.bytes.end, self.entries, bytes) =
                (self.bytes.end + length as u64, self.entries + 1, &bytes[length..]);
            self.positions += positions as u64;
        }
        if self.entries == 0 && !bytes.is_empty() {
            ensure!(is_last, "a game has no end");
            let is_stub = self.end() > 0 && (self.format == Format::Samples || bytes.len() < BOARD_BYTES);
            if !is_stub {
                Record::from_bytes(bytes)?;
            }
        }
        Ok(())
    }

    /// What the file holds.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Where in the file it ends.
    pub fn end(&self) -> u64 {
        self.bytes.end
    }

    /// Calls `visit` with each quiet position, and the points that its label promises White.
    ///
    /// # Errors
    /// If the file can no longer be read, or a game has an illegal move.
    pub fn read(&self, labels: Labels, mut visit: impl FnMut(&Sample, f32)) -> Result<()> {
        let mut label = |sample: &Sample, by_scores: f32| {
            let result = f32::from(sample.half_points) / 2.0;
            visit(sample, by_scores + labels.result_share * (result - by_scores));
        };
        let mut read = || -> Result<()> {
            let bytes = read_range(&self.path, self.bytes.clone())?;
            if self.format == Format::Samples {
                for sample in bytes.as_chunks().0.iter().map(Sample::from_bytes) {
                    sample.map(|sample| label(&sample, expected_points(sample.score.into())))?;
                }
                return Ok(());
            }
            let mut rest = &bytes[..];
            while let Some(game) = Record::length(rest).and_then(|length| rest.split_off(..length)) {
                visit_quiet(Record::from_bytes(game)?, labels.lookahead, &mut label);
            }
            Ok(())
        };
        read().with_context(|| format!("cannot read {} after byte {}", self.path.display(), self.bytes.start))
    }
}

fn read_range(path: &Path, range: Range<u64>) -> Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::with_capacity(PART_BYTES as usize));
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end - range.start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Visits the positions that are not in check and whose move takes nothing, since only those are ever evaluated for
/// good. Each comes with the mean of its own and the later scores' points, which ends in the result.
fn visit_quiet(
    Record { start, moves, half_points }: Record,
    lookahead: f32,
    mut visit: impl FnMut(&Sample, f32),
) {
    const MATE_IN_SIGHT: u16 = 10_000;
    let blend = |later: &mut f32, &(_, score): &(_, i16)| {
        *later = lookahead * *later + (1.0 - lookahead) * expected_points(score.into());
        Some(*later)
    };
    let outlooks: Vec<f32> = moves.iter().rev().scan(f32::from(half_points) / 2.0, blend).collect();
    let mut sample = Sample { position: start, score: 0, half_points };
    for (&(mv, score), &outlook) in moves.iter().zip(outlooks.iter().rev()) {
        sample.score = score;
        if score.unsigned_abs() < MATE_IN_SIGHT
            && !sample.position.is_check()
            && !sample.position.is_noisy(mv)
        {
            visit(&sample, outlook);
        }
        sample.position.make(mv);
    }
}

/// The parts of some files, in two sets.
#[derive(Clone, Debug, Default)]
pub struct Data {
    /// The parts to learn from.
    pub training: Vec<Part>,
    /// The parts to test on: the last twentieth of each file, up to 1 MiB.
    pub held_out: Vec<Part>,
}

impl Data {
    /// Looks through files of games or samples.
    ///
    /// # Errors
    /// If one cannot be read or is not training data, or all are too short to hold any out.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut data = Self::default();
        for path in paths {
            let mut parts = Part::list(path).with_context(|| format!("cannot read {}", path.display()))?;
            let held_out = parts.len().div_ceil(20).min(16).min(parts.len() / 2);
            data.held_out.extend(parts.drain(parts.len() - held_out..));
            data.training.extend(parts);
        }
        ensure!(
            !data.held_out.is_empty(),
            "there is too little data: one file must be over {PART_BYTES} bytes"
        );
        Ok(data)
    }
}
