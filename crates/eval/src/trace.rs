//! The evaluation as a linear function of its weights, for tuning.

use std::sync::LazyLock;

use schlagwerk_position::{Color, Position, Square};

use crate::{
    TERMS, Term,
    endgame::{FULL_PHASE, FULL_SCALE, Outlook, sign},
    ledger::Ledger,
    survey::Survey,
    term::Score,
};

/// Where each term's weights begin, among those of all [`TERMS`] in order; and last their number.
static OFFSETS: LazyLock<Vec<usize>> = LazyLock::new(|| {
    (0..=TERMS.len()).map(|id| TERMS[..id].iter().map(|term| term.weights.len()).sum()).collect()
});

/// How a position's score depends on the weights. Up to rounding, the score from White's view is
/// `constant + Σ count × (middlegame weight × factors[0] + endgame weight × factors[1])`.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Each weight that applies, by its place among those of all [`TERMS`], with White's count less Black's.
    pub counts: Vec<(u16, i16)>,
    /// What the phase and the scale make of a middlegame and of an endgame weight.
    pub factors: [f32; 2],
    /// The terms that have no weights.
    pub constant: f32,
}

struct Counts {
    by_weight: Vec<i16>,
    balance: Score,
}

impl Ledger for Counts {
    fn credit_times(&mut self, color: Color, square: Square, term: &Term, index: usize, times: usize) {
        self.by_weight[OFFSETS[term.id] + index] += (sign(color) * times as i32) as i16;
        self.balance.credit_times(color, square, term, index, times);
    }
}

impl Trace {
    /// Evaluates a position.
    pub fn new(position: &Position) -> Self {
        let counts = Counts { by_weight: vec![0; OFFSETS[TERMS.len()]], balance: Score::default() };
        let Counts { by_weight, balance } = Survey::new(position, counts).complete();
        let outlook = Outlook::new(position, balance);
        let (middlegame, scale) =
            (outlook.phase as f32 / FULL_PHASE as f32, outlook.scale as f32 / FULL_SCALE as f32);
        Self {
            counts: (0..).zip(by_weight).filter(|&(_, count)| count != 0).collect(),
            factors: [middlegame * scale, (1.0 - middlegame) * scale],
            constant: outlook.tempo as f32 * scale + outlook.mating as f32,
        }
    }
}
