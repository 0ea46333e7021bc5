//! Choosing games by their tags.

use std::str::FromStr;

use schlagwerk_position::{Color, Excerpt};

use crate::{Pace, Tags, decode};

/// Which games to take. A game must meet every condition that is given.
///
/// ```
/// use schlagwerk_pgn::{Parser, Selection};
///
/// let selection = Selection { min_rating: Some(2000), controls: vec!["blitz".parse()?], ..Selection::default() };
/// let mut games = Parser::new(br#"[WhiteElo "2100"] [BlackElo "2050"] [TimeControl "180+2"] 1. e4 *"#);
/// assert!(selection.takes(games.next_game().unwrap().tags()));
/// # Ok::<(), schlagwerk_pgn::ControlError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Each is in the name of either player.
    pub players: Vec<NamePart>,
    /// It is in White's name.
    pub white: Option<NamePart>,
    /// It is in Black's name.
    pub black: Option<NamePart>,
    /// Both players are rated at least this.
    pub min_rating: Option<u32>,
    /// Both players are rated at most this.
    pub max_rating: Option<u32>,
    /// The [result](Tags::result) is one of these.
    pub results: Vec<String>,
    /// The time control is one of these.
    pub controls: Vec<Control>,
    /// Each tag begins with its value.
    pub tags: Vec<(String, String)>,
}

/// Part of a player's name, in any letter case.
#[derive(Clone, Debug)]
pub struct NamePart(String);

impl From<&str> for NamePart {
    fn from(text: &str) -> Self {
        Self(text.to_lowercase())
    }
}

/// A time control that is sought. It is parsed from a [`Pace`]'s name, or from seconds such as `180+2`.
#[derive(Clone, Debug)]
pub enum Control {
    /// Any of this pace.
    Pace(Pace),
    /// This one, as the tag writes it.
    Exact(String),
}

/// The text is no [`Control`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0} is neither seconds such as 180+2, nor bullet, blitz, rapid, classical or correspondence")]
pub struct ControlError(Excerpt);

impl FromStr for Control {
    type Err = ControlError;

    fn from_str(text: &str) -> Result<Self, ControlError> {
        match Pace::ALL.into_iter().find(|pace| pace.name().eq_ignore_ascii_case(text)) {
            Some(pace) => Ok(Self::Pace(pace)),
            None if Pace::of(text.as_bytes()).is_some() => Ok(Self::Exact(text.into())),
            None => Err(ControlError(text.into())),
        }
    }
}

impl Selection {
    /// Whether a game with these tags is wanted.
    pub fn takes(&self, tags: Tags<'_>) -> bool {
        let plays = |side, NamePart(name): &NamePart| {
            tags.get(side).is_some_and(|player| decode(player).to_lowercase().contains(name))
        };
        let ratings = self.min_rating.unwrap_or(0)..=self.max_rating.unwrap_or(u32::MAX);
        let is_rated = |side| tags.rating(side).is_some_and(|elo| ratings.contains(&elo));
        let has_control = |control: &Control| {
            tags.get("TimeControl").is_some_and(|value| match control {
                Control::Pace(pace) => Pace::of(value) == Some(*pace),
                Control::Exact(text) => {
                    without_zero_increment(value) == without_zero_increment(text.as_bytes())
                }
            })
        };
        (self.min_rating.or(self.max_rating).is_none() || Color::ALL.into_iter().all(is_rated))
            && (self.results.is_empty() || self.results.iter().any(|result| result == tags.result()))
            && (self.controls.is_empty() || self.controls.iter().any(has_control))
            && self
                .tags
                .iter()
                .all(|(name, start)| tags.get(name).is_some_and(|value| decode(value).starts_with(start)))
            && self.white.iter().all(|name| plays("White", name))
            && self.black.iter().all(|name| plays("Black", name))
            && self.players.iter().all(|name| plays("White", name) || plays("Black", name))
    }
}

impl Tags<'_> {
    /// A side's `WhiteElo` or `BlackElo`, if it is a number above zero.
    pub fn rating(self, side: Color) -> Option<u32> {
        let elo = str::from_utf8(self.get(["WhiteElo", "BlackElo"][side])?).ok()?;
        elo.trim().parse().ok().filter(|&elo| elo > 0)
    }
}

fn without_zero_increment(control: &[u8]) -> &[u8] {
    control.strip_suffix(b"+0").unwrap_or(control)
}
