//! The trait that a search evaluates through, and its built-in implementation.

use schlagwerk_position::{Bitboard, Changes, Color, Position, with_cpu_features};

use crate::{
    endgame::{Outlook, sign},
    ledger::Sums,
    survey::Survey,
};

/// Scores positions for a search. Each search thread has its own.
///
/// An evaluator that keeps state, as a neural network's accumulator does, follows the search through the
/// three hooks; one that does not leaves them out, and pays nothing for them.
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

    /// A move is made. A pass changes no piece, and is not reported.
    fn push(&mut self, _changes: &Changes) {}

    /// The last move is taken back.
    fn pop(&mut self) {}
}

/// The built-in evaluation in centipawns, from White's view.
pub fn evaluate(position: &Position) -> i32 {
    finish(position, Survey::new(position, Sums::default()).complete())
}

#[inline(always)]
fn finish(position: &Position, Sums([white, black]): Sums) -> i32 {
    Outlook::new(position, white - black).total(white - black)
}

/// [`evaluate`] as an [`Evaluator`], with a cache for what depends on pawns and kings alone.
#[derive(Clone, Debug)]
pub struct PieceEvaluator {
    skeletons: Vec<Skeleton>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Skeleton {
    key: u64,
    sums: Sums,
    passed_pawns: Bitboard,
}

const CACHE_BITS: u32 = 13;

impl Default for PieceEvaluator {
    fn default() -> Self {
        Self { skeletons: vec![Skeleton::default(); 1 << CACHE_BITS] }
    }
}

impl PieceEvaluator {
    #[inline(always)]
    fn evaluate_cached(&mut self, position: &Position) -> i32 {
        // The kings' squares differ, so the key is not zero even without pawns.
        let kings = position.king(Color::White).index() << 6 | position.king(Color::Black).index();
        let key = position.pawn_key() ^ kings as u64;
        let skeleton = &mut self.skeletons[key as usize % (1 << CACHE_BITS)];
        let mut survey = Survey::new(position, skeleton.sums);
        if skeleton.key != key {
            survey.ledger = Sums::default();
            let passed_pawns = survey.credit_skeleton();
            *skeleton = Skeleton { key, sums: survey.ledger, passed_pawns };
        }
        survey.credit_rest(skeleton.passed_pawns);
        finish(position, survey.ledger) * sign(position.turn())
    }
}

impl Evaluator for PieceEvaluator {
    fn evaluate(&mut self, position: &Position) -> i32 {
        with_cpu_features(
            #[inline(always)]
            || self.evaluate_cached(position),
        )
    }
}
