//! A job's finished pieces, kept in a file.

use std::{
    fs::{File, TryLockError},
    io::{self, BufReader, Seek, Write},
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use foldhash::HashMap;
use schlagwerk_position::{FenStyle, Move, Position};
use schlagwerk_runtime::Lines;

use crate::{CheckpointError, Error, Plan, plan::Transpositions};

const MAGIC: &str = "schlagwerk perft checkpoint ";
const VERSION: &str = "1";
const HEADER_LINES: usize = 2;
const MAX_LINE_BYTES: usize = 1024;

/// A [`Plan`] whose finished pieces are recorded, usually in a file, so that a run can be killed and resumed.
///
/// The header is one write, and each piece then adds one line with a checksum, in one
/// write; a line that a kill or a power cut has left unfinished is dropped. `docs/perft.md` gives the format.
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
struct Entries<'a> {
    lines: Lines<BufReader<&'a File>>,
    /// Where the last line that was kept ends.
    end: u64,
}

impl Entries<'_> {
    /// The next line. One that a power cut has filled with zeros, or a kill has cut short, was never written.
    fn next_raw(&mut self) -> Result<Option<String>, CheckpointError> {
        let mut follows_kept_line = self.lines.has_ending();
        loop {
            let has_line = self.lines.advance()?;
            if std::mem::take(&mut follows_kept_line) {
                self.end = self.lines.offset();
            }
            if !self.lines.bytes().contains(&0) || self.lines.number() <= HEADER_LINES {
                let is_cut = !has_line || !self.lines.has_ending() && self.lines.text().is_ok();
                let text = String::from_utf8_lossy(self.lines.bytes());
                return Ok((!is_cut)
                    .then(|| text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').into()));
            }
        }
    }

    /// Parses the next line that is not blank, if its checksum is right.
    fn next<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, CheckpointError> {
        while let Some(line) = self.next_raw()? {
            if !line.is_empty() {
                let text =
                    line.rsplit_once(' ').map(|(text, _)| text).filter(|text| seal(text).trim_end() == line);
                return text.and_then(parse).map(Some).ok_or(self.damage());
            }
        }
        Ok(None)
    }

    fn damage(&self) -> CheckpointError {
        CheckpointError::Damaged(self.lines.number())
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
        match job.ok_or(self.damage())? {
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
        let mut lines = Entries { lines: Lines::new(BufReader::new(&file), MAX_LINE_BYTES), end: 0 };
        let piece_depth = lines.header(position, depth)?;
        let plan = Plan::split_while(position, depth, Transpositions::Merge, |plan| {
            plan.piece_depth() > piece_depth
        })?;
        if plan.piece_depth() != piece_depth {
            return Err(lines.damage().into());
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
        let len = lines.end;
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
