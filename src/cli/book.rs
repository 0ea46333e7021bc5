//! `book`.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use schlagwerk::{
    Color,
    book::{self, Book, BookMove, Builder, BuilderOptions, Key, Weighting},
    pgn,
};
use serde_json::json;

use crate::{
    Verdict,
    args::PositionArgs,
    input::open_text,
    terminal::{note, printable, say_json},
};

/// How many bad games and doubtful lines are named.
const MAX_NOTES: usize = 20;

/// Show a Polyglot book's moves for a position, or make a book from games
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  schlagwerk book book.bin --moves \"e4 c5\"\n  schlagwerk book new.bin --from games.pgn"
)]
pub(crate) struct Args {
    /// The book
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    making: MakingArgs,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Making a book")]
struct MakingArgs {
    /// Make a new book from the main lines in these PGN files ("-" is standard input)
    #[arg(long, value_name = "GAMES", num_args = 1.., conflicts_with_all = ["fen", "pgn", "moves"])]
    from: Vec<PathBuf>,
    /// How many plies of each game count
    #[arg(long, value_name = "N", default_value_t = BuilderOptions::default().plies, requires = "from")]
    plies: usize,
    /// Leave out the moves that were played in fewer games
    #[arg(long, value_name = "N", default_value_t = BuilderOptions::default().min_games, requires = "from")]
    min_games: u32,
    /// Weigh a move by its number of games [default: 2 for a win and 1 for a draw, which leaves out moves that only lost]
    #[arg(long, requires = "from")]
    ignore_results: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        if self.making.from.is_empty() { self.show() } else { self.make() }
    }

    fn show(&self) -> Result<Verdict> {
        let (book, (game, start)) = (Book::open(&self.file)?, self.position.load()?);
        let (position, key) = (game.position(), Key::of_game(&game, start.skipped));
        let moves = book.moves(key, position);
        let names =
            |found: &BookMove| (found.mv.uci(game.variant()).to_string(), position.san(found.mv).to_string());
        if self.json {
            let to_json = |found: &BookMove| {
                let (uci, san) = names(found);
                json!({"move": uci, "san": san, "weight": found.weight})
            };
            let moves: Vec<_> = moves.iter().map(to_json).collect();
            say_json(&json!({"fen": position.to_string(), "key": key.to_string(), "moves": moves}))?;
            return Ok(Verdict::Done);
        }
        say!(
            "{position}\nKey {key}: {}",
            if moves.is_empty() { "not in the book" } else { "move, weight and share" }
        );
        let total: f64 = moves.iter().map(|found| f64::from(found.weight)).sum();
        for found in &moves {
            let ((uci, san), weight) = (names(found), found.weight);
            say!("{uci:6}{san:9}{weight:5} {:5.1}%", 100.0 * f64::from(weight) / total.max(1.0));
        }
        Ok(Verdict::Done)
    }

    fn make(&self) -> Result<Verdict> {
        // Saving would refuse too, but only after all the reading.
        if self.file.symlink_metadata().is_ok() {
            bail!(book::Error::Exists(self.file.clone()));
        }
        let MakingArgs { ref from, plies, min_games, ignore_results } = self.making;
        let weighting = if ignore_results { Weighting::Games } else { Weighting::Results };
        let (mut builder, mut counts) =
            (Builder::new(BuilderOptions { plies, min_games, weighting }), Counts::default());
        for path in from {
            self.read_games(path, &mut builder, &mut counts)?;
        }
        let Counts { games, bad_games, notes } = counts;
        if notes > MAX_NOTES {
            note(format_args!("note: and {} more", notes - MAX_NOTES));
        }
        ensure!(games > 0, "there is no game to make a book from");
        let entries = builder.save(&self.file)?;
        if self.json {
            say_json(&json!({"games": games, "bad_games": bad_games, "entries": entries}))?;
        } else {
            say!("{}: {entries} moves from {games} games", printable(self.file.display()));
        }
        if bad_games > 0 {
            note(format_args!("note: games left out as unreadable: {bad_games}"));
        }
        Ok(if bad_games > 0 { Verdict::FaultFound } else { Verdict::Done })
    }

    fn read_games(&self, path: &Path, builder: &mut Builder, counts: &mut Counts) -> Result<()> {
        let mut reader = pgn::Reader::new(open_text(path)?).with_variant(self.position.mode.declared());
        for record in &mut reader {
            match record {
                Ok(record) => {
                    let winner = ["1-0", "0-1"].iter().position(|&result| result == record.result());
                    builder.add_game(record.start(), record.main_line(), winner.map(Color::wrapping))?;
                    counts.games += 1;
                    record.notes().iter().for_each(|text| counts.note(path, text));
                }
                Err(error) if matches!(error.problem, pgn::Problem::Io(_)) => {
                    return Err(error).with_context(|| format!("cannot read {}", path.display()));
                }
                Err(error) => {
                    counts.bad_games += 1;
                    counts.note(path, error);
                }
            }
        }
        reader.take_notes().iter().for_each(|text| counts.note(path, text));
        Ok(())
    }
}

#[derive(Default)]
struct Counts {
    games: usize,
    bad_games: usize,
    notes: usize,
}

impl Counts {
    fn note(&mut self, path: &Path, text: impl Display) {
        self.notes += 1;
        if self.notes <= MAX_NOTES {
            note(format_args!("note: {}: {text}", path.display()));
        }
    }
}
