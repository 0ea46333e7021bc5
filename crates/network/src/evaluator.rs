//! Following a search with the hidden layer's sums.

use fearless_simd::{Simd, dispatch};
use schlagwerk_eval::{Evaluator, apply_ending_rules};
use schlagwerk_position::{Changes, Color, Move, Piece, Position, Role, SimdLevel, Square};

use crate::{
    Network, Worths,
    block::Block,
    inputs::{self, INPUTS, View},
};

/// A [`Network`] as an [`Evaluator`], for any search that calls the hooks.
///
/// A move is only noted when it is pushed. The sums catch up when a score is asked for, from the last position that
/// had them. With no move pushed, it evaluates any position.
#[doc(alias = "accumulator")]
#[derive(Clone, Debug)]
pub struct NetworkEvaluator {
    network: Network,
    level: SimdLevel,
    /// The root, and each move since.
    steps: Vec<Step>,
    /// For each step, White's sums and then Black's.
    sums: Vec<Block>,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct Step {
    /// What the move adds, leaves and takes.
    placements: [u16; 3],
    states: [State; Color::NUM],
}

/// How far one side's sums are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Ready,
    /// They follow from those of the step before.
    Waiting,
    /// They must be worked out from the board: the king has changed wings, or there is no plain move to follow.
    Cut,
}

const NO_PLACEMENT: u16 = INPUTS as u16;
const FRESH_START: Step = Step { placements: [NO_PLACEMENT; 3], states: [State::Cut; Color::NUM] };

impl Step {
    #[inline(always)]
    fn new(
        (mover, from): (Piece, Square),
        (arrived, to): (Piece, Square),
        taken: Option<(Piece, Square)>,
    ) -> Self {
        let (side, mut states) = (mover.color(), [State::Waiting; Color::NUM]);
        if (mover.role() == Role::King) & (View::new(side, from) != View::new(side, to)) {
            states = Color::ALL.map(|viewer| if viewer == side { State::Cut } else { State::Waiting });
        }
        let taken = taken.map_or(NO_PLACEMENT, |(piece, square)| inputs::placement(piece, square));
        Self { placements: [inputs::placement(arrived, to), inputs::placement(mover, from), taken], states }
    }
}

impl Default for NetworkEvaluator {
    fn default() -> Self {
        Self::new(Network::built_in().clone())
    }
}

impl NetworkEvaluator {
    /// An evaluator for a network.
    pub fn new(network: Network) -> Self {
        Self::with_level(network, SimdLevel::detect())
    }

    /// An evaluator that uses a given instruction set. The scores are the same with each.
    pub fn with_level(network: Network, level: SimdLevel) -> Self {
        Self { network, level, steps: vec![FRESH_START], sums: Vec::new() }
    }

    /// The network.
    pub fn network(&self) -> &Network {
        &self.network
    }

    #[inline(always)]
    fn score(&mut self, simd: impl Simd, position: &Position, blocks: usize) -> i32 {
        let last = self.steps.len() - 1;
        if self.sums.len() < 2 * blocks * (last + 1) {
            self.grow();
        }
        if let [
            ..,
            Step { states: [State::Ready, State::Ready], .. },
            Step { states: [State::Waiting, State::Waiting], .. },
        ] = self.steps[..]
        {
            // The usual case, with no loop whose end could be mispredicted.
            self.follow(simd, position, Color::White, last, blocks);
            self.follow(simd, position, Color::Black, last, blocks);
        } else {
            if last == 0 {
                self.steps[0] = FRESH_START;
            }
            for side in Color::ALL {
                self.catch_up(simd, position, side, blocks);
            }
        }
        let sums = &self.sums[2 * blocks * last..][..2 * blocks];
        self.network.output(simd, sums, position.turn(), inputs::bucket(position.board()))
    }

    #[cold]
    fn grow(&mut self) {
        self.sums.resize(2 * self.network.blocks * self.steps.capacity(), Block::ZERO);
    }

    /// Makes one side's sums of the last step ready.
    #[inline(always)]
    fn catch_up(&mut self, simd: impl Simd, position: &Position, side: Color, blocks: usize) {
        let last = self.steps.len() - 1;
        let known = self.steps.iter().rposition(|step| step.states[side] != State::Waiting).unwrap_or(0);
        if self.steps[known].states[side] == State::Cut {
            let sums = &mut self.sums[(2 * last + side.index()) * blocks..][..blocks];
            self.network.add_up(simd, position.board(), View::new(side, position.king(side)), sums);
            self.steps[last].states[side] = State::Ready;
        } else {
            for step in known + 1..last + 1 {
                self.follow(simd, position, side, step, blocks);
            }
        }
    }

    /// Makes one side's sums of a step from those of the step before. Its king has stayed on its wing since.
    #[inline(always)]
    fn follow(&mut self, simd: impl Simd, position: &Position, side: Color, step: usize, blocks: usize) {
        let (before, after) = self.sums[2 * (step - 1) * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        let (own, view) =
            (side.index() * blocks..(side.index() + 1) * blocks, View::new(side, position.king(side)));
        self.network.follow(simd, self.steps[step].placements, view, &before[own.clone()], &mut after[own]);
        self.steps[step].states[side] = State::Ready;
    }
}

impl Evaluator for NetworkEvaluator {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch!(self.level.token(), simd => {
            // With a constant, the loops over blocks and most checks of bounds fall away.
            let score = match self.network.blocks {
                1 => self.score(simd, position, 1),
                blocks => self.score(simd, position, blocks),
            };
            apply_ending_rules(position, score)
        })
    }

    fn reset(&mut self, position: &Position) {
        self.steps.truncate(1);
        self.evaluate(position);
    }

    /// Most moves are plain, and listing their changes would take longer than noting them.
    #[inline(always)]
    fn push_move(&mut self, position: &Position, mv: Move) {
        match position.piece_at(mv.from()) {
            Some(mover) if mv.is_plain() => {
                let taken = position.piece_at(mv.to()).map(|piece| (piece, mv.to()));
                self.steps.push(Step::new((mover, mv.from()), (mover, mv.to()), taken));
            }
            _ => self.push(&position.changes(mv)),
        }
    }

    fn push(&mut self, Changes { removed, added }: &Changes) {
        self.steps.push(match (&removed[..], &added[..]) {
            (&[left, ..], &[arrived]) => Step::new(left, arrived, removed.get(1).copied()),
            _ => FRESH_START,
        });
    }

    #[inline(always)]
    fn pop(&mut self) {
        if self.steps.len() > 1 {
            self.steps.pop();
        }
    }

    #[inline(always)]
    fn is_cheap(&self) -> bool {
        self.network.blocks <= 2
    }

    fn explain(&mut self, position: &Position) -> String {
        Worths::new(&self.network, position).to_string()
    }
}
