//! Kinds of time control.

/// How fast a game was played. The limits are Lichess's, for one side's first 40 moves.
///
/// ```
/// use schlagwerk_pgn::Pace;
///
/// assert_eq!(Pace::of(b"120+1"), Some(Pace::Bullet));
/// assert_eq!(Pace::of(b"40/5400+30:1800+30"), Some(Pace::Classical));
/// assert_eq!(Pace::of(b"?"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Under a day.
    Classical,
    /// Longer, or with no clock.
    Correspondence,
}

impl Pace {
    /// All of them, from the fastest.
    pub const ALL: [Self; 5] =
        [Self::Bullet, Self::Blitz, Self::Rapid, Self::Classical, Self::Correspondence];

    /// The pace of a `TimeControl` tag, by its first period.
    pub fn of(control: &[u8]) -> Option<Self> {
        let period = str::from_utf8(control).ok()?.trim().split(':').next()?;
        if period == "-" {
            return Some(Self::Correspondence);
        }
        let number = |text: &str| text.parse::<f64>().ok().filter(|number| *number >= 0.0);
        let (moves, clock) = period.split_once('/').unwrap_or(("40", period));
        let (base, increment) = clock.split_once('+').unwrap_or((clock, "0"));
        let seconds = number(base)? * 40.0 / number(moves)?.clamp(1.0, 40.0) + 40.0 * number(increment)?;
        Some(Self::ALL[[180.0, 480.0, 1500.0, 86_400.0].partition_point(|&limit| limit <= seconds)])
    }

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        ["bullet", "blitz", "rapid", "classical", "correspondence"][self as usize]
    }
}
