//! A job's finished pieces, kept in a file.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use foldhash::HashMap;
use schlagwerk_position::{Excerpt, FenStyle, Move, Position};

use crate::{Error, Plan, plan::Transpositions};

const MAGIC: &str = "schlagwerk perft checkpoint ";
const VERSION: &str = "1";
const MAX_LINE_BYTES: u64 = 1024;

/// Why a checkpoint file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// The file is something else, and is left as it is.
    #[error("the file is not a perft checkpoint")]
    Foreign,
    /// The file has this format version.
    #[error("the checkpoint has format version {0}, and this program reads version {VERSION}")]
    Version(Excerpt),
    /// The file belongs to another job.
    #[error("the checkpoint is for a different position or depth: depth {depth} of {position}")]
    OtherJob {
        /// The depth that it is for.
        depth: u32,
        /// The position that it is for.
        position: Excerpt,
    },
    /// This line is cut short or fails its checksum.
    #[error(
        "line {0} of the checkpoint is damaged; delete it if it is a piece's line, and otherwise the file"
    )]
    Damaged(usize),
    /// Another run has the file open.
    #[error("the checkpoint is in use by another run")]
    InUse,
    /// Pieces are still to be counted.
    #[error("the checkpoint's job is not finished")]
    Unfinished,
    /// Reading or writing failed.
    #[error("cannot read or write the checkpoint: {0}")]
    Io(io::Error),
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A [`Plan`] whose finished pieces are recorded, usually in a file, so that a run can be killed and resumed.
///
/// The header is one write, and each piece then adds one line with a checksum, in one
/// write; a last line that is cut short is dropped. `docs/perft.md` gives the format.
///
/// ```
/// use schlagwerk_perft::{Checkpoint, Options, Perft, total};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("start.checkpoint");
/// let start = Default::default();
/// let checkpoint = Checkpoint::open(&path, &start, 5)?;
/// let counts = Perft::for_job(Options::default(), &start, 5)?.resume(&checkpoint)?;
/// assert_eq!(total(&counts)?, 4_865_609);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    plan: Plan,
    log: Mutex<Log>,
}

#[derive(Debug)]
struct Log {
    file: Option<File>,
    /// The length of the file's complete lines.
    len: u64,
    counts: Vec<Option<u128>>,
}

/// A line: the text, and then its checksum.
fn seal(text: &str) -> String {
    format!("{text} {:08x}\n", twox_hash::XxHash32::oneshot(0, text.as_bytes()))
}

/// The complete lines of a file.
struct Lines<'a> {
    input: BufReader<&'a File>,
    number: usize,
    bytes: u64,
}

impl Lines<'_> {
    fn next_raw(&mut self) -> Result<Option<String>, CheckpointError> {
        let mut line = Vec::new();
        self.number += 1;
        self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") && self.input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        self.bytes += line.len() as u64;
        Ok(Some(
            String::from_utf8_lossy(&line)
                .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                .into(),
        ))
    }

    /// Parses the next line that is not blank, if its checksum is right.
    fn next<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, CheckpointError> {
        while let Some(line) = self.next_raw()? {
            if !line.is_empty() {
                let text =
                    line.rsplit_once(' ').map(|(text, _)| text).filter(|text| seal(text).trim_end() == line);
                return text.and_then(parse).map(Some).ok_or(CheckpointError::Damaged(self.number));
            }
        }
        Ok(None)
    }

    /// Checks that the header is for this job, and returns the depth of its pieces.
    fn header(&mut self, position: &Position, depth: u32) -> Result<u32, CheckpointError> {
        match self.next_raw()?.as_deref().and_then(|line| line.strip_prefix(MAGIC)) {
            Some(VERSION) => {}
            Some(other) => return Err(CheckpointError::Version(other.into())),
            None => return Err(CheckpointError::Foreign),
        }
        let job = self.next(|text| {
            let (stored_depth, rest) = text.split_once(' ')?;
            let (piece_depth, fen) = rest.split_once(' ')?;
            Some((stored_depth.parse::<u32>().ok()?, piece_depth.parse().ok()?, fen.to_owned()))
        })?;
        match job.ok_or(CheckpointError::Damaged(self.number))? {
            (stored_depth, piece_depth, fen) if stored_depth == depth && fen == *name(position) => {
                Ok(piece_depth)
            }
            (depth, _, fen) => Err(CheckpointError::OtherJob { depth, position: fen.as_str().into() }),
        }
    }
}

