//! Test positions with known answers.

use schlagwerk_position::{Epd, Excerpt, Move, MoveError, Position};

use crate::{Report, Score};

/// An EPD line that names best moves (`bm`), moves to avoid (`am`) or a mate (`dm 3` or `bm #3`).
///
/// ```
/// use schlagwerk_search::{Limits, Problem, Searcher};
///
/// let problem = Problem::new(&"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm #1;".parse()?)?;
/// let report = Searcher::new()?.search(&problem.position.clone().into(), &Limits::depth(3));
/// assert!(problem.is_solved_by(&report));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The position.
    pub position: Position,
    /// Any one of these is right.
    pub best_moves: Vec<Move>,
    /// All of these are wrong.
    pub avoid_moves: Vec<Move>,
    /// The moves to mate; negative if the side to move is mated.
    pub mate: Option<i32>,
}

/// Why an EPD line is not a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// A move in it cannot be played.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The length of its mate is not a number.
    #[error("bad mate length {0}")]
    Mate(Excerpt),
    /// It has no answer.
    #[error("the position has no bm, am or dm operation")]
    NoAnswer,
}

impl Problem {
    /// Reads the answer from a line's operations.
    ///
    /// # Errors
    /// If it has no answer, or one that cannot be read.
    pub fn new(epd: &Epd) -> Result<Self, ProblemError> {
        let marked =
            epd.operands("bm").iter().find_map(|word| word.strip_prefix('#').filter(|rest| !rest.is_empty()));
        let length = marked.or(epd.operands("dm").first().map(String::as_str));
        let mate =
            length.map(|text| text.parse().map_err(|_| ProblemError::Mate(text.into()))).transpose()?;
        let best_moves = epd.moves("bm")?;
        let avoid_moves = epd.moves("am")?;
        if best_moves.is_empty() && avoid_moves.is_empty() && mate.is_none() {
            return Err(ProblemError::NoAnswer);
        }
        Ok(Self { position: epd.position.clone(), best_moves, avoid_moves, mate })
    }

    /// Whether a search has the right move and, for a mate, one for the right side that is no longer.
    pub fn is_solved_by(&self, report: &Report) -> bool {
        let has_mate = |stated: i32| matches!(report.score(), Score::Mate(found) if found.signum() == stated.signum() && found.unsigned_abs() <= stated.unsigned_abs());
        let is_right = |mv| {
            (self.best_moves.is_empty() || self.best_moves.contains(&mv)) && !self.avoid_moves.contains(&mv)
        };
        self.mate.is_none_or(has_mate) && report.best_move().is_some_and(is_right)
    }

    /// Whether a search claims a mate for the side that is to be mated.
    pub fn is_contradicted_by(&self, report: &Report) -> bool {
        matches!((self.mate, report.score()), (Some(stated), Score::Mate(found)) if (found > 0) != (stated > 0))
    }
}
