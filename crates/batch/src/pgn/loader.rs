//! Replaying games into batches of one size.

use std::io::Read;

use schlagwerk_pgn::Note;
use schlagwerk_position::{Move, Position, Variant, with_cpu_features};

use super::{Batch, LoadError, Options, Sample, run::Run, source::Source};
use crate::{Error, History, make_room};

/// What [`Loader::advance`] has come to.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The batch is full. Use it, and [clear](Loader::clear) it.
    Full,
    /// More of the text has been read. This is the time to see whether to stop.
    Progress,
    /// A game is left out, whole, because of this.
    BadGame(schlagwerk_pgn::Error),
    /// Text that may have been a game was passed over.
    Note(Note),
    /// The stream has ended. [Open](Loader::open) another, or use the batch as it is.
    End,
}

/// Reads streams of PGN, of any length, into batches of [`Sample`]s in the order of the text.
pub struct Loader {
    options: Options,
    source: Option<Source>,
    run: Run,
    /// The next game and move of the run.
    game: usize,
    mv: usize,
    /// Where the replay is, within a game. The history is kept up only for planes.
    position: Position,
    history: History,
    ply: u32,
    game_number: u64,
    batch: Batch,
}

impl Loader {
    /// A loader with nothing to read yet.
    pub fn new(options: Options) -> Self {
        Self {
            batch: Batch::new(&options),
            options,
            source: None,
            run: Run::default(),
            game: 0,
            mv: 0,
            position: Position::default(),
            history: History::new(Position::default(), Variant::Standard),
            ply: 0,
            game_number: 0,
        }
    }

    /// Goes on with another stream.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn open(&mut self, input: Box<dyn Read + Send>) -> Result<(), LoadError> {
        self.source = Some(Source::new(input, &self.options)?);
        Ok(())
    }

    /// Adds to the batch until there is something to tell, which is never long.
    ///
    /// # Errors
    /// If the stream fails, the memory cannot be had, or the process was forked since the stream was opened.
    pub fn advance(&mut self) -> Result<Event, LoadError> {
        if let Some(note) = self.run.notes.pop() {
            return Ok(Event::Note(note));
        }
        loop {
            if self.batch.samples.len() == self.options.batch_size.get() {
                return Ok(Event::Full);
            }
            if let Some((_, error)) = self.run.errors.pop_if(|(games_before, _)| *games_before == self.game) {
                return Ok(Event::BadGame(error));
            }
            if self.game == self.run.games.len() {
                break;
            }
            with_cpu_features(
                #[inline(always)]
                || self.replay(),
            )?;
        }
        let Some(source) = &mut self.source else { return Ok(Event::End) };
        let Some(mut run) = source.next(&self.options)? else { return Ok(Event::End) };
        run.errors.reverse();
        run.notes.reverse();
        (self.run, self.game, self.mv) = (run, 0, 0);
        Ok(Event::Progress)
    }

    /// Goes on with the current game, to its end or the batch's.
    #[inline(always)]
    fn replay(&mut self) -> Result<(), Error> {
        let (heading, numbering) = (&self.run.games[self.game], self.options.encoding.numbering());
        let (game, planes) = (heading.facts, self.options.planes);
        let count = (heading.end - self.mv).min(self.options.batch_size.get() - self.batch.samples.len());
        let rows = self.batch.samples.len() + count;
        make_room(&mut self.batch.samples, rows, 1)?;
        make_room(&mut self.batch.histories, rows, planes.into())?;
        if self.ply == 0 {
            self.position.clone_from(&heading.start);
            if planes {
                self.history = History::new(heading.start.clone(), game.variant);
            }
        }
        for &played in &self.run.moves[self.mv..][..count] {
            if played.mv != Move::NULL {
                self.batch.samples.push(Sample {
                    position: self.position.clone(),
                    played,
                    action: numbering.action(self.position.turn(), game.variant, played.mv) as u16,
                    game,
                    game_number: self.game_number,
                    ply: self.ply,
                });
                if planes {
                    self.batch.histories.push(self.history.clone());
                }
            }
            self.position.make(played.mv);
            if planes {
                self.history.make(played.mv);
            }
            self.ply += 1;
        }
        self.mv += count;
        if self.mv == heading.end {
            (self.game, self.game_number, self.ply) = (self.game + 1, self.game_number + 1, 0);
        }
        Ok(())
    }

    /// The batch so far.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Empties the batch.
    pub fn clear(&mut self) {
        self.batch.samples.clear();
        self.batch.histories.clear();
    }
}
