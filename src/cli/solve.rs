//! `solve`.

use std::{io::Read, path::PathBuf};

use anyhow::{Result, ensure};
use schlagwerk::{
    Epd, Game,
    search::{Limits, Problem, Report},
};
use schlagwerk_workbench::suite::EpdReader;
use serde_json::json;

use crate::{
    Verdict,
    args::ModeArgs,
    input::open_text,
    searching::{LimitArgs, SearcherArgs, score_text},
    suite_files::read_all,
    terminal::{note, printable, progress_bar, say_json},
};

/// Run an EPD test suite of best moves, moves to avoid, or mates
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk solve tactics.epd --movetime 200")]
pub(crate) struct Args {
    /// The suite; "-" is standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    searcher: SearcherArgs,
}

const MAX_MIB: u64 = 64;

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let (name, mut input) = (self.file.display().to_string(), open_text(&self.file)?.take(MAX_MIB << 20));
        let (problems, bad_lines) =
            read_all(&name, EpdReader::new(&mut input, self.mode.declared()), named_problem)?;
        ensure!(input.limit() > 0, "{name} is longer than {MAX_MIB} MiB");
        let (mut searcher, bar) = (self.searcher.searcher()?, progress_bar());
        let (mut unsolved, mut wrong_mates) = (Vec::new(), 0);
        for (done, (name, problem)) in problems.iter().enumerate() {
            // Once the stated mate is found there is nothing left to find.
            let limits = self.limits.limits();
            let limits = Limits {
                depth: limits.depth.or(Some(u32::MAX)),
                mate: problem.mate.and_then(|moves| moves.try_into().ok()),
                ..limits
            };
            searcher.clear();
            let report = searcher.search(&Game::from(problem.position.clone()), &limits);
            wrong_mates += usize::from(problem.is_contradicted_by(&report));
            unsolved.extend(
                (!problem.is_solved_by(&report))
                    .then(|| printable(format_args!("{name}: {}", shortfall(problem, &report)))),
            );
            bar.as_ref().inspect(|bar| bar(done + 1, problems.len()));
        }
        drop(bar);

        let (positions, solved) = (problems.len(), problems.len() - unsolved.len());
        if self.json {
            say_json(
                &json!({"positions": positions, "solved": solved, "wrong_mates": wrong_mates, "unreadable": bad_lines, "unsolved": unsolved}),
            )?;
        } else if positions > 0 {
            for line in &unsolved {
                say!("{line}");
            }
            say!("Solved {solved} of {positions} positions");
        }
        if wrong_mates > 0 {
            note(format_args!("{wrong_mates} searches claimed a mate for the wrong side"));
        }
        Ok(match (bad_lines, wrong_mates) {
            (0, 0) => Verdict::Done,
            (0, _) => Verdict::FaultFound,
            _ => Verdict::BadInput,
        })
    }
}

fn named_problem(line: usize, epd: Epd) -> Result<(String, Problem)> {
    let id = match epd.operands("id") {
        [] => String::new(),
        words => format!(" ({})", words.join(" ")),
    };
    Ok((format!("line {line}{id}"), Problem::new(&epd)?))
}

fn shortfall(problem: &Problem, report: &Report) -> String {
    let san = |mv: &schlagwerk::Move| problem.position.san(*mv).to_string();
    let wanted = problem
        .best_moves
        .iter()
        .map(san)
        .chain(problem.avoid_moves.iter().map(|mv| format!("not {}", san(mv))));
    let wanted: Vec<String> = wanted.chain(problem.mate.map(|moves| format!("#{moves}"))).collect();
    let found = report.best_move().as_ref().map_or("no move".into(), san);
    format!("found {found} ({}), expected {}", score_text(report.score()), wanted.join(", "))
}
