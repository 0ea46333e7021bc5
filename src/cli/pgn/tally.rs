//! What `pgn` has counted, and the errors and notes that it has met.

use std::{path::Path, time::Duration};

use indicatif::ProgressBar;
use schlagwerk::pgn::{Error, Note};
use serde_json::{Value, json};

use crate::{
    game_file::advised,
    terminal::{json_text, metric, note},
};

/// So many errors, and so many notes, are printed; and so many are listed in JSON.
const SHOWN: usize = 20;
const LISTED: usize = 10_000;

/// Games that were selected and read, their plies, and games that were not selected.
#[derive(Clone, Copy, Default)]
struct Counts {
    games: u64,
    plies: u64,
    skipped: u64,
}

/// What one thread has made of one run of games.
#[derive(Default)]
pub(super) struct Part {
    pub(super) output: Vec<u8>,
    counts: Counts,
    errors: Vec<Error>,
    notes: Vec<Note>,
}

impl Part {
    pub(super) fn failure(error: Error) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    /// Counts a game by its plies, which one that was not selected lacks.
    pub(super) fn count(&mut self, plies: Result<Option<usize>, Error>) {
        match plies {
            Ok(Some(plies)) => {
                self.counts.games += 1;
                self.counts.plies += plies as u64;
            }
            Ok(None) => self.counts.skipped += 1,
            Err(error) => self.errors.push(error),
        }
    }

    pub(super) fn note(&mut self, notes: &[Note]) {
        self.notes.extend_from_slice(notes);
    }
}

/// Errors or notes.
#[derive(Default)]
struct Messages {
    count: usize,
    listed: Vec<Value>,
}

#[derive(Default)]
pub(super) struct Tally {
    /// Whether messages are printed as they come, in place of being listed at the end.
    is_spoken: bool,
    counts: Counts,
    errors: Messages,
    notes: Messages,
    file: String,
    /// Whether the current file has had a game, good or bad, and whether it has had a note.
    has_games: bool,
    has_notes: bool,
}

impl Tally {
    pub(super) fn new(is_spoken: bool) -> Self {
        Self { is_spoken, ..Self::default() }
    }

    pub(super) fn begin_file(&mut self, path: &Path) {
        (self.file, self.has_games, self.has_notes) = (path.display().to_string(), false, false);
    }

    pub(super) fn add(&mut self, Part { counts, errors, notes, .. }: Part, bar: &ProgressBar) {
        self.has_games |= counts.games + counts.skipped > 0 || !errors.is_empty();
        self.has_notes |= !notes.is_empty();
        self.counts.games += counts.games;
        self.counts.plies += counts.plies;
        self.counts.skipped += counts.skipped;
        let errors = errors.iter().map(|error| (error.line, Kind::Error, error.problem.to_string()));
        let mut messages: Vec<_> =
            notes.iter().map(|it| (it.line, Kind::Note, advised(&it.remark))).chain(errors).collect();
        messages.sort_by_key(|&(line, ..)| line);
        messages.into_iter().for_each(|(line, kind, text)| self.report(kind, line, &text, bar));
    }

    /// A file with text but no game is of some other kind, which should not pass for an empty one.
    pub(super) fn end_file(&mut self, bar: &ProgressBar) {
        if self.has_notes && !self.has_games {
            self.report(Kind::Error, 1, "there is no game in the file, which is not PGN", bar);
        }
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors.count > 0
    }

    pub(super) fn json(self, time: Duration) -> String {
        let Counts { games, plies, skipped } = self.counts;
        json_text(&json!({
            "games": games, "plies": plies, "skipped": skipped, "unreadable": self.errors.count,
            "seconds": time.as_secs_f64(), "errors": self.errors.listed, "notes": self.notes.listed,
        }))
    }

    pub(super) fn summary(self, time: Duration, is_tags_only: bool) -> String {
        for (label, messages) in [("note", &self.notes), ("error", &self.errors)] {
            if messages.count > SHOWN {
                note(format_args!("{label}: and {} more", messages.count - SHOWN));
            }
        }
        let Counts { games, plies, skipped } = self.counts;
        let bad = self.errors.count as u64;
        let mut text = format!("{games} game{}", if games == 1 { "" } else { "s" });
        let others = [
            (!is_tags_only, plies, "plies"),
            (skipped > 0, skipped, "not selected"),
            (bad > 0, bad, "unreadable"),
        ];
        text.extend(
            others
                .iter()
                .filter(|(is_said, ..)| *is_said)
                .map(|(_, count, what)| format!(", {count} {what}")),
        );
        let seconds = time.as_secs_f64();
        format!(
            "{text}; {seconds:.3} s, {}games/s",
            metric((games + skipped + bad) as f64 / seconds.max(1e-9))
        )
    }

    fn report(&mut self, kind: Kind, line: usize, text: &str, bar: &ProgressBar) {
        let (label, messages) = match kind {
            Kind::Error => ("error", &mut self.errors),
            Kind::Note => ("note", &mut self.notes),
        };
        messages.count += 1;
        if self.is_spoken && messages.count <= SHOWN {
            bar.suspend(|| note(format_args!("{label}: {}: line {line}: {text}", self.file)));
        } else if !self.is_spoken && messages.count <= LISTED {
            messages.listed.push(json!({"file": self.file, "line": line, "message": text}));
        }
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Error,
    Note,
}
