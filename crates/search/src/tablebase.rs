//! What the search needs of an endgame tablebase.

use std::{fmt::Debug, ops::Neg};

use schlagwerk_position::{Game, Move, Position};

/// The result of perfect play for the side to move, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KnownResult {
    /// A loss.
    Loss = -1,
    /// A draw.
    Draw,
    /// A win.
    Win,
}

impl Neg for KnownResult {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// What a tablebase knows of a move at the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownMove {
    /// The move.
    pub mv: Move,
    /// The search chooses among the moves of the highest rank.
    pub rank: i32,
    /// What the move gives the side that plays it, if that is certain.
    pub result: Option<KnownResult>,
}

/// Perfect knowledge of positions with few men, for [`Searcher::set_tablebase`](crate::Searcher::set_tablebase).
/// With the `syzygy` feature, `schlagwerk_syzygy::Tablebase` is one.
///
/// ```
/// use std::sync::Arc;
///
/// use schlagwerk_position::{Game, Position, Role};
/// use schlagwerk_search::{KnownResult, Limits, Score, Searcher, Tablebase};
///
/// #[derive(Debug)]
/// struct LoneRookLoses;
///
/// impl Tablebase for LoneRookLoses {
///     fn max_men(&self) -> usize {
///         3
///     }
///
///     fn result(&self, position: &Position) -> Option<KnownResult> {
///         let rook = (position.board().by_role(Role::Rook) & position.them()).first()?;
///         let is_safe = position.attackers(position.turn(), rook).is_empty();
///         (is_safe && position.has_moves()).then_some(KnownResult::Loss)
///     }
/// }
///
/// let mut searcher = Searcher::new()?;
/// searcher.set_tablebase(Some(Arc::new(LoneRookLoses)));
/// let game = Game::from("n7/8/8/4k3/8/8/8/R3K3 w".parse::<Position>()?);
/// assert_eq!(searcher.search(&game, &Limits::depth(3)).score(), Score::Centipawns(Score::TABLEBASE_WIN - 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Tablebase: Debug + Send + Sync {
    /// The most men, kings included, of a position that is worth asking about.
    fn max_men(&self) -> usize;

    /// The result if the halfmove clock were zero; `None` if it is not known.
    fn result(&self, position: &Position) -> Option<KnownResult>;

    /// Every legal move, ranked so that any of the highest rank makes progress enough to win a won game. Without
    /// this, moves are ranked by [`Self::result`], and progress is left to the search.
    fn rank_moves(&self, _game: &Game) -> Option<Vec<KnownMove>> {
        None
    }
}

/// What one search takes from a tablebase.
#[derive(Default)]
pub(crate) struct Knowledge<'a> {
    /// The root's moves, or none if the root is not in the tablebase.
    pub(crate) root_moves: Vec<KnownMove>,
    /// What to ask below the root.
    pub(crate) tablebase: Option<&'a dyn Tablebase>,
}

impl<'a> Knowledge<'a> {
    pub(crate) fn new(tablebase: &'a dyn Tablebase, game: &Game) -> Self {
        if game.position().board().occupied().len() > tablebase.max_men() {
            return Self { root_moves: Vec::new(), tablebase: Some(tablebase) };
        }
        // Once the ranks assure the result, probes would only hide the mates that lie behind them.
        if let Some(root_moves) = tablebase.rank_moves(game) {
            return Self { root_moves, tablebase: None };
        }
        let known = |&mv: &Move| {
            let after = game.position().after(mv);
            let result = -tablebase.result(&after)?;
            // Time already spent may have turned a win into a draw, but never the reverse.
            let is_certain = result == KnownResult::Draw || after.halfmove_clock() == 0;
            Some(KnownMove { mv, rank: result as i32, result: is_certain.then_some(result) })
        };
        let root_moves: Option<_> = game.position().legal_moves().iter().map(known).collect();
        Self { root_moves: root_moves.unwrap_or_default(), tablebase: Some(tablebase) }
    }
}

#[cfg(feature = "syzygy")]
mod syzygy {
    use schlagwerk_position::{Game, Position};
    use schlagwerk_syzygy::{RankedMove, Tablebase as Syzygy, Wdl};

    use super::{KnownMove, KnownResult, Tablebase};

    fn known_result(wdl: Wdl) -> KnownResult {
        match wdl {
            Wdl::Loss => KnownResult::Loss,
            Wdl::BlessedLoss | Wdl::Draw | Wdl::CursedWin => KnownResult::Draw,
            Wdl::Win => KnownResult::Win,
        }
    }

    impl Tablebase for Syzygy {
        fn max_men(&self) -> usize {
            Syzygy::max_men(self)
        }

        fn result(&self, position: &Position) -> Option<KnownResult> {
            self.wdl(position).ok().map(known_result)
        }

        fn rank_moves(&self, game: &Game) -> Option<Vec<KnownMove>> {
            let known = |RankedMove { mv, verdict, rank }| KnownMove {
                mv,
                rank,
                result: Some(known_result(verdict.wdl)),
            };
            Some(Syzygy::rank_moves(self, game).ok()?.into_iter().map(known).collect())
        }
    }
}
