//! Comments, and the clocks and evaluations in them.

use std::{borrow::Cow, time::Duration};

use schlagwerk_position::Color;

/// A comment without its braces, as bytes in the file's own encoding.
///
/// ```
/// use schlagwerk_pgn::{Comment, Score};
/// use schlagwerk_position::Color;
///
/// let lichess = Comment::new("[%eval -0.17] [%clk 0:04:58]");
/// assert_eq!(lichess.clock().map(|time| time.as_secs()), Some(298));
/// assert_eq!(lichess.evaluation(Color::Black).map(|it| it.score), Some(Score::Centipawns(-17)));
///
/// let cutechess = Comment::new("+M5/21 0.30s");
/// assert_eq!(cutechess.evaluation(Color::Black).map(|it| it.score), Some(Score::Mate(-3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comment<'a>(&'a [u8]);

/// An engine's opinion of the position after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The score, for White.
    pub score: Score,
    /// The depth of the search, in plies.
    pub depth: Option<u32>,
}

/// How good a position is for White.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// White mates in so many moves, or if negative is mated.
    Mate(i32),
}

impl<'a> Comment<'a> {
    /// The comment with this text.
    #[inline]
    pub fn new(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self(text.as_ref())
    }

    /// The bytes, without the white space round them.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        self.0.trim_ascii()
    }

    /// The bytes, with the white space round them.
    #[inline]
    pub fn untrimmed(self) -> &'a [u8] {
        self.0
    }

    /// The bytes, [decoded](crate::decode).
    pub fn text(self) -> Cow<'a, str> {
        crate::decode(self.bytes())
    }

    /// The operand of a command such as `[%cal Ge2e4]`, whose name is `cal`.
    pub fn command(self, name: &str) -> Option<&'a str> {
        memchr::memchr_iter(b'%', self.0).find_map(|at| {
            let rest =
                self.0[at + 1..].strip_prefix(name.as_bytes()).filter(|_| self.0[..at].ends_with(b"["))?;
            rest.first().filter(|byte| byte.is_ascii_whitespace())?;
            Some(memchr::memchr(b']', rest).and_then(|end| str::from_utf8(rest[..end].trim_ascii()).ok()))
        })?
    }

    /// The time left to the side that has moved: `[%clk 1:05:23.4]`.
    #[inline]
    pub fn clock(self) -> Option<Duration> {
        self.lone_clock().or_else(|| self.command("clk").and_then(duration))
    }

    /// A comment that is only `[%clk h:mm:ss]`, as most of Lichess's are.
    #[inline]
    fn lone_clock(self) -> Option<Duration> {
        let &[hours, b':', m, mm, b':', s, ss, b']'] = self.bytes().strip_prefix(b"[%clk ")? else {
            return None;
        };
        let parts = [(hours, 3600), (m, 600), (mm, 60), (s, 10), (ss, 1)];
        let add = |sum, (digit, seconds): (u8, u32)| Some(sum + char::from(digit).to_digit(10)? * seconds);
        parts.into_iter().try_fold(0, add).map(|seconds| Duration::from_secs(seconds.into()))
    }

    /// The time that the move took: `[%emt 0:00:12]`, or the `12.5s` of `+0.31/18 12.5s`.
    pub fn elapsed(self) -> Option<Duration> {
        self.command("emt")
            .and_then(duration)
            .or_else(|| duration(self.engine_report()?.2?.strip_suffix('s')?))
    }

    /// The evaluation: `[%eval 0.31]`, `[%eval #-3,18]`, or `+0.31/18` and `-M6/18` as Cute Chess and
    /// fastchess write them. The last two are for the `mover`, the side whose move the comment follows.
    #[inline]
    pub fn evaluation(self, mover: Color) -> Option<Evaluation> {
        if self.lone_clock().is_some() { None } else { self.find_evaluation(mover) }
    }

    fn find_evaluation(self, mover: Color) -> Option<Evaluation> {
        if let Some(operand) = self.command("eval") {
            let (score, depth) =
                operand.split_once(',').map_or((operand, None), |(score, depth)| (score, Some(depth)));
            let score = match score.strip_prefix('#') {
                Some(moves) => Score::Mate(moves.parse().ok()?),
                None => Score::Centipawns(centipawns(score)?),
            };
            return Some(Evaluation { score, depth: depth.and_then(|depth| depth.trim().parse().ok()) });
        }
        let (score, depth, _) = self.engine_report()?;
        let sign = [1, -1][mover];
        let score = match score.split_once('M') {
            Some((side, plies)) => {
                let moves = i32::from(plies.parse::<u16>().ok()?.div_ceil(2));
                Score::Mate(if side == "-" { -sign } else { sign } * moves)
            }
            None => Score::Centipawns(sign * centipawns(score)?),
        };
        Some(Evaluation { score, depth: Some(depth) })
    }

    /// The score, the depth and the word after them, in a comment that begins as `+0.31/18` does.
    fn engine_report(self) -> Option<(&'a str, u32, Option<&'a str>)> {
        let words =
            self.0.split(|&byte| byte.is_ascii_whitespace() || byte == b',').filter(|word| !word.is_empty());
        let mut words = words.map_while(|word| str::from_utf8(word).ok());
        let (score, depth) = words.next()?.split_once('/')?;
        let is_score = score.contains('.') || score.trim_start_matches(['+', '-']).starts_with('M');
        is_score.then_some((score, depth.parse().ok()?, words.next()))
    }
}

fn centipawns(pawns: &str) -> Option<i32> {
    pawns.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e7).map(|pawns| (pawns * 100.0).round() as i32)
}

/// Reads `h:mm:ss`, `m:ss` or `s`, each with or without a fraction.
fn duration(text: &str) -> Option<Duration> {
    let add = |sum: f64, part: &str| {
        Some(60.0 * sum + part.parse::<f64>().ok().filter(|part| part.is_sign_positive())?)
    };
    let seconds = text.splitn(3, ':').try_fold(0.0, add).filter(|&seconds| seconds < 1e12)?;
    Some(Duration::from_micros((seconds * 1e6).round() as u64))
}
