//! Which games `pgn` takes.

use anyhow::Result;
use schlagwerk::{
    Position, Variant,
    pgn::{self, Control, NamePart, Record, Tags},
};

use crate::input::{parse_fen, play_moves};

#[derive(clap::Args)]
#[command(next_help_heading = "Selection (a game must meet every option given)")]
pub(super) struct SelectionArgs {
    /// Either player's name holds this, in any letter case; give it twice for the games between two
    #[arg(long, value_name = "NAME")]
    player: Vec<NamePart>,
    /// White's name holds this
    #[arg(long, value_name = "NAME")]
    white: Option<NamePart>,
    /// Black's name holds this
    #[arg(long, value_name = "NAME")]
    black: Option<NamePart>,
    /// Both players are rated at least this
    #[arg(long, value_name = "ELO", alias = "min-elo")]
    min_rating: Option<u32>,
    /// Both players are rated at most this
    #[arg(long, value_name = "ELO", alias = "max-elo")]
    max_rating: Option<u32>,
    /// The Result tag is one of these
    #[arg(long, value_delimiter = ',', value_parser = ["1-0", "0-1", "1/2-1/2", "*"])]
    result: Vec<String>,
    /// The time control is one of these: seconds as in "180+2", or bullet, blitz, rapid, classical or correspondence
    #[arg(long, value_name = "CONTROL", value_delimiter = ',')]
    time_control: Vec<Control>,
    /// A tag begins with this value, as in ECO=B9 or Date=2024
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_tag)]
    tag: Vec<(String, String)>,
    /// The main line reaches these pieces with this side to move
    #[arg(long, value_name = "FEN", alias = "fen")]
    position: Option<String>,
    /// It reaches, by any order of moves, the position after these, such as "e4 c5"
    #[arg(long)]
    moves: Option<String>,
}

fn parse_tag(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("expected NAME=VALUE")
}

pub(super) struct Selection {
    by_tags: pgn::Selection,
    sought: Option<Position>,
}

impl SelectionArgs {
    pub(super) fn resolve(&self, declared: Option<Variant>) -> Result<Selection> {
        let mut game = parse_fen(self.position.as_deref().unwrap_or("startpos"), declared)?.0;
        play_moves(&mut game, self.moves.as_deref().unwrap_or_default())?;
        let is_given = self.position.is_some() || self.moves.is_some();
        let by_tags = pgn::Selection {
            players: self.player.clone(),
            white: self.white.clone(),
            black: self.black.clone(),
            min_rating: self.min_rating,
            max_rating: self.max_rating,
            results: self.result.clone(),
            controls: self.time_control.clone(),
            tags: self.tag.clone(),
        };
        Ok(Selection { by_tags, sought: is_given.then(|| game.position().clone()) })
    }
}

impl Selection {
    pub(super) fn takes(&self, tags: Tags<'_>) -> bool {
        self.by_tags.takes(tags)
    }

    pub(super) fn takes_any_position(&self) -> bool {
        self.sought.is_none()
    }

    /// Rights and counters are left aside, since people seldom know them.
    #[inline(always)]
    pub(super) fn is_sought(&self, position: &Position) -> bool {
        self.sought.as_ref().is_none_or(|sought| {
            sought.us() == position.us()
                && sought.turn() == position.turn()
                && sought.board() == position.board()
        })
    }

    pub(super) fn is_reached_in(&self, record: &Record) -> bool {
        let mut position = record.start().clone();
        self.is_sought(&position)
            || record.main_line().any(|mv| {
                position.make(mv);
                self.is_sought(&position)
            })
    }
}
