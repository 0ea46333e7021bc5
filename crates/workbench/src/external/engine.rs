//! A program that we know how to talk to.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use schlagwerk_position::{Excerpt, Move, Variant};

use super::{
    command::{PerftCommand, Protocol, split},
    form::Answer,
    handshake::{Attempt, Dialect, shake_hands},
    link::{Identity, Link, START_TIMEOUT},
    listener::Rebuff,
    mishap::Mishap,
};
use crate::Root;

/// Why a program cannot be used at all. None of this is a fault of its move generator.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// This command line is empty or has an unclosed quote.
    #[error("cannot start the engine {0}: the command is empty or has an unclosed quote")]
    Command(Excerpt),
    /// This program cannot be run, or is a script that gives no total.
    #[error("cannot start the engine {0}: {1}")]
    Run(Excerpt, Rebuff),
    /// This program does not speak UCI.
    #[error("cannot start the engine {0}: no answer to 'uci' and 'isready': {1}")]
    NoUci(Excerpt, Mishap),
    /// This program answers none of the perft commands that were tried.
    #[error("the engine {0} has no perft command that we know")]
    NoPerft(Excerpt, Vec<Attempt>),
}

/// How to start a program.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// A program's path, or a command line, which is split as the system does but not run by a shell.
    pub command: String,
    /// How it is asked.
    pub protocol: Protocol,
    /// What asks a UCI engine for a perft. Without it, the known commands are tried.
    pub perft_command: Option<PerftCommand>,
    /// The longest wait for one answer. Without it, the wait is a minute, and more for a [large count](Engine::count).
    pub timeout: Option<Duration>,
}

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// Unless a program has shown itself slower, each leaf is allowed this many seconds.
const LEAF_SECONDS: f64 = 1e-6;

/// The time of a smaller count says nothing of a program's speed.
const FEWEST_LEAVES_TIMED: u128 = 5_000;

impl Launcher {
    /// Starts the program, and finds out within 30 s which perft command it has and how it answers.
    ///
    /// # Errors
    /// If it cannot be run, or gives no totals.
    pub fn start(&self) -> Result<Engine, StartError> {
        let (start, name) = (Instant::now(), Excerpt::from(&*self.command));
        let words = split(&self.command, cfg!(windows)).ok_or_else(|| StartError::Command(name.clone()))?;
        let mut link = Link { words, protocol: self.protocol, idle: None };
        let mut commands =
            self.perft_command.clone().map_or_else(PerftCommand::known, |command| vec![command]);
        let identity = match self.protocol {
            Protocol::Uci => {
                let (session, identity) = link.greet(START_TIMEOUT).map_err(|mishap| match mishap {
                    Mishap::Spawn(_) => StartError::Run(name.clone(), mishap.into()),
                    _ => StartError::NoUci(name.clone(), mishap),
                })?;
                link.keep(session);
                identity
            }
            Protocol::Perftree => {
                // A script is sent no command, so one try is enough.
                commands.truncate(1);
                Identity { name: None, offers_chess960: true }
            }
        };
        let dialect = shake_hands(&mut link, &commands, start, self.timeout.unwrap_or(USUAL_TIMEOUT))
            .map_err(|mut attempts| match self.protocol {
                Protocol::Uci => StartError::NoPerft(name, attempts),
                Protocol::Perftree => StartError::Run(name, attempts.remove(0).rebuff),
            })?;
        Ok(Engine {
            link,
            identity,
            dialect: Arc::new(dialect),
            timeout: self.timeout,
            leaf_seconds: LEAF_SECONDS,
        })
    }
}

/// A program that can be asked for counts. It is started afresh after a mishap, and killed, with any processes
/// that it has started, when this is dropped.
#[derive(Debug)]
pub struct Engine {
    timeout: Option<Duration>,
    /// The time that a leaf is allowed, going by the last count.
    leaf_seconds: f64,
    link: Link,
    identity: Identity,
    dialect: Arc<Dialect>,
}

impl Engine {
    /// The same program in a process of its own, which is started at the first question.
    #[must_use]
    pub fn twin(&self) -> Self {
        let link = Link { words: self.link.words.clone(), protocol: self.link.protocol, idle: None };
        Self { link, identity: self.identity.clone(), dialect: self.dialect.clone(), ..*self }
    }

    /// The name that the program gave, if it gave one.
    pub fn name(&self) -> Option<&str> {
        self.identity.name.as_deref()
    }

    /// Whether the program offers `UCI_Chess960`. A perftree script cannot say, and is taken to.
    pub fn offers_chess960(&self) -> bool {
        self.identity.offers_chess960
    }

    /// Whether the position is standard chess, or the program offers Chess960.
    pub fn can_play(&self, root: &Root) -> bool {
        self.offers_chess960() || root.position.variant() == Variant::Standard
    }

    /// Whether the program prints each move's count, at least below depth 1.
    pub fn lists_moves(&self) -> bool {
        self.dialect.form.lists_moves()
    }

    /// Whether the program makes the moves of a line itself. If not, it is given the FEN after them.
    pub fn takes_moves(&self) -> bool {
        self.link.protocol == Protocol::Perftree || !self.dialect.command.holds_position()
    }

    /// Asks for a total that should be `expected`. Unless a timeout was set, the wait grows with that number and
    /// with the program's slowness, so that a slow program is not taken for one that hangs.
    ///
    /// # Errors
    /// If the program gives no total.
    pub fn count(&mut self, root: &Root, depth: u32, expected: u128) -> Result<u128, Mishap> {
        let counting = Duration::from_secs_f64((expected as f64 * self.leaf_seconds).min(1e9));
        let start = Instant::now();
        let total = self.divide(root, &[], depth, self.timeout.unwrap_or(USUAL_TIMEOUT + counting))?.total;
        if total >= FEWEST_LEAVES_TIMED {
            self.leaf_seconds = (10.0 * start.elapsed().as_secs_f64() / total as f64).max(LEAF_SECONDS);
        }
        Ok(total)
    }

    /// Asks for the leaves `depth` plies below the position that the legal moves of `line` lead to from `root`.
    ///
    /// # Errors
    /// If the program gives no total.
    pub fn divide(
        &mut self,
        root: &Root,
        line: &[Move],
        depth: u32,
        timeout: Duration,
    ) -> Result<Answer, Mishap> {
        let Dialect { command, form, needs_prods } = &*self.dialect;
        let mut transcript = form.transcript(&root.after_line(line).position, root.position.variant(), depth);
        let mut session = self.link.ask(command, (root, line), depth, timeout)?;
        let answer = session.read_until(timeout, *needs_prods, |line, _| transcript.read(line))?;
        self.link.keep(session);
        Ok(answer)
    }
}
