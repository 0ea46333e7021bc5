//! The lines of a checkpoint's file, which survive a kill or a power cut.

use std::{
    fs::{File, TryLockError},
    io::{self, BufReader, Seek, Write},
    ops::Deref,
    path::Path,
};

use schlagwerk_runtime::Lines;

use crate::CheckpointError;

const HEADER_LINES: usize = 2;
const MAX_LINE_BYTES: usize = 1024;

/// A line: the text, and then its checksum.
pub(super) fn seal(text: &str) -> String {
    format!("{text} {:08x}\n", twox_hash::XxHash32::oneshot(0, text.as_bytes()))
}

/// The complete lines of a file.
pub(super) struct Entries<'a> {
    lines: Lines<BufReader<&'a File>>,
    /// Where the last line that was kept ends.
    end: u64,
}

impl<'a> Entries<'a> {
    pub(super) fn new(file: &'a File) -> Self {
        Self { lines: Lines::new(BufReader::new(file), MAX_LINE_BYTES), end: 0 }
    }

    pub(super) fn end(&self) -> u64 {
        self.end
    }

    /// The next line. One that a power cut has filled with zeros, or a kill has cut short, was never written.
    pub(super) fn next_raw(&mut self) -> Result<Option<String>, CheckpointError> {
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
    pub(super) fn next<T>(
        &mut self,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, CheckpointError> {
        while let Some(line) = self.next_raw()? {
            if !line.is_empty() {
                let text =
                    line.rsplit_once(' ').map(|(text, _)| text).filter(|text| seal(text).trim_end() == line);
                return text.and_then(parse).map(Some).ok_or(self.damage());
            }
        }
        Ok(None)
    }

    pub(super) fn damage(&self) -> CheckpointError {
        CheckpointError::Damaged(self.lines.number())
    }
}

/// A file that lines are added to.
#[derive(Debug)]
pub(super) struct Log {
    pub(super) file: Locked,
    /// The length of the file's complete lines.
    pub(super) len: u64,
}

impl Log {
    /// Writes over what a killed or failed write may have left after the last complete line.
    pub(super) fn append(&mut self, lines: &str) -> io::Result<()> {
        let mut file = &*self.file;
        file.set_len(self.len)?;
        file.seek(io::SeekFrom::Start(self.len))?;
        file.write_all(lines.as_bytes())?;
        self.len += lines.len() as u64;
        Ok(())
    }
}

/// Leaves the file empty if the header does not fit, so that a later run can start it again.
pub(super) fn write_header(mut file: &File, header: &str) -> io::Result<()> {
    file.write_all(header.as_bytes())
        .and_then(|()| file.sync_all())
        .inspect_err(|_| drop(file.set_len(0)))?;
    file.rewind()
}

/// A file that no other run may open meanwhile.
#[derive(Debug)]
pub(super) struct Locked(File);

impl Locked {
    pub(super) fn open(path: &Path) -> Result<Self, CheckpointError> {
        if path.exists() && !path.is_file() {
            return Err(CheckpointError::Foreign);
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(CheckpointError::InUse),
            // Some network file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self(file)),
        }
    }
}

impl Deref for Locked {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for Locked {
    /// Closing is not enough: a child process that any thread has started holds a copy of the descriptor, and
    /// with it the lock, until it runs its own program.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inherited_descriptor_does_not_keep_the_lock() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let file = Locked::open(&path).unwrap();
        let _inherited = file.try_clone().unwrap();
        assert!(matches!(Locked::open(&path), Err(CheckpointError::InUse)));
        drop(file);
        Locked::open(&path).unwrap();
    }
}
