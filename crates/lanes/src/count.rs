//! Counting legal moves. Moves in one direction never share a target, so each direction is one population
//! count however many pieces there are.

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;
use schlagwerk_position::{Bitboard, Color, Position, SimdLevel};

use crate::{
    Bits, Boards, KNIGHT_LEAPS, Legality,
    boards::{BATCH, Batch},
    for_each_axis, unrolled,
};

impl<S: Simd> Boards<S> {
    /// The number of legal moves that `color` has in each lane.
    #[inline(always)]
    pub fn count_moves(&self, color: Color) -> Bits<S> {
        let legality = self.legality(color);
        let rooks = self.castling_candidates(&legality, self.occupied());
        self.count_piece_moves(&legality)
            + self.count_king_moves(color, legality.danger, rooks)
            + self.count_en_passant(color)
    }

    /// The moves of all but the king, without en passant.
    #[inline(always)]
    pub fn count_piece_moves(&self, legality: &Legality<S>) -> Bits<S> {
        let [(_, pushes), (_, doubles), (_, west), (_, east)] = self.pawn_targets(legality);
        // Pushes end on empty squares and captures do not, so they can share a count.
        let mut count = (pushes | doubles | west).len() + east.len();
        if ((pushes | west | east) & Bitboard::BACK_RANKS).any_lane() {
            let promotions =
                ((pushes | west) & Bitboard::BACK_RANKS).len() + (east & Bitboard::BACK_RANKS).len();
            count += promotions + promotions + promotions;
        }
        let knights = self.knights & legality.free;
        unrolled!((sideways, lengthwise) in [KNIGHT_LEAPS[0], KNIGHT_LEAPS[1], KNIGHT_LEAPS[2], KNIGHT_LEAPS[3]] => {
            let turned = knights.step(sideways);
            count += (turned & legality.targets.step(lengthwise)).len() + (turned & legality.targets.step(-lengthwise)).len();
        });
        for_each_axis!(axis, direction => {
            let sliders = self.sliders(axis) & legality.movable(axis);
            count += (sliders.ray(!self.occupied(), direction) & legality.targets).len();
        });
        count
    }

    /// The king's steps, and its castlings with [candidate](Self::castling_candidates) rooks.
    #[inline(always)]
    pub fn count_king_moves(&self, color: Color, danger: Bits<S>, rooks: Bits<S>) -> Bits<S> {
        // A castling rook's square is never a step's target, so they can share a count.
        let mut targets = self.king(color).king_attacks() & !(self.by_color[color] | danger);
        if rooks.any_lane() {
            let [long, short] = self.castlings(color, rooks);
            targets |= long.legal_rook(self.occupied(), danger) | short.legal_rook(self.occupied(), danger);
        }
        targets.len()
    }

    #[inline(always)]
    fn count_en_passant(&self, color: Color) -> Bits<S> {
        let mut candidates = self.en_passant_candidates(color);
        let mut count = candidates.zero();
        while let Some(from) = candidates.pop_first() {
            count += from.constant(1).only_if(self.en_passant_is_legal(color, from));
        }
        count
    }
}

/// The number of legal moves in each of many unrelated positions, counted in lanes.
///
/// ```
/// use schlagwerk_position::{Position, SimdLevel};
///
/// let positions = [Position::default(), "4k3/8/8/8/8/8/8/4K3 b".parse()?];
/// assert_eq!(schlagwerk_lanes::count_moves(&positions, SimdLevel::detect()), [20, 5]);
/// # Ok::<(), schlagwerk_position::FenError>(())
/// ```
pub fn count_moves(positions: &[Position], simd: SimdLevel) -> Vec<u16> {
    dispatch!(simd.token(), simd => count_each(simd, positions))
}

#[simd]
fn count_each<S: Simd>(simd: S, positions: &[Position]) -> Vec<u16> {
    let mut counts = Vec::with_capacity(positions.len() + BATCH);
    let mut batch = Batch::default();
    for chunk in positions.chunks(BATCH) {
        for (slot, position) in chunk.iter().enumerate() {
            batch.set(slot, position);
        }
        batch.len = chunk.len();
        for slot in (0..chunk.len()).step_by(Bits::<S>::LANES) {
            let lanes = batch.load(simd, slot).count_moves(Color::White).0;
            counts.extend(lanes.as_slice().iter().map(|&count| count as u16));
        }
    }
    counts.truncate(positions.len());
    counts
}
