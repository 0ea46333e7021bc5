//! Some games, read into a few bytes for each move.

use schlagwerk_pgn::{Comment, Entry, Error, Flow, Note, Remark, Score, Tags, Visitor};
use schlagwerk_position::{Color, Move, Position, Variant};

use super::Options;

/// What is known of a whole game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Facts {
    /// 1 if White won, -1 if Black did, 0 for a draw, and otherwise NaN.
    pub result: f32,
    /// White's and Black's; 0 if not known.
    pub ratings: [u32; 2],
    /// The castling mode.
    pub variant: Variant,
}

/// A move, and what its comments say.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The move.
    pub mv: Move,
    /// The seconds that the mover has left after it, or NaN.
    pub clock: f32,
    /// The evaluation after it, in pawns for White: infinite for a mate, or NaN.
    pub evaluation: f32,
}

#[derive(Debug)]
pub(super) struct Heading {
    pub(super) start: Position,
    pub(super) facts: Facts,
    /// Where the game's moves end in [`Run::moves`].
    pub(super) end: usize,
}

#[derive(Debug, Default)]
pub(super) struct Run {
    /// Only games that have moves.
    pub(super) games: Vec<Heading>,
    pub(super) moves: Vec<Played>,
    /// Each with the number of games before it.
    pub(super) errors: Vec<(usize, Error)>,
    pub(super) notes: Vec<Note>,
}

impl Run {
    /// Adds a game, if it is wanted; a bad one leaves only its error.
    pub(super) fn read(&mut self, game: Entry<'_>, options: &Options) {
        if !(options.shard.has(game.offset()) && options.selection.takes(game.tags())) {
            return;
        }
        let first = self.moves.len();
        let mut collector = Collector { moves: &mut self.moves, heading: None, mover: None };
        match game.visit(&mut collector) {
            Ok(()) => self.games.extend(collector.heading.filter(|heading| heading.end > first)),
            Err(error) => {
                self.moves.truncate(first);
                self.errors.push((self.games.len(), error));
            }
        }
    }

    /// Keeps the notes on text that may have been a game.
    pub(super) fn add_notes(&mut self, mut notes: Vec<Note>) {
        notes.retain(|note| matches!(note.remark, Remark::Text(_) | Remark::Skipped(_)));
        self.notes.append(&mut notes);
    }
}

struct Collector<'a> {
    moves: &'a mut Vec<Played>,
    heading: Option<Heading>,
    /// Who made the game's last move so far.
    mover: Option<Color>,
}

impl Visitor for Collector<'_> {
    fn begin(&mut self, tags: Tags<'_>, start: &Position, variant: Variant) -> Flow {
        let ratings = Color::ALL.map(|side| tags.rating(side).unwrap_or(0));
        let facts = Facts { result: f32::NAN, ratings, variant };
        self.heading = Some(Heading { start: start.clone(), facts, end: 0 });
        Flow::Continue
    }

    #[inline(always)]
    fn play(&mut self, before: &Position, mv: Move) -> Flow {
        self.moves.push(Played { mv, clock: f32::NAN, evaluation: f32::NAN });
        self.mover = Some(before.turn());
        Flow::Continue
    }

    #[inline]
    fn comment(&mut self, comment: Comment<'_>) {
        let (Some(mover), Some(played)) = (self.mover, self.moves.last_mut()) else { return };
        if let Some(clock) = comment.clock() {
            played.clock = clock.as_secs_f32();
        }
        if let Some(evaluation) = comment.evaluation(mover) {
            played.evaluation = match evaluation.score {
                Score::Centipawns(centipawns) => centipawns as f32 / 100.0,
                // Mate in no moves has been given by the mover.
                Score::Mate(0) => [f32::INFINITY, f32::NEG_INFINITY][mover],
                Score::Mate(moves) => moves as f32 * f32::INFINITY,
            };
        }
    }

    fn end(&mut self, _: &Position, result: &'static str) {
        if let Some(heading) = &mut self.heading {
            heading.end = self.moves.len();
            heading.facts.result = match result {
                "1-0" => 1.0,
                "0-1" => -1.0,
                "1/2-1/2" => 0.0,
                _ => f32::NAN,
            };
        }
    }
}
