//! The Universal Chess Interface, over any reader and writer.
//!
//! ```
//! let mut output = Vec::new();
//! schlagwerk_uci::run("position startpos moves e2e4\ngo depth 3\n".as_bytes(), &mut output)?;
//! assert!(String::from_utf8_lossy(&output).contains("\nbestmove "));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The calling thread reads. It answers at once what may come during a search, and queues all else for a
//! second thread, which carries the commands out in order.
#![forbid(unsafe_code)]

mod command;
mod engine;
mod go;
mod options;
mod output;

use std::{
    io::{self, BufRead, Read, Write},
    sync::{Arc, mpsc},
    thread,
};

use command::Command;
use engine::Engine;
use go::Job;
use output::Output;
use schlagwerk_eval::Evaluator;
use schlagwerk_search::Searcher;

/// The longest line: a game of some 200,000 plies.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The commands that may wait for a search to end. One more has to wait unread, and so would a `stop` after it.
const MAX_WAITING: usize = 4096;

/// Speaks UCI until `quit` or the end of input. At the end of input a perft or a search with a limit
/// finishes, and any other search stops.
pub fn run(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    run_with(Searcher::new().map_err(io::Error::other)?, input, output)
}

/// [`run`] with any searcher, and so any evaluator.
pub fn run_with<E: Evaluator + Clone + Send>(
    searcher: Searcher<E>,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let output = Output::new(output);
    let (queue, commands) = mpsc::sync_channel(MAX_WAITING);
    thread::scope(|scope| {
        let engine = Engine::new(searcher, &output);
        let worker =
            thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, move || engine.serve(commands));
        let worker =
            worker.map_err(|error| io::Error::other(format!("cannot start the search thread: {error}")))?;
        let mut reader = Reader { output: &output, queue, worker: worker.thread(), jobs: Vec::new() };
        let result = reader.read_all(input);
        reader.stop_open_ended();
        result
    })?;
    output.finish()
}

struct Reader<'a, W> {
    output: &'a Output<W>,
    queue: mpsc::SyncSender<Command>,
    worker: &'a thread::Thread,
    /// The `go` commands that are running or queued.
    jobs: Vec<Arc<Job>>,
}

impl<W: Write> Reader<'_, W> {
    fn read_all(&mut self, mut input: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        while input.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)? > 0
            && !self.output.has_failed()
        {
            let text = String::from_utf8_lossy(&line);
            let command = if line.len() == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                Command::overlong(&text)
            } else {
                Command::parse(&text)
            };
            match command {
                // Scripts follow `go perft` with `quit`, and expect the count.
                Some(Command::Quit) => {
                    self.steer(|job| (!job.is_perft()).then(|| job.stop()));
                    break;
                }
                Some(command) => self.accept(command),
                None => {}
            }
            line.clear();
        }
        Ok(())
    }

    fn accept(&mut self, command: Command) {
        self.jobs.retain(|job| !job.is_done());
        match command {
            Command::Stop => self.steer(|job| job.stop()),
            Command::PonderHit => self.steer(|job| job.ponder_hit()),
            Command::IsReady if self.jobs.iter().any(|job| !job.is_perft()) => self.output.say("readyok"),
            command => {
                let job = if let Command::Go(job) = &command { Some(job.clone()) } else { None };
                // The worker ends first only by a panic, which the scope reports.
                if let Err(mpsc::TrySendError::Full(command)) = self.queue.try_send(command) {
                    self.stop_open_ended();
                    _ = self.queue.send(command);
                }
                self.jobs.extend(job);
            }
        }
    }

    /// Ends the searches that wait for a command which cannot be read.
    fn stop_open_ended(&self) {
        self.steer(|job| job.is_open_ended().then(|| job.stop()));
    }

    /// Signals each job, and wakes the worker in case it has finished and waits for leave to answer.
    fn steer<T>(&self, signal: impl Fn(&Job) -> T) {
        self.jobs.iter().for_each(|job| _ = signal(job));
        self.worker.unpark();
    }
}
