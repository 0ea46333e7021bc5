//! Asking another program for perft counts, whatever it does in return.

mod output;
mod process;

use std::{fmt, str::FromStr, time::Duration};

pub use output::Transcript;
use process::Process;
pub use process::kill_all;
use schlagwerk_position::{Excerpt, Move, UciMove, Variant};

use crate::Root;

/// How a program is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// One process, and `position` and `go perft` on its standard input.
    #[default]
    Uci,
    /// A process for each question, with the arguments `DEPTH FEN [MOVES]`.
    Perftree,
}

impl FromStr for Protocol {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "uci" => Ok(Self::Uci),
            "perftree" => Ok(Self::Perftree),
            _ => Err("expected uci or perftree"),
        }
    }
}

/// Why a program gave no answer to one question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breakdown {
    /// It ended, in the way described.
    #[error("the engine crashed ({0})")]
    Crash(String),
    /// It gave no total in this time; its last line, if it printed any.
    #[error("the engine timed out after {:.1} s{}", .0.as_secs_f64(), LastLine(.1))]
    Timeout(Duration, Option<Excerpt>),
    /// It printed far more than any answer holds.
    #[error("the engine flooded its output")]
    Flood,
    /// It printed this in place of an answer.
    #[error("the engine answered nonsense: {0}")]
    Nonsense(Excerpt),
}

struct LastLine<'a>(&'a Option<Excerpt>);

impl fmt::Display for LastLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |line| write!(f, " with no total after {line}"))
    }
}

/// A program cannot be used at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot start the engine {command}: {cause}")]
pub struct StartError {
    command: Excerpt,
    cause: String,
}

/// A program's answer to one question.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// Its divide lines, in order.
    pub moves: Vec<(UciMove, u128)>,
    /// Its total.
    pub total: u128,
}

/// How to start a program.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// A program's path, or a command line, which is split as a shell would but not run by one.
    pub command: String,
    /// How it is asked.
    pub protocol: Protocol,
    /// The longest wait for one answer.
    pub timeout: Duration,
}

/// Starting up is not what the timeout is about: an interpreter may need this long.
const START_TIMEOUT: Duration = Duration::from_secs(10);

/// A mistyped script fails sooner than this.
const PROBE_TIMEOUT: Duration = Duration::from_secs(1);

impl Launcher {
    /// Starts the program, and for UCI waits until it has introduced itself.
    pub fn start(&self) -> Result<Engine, StartError> {
        let refuse = |cause: &dyn fmt::Display| StartError {
            command: (&*self.command).into(),
            cause: cause.to_string(),
        };
        let is_path = std::path::Path::new(&self.command).is_file();
        let words = if is_path { Some(vec![self.command.clone()]) } else { shlex::split(&self.command) };
        let words = words
            .filter(|words| !words.is_empty())
            .ok_or_else(|| refuse(&"the command is empty or has an unclosed quote"))?;
        let mut engine = Engine {
            words,
            protocol: self.protocol,
            session: None,
            name: None,
            offers_chess960: self.protocol == Protocol::Perftree,
        };
        if self.protocol == Protocol::Uci {
            let process = Process::spawn(&engine.words).map_err(|error| refuse(&error))?;
            let session = engine.greet(process);
            engine.session =
                Some(session.map_err(|breakdown| refuse(&format_args!("no answer to 'uci': {breakdown}")))?);
        } else if let Err(Breakdown::Crash(cause)) =
            engine.divide(&Root::default(), &[], 1, self.timeout.min(PROBE_TIMEOUT))
        {
            // A script that dies on the start position is mistyped, which is no fault of its generator.
            return Err(refuse(&cause));
        }
        Ok(engine)
    }
}

/// A program that can be asked for counts. It is started afresh after a breakdown, and killed, with any
/// processes that it has started, when this is dropped.
#[derive(Debug)]
pub struct Engine {
    words: Vec<String>,
    protocol: Protocol,
    session: Option<Session>,
    name: Option<String>,
    offers_chess960: bool,
}

#[derive(Debug)]
struct Session {
    process: Process,
    variant: Variant,
}

impl Engine {
    /// The name that the program gave, if it gave one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether the program offers `UCI_Chess960`. A perftree script cannot say, and is taken to.
    pub fn offers_chess960(&self) -> bool {
        self.offers_chess960
    }

    /// Whether the position is standard chess, or the program offers Chess960.
    pub fn can_play(&self, root: &Root) -> bool {
        self.offers_chess960 || root.position.variant() == Variant::Standard
    }

    /// Asks for the leaves `depth` plies below the position that `line` leads to from `root`.
    pub fn divide(
        &mut self,
        root: &Root,
        line: &[Move],
        depth: u32,
        timeout: Duration,
    ) -> Result<Answer, Breakdown> {
        let end = line.iter().fold(root.position.clone(), |position, &mv| position.after(mv));
        let mut transcript = Transcript::new(&end, root.position.variant(), depth);
        if self.protocol == Protocol::Perftree {
            let mut process = spawn(&self.script_arguments(root, line, depth))?;
            process.close_input();
            return process.read_until(timeout, |line| transcript.read(line));
        }
        let mut session = match self.session.take() {
            Some(session) => session,
            None => self.greet(spawn(&self.words)?)?,
        };
        let (process, variant) = (&mut session.process, root.position.variant());
        if std::mem::replace(&mut session.variant, variant) != variant {
            process.send(&format!("setoption name UCI_Chess960 value {}", variant == Variant::Chess960));
        }
        let moves = if line.is_empty() { String::new() } else { format!(" moves {}", notate(root, line)) };
        // Whatever followed the last total is read here, so that it is not taken for the next one.
        process.send(&format!("position fen {root}{moves}\nisready"));
        process.read_until(timeout, |line| Ok((line == "readyok").then_some(())))?;
        process.send(&format!("go perft {depth}"));
        let answer = process.read_until(timeout, |line| transcript.read(line))?;
        self.session = Some(session);
        Ok(answer)
    }

    fn greet(&mut self, mut process: Process) -> Result<Session, Breakdown> {
        process.send("uci\nisready");
        process.read_until(START_TIMEOUT, |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(name.chars().filter(|c| !c.is_control()).take(60).collect());
            }
            self.offers_chess960 |= line.starts_with("option") && line.contains("UCI_Chess960");
            Ok((line == "readyok").then_some(()))
        })?;
        Ok(Session { process, variant: Variant::Standard })
    }

    fn script_arguments(&self, root: &Root, line: &[Move], depth: u32) -> Vec<String> {
        let moves = (!line.is_empty()).then(|| notate(root, line));
        self.words.iter().cloned().chain([depth.to_string(), root.to_string()]).chain(moves).collect()
    }
}

/// A line of moves in the notation that a program is sent for this root.
pub fn notate(root: &Root, line: &[Move]) -> String {
    line.iter().map(|mv| mv.uci(root.position.variant()).to_string()).collect::<Vec<_>>().join(" ")
}

fn spawn(words: &[String]) -> Result<Process, Breakdown> {
    Process::spawn(words).map_err(|error| Breakdown::Crash(error.to_string()))
}
