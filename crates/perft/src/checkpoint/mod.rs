//! A job's finished pieces, kept in a file.

mod file;

use std::{path::Path, sync::Mutex};

use file::{Entries, Locked, Log, seal, write_header};
use foldhash::HashMap;
use schlagwerk_position::{FenStyle, Move, Position};
use schlagwerk_runtime::lock;

use crate::{
    CheckpointError, Error, Plan, Stats,
    plan::{Transpositions, total},
    stats::{COLUMNS, KINDS},
};

const VERSION: &str = "1";

/// What is recorded of each piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Leaves,
    Stats,
}

impl Content {
    /// The first line, up to the version.
    fn magic(self) -> &'static str {
        ["schlagwerk perft checkpoint ", "schlagwerk perft statistics "][self as usize]
    }

    fn columns(self) -> usize {
        [1, COLUMNS][self as usize]
    }

    fn mismatch(self) -> CheckpointError {
        CheckpointError::OtherContent { has_stats: self == Self::Stats }
    }
}

/// A [`Plan`] whose finished pieces are recorded, usually in a file, so that a run can be killed and resumed.
///
/// The header is one write, and each piece then adds one line with a checksum. A
/// line that a kill or a power cut has left unfinished is dropped. `docs/perft.md` gives the format.
///
/// ```
/// use schlagwerk_perft::{Checkpoint, Options, Perft, total};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("start.checkpoint");
/// let start = Default::default();
/// let checkpoint = Checkpoint::open(&path, &start, 5)?;
/// let counts = Perft::new(Options::default())?.resume(&checkpoint)?;
/// assert_eq!(total(&counts)?, 4_865_609);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    root: Position,
    depth: u32,
    content: Content,
    plan: Plan,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    log: Option<Log>,
    /// For each piece its counts, the leaves first; none while it is pending.
    rows: Vec<Vec<u128>>,
}

fn name(position: &Position) -> arrayvec::ArrayString<128> {
    position.epd_fields(FenStyle::XFen)
}

/// Checks that the header is for this job, and returns the depth of its pieces.
fn read_header(
    lines: &mut Entries<'_>,
    content: Content,
    position: &Position,
    depth: u32,
) -> Result<u32, CheckpointError> {
    let line = lines.next_raw()?.unwrap_or_default();
    let read_as = |content: Content| Some((content, line.strip_prefix(content.magic())?));
    match read_as(Content::Leaves).or(read_as(Content::Stats)).ok_or(CheckpointError::Foreign)? {
        (_, version) if version != VERSION => return Err(CheckpointError::Version(version.into())),
        (stored, _) if stored != content => return Err(stored.mismatch()),
        _ => {}
    }
    let job = lines.next(|text| {
        let (stored_depth, rest) = text.split_once(' ')?;
        let (piece_depth, fen) = rest.split_once(' ')?;
        Some((stored_depth.parse::<u32>().ok()?, piece_depth.parse().ok()?, fen.to_owned()))
    })?;
    match job.ok_or(lines.damage())? {
        (stored_depth, piece_depth, fen) if stored_depth == depth && fen == *name(position) => {
            Ok(piece_depth)
        }
        (depth, _, fen) => Err(CheckpointError::OtherJob { depth, position: fen.as_str().into() }),
    }
}

impl Checkpoint {
    /// Opens the checkpoint of a count, or starts one if there is no such file or it is empty.
    ///
    /// # Errors
    /// If the depth is beyond its limit, or the file cannot be used: see [`CheckpointError`].
    pub fn open(path: &Path, position: &Position, depth: u32) -> Result<Self, Error> {
        Self::open_for(Content::Leaves, path, position, depth)
    }

    /// The same for a count with [`Stats`].
    ///
    /// ```
    /// use schlagwerk_perft::{Checkpoint, Options, Perft};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("start.checkpoint");
    /// let checkpoint = Checkpoint::open_with_stats(&path, &Default::default(), 5)?;
    /// Perft::new(Options::default())?.resume(&checkpoint)?;
    /// assert_eq!(checkpoint.stats()?.checkmates, 347);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::open`].
    pub fn open_with_stats(path: &Path, position: &Position, depth: u32) -> Result<Self, Error> {
        Self::open_for(Content::Stats, path, position, depth)
    }

    /// Keeps track of a job's pieces with no file, for callers to whom saving is optional.
    ///
    /// # Errors
    /// If the depth is beyond its limit.
    pub fn in_memory(position: &Position, depth: u32) -> Result<Self, Error> {
        let plan = Plan::new(position, depth)?;
        let state = State { log: None, rows: vec![Vec::new(); plan.pieces().len()] }.into();
        Ok(Self { root: position.clone(), depth, content: Content::Leaves, plan, state })
    }

