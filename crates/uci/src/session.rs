//! Carrying out commands, one after another.

use std::{fmt::Display, sync::Arc};

use schlagwerk_eval::Evaluator;
use schlagwerk_network::BuiltInEvaluator;
use schlagwerk_position::Game;
use schlagwerk_search::{BENCH_DEPTH, Limits, Searcher, bench_until};

use crate::{
    Command,
    command::Kind,
    complaint::Complaint,
    go::{Job, Task},
    info,
    options::Options,
    position::{self, Given},
};

/// An engine's side of the protocol. It runs on the caller's thread, and never waits: the best move of a
/// search that may not be given yet is held until `stop` or `ponderhit`.
///
/// ```
/// use schlagwerk_search::Searcher;
/// use schlagwerk_uci::{Command, Session};
///
/// let (mut session, mut said) = (Session::new(Searcher::new()?), Vec::new());
/// for line in ["position fen 6k1/5ppp/8/8/8/8/8/R3K3 w", "go ponder depth 3", "ponderhit"] {
///     session.execute(&Command::parse(line).unwrap(), |answer| said.push(answer.to_owned()));
///     assert_eq!(said.last().is_some_and(|last| last.ends_with("bestmove a1a8")), line == "ponderhit");
/// }
/// # Ok::<(), schlagwerk_search::Error>(())
/// ```
#[derive(Debug)]
pub struct Session<E = BuiltInEvaluator> {
    searcher: Searcher<E>,
    options: Options,
    /// After a bad `position` there is none, so that no other is searched in its place.
    given: Option<Given>,
    /// A job that is over, and its answer.
    held: Option<(Arc<Job>, String)>,
}

type Say<'a> = &'a mut dyn FnMut(&str);

fn inform(say: Say<'_>, message: impl Display) {
    // A file's name may hold anything.
    say(&format!("info string {message}").replace(char::is_control, " "));
}

impl<E: Evaluator + Clone + Send> Session<E> {
    /// A session at the start position. The engine's name, and its `eval`, are the evaluator's.
    pub fn new(searcher: Searcher<E>) -> Self {
        Self { searcher, options: Options::default(), given: Some(Given::default()), held: None }
    }

    /// Carries out a command, and calls `say` with each answer: whole lines, without the last line feed. Bad
    /// input is answered with an `info string`.
    pub fn execute(&mut self, command: &Command, mut say: impl FnMut(&str)) {
        if let Err(complaint) = self.carry_out(&command.0, &mut say) {
            inform(&mut say, complaint);
        }
        self.release_answer(&mut say);
    }

    fn carry_out(&mut self, command: &Kind, say: Say<'_>) -> Result<(), Complaint> {
        match command {
            Kind::Uci => {
                let engine = self.searcher.evaluator();
                let options = Options::declarations(engine);
                say(&format!("id name {}\nid author {}\n{options}\nuciok", engine.name(), engine.author()));
            }
            Kind::IsReady => say("readyok"),
            Kind::NewGame => self.searcher.clear(),
            Kind::SetOption { name, value } => {
                let variant = self.options.variant;
                self.options.set(&mut self.searcher, name, value)?.iter().for_each(|note| inform(say, note));
                if let Some(Given { game, .. }) =
                    self.given.as_mut().filter(|_| variant != self.options.variant)
                {
                    game.set_variant(self.options.variant);
                }
            }
            Kind::Position { start, moves } => {
                self.given = None;
                let (given, notes) = position::read(start, moves, self.options.variant)?;
                notes.iter().for_each(|note| inform(say, note));
                self.given = Some(given);
            }
            Kind::OverlongPosition(cause) => {
                self.given = None;
                return Err((*cause).into());
            }
            Kind::Job(job) => self.run(job, say),
            Kind::Stop | Kind::Quit => self.held.iter().for_each(|(job, _)| job.stop()),
            Kind::PonderHit => self.held.iter().for_each(|(job, _)| job.ponder_hit()),
            Kind::Display => say(&info::board(self.game()?)),
            Kind::Eval => {
                let (position, mut evaluator) = (self.game()?.position(), self.searcher.evaluator().clone());
                evaluator.reset(position);
                say(&evaluator.explain(position));
            }
            Kind::Bad(complaint) => return Err(complaint.clone()),
        }
        Ok(())
    }

