//! `solve`.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use schlagwerk::{
    Epd, Excerpt, Game, Setup,
    search::{Limits, Problem, Report},
};
use schlagwerk_workbench::suite::{Lines, MAX_TITLES, Place, Remarks, has_board};
use serde_json::json;

use crate::{
    Verdict,
    input::open_text,
    searching::{LimitArgs, SearcherArgs, score_text},
    terminal::{note, printable, progress_bar, remark_lines, say_json},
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
    limits: LimitArgs,
    #[command(flatten)]
    searcher: SearcherArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let (problems, bad_lines) = read_problems(&self.file)?;
        remark_lines("error", &bad_lines).into_iter().for_each(note);
        ensure!(
            problems.len() + bad_lines.count() > 0,
            "{} is empty: it holds no positions",
            self.file.display()
        );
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
                &json!({"positions": positions, "solved": solved, "wrong_mates": wrong_mates, "unreadable": bad_lines.count(), "unsolved": unsolved}),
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
        Ok(match (bad_lines.count(), wrong_mates) {
            (0, 0) => Verdict::Done,
            (0, _) => Verdict::FaultFound,
            _ => Verdict::BadInput,
        })
    }
}

type NamedProblem = (String, Problem);

fn read_problems(path: &Path) -> Result<(Vec<NamedProblem>, Remarks<String>)> {
    const MAX_BYTES: usize = 64 << 20;
    let (mut problems, mut bad_lines, mut notes) = (Vec::new(), Remarks::default(), Remarks::default());
    let mut input = open_text(path)?.take(MAX_BYTES as u64);
    let mut lines = Lines::new(&mut input);
    while lines.advance()? {
        let line = lines.number;
        let place = Place { source: path.display().to_string().into(), line };
        let text = lines.text().with_context(|| place.to_string())?;
        let text = text.trim_matches(|c: char| c.is_whitespace() || c.is_control());
        if text.is_empty() || text.starts_with('#') || text.starts_with("//") {
            continue;
        }
        match parse_problem(text, line) {
            Ok(problem) => {
                problems.push(problem);
                if let Some(text) = Setup::parse_prefix(text)?.0.repairs().note() {
                    notes.push(place, text);
                }
            }
            Err(_) if problems.is_empty() && line <= MAX_TITLES && !has_board(text) && !has_answer(text) => {
                notes.push(place, format!("passed over the title {}", Excerpt::from(text)))
            }
            Err(cause) => bad_lines.push(place, cause.to_string()),
        }
    }
    ensure!(input.limit() > 0, "{} is longer than {} MiB", path.display(), MAX_BYTES >> 20);
    remark_lines("note", &notes).into_iter().for_each(note);
    Ok((problems, bad_lines))
}

fn has_answer(text: &str) -> bool {
    text.contains(';') && text.split_whitespace().any(|word| ["bm", "am", "dm"].contains(&word))
}

fn parse_problem(text: &str, line: usize) -> Result<NamedProblem> {
    let epd: Epd = text.parse()?;
    let id = epd.operands("id").first().map_or(String::new(), |id| format!(" ({id})"));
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
