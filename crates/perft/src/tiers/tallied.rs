//! The tallied tier: moves that are never made.
//!
//! While checks and pins stay as they are, a white piece costs Black a number of moves that depends only on
//! its square: those that would pass through the square or start on it, less the captures that it offers.
//! So a move changes the count of Black's pieces and pawns by `cost(origin) - cost(target)`, and all of a
//! parent's moves together by a sum over squares of the cost times the moves that leave or enter there.
//!
//! The two ends of a move are independent unless one black piece has to do with both: a slider on the line
//! of the move, or a pawn whose push is blocked at the origin. Such moves are *entangled*, and go to the full
//! tier. Taking a pawn that attacks the origin is the one case that is put right here: the pawn's lost
//! capture is in the cost of both ends, so one is added back.

use fearless_simd::prelude::*;
use schlagwerk_lanes::{Axis, Bits, Boards, KNIGHT_LEAPS, Legality, PieceMoves, for_each_axis, unrolled};
use schlagwerk_position::{
    Color::{Black, White},
    Rank, Role,
};

use super::tally::Tally;

/// Sums the replies of Black's pieces and pawns over many moves of White's.
pub(super) struct TalliedTier<S: Simd> {
    white: Bits<S>,
    /// Those replies if White passes.
    base: Bits<S>,
    cost: Tally<S>,
    /// For each axis, the squares that black sliders attack along it.
    slider_contact: [Bits<S>; 4],
    pawns: Bits<S>,
    /// The squares that Black's pawns would be pushed to.
    pushes: Bits<S>,
    /// For each square, the recorded moves that leave or enter it.
    traffic: Tally<S>,
    moves: Bits<S>,
    /// The recorded captures of a pawn that attacked the capturer.
    retaliations: Bits<S>,
}

impl<S: Simd> TalliedTier<S> {
    #[inline(always)]
    pub(super) fn new(boards: &Boards<S>, replies: &Legality<S>) -> Self {
        let (slider_cost, slider_contact) = slider_cost(boards, replies);
        let pawns = boards.pawns & boards.by_color[Black];
        let pushes = pawns.step(-8) | (pawns & Rank::Seventh).step(-16);
        Self {
            white: boards.by_color[White],
            base: boards.count_piece_moves(replies),
            cost: slider_cost + knight_cost(boards, replies) + pawn_cost(boards, replies),
            slider_contact,
            pawns,
            pushes,
            traffic: Tally::of(pawns.zero()),
            moves: pawns.zero(),
            retaliations: pawns.zero(),
        }
    }

    /// The targets of a piece whose effect is not independent of its origin's.
    #[inline(always)]
    pub(super) fn entangled_with_piece(&self, moves: &PieceMoves<S>) -> Bits<S> {
        // Squares that one pawn or slider has to do with are never a knight's leap apart.
        if moves.role == Role::Knight {
            return moves.from.zero();
        }
        let tracks = moves.along[Axis::File as usize] & (self.pawns | self.pushes);
        let mut entangled = tracks.only_if(moves.from.meets(self.pushes));
        for_each_axis!(axis => {
            entangled |= moves.along[axis as usize].only_if(moves.from.meets(self.slider_contact[axis as usize]));
        });
        entangled
    }

    /// The same for the pawns that move by `step`.
    #[inline(always)]
    pub(super) fn entangled_with_pawns(&self, step: i32) -> Bits<S> {
        let entangled = self.slider_contact[Axis::of(step) as usize].shifted(step);
        if Axis::of(step).is_diagonal() {
            entangled
        } else {
            entangled | self.pushes.shifted(step) & self.pushes
        }
    }

    #[inline(always)]
    pub(super) fn record_piece(&mut self, role: Role, from: Bits<S>, targets: Bits<S>) {
        if !matches!(role, Role::Knight | Role::Rook) {
            self.retaliations += (targets & self.pawns & from.pawn_attacks(White)).len();
        }
        self.traffic = (self.traffic + Tally::of(targets)).with(from, targets.len());
        self.moves += targets.len();
    }

    #[inline(always)]
    pub(super) fn record_pawns(&mut self, step: i32, targets: Bits<S>) {
        if Axis::of(step).is_diagonal() {
            self.retaliations += (targets & self.pawns).len();
        }
        self.traffic = self.traffic + Tally::of(targets | targets.shifted(-step));
        self.moves += targets.len();
    }

