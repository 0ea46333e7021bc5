//! Hearing an answer out while it is not yet known how answers end.

use std::time::{Duration, Instant};

use schlagwerk_position::Excerpt;

use super::{
    form::Sample,
    link::Session,
    mishap::Mishap,
    slot::Slot,
    tokens::{Token, is_complaint, is_search, tokens},
};

/// The wait for a program that is ready and has printed no total: it may be counting on another thread.
const IDLE_WAIT: Duration = Duration::from_secs(2);

/// The wait before the first `isready`, and after what seems to be the end of an answer.
const SHORT_WAIT: Duration = Duration::from_millis(200);

const TICK: Duration = Duration::from_millis(10);

const MAX_SAMPLE_LINES: usize = 500;

/// What came of a perft command that a program turned out not to have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rebuff {
    /// It printed nothing.
    #[error("no answer")]
    Silence,
    /// It searched for a move, and printed this.
    #[error("it began a search: {0}")]
    Search(Excerpt),
    /// It printed this last, and no total for the position that it was given.
    #[error("no total for the position, only {0}")]
    NoTotal(Excerpt),
    /// It broke down.
    #[error(transparent)]
    Mishap(#[from] Mishap),
    /// The other commands had taken all the time.
    #[error("no time was left to try it")]
    Untried,
}

pub(super) fn no_total(sample: &Sample) -> Rebuff {
    let complaint = sample.lines.iter().find(|line| is_complaint(&tokens(line, false)));
    complaint.or(sample.lines.last()).map_or(Rebuff::Silence, |line| Rebuff::NoTotal((&**line).into()))
}

/// Listens to the answers to one command.
pub(super) struct Listener {
    can_prod: bool,
    /// Whether some answer came only after an `isready`.
    pub(super) needs_prods: bool,
    /// Whether a right total has been seen, so that this is no search.
    has_counted: bool,
}

/// How far an answer has got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Open,
    /// There was a complaint, or something like a total.
    SeemsOver,
    /// There was the right number, which may still be a time that happens to equal it.
    Right,
}

impl Listener {
    pub(super) fn new(can_prod: bool) -> Self {
        Self { can_prod, needs_prods: false, has_counted: false }
    }

    /// Fills in a sample, until nothing more is likely to come.
    pub(super) fn listen(
        &mut self,
        session: &mut Session,
        sample: &mut Sample,
        timeout: Duration,
    ) -> Result<(), Rebuff> {
        let (start, mut stage, mut is_prodded, mut ready_since) = (Instant::now(), Stage::Open, false, None);
        let ending = loop {
            match session.next_line(TICK) {
                Ok(Some(text)) if text.is_empty() => {}
                Ok(Some(text)) => {
                    self.needs_prods |= is_prodded && stage != Stage::Right;
                    stage = stage.max(self.hear(text, sample, stage)?);
                }
                Ok(None) if stage == Stage::Right => {
                    self.has_counted = true;
                    return Ok(());
                }
                Ok(None) if self.can_prod && session.is_ready() => {
                    if is_prodded {
                        ready_since.get_or_insert_with(Instant::now);
                    }
                    if self.needs_prods || stage > Stage::Open || start.elapsed() > SHORT_WAIT {
                        is_prodded = true;
                        session.prod();
                    }
                }
                Ok(None) => {}
                Err(mishap) => break mishap.into(),
            }
            let patience = if stage > Stage::Open { SHORT_WAIT } else { IDLE_WAIT };
            if ready_since.is_some_and(|since| since.elapsed() > patience) || start.elapsed() > timeout {
                break no_total(sample);
            }
        };
        let has_number =
            |line: Vec<Token>| !is_complaint(&line) && line.iter().any(|token| token.number().is_some());
        if sample.lines.iter().any(|text| has_number(tokens(text, false))) { Ok(()) } else { Err(ending) }
    }

    fn hear(&self, text: String, sample: &mut Sample, so_far: Stage) -> Result<Stage, Rebuff> {
        let line = tokens(&text, false);
        // Some programs end a perft as they end a search.
        let closes_perft = so_far == Stage::Right && text.starts_with("bestmove");
        if is_search(&line) && !self.has_counted && !closes_perft {
            return Err(Rebuff::Search((&*text).into()));
        } else if sample.lines.len() == MAX_SAMPLE_LINES {
            return Err(Mishap::Flood.into());
        }
        let is_right = |line: &[Token]| {
            !line.iter().any(Token::is_move) && line.contains(&Token::Number(Some(sample.nodes)))
        };
        let stage = if is_right(&line) || is_right(&tokens(&text, true)) {
            Stage::Right
        } else if is_complaint(&line) || Slot::all(&line, sample.depth).iter().any(Slot::names_total) {
            Stage::SeemsOver
        } else {
            Stage::Open
        };
        sample.lines.push(text);
        Ok(stage)
    }
}
