//! The trait that a search evaluates through, and its built-in implementation.

use std::error::Error;

use fearless_simd::{Simd, dispatch};
use schlagwerk_position::{Changes, Color, Move, Position, SimdLevel, with_cpu_features};

use crate::{
    Breakdown,
    endgame::{self, Outlook, sign},
    ledger::VectorSum,
    survey::Survey,
    term::Score,
};

/// Scores positions for a search. Each search thread has its own.
///
/// An evaluator that keeps state, as a neural network's accumulator does, follows the search through the
/// hooks; one that does not leaves them out, and pays nothing for them.
///
/// ```
/// use schlagwerk_eval::Evaluator;
/// use schlagwerk_position::Position;
///
/// #[derive(Clone)]
/// struct HeadCount;
///
/// impl Evaluator for HeadCount {
///     fn evaluate(&mut self, position: &Position) -> i32 {
///         100 * (position.us().len() as i32 - position.them().len() as i32)
///     }
/// }
/// ```
pub trait Evaluator {
    /// The score in centipawns, from the view of the side to move.
    fn evaluate(&mut self, position: &Position) -> i32;

    /// A search is about to start from this position.
    fn reset(&mut self, _position: &Position) {}

    /// A move is about to be made in this position. A pass changes no piece, and is not reported. An evaluator with
    /// king buckets or threat inputs implements this; one that needs only the move's changes implements
    /// [`Self::push`].
    #[inline(always)]
    fn push_move(&mut self, position: &Position, mv: Move) {
        self.push(&position.changes(mv));
    }

    /// What a move changes, unless [`Self::push_move`] is implemented.
    fn push(&mut self, _changes: &Changes) {}

    /// The last move is taken back.
    fn pop(&mut self) {}

    /// Whether evaluating takes no longer than a miss of the cache. If so, a search evaluates while it waits for its
    /// hash table. If not, it first looks there for the score.
    fn is_cheap(&self) -> bool {
        false
    }

    /// What a user can set, as UCI options.
    fn settings(&self) -> &[Setting] {
        &[]
    }

    /// Changes one of the [`Self::settings`].
    ///
    /// # Errors
    /// If the value cannot be used.
    fn set(&mut self, _setting: &Setting, _value: &str) -> Result<(), Box<dyn Error + Send + Sync>> {
        Ok(())
    }

    /// The name that an engine with this evaluator goes by; by default that of its type.
    fn name(&self) -> &str {
        let path = std::any::type_name::<Self>().split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or(path)
    }

    /// Who made that engine.
    fn author(&self) -> &str {
        "unknown"
    }

    /// The evaluation as text for a person, after a [`Self::reset`]; by default only the score.
    fn explain(&mut self, position: &Position) -> String {
        let pawns = f64::from(self.evaluate(position)) * f64::from(sign(position.turn())) / 100.0;
        format!("Evaluation: {pawns:+.2}, from White's view")
    }
}

/// Something about an [`Evaluator`] that its user can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    /// The name of its UCI option.
    pub name: &'static str,
    /// The values that it can have, the default first. With none it takes any text, and is empty by default.
    pub choices: &'static [&'static str],
}

/// Another evaluation's score, from the view of the side to move, corrected by what is known of simple endings: a
/// bare king is driven to mate, and a lead that cannot win is worth next to nothing.
#[inline(always)]
pub fn apply_ending_rules(position: &Position, score: i32) -> i32 {
    const FEW_MEN: usize = 8;
    let has_bare_king = !position.us().several() | !position.them().several();
    if !has_bare_king && position.board().occupied().len() > FEW_MEN {
        score
    } else if Color::ALL.into_iter().any(|color| endgame::mates_bare_king(position.board(), color)) {
        evaluate(position) * sign(position.turn())
    } else {
        endgame::scale_if_drawn(position, score)
    }
}

/// The per-piece evaluation in centipawns, from White's view.
pub fn evaluate(position: &Position) -> i32 {
    finish(position, Survey::new(position, Score::default()).complete())
}

#[inline(always)]
fn finish(position: &Position, pieces: Score) -> i32 {
    Outlook::new(position, pieces).total(pieces)
}

/// [`evaluate`] as an [`Evaluator`], with a cache for what depends on pawns and kings alone.
#[derive(Clone, Debug)]
pub struct PieceEvaluator {
    /// Each skeleton's key and score.
    skeletons: Vec<(u64, Score)>,
}

const CACHE_SLOTS: usize = 1 << 13;

impl Default for PieceEvaluator {
    fn default() -> Self {
        Self { skeletons: vec![Default::default(); CACHE_SLOTS] }
    }
}

fn skeleton_score(position: &Position) -> Score {
    with_cpu_features(
        #[inline(always)]
        || {
            let mut survey = Survey::new(position, Score::default());
            survey.credit_skeleton();
            survey.ledger
        },
    )
}

impl PieceEvaluator {
    #[inline(always)]
    fn evaluate_cached<S: Simd>(&mut self, simd: S, position: &Position) -> i32 {
        // The kings' squares differ, so the key is not zero even without pawns.
        let kings = position.king(Color::White).index() << 6 | position.king(Color::Black).index();
        let key = position.pawn_key() ^ kings as u64;
        let skeleton = &mut self.skeletons[key as usize % CACHE_SLOTS];
        if skeleton.0 != key {
            *skeleton = (key, skeleton_score(position));
        }
        let mut survey = Survey::new(position, VectorSum::new(simd));
        survey.credit_rest();
        finish(position, skeleton.1 + survey.ledger.total()) * sign(position.turn())
    }
}

impl Evaluator for PieceEvaluator {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch!(SimdLevel::detect().token(), simd => self.evaluate_cached(simd, position))
    }

    fn is_cheap(&self) -> bool {
        true
    }

    fn name(&self) -> &str {
        concat!("Schlagwerk ", env!("CARGO_PKG_VERSION"))
    }

    fn author(&self) -> &str {
        "the Schlagwerk developers"
    }

    fn explain(&mut self, position: &Position) -> String {
        Breakdown::new(position).to_string()
    }
}