    /// The replies of Black's pieces and pawns to all recorded moves.
    #[inline(always)]
    pub(super) fn piece_replies(&self) -> Bits<S> {
        // Moves leave white squares and enter the others, where the cost is to be subtracted. Inverting it
        // there gives `-cost - 1`, once for each move.
        let gain = self.cost.inverted_on(!self.white);
        self.moves * self.base + self.moves + gain.weighted_sum(&self.traffic) + self.retaliations
    }
}

/// The cost to Black's sliders, and for each axis the squares that they attack.
#[inline(always)]
fn slider_cost<S: Simd>(boards: &Boards<S>, replies: &Legality<S>) -> (Tally<S>, [Bits<S>; 4]) {
    let (black, empty) = (boards.by_color[Black], !boards.occupied());
    let mut contact = [black.zero(); 4];
    let (mut lost, mut defenders) = ([Tally::of(black.zero()); 4], [Tally::of(black.zero()); 4]);
    for_each_axis!(axis, direction => {
        let at = axis as usize;
        let sliders = boards.sliders(axis) & replies.movable(axis);
        let attacked = sliders.ray(empty, direction);
        contact[at] |= attacked;
        lost[at] = lost[at] + onward_moves(empty, !black, direction).only_on(sliders | attacked & !black);
        defenders[at] = defenders[at] + Tally::of(attacked & black);
    });
    (Tally::sum(lost) - Tally::sum(defenders), contact)
}

/// For each square, the number of `targets` that a slider there would reach in one direction.
#[inline(always)]
fn onward_moves<S: Simd>(empty: Bits<S>, targets: Bits<S>, direction: i32) -> Tally<S> {
    let back = -direction;
    // `clear_n` holds the squares with `n` empty ones ahead, over which a count carries on.
    let clear_1 = empty.step(back);
    let clear_2 = clear_1 & clear_1.shifted(back);
    let clear_4 = clear_2 & clear_2.shifted(2 * back);
    let at_least_1 = targets.step(back);
    let at_least_2 = clear_1 & at_least_1.shifted(back);
    let at_least_4 = clear_2 & at_least_2.shifted(2 * back);
    let exactly_1 = at_least_1 & !at_least_2;
    let one_or_three = exactly_1 | clear_2 & exactly_1.shifted(2 * back);
    let two_or_three = at_least_2 & !at_least_4;
    Tally::from_digits(
        one_or_three | clear_4 & one_or_three.shifted(4 * back),
        two_or_three | clear_4 & two_or_three.shifted(4 * back),
        at_least_4,
    )
}

/// A captured knight loses its moves, and each knight that defended a captured piece gains one.
#[inline(always)]
fn knight_cost<S: Simd>(boards: &Boards<S>, replies: &Legality<S>) -> Tally<S> {
    let (black, knights) = (boards.by_color[Black], boards.knights & replies.free);
    let (mut lost, mut defenders) = ([Tally::of(black.zero()); 4], [Tally::of(black.zero()); 4]);
    unrolled!(at in [0, 1, 2, 3] => {
        let (sideways, lengthwise) = KNIGHT_LEAPS[at];
        let (open, guarded) = ((!black).step(sideways), knights.step(sideways));
        lost[at] = Tally::of(open.step(lengthwise)) + Tally::of(open.step(-lengthwise));
        defenders[at] = Tally::of(guarded.step(lengthwise)) + Tally::of(guarded.step(-lengthwise));
    });
    Tally::sum(lost).only_on(knights) - Tally::sum(defenders).only_on(black)
}

/// A piece blocks pushes and offers captures, and a captured pawn loses its moves.
#[inline(always)]
fn pawn_cost<S: Simd>(boards: &Boards<S>, replies: &Legality<S>) -> Tally<S> {
    let ([white, black], empty) = (boards.by_color, !boards.occupied());
    let pushers = boards.pawns & replies.movable(Axis::File);
    let (single, skipped) = (pushers.step(-8), (pushers & Rank::Seventh).step(-8));
    let double = (skipped & empty).step(-8);
    let west = (boards.pawns & replies.movable(Axis::Rising)).step(-9);
    let east = (boards.pawns & replies.movable(Axis::Falling)).step(-7);
    // Blocked squares are not black and pawns' own squares are, so the two kinds of loss can share a set.
    let lost = [
        Tally::of(single & !black | (single & empty).step(8)),
        Tally::of((double | skipped & empty.step(8)) & !black | (double & empty).step(16)),
        Tally::of((west & white).step(9)),
        Tally::of((east & white).step(7)),
    ];
    Tally::sum(lost) - (Tally::of(west) + Tally::of(east))
}