fn name(position: &Position) -> arrayvec::ArrayString<128> {
    position.epd_fields(FenStyle::XFen)
}

impl Checkpoint {
    /// Opens the checkpoint of a job, or starts one if there is no such file or it is empty.
    pub fn open(path: &Path, position: &Position, depth: u32) -> Result<Self, Error> {
        let mut file = open_locked(path)?;
        if file.metadata().map_err(CheckpointError::Io)?.len() == 0 {
            let job = format!("{depth} {} {}", Plan::new(position, depth)?.piece_depth(), name(position));
            write_header(&mut file, &job).map_err(CheckpointError::Io)?;
        }
        let mut lines = Lines { input: BufReader::new(&file), number: 0, bytes: 0 };
        let piece_depth = lines.header(position, depth)?;
        let plan = Plan::split_while(position, depth, Transpositions::Merge, |plan| {
            plan.piece_depth() > piece_depth
        })?;
        if plan.piece_depth() != piece_depth {
            return Err(CheckpointError::Damaged(lines.number).into());
        }

        let places: HashMap<_, _> = plan.pieces().iter().map(name).zip(0..).collect();
        let mut counts = vec![None; places.len()];
        let parse = |text: &str| {
            let (count, fen) = text.split_once(' ')?;
            Some((*places.get(fen)?, count.parse().ok()?))
        };
        while let Some((place, count)) = lines.next::<(usize, u128)>(parse)? {
            counts[place] = Some(count);
        }
        let len = lines.bytes;
        Ok(Self { plan, log: Mutex::new(Log { file: Some(file), len, counts }) })
    }

    /// Keeps track of a job's pieces with no file, for callers to whom saving is optional.
    pub fn in_memory(position: &Position, depth: u32) -> Result<Self, Error> {
        let plan = Plan::new(position, depth)?;
        let counts = vec![None; plan.pieces().len()];
        Ok(Self { plan, log: Mutex::new(Log { file: None, len: 0, counts }) })
    }

    /// The job's pieces.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The indices of the pieces that have no count yet.
    pub fn pending(&self) -> Vec<usize> {
        self.log()
            .counts
            .iter()
            .enumerate()
            .filter(|(_, count)| count.is_none())
            .map(|(piece, _)| piece)
            .collect()
    }

    /// Records the count of the piece with this index. It panics if the plan has no such piece.
    pub fn record(&self, piece: usize, count: u128) -> Result<(), Error> {
        let line = seal(&format!("{count} {}", name(&self.plan.pieces()[piece])));
        let mut log = self.log();
        log.append(&line).map_err(CheckpointError::Io)?;
        log.counts[piece] = Some(count);
        Ok(())
    }

    /// The leaves below each root move, once no piece is pending.
    pub fn divide(&self) -> Result<Vec<(Move, u128)>, Error> {
        let counts: Option<Vec<u128>> = self.log().counts.iter().copied().collect();
        self.plan.divide(&counts.ok_or(CheckpointError::Unfinished)?)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log {
    /// Writes over what a killed or failed write may have left after the last complete line.
    fn append(&mut self, line: &str) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.set_len(self.len)?;
        file.seek(io::SeekFrom::Start(self.len))?;
        file.write_all(line.as_bytes())?;
        self.len += line.len() as u64;
        Ok(())
    }
}

/// Leaves the file empty if the header does not fit, so that a later run can start it again.
fn write_header(file: &mut File, job: &str) -> io::Result<()> {
    let header = format!("{MAGIC}{VERSION}\n{}", seal(job));
    file.write_all(header.as_bytes())
        .and_then(|()| file.sync_all())
        .inspect_err(|_| drop(file.set_len(0)))?;
    file.rewind()
}

fn open_locked(path: &Path) -> Result<File, CheckpointError> {
    if path.exists() && !path.is_file() {
        return Err(CheckpointError::Foreign);
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(CheckpointError::InUse),
        // Some network file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
