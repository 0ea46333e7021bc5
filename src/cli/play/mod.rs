//! `play`.

mod board;
mod prompt;

use std::{
    io::{self, Write},
    ops::ControlFlow::{self, Break, Continue},
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::Result;
use prompt::{Prompt, Typed};
use schlagwerk::{
    Color, Game, Move,
    pgn::Record,
    search::{FULL_STRENGTH, Limits, Score, Searcher},
};
use schlagwerk_runtime::lock;

use crate::{Verdict, args::PositionArgs, interrupt::on_interrupt, searching::score_text};

/// Play a game against the engine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk play --level 5 --color black")]
pub(crate) struct Args {
    /// The engine's strength, from 1 (a beginner) to 20
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=i64::from(FULL_STRENGTH)))]
    level: u32,
    /// Your side [default: the side to move]
    #[arg(long, alias = "colour", value_parser = ["white", "black"], ignore_case = true)]
    color: Option<String>,
    /// Show the board from the engine's side
    #[arg(long)]
    flip: bool,
    /// The longest that the engine thinks, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    #[command(flatten)]
    position: PositionArgs,
}

const HELP: &str = "Type a move such as Nf3 or g1f3, or: hint, undo, moves, flip, draw, resign, quit.";

struct Table {
    game: Game,
    human: Color,
    /// The side that is shown at the bottom.
    bottom: Color,
    /// The plies that were there before play began, which cannot be undone.
    given_plies: usize,
    think_time: Duration,
    level: u32,
    /// The day on which the game began, as PGN writes it.
    date: String,
    prompt: Prompt,
}

/// Why play ends.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    ByTheRules,
    Resigned,
    DrawAgreed,
    Left,
    Interrupted,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let game = self.position.game()?;
        let human = self.color.map_or(game.position().turn(), |name| {
            Color::wrapping(name.eq_ignore_ascii_case("black").into())
        });
        let given_plies = game.moves().len();
        let mut table = Table {
            human,
            bottom: if self.flip { !human } else { human },
            given_plies,
            think_time: Duration::from_millis(self.movetime),
            level: self.level,
            date: chrono::Local::now().format("%Y.%m.%d").to_string(),
            prompt: Prompt::new()?,
            game,
        };
        let ending = table.play();
        // Whatever has gone wrong, the game is not lost.
        say!("\n{}", table.record(*ending.as_ref().unwrap_or(&Ending::Left)));
        Ok(if ending? == Ending::Interrupted { Verdict::Interrupted } else { Verdict::Done })
    }
}

fn print_on_interrupt(record: Arc<Mutex<Record>>) {
    on_interrupt(move || {
        _ = writeln!(io::stdout(), "\n{}", lock(&record));
        std::process::exit(Verdict::Interrupted as i32);
    });
}

impl Table {
    fn play(&mut self) -> Result<Ending> {
        let mut engine = Searcher::new()?;
        engine.set_level(self.level);
        let so_far = Arc::new(Mutex::new(self.record(Ending::Left)));
        print_on_interrupt(so_far.clone());
        say!("You play {}. {HELP}", self.human);
        loop {
            if let Some(outcome) = self.game.claimable_outcome() {
                board::show(&self.game, self.bottom)?;
                say!("Game over: {outcome}");
                return Ok(Ending::ByTheRules);
            }
            *lock(&so_far) = self.record(Ending::Left);
            if self.game.position().turn() == self.human {
                if let Break(ending) = self.human_turn()? {
                    return Ok(ending);
                }
            } else if let Some(mv) =
                engine.search(&self.game, &Limits::move_time(self.think_time)).best_move()
            {
                say!("Schlagwerk plays {}", self.game.position().san(mv));
                self.game.make(mv);
            }
        }
    }

    /// Asks until the board has to be shown again, or play ends.
    fn human_turn(&mut self) -> Result<ControlFlow<Ending>> {
        board::show(&self.game, self.bottom)?;
        loop {
            let position = self.game.position();
            let line = match self.prompt.ask(if position.is_check() { "check > " } else { "> " })? {
                Typed::Line(line) => line,
                Typed::End => return Ok(Break(Ending::Left)),
                Typed::Interrupt => return Ok(Break(Ending::Interrupted)),
            };
            match line.trim().to_ascii_lowercase().as_str() {
                "" | "help" | "?" => say!("{HELP}"),
                "quit" | "exit" => return Ok(Break(Ending::Left)),
                "resign" => return Ok(Break(Ending::Resigned)),
                "draw" if self.accepts_draw()? => {
                    say!("Game over: draw by agreement");
                    return Ok(Break(Ending::DrawAgreed));
                }
                "draw" => say!("Schlagwerk declines the draw."),
                "moves" => {
                    let moves: Vec<_> =
                        position.legal_moves().iter().map(|&mv| position.san(mv).to_string()).collect();
                    say!("{}", moves.join(" "));
                }
                "hint" => {
                    if let (Some(mv), score) = self.advice()? {
                        say!("Hint: {} ({})", position.san(mv), score_text(score));
                    }
                }
                "flip" => {
                    self.bottom = !self.bottom;
                    return Ok(Continue(()));
                }
                "undo" if self.game.moves().len() < self.given_plies + 2 => {
                    say!("You have no move to take back.")
                }
                "undo" => return Ok(Continue(_ = self.game.undo().and(self.game.undo()))),
                _ => match position.parse_move(line.trim()) {
                    Ok(Move::NULL) => say!("You cannot pass. {HELP}"),
                    Ok(mv) => return Ok(Continue(self.game.play(mv)?)),
                    Err(error) => say!("{error}. {HELP}"),
                },
            }
        }
    }

    /// The human's best move and its score, at full strength.
    fn advice(&self) -> Result<(Option<Move>, Score)> {
        let report = Searcher::new()?.search(&self.game, &Limits::move_time(self.think_time));
        Ok((report.best_move(), report.score()))
    }

    /// The engine takes a draw when it stands worse, and when it is no better and little play is left.
    fn accepts_draw(&self) -> Result<bool> {
        let position = self.game.position();
        let is_late = position.fullmove_number() > 30 || position.board().occupied().len() <= 12;
        Ok(match self.advice()?.1 {
            Score::Centipawns(for_human) => for_human >= if is_late { -25 } else { 100 },
            Score::Mate(moves) => moves > 0,
        })
    }

    fn record(&self, ending: Ending) -> Record {
        let mut record = Record::from(&self.game);
        let tags = ["White", "Black"];
        record.set_tag("Date", &self.date);
        record.set_tag(tags[self.human], "Player");
        record.set_tag(tags[!self.human], &format!("Schlagwerk, level {}", self.level));
        match ending {
            Ending::Resigned => record.set_tag("Result", ["0-1", "1-0"][self.human]),
            Ending::DrawAgreed => record.set_tag("Result", "1/2-1/2"),
            Ending::ByTheRules | Ending::Left | Ending::Interrupted => {}
        }
        record
    }
}
