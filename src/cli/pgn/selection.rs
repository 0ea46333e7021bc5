//! Which games `pgn` takes.

use anyhow::Result;
use schlagwerk::{
    Position, Variant,
    pgn::{Pace, Record, Tags, decode},
};

use crate::input::{parse_fen, play_moves};

#[derive(clap::Args)]
#[command(next_help_heading = "Selection (a game must meet every option given)")]
pub(super) struct SelectionArgs {
    /// Either player's name holds this, in any letter case; give it twice for the games between two
    #[arg(long, value_name = "NAME", value_parser = lower_case)]
    player: Vec<String>,
    /// White's name holds this
    #[arg(long, value_name = "NAME", value_parser = lower_case)]
    white: Option<String>,
    /// Black's name holds this
    #[arg(long, value_name = "NAME", value_parser = lower_case)]
    black: Option<String>,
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
    #[arg(long, value_name = "CONTROL", value_delimiter = ',', value_parser = parse_control)]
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

#[derive(Clone)]
enum Control {
    Pace(Pace),
    Exact(String),
}

fn lower_case(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(text.to_lowercase())
}

fn parse_control(text: &str) -> Result<Control, &'static str> {
    match Pace::ALL.into_iter().find(|pace| pace.name().eq_ignore_ascii_case(text)) {
        Some(pace) => Ok(Control::Pace(pace)),
        None if Pace::of(text.as_bytes()).is_some() => Ok(Control::Exact(text.into())),
        None => Err("expected seconds such as 180+2, or bullet, blitz, rapid, classical or correspondence"),
    }
}

fn parse_tag(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("expected NAME=VALUE")
}

pub(super) struct Selection<'a> {
    args: &'a SelectionArgs,
    sought: Option<Position>,
}

impl SelectionArgs {
    pub(super) fn resolve(&self, declared: Option<Variant>) -> Result<Selection<'_>> {
        let mut game = parse_fen(self.position.as_deref().unwrap_or("startpos"), declared)?.0;
        play_moves(&mut game, self.moves.as_deref().unwrap_or_default())?;
        let is_given = self.position.is_some() || self.moves.is_some();
        Ok(Selection { args: self, sought: is_given.then(|| game.position().clone()) })
    }
}

impl Selection<'_> {
    pub(super) fn takes(&self, tags: Tags<'_>) -> bool {
        let args = self.args;
        let plays = |side, name: &String| {
            tags.get(side).is_some_and(|player| decode(player).to_lowercase().contains(name))
        };
        let is_rated = |side| {
            let rating = tags
                .get(side)
                .and_then(|elo| str::from_utf8(elo).ok()?.trim().parse().ok())
                .filter(|&elo| elo > 0);
            rating.is_some_and(|elo| {
                (args.min_rating.unwrap_or(0)..=args.max_rating.unwrap_or(u32::MAX)).contains(&elo)
            })
        };
        let has_control = |control: &Control| {
            tags.get("TimeControl").is_some_and(|value| match control {
                Control::Pace(pace) => Pace::of(value) == Some(*pace),
                Control::Exact(text) => {
                    without_zero_increment(value) == without_zero_increment(text.as_bytes())
                }
            })
        };
        (args.min_rating.or(args.max_rating).is_none() || is_rated("WhiteElo") && is_rated("BlackElo"))
            && (args.result.is_empty() || args.result.iter().any(|result| result == tags.result()))
            && (args.time_control.is_empty() || args.time_control.iter().any(has_control))
            && args
                .tag
                .iter()
                .all(|(name, start)| tags.get(name).is_some_and(|value| decode(value).starts_with(start)))
            && args.white.iter().all(|name| plays("White", name))
            && args.black.iter().all(|name| plays("Black", name))
            && args.player.iter().all(|name| plays("White", name) || plays("Black", name))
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

fn without_zero_increment(control: &[u8]) -> &[u8] {
    control.strip_suffix(b"+0").unwrap_or(control)
}
