//! Carrying out commands, one after another.

use std::{io::Write, sync::mpsc::Receiver, thread};

use schlagwerk_eval::{Breakdown, Evaluator};
use schlagwerk_perft::{Perft, total};
use schlagwerk_position::{Move, Variant};
use schlagwerk_search::{Report, Searcher};

use crate::{
    command::{Command, Situation},
    go::Job,
    options::Options,
    output::Output,
};

pub(crate) struct Engine<'a, E, W> {
    searcher: Searcher<E>,
    options: Options,
    /// After a bad `position` there is none, so that no other is searched in its place.
    situation: Option<Box<Situation>>,
    output: &'a Output<W>,
}

const NO_POSITION: &str = "there is no position, since the last position command was refused";

impl<'a, E: Evaluator + Clone + Send, W: Write> Engine<'a, E, W> {
    pub(crate) fn new(searcher: Searcher<E>, output: &'a Output<W>) -> Self {
        Self { searcher, options: Options::default(), situation: Some(Box::default()), output }
    }

    pub(crate) fn serve(mut self, commands: Receiver<Command>) {
        for command in commands {
            if let Err(cause) = self.carry_out(command) {
                self.output.inform(cause);
            }
        }
    }

    fn carry_out(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Uci => {
                let (version, options) = (env!("CARGO_PKG_VERSION"), Options::declarations());
                self.output.say(format_args!(
                    "id name Schlagwerk {version}\nid author the Schlagwerk developers\n{options}\nuciok"
                ));
            }
            Command::IsReady => self.output.say("readyok"),
            Command::NewGame => self.searcher.clear(),
            Command::SetOption { name, value } => self.options.set(&mut self.searcher, &name, &value)?,
            Command::Position(situation) => {
                self.situation = None;
                let situation = situation.map_err(|cause| format!("bad position: {cause}"))?;
                if let Some(text) = self.situation.insert(situation).repairs.note() {
                    self.output.inform(text);
                }
            }
            Command::Go(job) => self.go(&job),
            Command::Display => {
                let position = self.situation()?.game.position();
                let checkers: String =
                    position.checkers().into_iter().map(|square| format!(" {square}")).collect();
                self.output.say(format_args!(
                    "\n{}\n\nFen: {position}\nKey: {:016X}\nCheckers:{checkers}",
                    position.board(),
                    position.key()
                ));
            }
            Command::Eval => self.output.say(Breakdown::new(self.situation()?.game.position())),
            Command::Bad(cause) => return Err(cause),
            Command::Stop | Command::PonderHit | Command::Quit => unreachable!("the reader deals with these"),
        }
        Ok(())
    }

    fn situation(&self) -> Result<&Situation, &'static str> {
        self.situation.as_deref().ok_or(NO_POSITION)
    }

    fn variant(&self) -> Variant {
        if self.options.chess960 {
            Variant::Chess960
        } else {
            self.situation().map_or(Variant::Standard, |situation| situation.variant)
        }
    }

    fn go(&mut self, job: &Job) {
        job.warnings.iter().for_each(|warning| self.output.inform(warning));
        let result = match (&job.error, job.perft_depth) {
            (Some(cause), _) => Err(cause.clone()),
            (None, Some(depth)) => self.perft(job, depth),
            (None, None) => self.search(job),
        };
        let answer = result.inspect_err(|cause| self.output.inform(cause)).ok();
        while !job.is_perft() && job.must_wait() && !self.output.has_failed() {
            thread::park();
        }
        job.mark_done();
        if let Some(answer) = answer.or((!job.is_perft()).then(|| "bestmove 0000".into())) {
            self.output.say(answer);
        }
    }

    fn perft(&self, job: &Job, depth: u32) -> Result<String, String> {
        let position = self.situation()?.game.position();
        let options = schlagwerk_perft::Options {
            threads: Some(self.options.threads),
            stop: job.perft_stop.clone(),
            ..Default::default()
        };
        let count = || {
            let divide = Perft::for_job(options, position, depth)?.divide(position, depth)?;
            Ok((if depth == 0 { 1 } else { total(&divide)? }, divide))
        };
        let (nodes, divide) = count().map_err(|error: schlagwerk_perft::Error| error.to_string())?;
        let lines: String =
            divide.iter().map(|(mv, count)| format!("{}: {count}\n", mv.uci(self.variant()))).collect();
        Ok(format!("{lines}\nNodes searched: {nodes}\n"))
    }

    /// Prints the search's progress, and returns its `bestmove` line.
    fn search(&mut self, job: &Job) -> Result<String, String> {
        let (variant, output) = (self.variant(), self.output);
        let game = &self.situation.as_ref().ok_or(NO_POSITION)?.game;
        let mut limits = job.limits(game.position().turn(), self.options.move_overhead);
        for text in &job.search_moves {
            match game.position().parse_move(text) {
                Ok(mv) => limits.root_moves.push(mv),
                Err(error) => output.inform(format_args!("searchmoves: {error}")),
            }
        }
        if limits.root_moves.is_empty() && !job.search_moves.is_empty() {
            return Err("none of the searchmoves is legal".into());
        }
        let mut last_shown = None;
        let report = self.searcher.search_with_progress(game, &limits, |report| {
            output.say(info_lines(report, variant));
            last_shown = Some(report.nodes);
            if output.has_failed() {
                job.stop();
            }
        });
        if last_shown != Some(report.nodes) {
            output.say(info_lines(&report, variant));
        }
        Ok(match report.lines[0].moves[..] {
            [] => "bestmove 0000".into(),
            [best] => format!("bestmove {}", best.uci(variant)),
            [best, reply, ..] => format!("bestmove {} ponder {}", best.uci(variant), reply.uci(variant)),
        })
    }
}

fn info_lines(report: &Report, variant: Variant) -> String {
    let Report { depth, selective_depth, nodes, hash_full, .. } = report;
    let (speed, time) = (report.speed(), report.time.as_millis());
    let notate = |mv: &Move| format!(" {}", mv.uci(variant));
    let lines = report.lines.iter().zip(1..).map(|(line, number)| match &line.moves[..] {
        [] => format!("info depth 0 score {}", line.score),
        moves => format!(
            "info depth {depth} seldepth {selective_depth} multipv {number} score {} nodes {nodes} nps {speed} \
             hashfull {hash_full} time {time} pv{}",
            line.score,
            moves.iter().map(notate).collect::<String>()
        ),
    });
    lines.collect::<Vec<_>>().join("\n")
}
