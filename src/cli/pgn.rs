//! `pgn`.

mod formats;
mod selection;
mod tally;

use std::{
    fs,
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread,
    time::Instant,
};

use anyhow::{Context, Result};
use formats::Format;
use indicatif::ProgressBar;
use schlagwerk::{
    Move, Position, SimdLevel,
    pgn::{Entry, Error, Flow, Parser, Reader, Visitor},
};
use selection::{Selection, SelectionArgs};
use tally::{Part, Tally};

use crate::{
    Verdict,
    args::{ModeArgs, parse_threads},
    input::open_text_through,
    terminal,
};

/// Check, count, select and convert games
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  schlagwerk pgn lichess.pgn.zst --min-rating 2400 --time-control rapid --to pgn"
)]
pub(crate) struct Args {
    /// PGN files, plain or in zstd, gzip or bzip2 ("-" is standard input)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the games to standard output
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// Leave out comments and annotations
    #[arg(long, requires = "to")]
    no_comments: bool,
    /// Leave out variations
    #[arg(long, requires = "to")]
    no_variations: bool,
    /// Skip all moves unchecked: count the games, or with --to jsonl write their tags
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    tags_only: bool,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// The instruction set: auto, avx512, avx2, sse4.2, neon or baseline
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    simd: SimdLevel,
    /// Print the counts and errors as one JSON object; with --to, on standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    selection: SelectionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let has_moves = |format| format != Format::Jsonl;
        anyhow::ensure!(
            !(self.tags_only && self.to.is_some_and(has_moves)),
            "--tags-only writes only --to jsonl"
        );
        let selection = self.selection.resolve(self.mode.declared())?;
        let sizes: Vec<Option<u64>> = self.files.iter().map(|path| size(path)).collect::<Result<_>>()?;
        // A bar would be torn by games that go to the same terminal.
        let is_shown = self.to.is_none() || !io::stdout().is_terminal();
        let bar = if is_shown { terminal::byte_bar(sizes.into_iter().sum()) } else { ProgressBar::hidden() };

        let (mut tally, start) = (Tally::new(!self.json), Instant::now());
        for path in &self.files {
            self.read_file(path, &selection, &bar, &mut tally)?;
        }
        drop(bar);
        io::stdout().flush()?;
        let verdict = if tally.has_errors() { Verdict::BadInput } else { Verdict::Done };
        let report = if self.json {
            tally.json(start.elapsed())
        } else {
            tally.summary(start.elapsed(), self.tags_only)
        };
        if self.to.is_some() {
            writeln!(io::stderr(), "{report}")?
        } else {
            say!("{report}")
        }
        Ok(verdict)
    }

    fn read_file(
        &self,
        path: &Path,
        selection: &Selection,
        bar: &ProgressBar,
        tally: &mut Tally,
    ) -> Result<()> {
        let input = open_text_through(path, |bytes| Box::new(bar.wrap_read(bytes)))?;
        let threads = self.threads.and_then(NonZeroUsize::new).or(thread::available_parallelism().ok());
        let is_terminal = io::stdout().is_terminal();
        tally.begin_file(path);
        Reader::new(input).with_variant(self.mode.declared()).with_simd(self.simd).in_parallel(
            threads.unwrap_or(NonZeroUsize::MIN),
            |games| self.read_games(games, selection),
            |part| {
                let part = part.unwrap_or_else(Part::failure);
                if is_terminal { write_as_text(&part.output) } else { io::stdout().write_all(&part.output) }?;
                tally.add(part, bar);
                io::Result::Ok(())
            },
        )?;
        tally.end_file(bar);
        Ok(())
    }

    fn read_games(&self, mut games: Parser<'_>, selection: &Selection) -> Part {
        let mut part = Part::default();
        while let Some(game) = games.next_game() {
            let plies = if selection.takes(game.tags()) {
                self.read_game(game, selection, &mut part)
            } else {
                Ok(None)
            };
            part.count(plies);
            part.note(&games.take_notes());
        }
        part.note(&games.take_notes());
        part
    }

    /// The length of the game's main line, if it is selected.
    fn read_game(
        &self,
        game: Entry<'_>,
        selection: &Selection,
        part: &mut Part,
    ) -> Result<Option<usize>, Error> {
        if self.tags_only {
            let line = self.to.map(|_| formats::tags_line(game.tags()));
            game.skip()?;
            part.output.extend(line.unwrap_or_default().bytes());
            return Ok(Some(0));
        }
        let Some(format) = self.to else {
            let mut check =
                Check { selection, plies: 0, depth: 0, is_reached: selection.takes_any_position() };
            game.visit(&mut check)?;
            return Ok(check.is_reached.then_some(check.plies));
        };
        let mut record = game.record()?;
        part.note(record.notes());
        if !selection.is_reached_in(&record) {
            return Ok(None);
        }
        if self.no_comments {
            record.remove_comments();
        }
        if self.no_variations {
            record.remove_variations();
        }
        format.write(&record, &mut part.output).expect("writing to memory cannot fail");
        Ok(Some(record.main_line().count()))
    }
}

/// Goes through every line of a game, and counts and searches the main one.
struct Check<'a> {
    selection: &'a Selection,
    plies: usize,
    depth: usize,
    is_reached: bool,
}

impl Visitor for Check<'_> {
    #[inline(always)]
    fn play(&mut self, before: &Position, _: Move) -> Flow {
        if self.depth == 0 {
            self.plies += 1;
            self.is_reached = self.is_reached || self.selection.is_sought(before);
        }
        Flow::Continue
    }

    fn begin_variation(&mut self) -> Flow {
        self.depth += 1;
        Flow::Continue
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }

    fn end(&mut self, position: &Position, _: &'static str) {
        self.is_reached |= self.selection.is_sought(position);
    }
}

/// The size of a file, if it has one. A name that is mistyped is found before the long work begins.
fn size(path: &Path) -> Result<Option<u64>> {
    if path == "-" {
        return Ok(None);
    }
    let file = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(file.is_file().then_some(file.len()))
}

/// Writes games so that they cannot command the terminal.
fn write_as_text(output: &[u8]) -> io::Result<()> {
    let is_command = |c: char| c.is_control() && c != '\n';
    let mut lines = output.split_inclusive(|&byte| byte == b'\n');
    lines.try_for_each(|line| {
        write!(io::stdout(), "{}", schlagwerk::pgn::decode(line).replace(is_command, "\u{fffd}"))
    })
}
