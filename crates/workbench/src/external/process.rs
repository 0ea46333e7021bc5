//! A child process that is read with a deadline and cannot outlive us.

use std::{
    collections::BTreeMap,
    io::{self, BufReader, Read, Write},
    process::{ChildStdout, Stdio},
    sync::{
        Mutex, MutexGuard,
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread,
    time::Duration,
};

use process_wrap::std::{ChildWrapper, CommandWrap};
use schlagwerk_runtime::Lines;

use super::mishap::Mishap;

const MAX_LINE_BYTES: usize = 1 << 16;

type Children = BTreeMap<u32, Box<dyn ChildWrapper>>;

/// Every running child by its process id, for [`kill_all`].
static CHILDREN: Mutex<Children> = Mutex::new(BTreeMap::new());

fn children() -> MutexGuard<'static, Children> {
    schlagwerk_runtime::lock(&CHILDREN)
}

/// Kills every program that is running, and then calls `exit` while no other can be started. Call it when
/// the process is interrupted: the programs are in process groups of their own, which Ctrl-C does not reach.
pub fn kill_all(exit: impl FnOnce()) {
    let mut children = children();
    children.values_mut().for_each(|child| drop(child.kill()));
    exit();
}

#[derive(Debug)]
pub(super) struct Process {
    id: u32,
    /// Another thread writes, so that a child which does not read cannot hold us past a deadline.
    input: Option<Sender<String>>,
    lines: Receiver<Result<String, Mishap>>,
    /// The start of its standard error, once that is closed: a panic's message, mostly.
    complaint: Receiver<String>,
}

impl Process {
    pub(super) fn spawn(words: &[String]) -> io::Result<Self> {
        let mut command = CommandWrap::with_new(&words[0], |command| {
            command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let (sender, lines) = mpsc::sync_channel(256);
        let mut children = children();
        let mut child = command.spawn()?;
        let output = child.stdout().take().expect("standard output is piped");
        let errors = child.stderr().take().expect("standard error is piped");
        let (complain, complaint) = mpsc::channel();
        let mut pipe = child.stdin().take().expect("standard input is piped");
        let (input, unwritten) = mpsc::channel::<String>();
        let process = Self { id: child.id(), input: Some(input), lines, complaint };
        children.insert(process.id, child);
        drop(children);
        thread::Builder::new().spawn(move || forward_lines(output, &sender))?;
        thread::Builder::new().spawn(move || complain.send(first_words(errors)))?;
        thread::Builder::new()
            .spawn(move || unwritten.iter().try_for_each(|text| pipe.write_all(text.as_bytes())))?;
        Ok(process)
    }

    /// A failed write means that the process has ended, which the next read reports.
    pub(super) fn send(&mut self, lines: &str) {
        if let Some(input) = &mut self.input {
            drop(input.send(format!("{lines}\n")));
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line, unless none comes in this time.
    pub(super) fn next_line(&mut self, wait: Duration) -> Result<Option<String>, Mishap> {
        match self.lines.recv_timeout(wait) {
            Ok(line) => line.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.ending()),
        }
    }

    /// How the process ended, once it has closed its output.
    fn ending(&mut self) -> Mishap {
        // The pipe closes a moment before the exit status is there.
        let status = (0..100).find_map(|_| {
            let status = children().get_mut(&self.id)?.try_wait().ok()?;
            status.or_else(|| {
                thread::sleep(Duration::from_millis(1));
                None
            })
        });
        let complaint = self.complaint.recv_timeout(Duration::from_millis(100)).ok();
        Mishap::Crash(status, complaint.filter(|words| !words.is_empty()).as_deref().map(Into::into))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut children = children();
        if let Some(mut child) = children.remove(&self.id) {
            drop(child.start_kill());
            drop(children);
            drop(child.wait());
        }
    }
}

/// Reads a stream to its end, so that its writer never blocks, and keeps the start as one line.
fn first_words(mut stream: impl Read) -> String {
    let mut start = Vec::new();
    _ = stream.by_ref().take(1024).read_to_end(&mut start);
    _ = io::copy(&mut stream, &mut io::sink());
    String::from_utf8_lossy(&start).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn forward_lines(output: ChildStdout, sender: &SyncSender<Result<String, Mishap>>) {
    let mut lines = Lines::new(BufReader::new(output), MAX_LINE_BYTES);
    while lines.advance().unwrap_or(false) {
        let line = lines.text().map(|text| text.trim().to_owned()).map_err(|_| Mishap::Flood);
        let has_flooded = line.is_err();
        if sender.send(line).is_err() || has_flooded {
            return;
        }
    }
}
