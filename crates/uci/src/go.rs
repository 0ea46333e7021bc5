//! The `go` command.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Duration,
};

use schlagwerk_position::{Color, Excerpt};
use schlagwerk_search::{Clock, Limits};

/// A search or a perft, shared between the thread that runs it and the one that may stop it.
#[derive(Default)]
pub(crate) struct Job {
    /// All limits but the clock and the root moves, which depend on the position.
    limits: Limits,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
    is_infinite: bool,
    pub(crate) search_moves: Vec<String>,
    pub(crate) perft_depth: Option<u32>,
    pub(crate) perft_stop: Arc<AtomicBool>,
    /// What was passed over.
    pub(crate) warnings: Vec<String>,
    /// Why the job cannot be run.
    pub(crate) error: Option<String>,
    is_done: AtomicBool,
}

const KEYWORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "perft",
];

fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

impl Job {
    pub(crate) fn parse(words: &[&str]) -> Self {
        let mut job = Self::default();
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "infinite" => job.is_infinite = true,
                "ponder" => job.limits.signals.set_pondering(true),
                "searchmoves" => job
                    .search_moves
                    .extend(std::iter::from_fn(|| words.next_if(|word| !is_keyword(word)).map(String::from))),
                keyword if is_keyword(keyword) => {
                    let text = words.next_if(|word| !is_keyword(word)).unwrap_or_default();
                    if job.set(keyword, text).is_none() {
                        job.error = Some(format!("bad number {} after {keyword}", Excerpt::from(text)));
                        job.perft_depth = job.perft_depth.or((keyword == "perft").then_some(0));
                    }
                }
                _ if job.warnings.len() < 20 => {
                    job.warnings.push(format!("unknown word {} after go", Excerpt::from(word)))
                }
                _ => {}
            }
        }
        job
    }

    /// A clock may have run below zero, which leaves no time; it is not the absence of a limit.
    fn set(&mut self, keyword: &str, text: &str) -> Option<()> {
        let number = text.parse::<i128>().ok()?;
        let large = number.clamp(0, u64::MAX.into()) as u64;
        let (small, time) = (u32::try_from(large).unwrap_or(u32::MAX), Duration::from_millis(large));
        match keyword {
            "wtime" => self.times[Color::White] = Some(time),
            "btime" => self.times[Color::Black] = Some(time),
            "winc" => self.increments[Color::White] = time,
            "binc" => self.increments[Color::Black] = time,
            "movetime" => self.limits.move_time = Some(time),
            "movestogo" => self.moves_to_go = Some(small),
            _ if number < 0 => return None,
            "depth" => self.limits.depth = Some(small),
            "nodes" => self.limits.nodes = Some(large),
            "mate" => self.limits.mate = Some(small),
            _ => self.perft_depth = Some(small),
        }
        Some(())
    }

    /// The limits for one side, less the time that a move takes to reach the GUI.
    pub(crate) fn limits(&self, color: Color, overhead: Duration) -> Limits {
        // With only the opponent's clock given, that is the best guess at ours.
        let clock = self.times[color].or(self.times[!color]).map(|time| Clock {
            remaining: time.saturating_sub(overhead),
            increment: self.increments[color].saturating_sub(overhead / 2),
            moves_to_go: self.moves_to_go,
        });
        Limits { clock: clock.filter(|_| !self.is_infinite), ..self.limits.clone() }
    }

    pub(crate) fn is_perft(&self) -> bool {
        self.perft_depth.is_some()
    }

    /// Whether only a later command can end the job.
    pub(crate) fn is_open_ended(&self) -> bool {
        !self.is_perft() && (self.must_wait() || self.limits(Color::White, Duration::ZERO).is_unlimited())
    }

    /// Whether UCI forbids a best move yet, even if the search is over.
    pub(crate) fn must_wait(&self) -> bool {
        !self.limits.signals.is_stopped() && (self.is_infinite || self.limits.signals.is_pondering())
    }

    pub(crate) fn stop(&self) {
        self.limits.signals.stop();
        self.perft_stop.store(true, SeqCst);
    }

    pub(crate) fn ponder_hit(&self) {
        self.limits.signals.set_pondering(false);
    }

    pub(crate) fn mark_done(&self) {
        self.is_done.store(true, SeqCst);
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done.load(SeqCst)
    }
}