    fn open_for(content: Content, path: &Path, position: &Position, depth: u32) -> Result<Self, Error> {
        let file = Locked::open(path)?;
        if file.metadata().map_err(CheckpointError::Io)?.len() == 0 {
            let job = format!("{depth} {} {}", Plan::new(position, depth)?.piece_depth(), name(position));
            let header = format!("{}{VERSION}\n{}", content.magic(), seal(&job));
            write_header(&file, &header).map_err(CheckpointError::Io)?;
        }
        let mut lines = Entries::new(&file);
        let piece_depth = read_header(&mut lines, content, position, depth)?;
        let plan = Plan::split_while(position, depth, Transpositions::Merge, |plan| {
            plan.piece_depth() > piece_depth
        })?;
        if plan.piece_depth() != piece_depth {
            return Err(lines.damage().into());
        }

        let places: HashMap<_, _> = plan.pieces().iter().map(name).zip(0usize..).collect();
        let mut rows = vec![Vec::new(); places.len()];
        let parse = |text: &str| {
            let (counts, fen) = text.split_once(' ')?;
            let row: Vec<u128> = counts.split(',').map(|count| count.parse().ok()).collect::<Option<_>>()?;
            (row.len() == content.columns()).then_some((*places.get(fen)?, row))
        };
        while let Some((place, row)) = lines.next(parse)? {
            rows[place] = row;
        }
        let state = State { log: Some(Log { len: lines.end(), file }), rows }.into();
        Ok(Self { root: position.clone(), depth, content, plan, state })
    }

    /// The job's pieces.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The indices of the pieces that have no count yet.
    pub fn pending(&self) -> Vec<usize> {
        let rows = &lock(&self.state).rows;
        (0..rows.len()).filter(|&piece| rows[piece].is_empty()).collect()
    }

    /// Records the count of the piece with this index.
    ///
    /// # Errors
    /// If the file cannot be written, or is for statistics.
    ///
    /// # Panics
    /// If the plan has no such piece.
    pub fn record(&self, piece: usize, count: u128) -> Result<(), Error> {
        self.record_all(&[piece], &[[count]])
    }

    pub(crate) fn record_all<const N: usize>(
        &self,
        pieces: &[usize],
        rows: &[[u128; N]],
    ) -> Result<(), Error> {
        if N != self.content.columns() {
            return Err(self.content.mismatch().into());
        }
        let line = |(&piece, row): (&usize, &[u128; N])| {
            let counts = row.map(|count| count.to_string()).join(",");
            seal(&format!("{counts} {}", name(&self.plan.pieces()[piece])))
        };
        let lines: String = pieces.iter().zip(rows).map(line).collect();
        let mut state = lock(&self.state);
        state.log.as_mut().map_or(Ok(()), |log| log.append(&lines)).map_err(CheckpointError::Io)?;
        pieces.iter().zip(rows).for_each(|(&piece, row)| state.rows[piece] = row.to_vec());
        Ok(())
    }

    /// The leaves below each root move.
    ///
    /// # Errors
    /// If a piece is pending, or a count does not fit in 128 bits.
    pub fn divide(&self) -> Result<Vec<(Move, u128)>, Error> {
        self.divide_column(0)
    }

    /// The kinds of the job's leaves.
    ///
    /// # Errors
    /// As [`Self::divide`], and if the checkpoint was not [opened for them](Self::open_with_stats).
    pub fn stats(&self) -> Result<Stats, Error> {
        if self.content != Content::Stats {
            return Err(self.content.mismatch().into());
        }
        let mut sums = [0; COLUMNS];
        for (column, sum) in sums.iter_mut().enumerate() {
            *sum = total(&self.divide_column(column)?)?;
        }
        // Pieces that are the leaves do not show the moves that led to them.
        if self.plan.piece_depth() == 0 {
            sums = (KINDS.count_alone)(&self.root, self.depth, &Default::default())?;
        }
        Ok(Stats::from_columns(sums))
    }

    pub(crate) fn content(&self) -> Content {
        self.content
    }

    fn divide_column(&self, column: usize) -> Result<Vec<(Move, u128)>, Error> {
        let counts: Option<Vec<_>> =
            lock(&self.state).rows.iter().map(|row| row.get(column).copied()).collect();
        self.plan.divide(&counts.ok_or(CheckpointError::Unfinished)?)
    }
}
