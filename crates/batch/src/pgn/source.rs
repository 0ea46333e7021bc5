//! A stream's runs of games, read on the caller's thread or ahead of it.

use std::{
    io::Read,
    mem,
    num::NonZeroUsize,
    panic, process,
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
};

use schlagwerk_pgn::{Error, Parser, Reader};

use super::{LoadError, Options, run::Run};

/// The text that the caller's thread reads for one run.
const RUN_BYTES: u64 = 128 << 10;
/// One thread replays the games, and cannot keep up with more readers than this.
const MOST_READERS: NonZeroUsize = NonZeroUsize::new(8).expect("it is not zero");

pub(super) struct Source {
    process: u32,
    state: State,
}

enum State {
    Here(Box<Reader<Box<dyn Read + Send>>>),
    /// The threads end once nobody receives.
    Ahead(Receiver<Result<Run, Error>>, JoinHandle<()>),
    Failed(Error),
    Ended,
}

impl Source {
    pub(super) fn new(input: Box<dyn Read + Send>, options: &Options) -> Result<Self, LoadError> {
        let reader = Reader::new(input).with_variant(options.variant);
        let threads = options.threads.or_else(|| thread::available_parallelism().ok());
        let state = match threads.filter(|threads| threads.get() > 1) {
            None => State::Here(Box::new(reader)),
            Some(threads) => {
                let ((sender, receiver), options) = (mpsc::sync_channel(4), options.clone());
                let read = move || {
                    let work = |games: Parser<'_>| read_all(games, &options);
                    _ = reader
                        .in_parallel(threads.min(MOST_READERS), work, |run| sender.send(run).map_err(drop));
                };
                State::Ahead(receiver, thread::Builder::new().spawn(read).map_err(LoadError::Thread)?)
            }
        };
        Ok(Self { process: process::id(), state })
    }

    /// The next run, which may be empty; `None` at the end.
    pub(super) fn next(&mut self, options: &Options) -> Result<Option<Run>, LoadError> {
        if self.process != process::id() {
            return Err(LoadError::Forked);
        }
        match &mut self.state {
            State::Here(reader) => {
                let mut run = Run::default();
                let has_more = read_some(reader, &mut run, options);
                run.add_notes(reader.take_notes());
                match has_more {
                    Ok(true) => {}
                    Ok(false) => self.state = State::Ended,
                    Err(error) => self.state = State::Failed(error),
                }
                return Ok(Some(run));
            }
            State::Ahead(receiver, _) => {
                if let Ok(run) = receiver.recv() {
                    return Ok(Some(run?));
                }
            }
            State::Failed(_) | State::Ended => {}
        }
        match mem::replace(&mut self.state, State::Ended) {
            State::Failed(error) => Err(error.into()),
            State::Ahead(_, thread) => {
                thread.join().map_or_else(|cause| panic::resume_unwind(cause), |()| Ok(None))
            }
            _ => Ok(None),
        }
    }
}

impl Drop for Source {
    /// After a fork, the channel's locks may be held by threads that are not here.
    fn drop(&mut self) {
        if self.process != process::id() {
            mem::forget(mem::replace(&mut self.state, State::Ended));
        }
    }
}

fn read_all(mut games: Parser<'_>, options: &Options) -> Run {
    let mut run = Run::default();
    while let Some(game) = games.next_game() {
        run.read(game, options);
    }
    run.add_notes(games.take_notes());
    run
}

/// Reads about [`RUN_BYTES`], and says whether there may be more.
fn read_some(reader: &mut Reader<impl Read>, run: &mut Run, options: &Options) -> Result<bool, Error> {
    let mut first = None;
    while let Some(game) = reader.next_game()? {
        let offset = game.offset();
        run.read(game, options);
        if offset - *first.get_or_insert(offset) >= RUN_BYTES {
            return Ok(true);
        }
    }
    Ok(false)
}
