//! Arguments that several commands share.

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Result;
use schlagwerk::{
    Game, Move, SimdLevel, Variant,
    perft::{MAX_DEPTH, MAX_THREADS, Method, Options},
};
use schlagwerk_workbench::Root;

use crate::{
    game_file::read_game,
    input::{parse_fen, play_moves},
};

pub(crate) fn depth_parser() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH))
}

pub(crate) fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or(format!("expected a number of threads from 1 to {MAX_THREADS}"))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct PositionArgs {
    /// The position, as FEN, X-FEN or Shredder-FEN [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    /// Take the position at the end of a game in this PGN file ("-" is standard input)
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pgn: Option<PathBuf>,
    /// Which game of the PGN file [default: 1]
    #[arg(long, value_name = "N", requires = "pgn")]
    game: Option<NonZeroUsize>,
    /// Moves to play first, in UCI notation or SAN, such as "e2e4 e5"
    #[arg(long)]
    moves: Option<String>,
    #[command(flatten)]
    pub(crate) mode: ModeArgs,
}

#[derive(clap::Args)]
pub(crate) struct ModeArgs {
    /// Chess960: KQkq name the outermost rooks, and castling is written as king-takes-rook
    #[arg(long)]
    pub(crate) chess960: bool,
    /// Standard chess: drop a right in KQkq whose king or rook is off its usual square
    #[arg(long, conflicts_with = "chess960")]
    standard: bool,
}

impl ModeArgs {
    /// The castling mode, if a flag has declared one.
    pub(crate) fn declared(&self) -> Option<Variant> {
        (self.chess960 || self.standard).then_some(Variant::chess960_if(self.chess960))
    }
}

impl PositionArgs {
    /// The game that leads to the position.
    pub(crate) fn game(&self) -> Result<Game> {
        Ok(self.load()?.0)
    }

    /// The position, if any was given.
    pub(crate) fn root(&self) -> Result<Option<Root>> {
        let is_given = self.fen.is_some() || self.pgn.is_some() || self.moves.is_some();
        let (game, start) = self.load()?;
        let line: Vec<Move> = game.moves().collect();
        let root = || {
            if line.contains(&Move::NULL) { game.position().clone().into() } else { start.after_line(&line) }
        };
        Ok(is_given.then(root))
    }

    /// The game, and its first position as it was given.
    pub(crate) fn load(&self) -> Result<(Game, Root)> {
        let (mut game, start) = match (&self.fen, &self.pgn) {
            (_, Some(path)) => {
                let game = read_game(path, self.game.map_or(1, NonZeroUsize::get), self.mode.declared())?;
                let start = game.start().into();
                (game, start)
            }
            (fen, None) => parse_fen(fen.as_deref().unwrap_or("startpos"), self.mode.declared())?,
        };
        play_moves(&mut game, self.moves.as_deref().unwrap_or_default())?;
        Ok((game, start))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
pub(crate) struct CountArgs {
    /// fast (any exact short cut), bulk (count each last-ply position's moves) or make (make each leaf)
    #[arg(long, default_value = "fast")]
    method: Method,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// The most memory for merging equal positions; 0 is off [default: 1024 for fast, and otherwise off]
    #[arg(long, value_name = "MIB")]
    hash: Option<usize>,
    /// The instruction set: auto, avx512, avx2, sse4.2, neon or baseline
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    simd: SimdLevel,
}

impl CountArgs {
    pub(crate) fn options(&self) -> Options {
        Options {
            method: self.method,
            simd: self.simd,
            threads: self.threads,
            hash_mib: self.hash,
            ..Options::default()
        }
    }
}
