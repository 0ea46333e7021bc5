//! Finding out how to talk to a program, on positions that hardly a generator gets wrong.

use std::{
    fmt,
    time::{Duration, Instant},
};

use schlagwerk_position::Position;

use super::{
    command::{PerftCommand, Protocol},
    form::{Form, Sample},
    link::{Link, START_TIMEOUT},
    listener::{Listener, Rebuff, no_total},
};
use crate::Root;

/// Steps of kings and pawns, with no rare rule. None is to depth 1, where many programs list no moves. The
/// first two differ only in the position, and the last has enough digits to be grouped.
const PROBES: [(&str, u32, u128); 3] = [
    ("8/6k1/8/8/8/4P3/1K6/8 w - - 0 1", 2, 72),
    ("8/6k1/1pp5/8/8/4PPP1/1K6/8 b - - 0 1", 2, 110),
    ("8/6k1/1ppp4/8/8/4PPP1/1K6/8 w - - 0 1", 3, 1135),
];

/// The time for the whole handshake.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// The wait for a busy program, while other commands are still to be tried.
const BUSY_WAIT: Duration = Duration::from_secs(6);

/// How a program is asked, and how it answers.
#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub(super) command: PerftCommand,
    pub(super) form: Form,
    /// Whether it keeps its answer back until the next `isready`.
    pub(super) needs_prods: bool,
}

/// A perft command that was tried in vain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The command.
    pub command: PerftCommand,
    /// What came back.
    pub rebuff: Rebuff,
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tried '{}': {}", self.command, self.rebuff)
    }
}

/// The first of the commands that gives right totals, or else the first that gives totals at all. The program
/// was started at `start`.
pub(super) fn shake_hands(
    link: &mut Link,
    commands: &[PerftCommand],
    start: Instant,
    timeout: Duration,
) -> Result<Dialect, Vec<Attempt>> {
    let (mut doubtful, mut attempts) = (None, Vec::new());
    let timeout = if commands.len() > 1 { timeout.min(BUSY_WAIT) } else { timeout };
    let time_left = || TIME_LIMIT.saturating_sub(start.elapsed());
    for command in commands {
        match try_command(link, command, &time_left, timeout) {
            Ok(dialect) if dialect.form.is_certain() => return Ok(dialect),
            Ok(dialect) => _ = doubtful.get_or_insert(dialect),
            Err(rebuff) => attempts.push(Attempt { command: command.clone(), rebuff }),
        }
        // It may be searching, or about to answer after all.
        link.idle = None;
    }
    doubtful.ok_or(attempts)
}

fn try_command(
    link: &mut Link,
    command: &PerftCommand,
    time_left: &impl Fn() -> Duration,
    timeout: Duration,
) -> Result<Dialect, Rebuff> {
    if time_left().is_zero() {
        return Err(Rebuff::Untried);
    }
    if link.protocol == Protocol::Uci && link.idle.is_none() {
        link.idle = Some(link.greet(START_TIMEOUT.min(time_left()))?.0);
    }
    let mut listener = Listener::new(link.protocol == Protocol::Uci);
    let mut samples: Vec<Sample> = Vec::new();
    for (fen, depth, nodes) in PROBES {
        let root = Root::from(fen.parse::<Position>().expect("a probe is a position"));
        let mut session = link.ask(command, (&root, &[]), depth, timeout.min(time_left()))?;
        let mut sample = Sample { depth, nodes, lines: Vec::new() };
        listener.listen(&mut session, &mut sample, timeout.min(time_left()))?;
        link.keep(session);
        samples.push(sample);
    }
    let form = Form::learn(&samples).ok_or_else(|| no_total(&samples[0]))?;
    Ok(Dialect { command: command.clone(), form, needs_prods: listener.needs_prods })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probes_state_their_counts() {
        for (fen, depth, nodes) in PROBES {
            assert_eq!(schlagwerk_perft::perft(&fen.parse().unwrap(), depth).unwrap(), nodes, "{fen}");
        }
    }
}