    fn game(&self) -> Result<&Game, Complaint> {
        self.given.as_ref().map(|given| &given.game).ok_or(Complaint::NoPosition)
    }

    fn release_answer(&mut self, say: Say<'_>) {
        if let Some((job, answer)) = self.held.take_if(|(job, _)| !job.must_wait()) {
            job.mark_done();
            say(&answer);
        }
    }

    fn run(&mut self, job: &Arc<Job>, say: Say<'_>) {
        // Each `go` gets its answer, even if the next one comes too early.
        self.held.iter().for_each(|(earlier, _)| earlier.stop());
        self.release_answer(say);
        job.complaints.iter().for_each(|complaint| inform(say, complaint));
        let answer = match (job.task, &self.given) {
            (Task::Search, Some(given)) => Some(think(&mut self.searcher, given, job, &self.options, say)),
            (Task::Perft(depth), Some(given)) => {
                depth.and_then(|depth| self.perft(&given.game, depth, job, say))
            }
            (Task::Bench, _) => self.bench(job).inspect_err(|complaint| inform(say, complaint)).ok(),
            (_, None) => {
                inform(say, Complaint::NoPosition);
                job.is_search().then(|| info::NO_MOVE.into())
            }
        };
        #[cfg(feature = "syzygy")]
        self.options.syzygy.new_failures().iter().for_each(|failure| inform(say, failure));
        match answer {
            Some(answer) => self.held = Some((job.clone(), answer)),
            None => job.mark_done(),
        }
    }

    fn perft(&self, game: &Game, depth: u32, job: &Job, say: Say<'_>) -> Option<String> {
        let (threads, stop) = (Some(self.searcher.options().threads), job.limits.stop.clone());
        let options = schlagwerk_perft::Options { threads, stop, ..Default::default() };
        let count = schlagwerk_perft::count(game.position(), depth, options);
        Some(info::divide(&count.inspect_err(|error| inform(say, error)).ok()?, game.variant()))
    }

    fn bench(&self, job: &Job) -> Result<String, Complaint> {
        // The options would change the node count, which is a signature.
        let mut searcher = Searcher::with_evaluator(self.searcher.evaluator().clone())?;
        Ok(bench_until(&mut searcher, BENCH_DEPTH, &job.limits.stop).ok_or(Complaint::Stopped)?.to_string())
    }
}

fn limits(job: &Job, game: &Game, options: &Options, say: Say<'_>) -> Limits {
    let read = |text: &String| {
        game.position().parse_move(text).map_err(|error| inform(say, Complaint::SearchMove(error))).ok()
    };
    let root_moves = job.search_moves.iter().filter_map(read).collect();
    Limits { root_moves, lines: options.lines, ..job.limits(game.position().turn(), options.move_overhead) }
}

/// Asks the book, or else searches and reports the progress. Returns the answer, which ends with `bestmove`.
fn think(
    searcher: &mut Searcher<impl Evaluator + Clone + Send>,
    given: &Given,
    job: &Job,
    options: &Options,
    say: Say<'_>,
) -> String {
    let game = &given.game;
    #[cfg(feature = "book")]
    if let Some(mv) = options.book.choose(game, given.skipped).filter(|_| !job.is_analysis()) {
        inform(say, "book move");
        return format!("bestmove {}", mv.uci(game.variant()));
    }
    let (limits, mut last_shown) = (limits(job, game, options, say), None);
    let report = searcher.search_with_progress(game, &limits, |report| {
        say(&info::progress(report, game, options.shows_chances));
        last_shown = Some(report.nodes);
    });
    let (last_info, best_move) =
        (info::progress(&report, game, options.shows_chances), info::best_move(&report, game.variant()));
    // Some GUIs discard all that is said before `ponderhit`, and would have no score.
    if limits.end_of_pondering.is_some() {
        return format!("{last_info}\n{best_move}");
    }
    if last_shown != Some(report.nodes) {
        say(&last_info);
    }
    best_move
}
