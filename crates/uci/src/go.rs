//! The commands that take long: `go` and `bench`.

use std::{
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    time::Duration,
};

use schlagwerk_position::Color;
use schlagwerk_runtime::Stop;
use schlagwerk_search::{Clock, Limits};

use crate::complaint::Complaint;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    #[default]
    Search,
    /// To a depth, unless that could not be read.
    Perft(Option<u32>),
    Bench,
}

/// A task, shared between the thread that runs it and the one that may stop it.
#[derive(Debug, Default)]
pub(crate) struct Job {
    pub(crate) task: Task,
    /// All limits but those that depend on the position or the options.
    pub(crate) limits: Limits,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
    is_infinite: bool,
    pub(crate) search_moves: Vec<String>,
    /// What was passed over.
    pub(crate) complaints: Vec<Complaint>,
    is_done: AtomicBool,
}

/// What a search takes if none of the limits that it was given can be read.
const TIME_WITHOUT_LIMIT: Duration = Duration::from_secs(1);

const MAX_COMPLAINTS: usize = 20;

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

fn keyword(word: &str) -> Option<&'static str> {
    KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

impl Job {
    pub(crate) fn bench() -> Self {
        Self { task: Task::Bench, ..Self::default() }
    }

    /// As UCI asks, what cannot be read is passed over, and the rest still counts.
    pub(crate) fn parse(words: &[&str]) -> Self {
        let (mut job, mut has_bad_number) = (Self::default(), false);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let mut operand = || words.next_if(|word| keyword(word).is_none());
            match keyword(word) {
                Some("infinite") => job.is_infinite = true,
                Some("ponder") => job.limits.end_of_pondering = Some(Stop::default()),
                Some("searchmoves") => job.search_moves.extend(std::iter::from_fn(operand).map(String::from)),
                Some(keyword) => {
                    let text = operand().unwrap_or_default();
                    if keyword == "perft" && job.is_search() {
                        job.task = Task::Perft(None);
                    }
                    if job.set(keyword, text).is_none() {
                        has_bad_number = true;
                        job.complaints.push(Complaint::Number { keyword, text: text.into() });
                    }
                }
                None => job.complaints.push(Complaint::UnknownWords(word.into())),
            }
            job.complaints.truncate(MAX_COMPLAINTS);
        }
        if has_bad_number && !job.is_infinite && job.is_unlimited() {
            job.limits.move_time = Some(TIME_WITHOUT_LIMIT);
        }
        job
    }

    /// A clock may have run below zero, which leaves no time; it is not the absence of a limit.
    fn set(&mut self, keyword: &str, text: &str) -> Option<()> {
        let number = text.parse::<f64>().ok().filter(|number| !number.is_nan())?;
        let large = number as u64;
        let (small, time) = (u32::try_from(large).unwrap_or(u32::MAX), Duration::from_millis(large));
        match keyword {
            "wtime" => self.times[Color::White] = Some(time),
            "btime" => self.times[Color::Black] = Some(time),
            "winc" => self.increments[Color::White] = time,
            "binc" => self.increments[Color::Black] = time,
            "movetime" => self.limits.move_time = Some(time),
            "movestogo" => self.moves_to_go = Some(small),
            _ if number < 0.0 => return None,
            "depth" => self.limits.depth = Some(small),
            "nodes" => self.limits.nodes = Some(large),
            "mate" => self.limits.mate = Some(small),
            _ => self.task = Task::Perft(Some(small)),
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

    /// Whether the answer is a move, which is still of use if the job is stopped early.
    pub(crate) fn is_search(&self) -> bool {
        self.task == Task::Search
    }

    fn is_unlimited(&self) -> bool {
        self.limits(Color::White, Duration::ZERO).is_unlimited()
    }

    /// Whether the search itself is wanted, and not just a good move.
    #[cfg(feature = "book")]
    pub(crate) fn is_analysis(&self) -> bool {
        self.is_infinite || self.is_unlimited() || self.limits.mate.is_some() || !self.search_moves.is_empty()
    }

    /// Whether only a later command can end the job.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.is_search() && (self.must_wait() || self.is_unlimited())
    }

    /// Whether UCI forbids a best move yet, even if the search is over.
    pub(crate) fn must_wait(&self) -> bool {
        self.is_search() && !self.is_stopped() && (self.is_infinite || self.limits.is_pondering())
    }

    pub(crate) fn stop(&self) {
        self.limits.stop.request();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.limits.stop.is_requested()
    }

    pub(crate) fn ponder_hit(&self) {
        self.limits.end_of_pondering.iter().for_each(Stop::request);
    }

    pub(crate) fn mark_done(&self) {
        self.is_done.store(true, SeqCst);
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done.load(SeqCst)
    }
}
