//! A child process that is read with a deadline and cannot outlive us.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read, Write},
    process::{ChildStdout, Stdio},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use schlagwerk_position::Excerpt;

use super::Breakdown;

const MAX_LINE_BYTES: usize = 1 << 16;
const MAX_ANSWER_LINES: usize = 100_000;

type Children = BTreeMap<u32, Box<dyn ChildWrapper>>;

/// Every running child by its process id, for [`kill_all`].
static CHILDREN: Mutex<Children> = Mutex::new(BTreeMap::new());

fn children() -> MutexGuard<'static, Children> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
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
    lines: Receiver<Result<String, Breakdown>>,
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

    /// Hands each line to `read` until it returns a result.
    pub(super) fn read_until<T>(
        &mut self,
        timeout: Duration,
        mut read: impl FnMut(&str) -> Result<Option<T>, Breakdown>,
    ) -> Result<T, Breakdown> {
        let start = Instant::now();
        let mut last_line = None;
        for _ in 0..MAX_ANSWER_LINES {
            let line = match self.lines.recv_timeout(timeout.saturating_sub(start.elapsed())) {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) => {
                    return Err(Breakdown::Timeout(timeout, last_line.as_deref().map(Into::into)));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.ending(last_line.as_deref())),
            };
            if let Some(result) = read(&line)? {
                return Ok(result);
            }
            last_line = Some(line).filter(|line| !line.is_empty()).or(last_line);
        }
        Err(Breakdown::Flood)
    }

    /// How the process ended, once it has closed its output.
    fn ending(&mut self, last_line: Option<&str>) -> Breakdown {
        // The pipe closes a moment before the exit status is there.
        let status = (0..100).find_map(|_| {
            let status = children().get_mut(&self.id)?.try_wait().ok()?;
            status.or_else(|| {
                thread::sleep(Duration::from_millis(1));
                None
            })
        });
        match (status, last_line) {
            (Some(status), Some(line)) if status.success() => Breakdown::Nonsense(line.into()),
            (Some(status), _) => match self.complaint.recv_timeout(Duration::from_millis(100)) {
                Ok(words) if !words.is_empty() => {
                    Breakdown::Crash(format!("{status}, saying {}", Excerpt::from(&*words)))
                }
                _ => Breakdown::Crash(status.to_string()),
            },
            (None, _) => Breakdown::Crash("it closed its output".into()),
        }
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

fn forward_lines(output: ChildStdout, sender: &SyncSender<Result<String, Breakdown>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let message = match output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return,
            Ok(MAX_LINE_BYTES) => Err(Breakdown::Flood),
            Ok(_) => Ok(String::from_utf8_lossy(&line).trim().to_owned()),
        };
        if sender.send(message).is_err() {
            return;
        }
    }
}
