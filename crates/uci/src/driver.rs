//! The threads and the clock round a [`Session`].
//!
//! The calling thread reads. It acts at once on what may come during a search, and queues each command for a
//! second thread, which carries them out in order.

use std::{
    io::{self, BufRead, Write},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    },
    thread,
    time::{Duration, Instant},
};

use schlagwerk_eval::Evaluator;
use schlagwerk_runtime::Lines;
use schlagwerk_search::Searcher;

use crate::{Command, MAX_LINE_BYTES, Session, command::Kind, go::Job, output::Output};

/// The commands that may wait for a search to end. One more has to wait unread, and so would a `stop` after it.
const MAX_WAITING: usize = 4096;

/// Scripts follow `go perft` with `quit` and expect the count, so each perft or bench has this long to finish.
const GRACE: Duration = Duration::from_millis(800);

/// How often, once the input has ended, a line is written to learn whether anyone still reads.
const HEARTBEAT: Duration = Duration::from_millis(400);

/// Speaks UCI until `quit` or the end of input. At the end of input a perft, a bench or a search with a
/// limit finishes, unless the output is closed too, and any other search stops.
///
/// # Errors
/// If the input or the output fails, or the memory or a thread cannot be had.
pub fn run(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    run_with(Searcher::new().map_err(io::Error::other)?, input, output)
}

/// [`run`] with any searcher, and so any evaluator.
///
/// # Errors
/// As [`run`].
pub fn run_with<E: Evaluator + Clone + Send>(
    searcher: Searcher<E>,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let output = Output::new(output);
    let ((queue, commands), (is_serving, has_served)) = (mpsc::sync_channel(MAX_WAITING), mpsc::channel());
    thread::scope(|scope| {
        let work = || {
            let _until_the_end = is_serving;
            serve(Session::new(searcher), commands, &output);
        };
        let worker = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
        worker.map_err(|error| io::Error::other(format!("cannot start the search thread: {error}")))?;
        let mut driver = Driver { output: &output, jobs: Vec::new(), has_quit: false };
        let result = driver.read_all(input, queue);
        driver.see_out(&has_served);
        result
    })?;
    output.finish()
}

fn serve<E: Evaluator + Clone + Send>(
    mut session: Session<E>,
    commands: Receiver<Command>,
    output: &Output<impl Write>,
) {
    for command in commands.into_iter().chain([Command(Kind::Quit)]) {
        session.execute(&command, |lines| {
            output.say(lines);
            if let Some(stop) = command.stop().filter(|_| output.has_failed()) {
                stop.request();
            }
        });
    }
}

struct Driver<'a, W> {
    output: &'a Output<W>,
    /// The jobs that are running or queued, in order.
    jobs: Vec<Arc<Job>>,
    has_quit: bool,
}

impl<W: Write> Driver<'_, W> {
    fn read_all(&mut self, input: impl BufRead, queue: SyncSender<Command>) -> io::Result<()> {
        let mut lines = Lines::new(input, MAX_LINE_BYTES);
        while !self.has_quit && lines.advance()? && !self.output.has_failed() {
            let command = match lines.text() {
                Ok(text) => Command::parse(&text),
                Err(cause) => Some(Command::overlong(&String::from_utf8_lossy(lines.bytes()), cause)),
            };
            if let Some(command) = command {
                self.accept(command, &queue);
            }
        }
        Ok(())
    }

    fn accept(&mut self, command: Command, queue: &SyncSender<Command>) {
        self.jobs.retain(|job| !job.is_done());
        match command.0 {
            Kind::Stop => self.stop(|_| true),
            Kind::PonderHit => self.jobs.iter().for_each(|job| job.ponder_hit()),
            // Only a search that goes on is overtaken: after `stop`, a GUI expects `bestmove` first.
            Kind::IsReady if self.jobs.iter().any(|job| job.is_search() && !job.is_stopped()) => {
                return self.output.say("readyok");
            }
            Kind::Quit => return self.has_quit = true,
            _ => {}
        }
        let job = command.job().cloned();
        // The worker ends first only by a panic, which the scope reports.
        if let Err(TrySendError::Full(command)) = queue.try_send(command) {
            self.stop(Job::is_open_ended);
            _ = queue.send(command);
        }
        self.jobs.extend(job);
    }

    fn stop(&self, is_chosen: impl Fn(&Job) -> bool) {
        self.jobs.iter().filter(|job| is_chosen(job)).for_each(|job| job.stop());
    }

    /// Waits for the jobs that outlast the input, for as long as they are wanted.
    fn see_out(&mut self, has_served: &Receiver<()>) {
        self.stop(|job| job.is_open_ended() || self.has_quit && job.is_search());
        let start = Instant::now();
        while has_served.recv_timeout(if self.has_quit { GRACE } else { HEARTBEAT })
            == Err(RecvTimeoutError::Timeout)
        {
            let waiting = self.jobs.len();
            self.jobs.retain(|job| !job.is_done());
            if !self.has_quit {
                let is_busy = || self.jobs.iter().any(|job| !job.is_done());
                self.output.say_if(&format!("info time {}", start.elapsed().as_millis()), is_busy);
            }
            if self.output.has_failed() || self.has_quit && self.jobs.len() == waiting {
                self.stop(|_| true);
            }
        }
    }
}
