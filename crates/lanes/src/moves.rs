//! White's legal moves in every lane, piece by piece.

use fearless_simd::prelude::*;
use schlagwerk_position::{
    Bitboard,
    Color::{Black, White},
    Rank, Role,
};

use crate::{Bits, Boards, Legality, Mask, for_each_axis, unrolled};

/// The plain moves of one piece in each lane. A lane without such a piece has no targets.
pub struct PieceMoves<S: Simd> {
    /// The kind of piece, which is the same in all lanes.
    pub role: Role,
    /// Its square.
    pub from: Bits<S>,
    /// The squares that it may go to.
    pub targets: Bits<S>,
}

/// Receives White's legal moves.
pub trait MoveVisitor<S: Simd> {
    /// Plain moves of one piece other than a pawn.
    fn piece(&mut self, moves: PieceMoves<S>);

    /// Plain moves of pawns, each from `step` squares before its target.
    fn pawns(&mut self, step: i32, targets: Bits<S>);

    /// The positions after a castling, en passant or promotion, in the lanes where there is one.
    fn special(&mut self, children: &Boards<S>, lanes: Mask<S>);
}

impl<S: Simd> Boards<S> {
    /// Hands all of White's legal moves to the visitor. `legality` is White's.
    #[inline(always)]
    pub fn visit_moves(&self, legality: &Legality<S>, visitor: &mut impl MoveVisitor<S>) {
        let (us, king) = (self.by_color[White], self.king(White));
        let targets = king.king_attacks() & !(us | legality.danger);
        visitor.piece(PieceMoves { role: Role::King, from: king, targets });

        let mut knights = self.knights & legality.free;
        while let Some(from) = knights.pop_first() {
            let targets = from.knight_attacks() & legality.targets;
            visitor.piece(PieceMoves { role: Role::Knight, from, targets });
        }
        self.visit_sliders(Role::Bishop, us & self.diagonal & !self.straight, legality, visitor);
        self.visit_sliders(Role::Rook, us & self.straight & !self.diagonal, legality, visitor);
        self.visit_sliders(Role::Queen, us & self.straight & self.diagonal, legality, visitor);

        let pawn_targets = self.pawn_targets(legality);
        unrolled!((step, targets) in [pawn_targets[0], pawn_targets[1], pawn_targets[2], pawn_targets[3]] => {
            visitor.pawns(step, targets & !Bitboard::BACK_RANKS);
        });
        if (self.pawns & us & Rank::Seventh).any_lane() {
            for (step, targets) in pawn_targets {
                self.visit_promotions(step, targets & Bitboard::BACK_RANKS, visitor);
            }
        }
        self.visit_castlings(legality, visitor);
        self.visit_en_passant(visitor);
    }

    #[inline(always)]
    fn visit_sliders(
        &self,
        role: Role,
        mut sliders: Bits<S>,
        legality: &Legality<S>,
        visitor: &mut impl MoveVisitor<S>,
    ) {
        while let Some(from) = sliders.pop_first() {
            let mut reach = from.zero();
            for_each_axis!(axis, direction => {
                if role == Role::Queen || axis.is_diagonal() == (role == Role::Bishop) {
                    reach |= (from & legality.movable(axis)).ray(!self.occupied(), direction);
                }
            });
            let targets = reach & legality.targets;
            visitor.piece(PieceMoves { role, from, targets });
        }
    }

    #[inline(always)]
    fn visit_promotions(&self, step: i32, mut targets: Bits<S>, visitor: &mut impl MoveVisitor<S>) {
        while let Some(to) = targets.pop_first() {
            let mut bare = self.after(White, to.shifted(-step), to);
            bare.pawns &= !to;
            let (diagonal, straight, lanes) = (bare.diagonal | to, bare.straight | to, !to.is_empty());
            visitor.special(&Self { knights: bare.knights | to, ..bare }, lanes);
            visitor.special(&Self { diagonal, ..bare }, lanes);
            visitor.special(&Self { straight, ..bare }, lanes);
            visitor.special(&Self { diagonal, straight, ..bare }, lanes);
        }
    }

    #[inline(always)]
    fn visit_castlings(&self, legality: &Legality<S>, visitor: &mut impl MoveVisitor<S>) {
        let rooks = self.castling_candidates(legality, self.occupied());
        if !rooks.any_lane() {
            return;
        }
        for castling in self.castlings(White, rooks) {
            let rook = castling.legal_rook(self.occupied(), legality.danger);
            if rook.any_lane() {
                let (king_move, rook_move) =
                    (self.king(White) ^ castling.king_target, rook ^ castling.rook_target);
                // White's lost rights are left standing: only Black's moves are counted from here.
                let mut children = Self {
                    kings: self.kings ^ king_move,
                    straight: self.straight ^ rook_move,
                    en_passant: rook.zero(),
                    ..*self
                };
                children.by_color[White] ^= king_move ^ rook_move;
                visitor.special(&children, !rook.is_empty());
            }
        }
    }

    #[inline(always)]
    fn visit_en_passant(&self, visitor: &mut impl MoveVisitor<S>) {
        let mut candidates = self.en_passant_candidates(White);
        while let Some(from) = candidates.pop_first() {
            let victim = self.en_passant.shifted(-White.forward());
            let mut children = self.after(White, from, self.en_passant);
            children.pawns &= !victim;
            children.by_color[Black] &= !victim;
            visitor.special(&children, self.en_passant_is_legal(White, from));
        }
    }
}
