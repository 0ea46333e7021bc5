//! Putting a question to a program, and hearing it out.

use std::time::{Duration, Instant};

use schlagwerk_position::{Excerpt, Move, Variant};

use super::{
    command::{PerftCommand, Protocol},
    mishap::Mishap,
    process::Process,
};
use crate::Root;

/// Starting up is not what a timeout is about: an interpreter may need this long.
pub(super) const START_TIMEOUT: Duration = Duration::from_secs(10);

const MAX_ANSWER_LINES: usize = 100_000;

/// What a UCI engine says of itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Identity {
    pub(super) name: Option<String>,
    pub(super) offers_chess960: bool,
}

/// A program, and its running process between two questions.
#[derive(Debug)]
pub(super) struct Link {
    pub(super) words: Vec<String>,
    pub(super) protocol: Protocol,
    pub(super) idle: Option<Session>,
}

impl Link {
    /// Starts a UCI engine afresh, and waits until it has introduced itself.
    pub(super) fn greet(&self, timeout: Duration) -> Result<(Session, Identity), Mishap> {
        let (mut session, mut identity) = (Session::spawn(&self.words)?, Identity::default());
        session.process.send("uci");
        session.synchronise(timeout, |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                identity.name = Some(name.chars().filter(|c| !c.is_control()).take(60).collect());
            }
            identity.offers_chess960 |= line.starts_with("option") && line.contains("UCI_Chess960");
        })?;
        Ok((session, identity))
    }

    /// Asks for a perft of the position after `line`. Hand the session back to [`Self::keep`] once it has answered.
    pub(super) fn ask(
        &mut self,
        command: &PerftCommand,
        (root, line): (&Root, &[Move]),
        depth: u32,
        timeout: Duration,
    ) -> Result<Session, Mishap> {
        let moves = (!line.is_empty()).then(|| root.notate(line));
        if self.protocol == Protocol::Perftree {
            let arguments = [depth.to_string(), root.to_string()].into_iter().chain(moves);
            let mut session =
                Session::spawn(&self.words.iter().cloned().chain(arguments).collect::<Vec<_>>())?;
            session.process.close_input();
            return Ok(session);
        }
        // What followed the last total is read here. If that was a crash, as when an engine divides by a time
        // of 0 ms, it is no fault of the position that comes next.
        let still_running = |mut session: Session| {
            session.synchronise(timeout.min(START_TIMEOUT), drop_line).ok().map(|()| session)
        };
        let mut session = match self.idle.take().and_then(still_running) {
            Some(session) => session,
            None => self.greet(START_TIMEOUT)?.0,
        };
        let variant = root.position.variant();
        if std::mem::replace(&mut session.variant, variant) != variant {
            session
                .process
                .send(&format!("setoption name UCI_Chess960 value {}", variant == Variant::Chess960));
        }
        if !command.holds_position() {
            let moves = moves.map_or(String::new(), |moves| format!(" moves {moves}"));
            session.process.send(&format!("position fen {root}{moves}"));
        }
        session.synchronise(timeout, drop_line)?;
        session.last_line = None;
        session.process.send(&command.fill(&root.after_line(line), depth));
        Ok(session)
    }

    pub(super) fn keep(&mut self, session: Session) {
        self.idle = (self.protocol == Protocol::Uci).then_some(session);
    }
}

fn drop_line(_: &str) {}

/// A running process.
#[derive(Debug)]
pub(super) struct Session {
    process: Process,
    variant: Variant,
    /// How many `isready` it has still to answer.
    unanswered: usize,
    last_line: Option<Excerpt>,
}

impl Session {
    fn spawn(words: &[String]) -> Result<Self, Mishap> {
        let process = Process::spawn(words).map_err(|error| Mishap::Spawn(error.kind()))?;
        Ok(Self { process, variant: Variant::Standard, unanswered: 0, last_line: None })
    }

    /// Sends `isready`, which also makes an engine flush its output.
    pub(super) fn prod(&mut self) {
        self.unanswered += 1;
        self.process.send("isready");
    }

    /// Whether it has answered every [prod](Self::prod).
    pub(super) fn is_ready(&self) -> bool {
        self.unanswered == 0
    }

    /// The next line, less any `readyok`, unless none comes in this time.
    pub(super) fn next_line(&mut self, wait: Duration) -> Result<Option<String>, Mishap> {
        let line = self.process.next_line(wait).map_err(|mishap| match (mishap, self.last_line.clone()) {
            (Mishap::Crash(Some(status), _), Some(line)) if status.success() => Mishap::Nonsense(line),
            (Mishap::Crash(status, complaint), line) => Mishap::Crash(status, complaint.or(line)),
            (mishap, _) => mishap,
        })?;
        let Some(mut line) = line else { return Ok(None) };
        // What came before it may lack its line ending.
        if let Some(before) = line.strip_suffix("readyok") {
            line.truncate(before.len());
            self.unanswered = self.unanswered.saturating_sub(1);
        }
        if !line.is_empty() {
            self.last_line = Some((&*line).into());
        }
        Ok(Some(line))
    }

    /// Hands each line to `read` until it returns a result. With `prods`, any silence is met with `isready`.
    pub(super) fn read_until<T>(
        &mut self,
        timeout: Duration,
        prods: bool,
        mut read: impl FnMut(&str, bool) -> Result<Option<T>, Mishap>,
    ) -> Result<T, Mishap> {
        let (start, mut lines) = (Instant::now(), 0);
        while lines < MAX_ANSWER_LINES {
            let left = timeout.saturating_sub(start.elapsed());
            // Waiting for the next prod adds at most 1% to a time that is measured.
            let pause = (start.elapsed() / 100).clamp(Duration::from_micros(200), Duration::from_millis(100));
            let was_ready = self.is_ready();
            match self.next_line(if prods { pause.min(left) } else { left })? {
                Some(line) => {
                    if let Some(result) = read(&line, self.is_ready())? {
                        return Ok(result);
                    }
                    lines += usize::from(was_ready == self.is_ready());
                }
                None if start.elapsed() >= timeout => {
                    return Err(Mishap::Timeout(timeout, self.last_line.clone()));
                }
                None if prods && was_ready => self.prod(),
                None => {}
            }
        }
        Err(Mishap::Flood)
    }

    /// Reads all that the program has to say before it is ready.
    fn synchronise(&mut self, timeout: Duration, mut read: impl FnMut(&str)) -> Result<(), Mishap> {
        self.prod();
        self.read_until(timeout, false, |line, is_ready| {
            read(line);
            Ok(is_ready.then_some(()))
        })
    }
}
