//! `play`.

use std::{
    io::{self, StdinLock, Write},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use schlagwerk::{
    Color, File, Game, Move, Piece, Rank, Square,
    pgn::Record,
    search::{Handicap, Limits, Searcher},
};
use schlagwerk_runtime::Lines;

use crate::{Verdict, args::PositionArgs, interrupt::on_interrupt, searching::score_text};

/// Play a game against the engine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk play --level 5 --color black")]
pub(crate) struct Args {
    /// The engine's strength, from 1 (a beginner) to 20
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=i64::from(Handicap::FULL_STRENGTH)))]
    level: u32,
    /// Your side [default: the side to move]
    #[arg(long, alias = "colour", value_parser = ["white", "black"], ignore_case = true)]
    color: Option<String>,
    /// The longest that the engine thinks, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    #[command(flatten)]
    position: PositionArgs,
}

const HELP: &str = "Type a move such as Nf3 or g1f3, or: hint, undo, moves, resign, quit.";

struct Table {
    game: Game,
    human: Color,
    /// The plies that were there before play began, which cannot be undone.
    given_plies: usize,
    think_time: Duration,
    has_resigned: bool,
    input: Lines<StdinLock<'static>>,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let game = self.position.game()?;
        let human = self.color.map_or(game.position().turn(), |name| {
            Color::wrapping(name.eq_ignore_ascii_case("black").into())
        });
        let think_time = Duration::from_millis(self.movetime);
        let given_plies = game.moves().len();
        let input = Lines::new(io::stdin().lock(), 1 << 16);
        let mut table = Table { input, given_plies, game, human, think_time, has_resigned: false };
        let handicap = Handicap::new(self.level);
        let limits = Limits { move_time: Some(think_time), ..handicap.limits() };
        let mut engine = Searcher::with_evaluator(handicap)?;

        let so_far = Arc::new(Mutex::new(table.record(self.level)));
        print_on_interrupt(so_far.clone());
        say!("You play {human}. {HELP}");
        while table.game.claimable_outcome().is_none() {
            *so_far.lock().unwrap_or_else(PoisonError::into_inner) = table.record(self.level);
            if table.game.position().turn() == human {
                if !table.human_turn()? {
                    break;
                }
            } else if let Some(mv) = engine.search(&table.game, &limits).best_move() {
                say!("Schlagwerk plays {}", table.game.position().san(mv));
                table.game.make(mv);
            }
        }
        if let Some(outcome) = table.game.claimable_outcome() {
            table.draw()?;
            say!("Game over: {outcome}");
        }
        say!("\n{}", table.record(self.level));
        Ok(Verdict::Done)
    }
}

fn print_on_interrupt(record: Arc<Mutex<Record>>) {
    on_interrupt(move || {
        _ = writeln!(io::stdout(), "\n{}", record.lock().unwrap_or_else(PoisonError::into_inner));
        std::process::exit(Verdict::Interrupted as i32);
    });
}

impl Table {
    /// Asks until the position has changed, and says whether the game goes on.
    fn human_turn(&mut self) -> Result<bool> {
        self.draw()?;
        loop {
            write!(io::stdout(), "{}> ", if self.game.position().is_check() { "check " } else { "" })?;
            io::stdout().flush()?;
            if !self.input.advance()? {
                return Ok(false);
            }
            let (line, position) = (String::from_utf8_lossy(self.input.bytes()), self.game.position());
            match line.trim().to_ascii_lowercase().as_str() {
                "" | "help" | "?" => say!("{HELP}"),
                word @ ("quit" | "exit" | "resign") => {
                    self.has_resigned = word == "resign";
                    return Ok(false);
                }
                "moves" => say!(
                    "{}",
                    position
                        .legal_moves()
                        .iter()
                        .map(|&mv| position.san(mv).to_string())
                        .collect::<Vec<_>>()
                        .join(" ")
                ),
                "hint" => self.hint()?,
                "undo" if self.game.moves().len() < self.given_plies + 2 => {
                    say!("You have no move to take back.")
                }
                "undo" => return Ok(self.game.undo().and(self.game.undo()).is_some()),
                _ => match position.parse_move(line.trim()) {
                    Ok(Move::NULL) => say!("You cannot pass. {HELP}"),
                    Ok(mv) => return Ok(self.game.play(mv).is_ok()),
                    Err(error) => say!("{error}. {HELP}"),
                },
            }
        }
    }

    fn hint(&self) -> Result<()> {
        let report = Searcher::new()?.search(&self.game, &Limits::move_time(self.think_time));
        if let Some(mv) = report.best_move() {
            say!("Hint: {} ({})", self.game.position().san(mv), score_text(report.score()));
        }
        Ok(())
    }

    /// Draws the board from the human's side. Colours are left out unless the output is a terminal.
    fn draw(&self) -> io::Result<()> {
        let mut out = anstream::stdout();
        let files = File::ALL
            .map(|file| if self.human == Color::White { file } else { File::wrapping(7 - file.index()) });
        writeln!(out)?;
        for rank in Rank::ALL.into_iter().rev().map(|rank| rank.relative_to(self.human)) {
            write!(out, "{} ", rank.char())?;
            for square in files.map(|file| Square::new(file, rank)) {
                let (piece, style) = (self.game.position().piece_at(square), self.style(square));
                write!(out, "{style} {} {style:#}", piece.map_or('·', Piece::symbol))?;
            }
            writeln!(out)?;
        }
        writeln!(out, "  {}", files.map(|file| format!(" {} ", file.char())).concat())
    }

    fn style(&self, square: Square) -> Style {
        let is_last_move = |mv: Move| mv != Move::NULL && (mv.from() == square || mv.to() == square);
        let shades =
            if self.game.moves().next_back().is_some_and(is_last_move) { [186, 143] } else { [223, 180] };
        let shade = shades[usize::from(schlagwerk::Bitboard::DARK_SQUARES.contains(square))];
        Style::new().fg_color(Some(Ansi256Color(16).into())).bg_color(Some(Ansi256Color(shade).into()))
    }

    fn record(&self, level: u32) -> Record {
        let mut record = Record::from(&self.game);
        let tags = ["White", "Black"];
        record.set_tag(tags[self.human], "Player");
        record.set_tag(tags[!self.human], &format!("Schlagwerk, level {level}"));
        if self.has_resigned {
            record.set_tag("Result", ["0-1", "1-0"][self.human]);
        }
        record
    }
}
