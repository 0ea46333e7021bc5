//! Checks, pins and attacked squares, from rays cast by the king and by the enemy's sliders.

use fearless_simd::prelude::*;
use schlagwerk_position::{Color, Rank, Square};

use crate::{Axis, Bits, Boards, for_each_axis, unrolled};

/// What the side to move must respect.
#[derive(Clone, Copy)]
pub struct Legality<S: Simd> {
    /// The side to move.
    pub color: Color,
    /// The squares where the king would be in check.
    pub danger: Bits<S>,
    /// The squares that other pieces may go to: not their own side's, and in check only those that end it.
    pub targets: Bits<S>,
    /// The mover's pieces that are not pinned.
    pub free: Bits<S>,
    /// For each axis, the mover's pieces that are pinned along it.
    pinned: [Bits<S>; 4],
}

impl<S: Simd> Legality<S> {
    /// The mover's pieces that no pin keeps from moving along an axis.
    #[inline(always)]
    pub fn movable(&self, axis: Axis) -> Bits<S> {
        self.free | self.pinned[axis as usize]
    }
}

/// The squares of a castling in each lane.
pub struct Castling<S: Simd> {
    /// Empty in lanes that have no such castling.
    pub rook: Bits<S>,
    /// Where the king lands.
    pub king_target: Bits<S>,
    /// Where the rook lands.
    pub rook_target: Bits<S>,
    /// The squares that must not be attacked.
    pub king_path: Bits<S>,
    /// The squares that must be empty.
    pub clear: Bits<S>,
}

impl<S: Simd> Castling<S> {
    /// The rook, in the lanes where the castling is legal.
    #[inline(always)]
    pub fn legal_rook(&self, occupied: Bits<S>, danger: Bits<S>) -> Bits<S> {
        self.rook.only_if((self.clear & occupied | self.king_path & danger).is_empty())
    }
}

impl<S: Simd> Boards<S> {
    /// The checks, pins and attacked squares that `color` must respect.
    #[inline(always)]
    pub fn legality(&self, color: Color) -> Legality<S> {
        let (us, them) = (self.by_color[color], self.by_color[!color]);
        let (king, empty) = (self.king(color), !self.occupied());
        let mut danger = self.leaper_attacks(!color);
        let mut checkers = self.leaping_checkers(color);
        // Where a slider's ray meets the king's from the other side lies a pinned piece or a line of check.
        let mut meetings = [king.zero(); 4];
        for_each_axis!(axis, direction => {
            let sliders = self.sliders(axis) & them;
            let (attacked, seen) = (sliders.ray(empty, direction), king.ray(empty, -direction));
            meetings[axis as usize] |= attacked & seen;
            checkers |= seen & sliders;
            danger |= attacked | (attacked & king).step(direction);
        });
        let lines = meetings[0] | meetings[1] | meetings[2] | meetings[3];
        let evasions = (checkers | lines & empty).only_if(checkers.without_first().is_empty());
        Legality {
            color,
            danger,
            targets: evasions | (!us).only_if(checkers.is_empty()),
            free: us & !lines,
            pinned: [meetings[0] & us, meetings[1] & us, meetings[2] & us, meetings[3] & us],
        }
    }

    /// The squares that the pieces of `color` attack.
    #[inline(always)]
    pub fn attacks(&self, color: Color) -> Bits<S> {
        let mut attacks = self.leaper_attacks(color);
        for_each_axis!(axis, direction => {
            attacks |= (self.sliders(axis) & self.by_color[color]).ray(!self.occupied(), direction);
        });
        attacks
    }

    /// Whether an en passant capture by `color` from one square leaves its king out of check. Two pawns
    /// leave their squares at once, which pins do not cover, so the king's rays are cast afresh.
    #[inline(always)]
    pub fn en_passant_is_legal(&self, color: Color, from: Bits<S>) -> crate::Mask<S> {
        let victim = self.en_passant.shifted(-color.forward());
        let empty = !(self.occupied() ^ (from | victim | self.en_passant));
        let mut checkers = self.leaping_checkers(color) & !victim;
        for_each_axis!(axis, direction => {
            checkers |= self.king(color).ray(empty, direction) & self.sliders(axis) & self.by_color[!color];
        });
        checkers.is_empty() & !from.is_empty()
    }

    /// The pawns of `color` that attack the en passant square.
    #[inline(always)]
    pub fn en_passant_candidates(&self, color: Color) -> Bits<S> {
        self.en_passant.pawn_attacks(!color) & self.pawns & self.by_color[color]
    }

    /// The rooks with the right to castle that are the first of `blockers` beside the king: one on each
    /// wing at most. A pinned rook is left out, since it shields the king's target from the corner.
    #[inline(always)]
    pub fn castling_candidates(&self, legality: &Legality<S>, blockers: Bits<S>) -> Bits<S> {
        let king = self.king(legality.color);
        (king.ray(!blockers, 1) | king.ray(!blockers, -1)) & self.castling_rooks & legality.free
    }

    /// The long and the short castling with [candidate](Self::castling_candidates) rooks.
    #[inline(always)]
    pub fn castlings(&self, color: Color, rooks: Bits<S>) -> [Castling<S>; 2] {
        let west = self.king(color).below();
        [
            self.castling(color, rooks & west, Square::C1, Square::D1),
            self.castling(color, rooks & !west, Square::G1, Square::F1),
        ]
    }

    #[inline(always)]
    fn castling(&self, color: Color, rook: Bits<S>, king_target: Square, rook_target: Square) -> Castling<S> {
        let king = self.king(color);
        let king_target = king.constant(1 << king_target.relative_to(color).index());
        let rook_target = king.constant(1 << rook_target.relative_to(color).index());
        let king_path = king.span_to(king_target);
        let clear = (king_path | rook.span_to(rook_target)) & !(king | rook);
        Castling { rook, king_target, rook_target, king_path, clear }
    }

    /// The legal targets of the mover's pawns, set by set, each with the step that leads there.
    #[inline(always)]
    pub fn pawn_targets(&self, legality: &Legality<S>) -> [(i32, Bits<S>); 4] {
        let (color, empty) = (legality.color, !self.occupied());
        let forward = color.forward();
        let pushed = (self.pawns & legality.movable(Axis::File)).step(forward) & empty;
        let doubled = (pushed & Rank::Third.relative_to(color)).step(forward) & empty;
        let mut sets =
            [(forward, pushed), (2 * forward, doubled), (forward - 1, empty), (forward + 1, empty)];
        unrolled!(set in [2, 3] => {
            let (step, targets) = &mut sets[set];
            *targets = (self.pawns & legality.movable(Axis::of(*step))).step(*step) & self.by_color[!color];
        });
        unrolled!(set in [0, 1, 2, 3] => { sets[set].1 &= legality.targets });
        sets
    }

    #[inline(always)]
    fn leaper_attacks(&self, color: Color) -> Bits<S> {
        let side = self.by_color[color];
        (self.pawns & side).pawn_attacks(color)
            | (self.knights & side).knight_attacks()
            | self.king(color).king_attacks()
    }

    #[inline(always)]
    fn leaping_checkers(&self, color: Color) -> Bits<S> {
        let king = self.king(color);
        (king.pawn_attacks(color) & self.pawns | king.knight_attacks() & self.knights) & self.by_color[!color]
    }
}
