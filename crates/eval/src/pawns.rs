//! Pawns: structure and passed pawns.

use schlagwerk_position::{Bitboard, Color, Rank, Role, Square};

use crate::{
    geometry::{ahead_of, beside, distance, rank},
    ledger::Ledger,
    survey::Survey,
    weights::*,
};

/// The fourth to seventh ranks, for White. Further back, no piece has much to say about a passed pawn.
const ADVANCED: Bitboard = Bitboard(0xffff_ffff << 24);

impl<L: Ledger> Survey<'_, L> {
    #[inline(always)]
    fn passed_pawns(&self, color: Color) -> Bitboard {
        let (ours, watched) = (self.sides[color].pawns, ahead_of(!color, self.sides[!color].pawns));
        ours - watched - beside(watched) - ahead_of(!color, ours)
    }

    #[inline(always)]
    pub(crate) fn credit_pawn_structure(&mut self, color: Color) {
        let (passed_pawns, candidates) = (self.passed_pawns(color), self.candidates(color));
        let (us, them, ledger) = (&self.sides[color], &self.sides[!color], &mut self.ledger);
        let (pawns, supported) = (us.pawns, us.attacks_by[Role::Pawn]);
        for square in pawns {
            ledger.credit(color, square, &PAWN_SQUARE, us.view(square));
            ledger.credit_if(color, square, &SUPPORTED, rank(color, square), supported.contains(square));
            ledger.credit_if(color, square, &PHALANX, rank(color, square), beside(pawns).contains(square));
        }
        let can_be_supported = beside(pawns | ahead_of(color, pawns));
        let isolated = pawns - can_be_supported - beside(ahead_of(!color, pawns));
        let backward = (pawns & them.attacks_by[Role::Pawn].forward(!color)) - can_be_supported - isolated;
        let opposed = ahead_of(!color, them.pawns);
        ledger.credit_each(color, pawns, &WORTH, Role::Pawn.index());
        ledger.credit_each(color, pawns & ahead_of(!color, pawns), &DOUBLED, 0);
        for (term, squares) in [(&ISOLATED, isolated), (&BACKWARD, backward)] {
            ledger.credit_each(color, squares & opposed, term, 0);
            ledger.credit_each(color, squares - opposed, term, 1);
        }
        for square in candidates - passed_pawns {
            ledger.credit(color, square, &CANDIDATE, rank(color, square));
        }
        for square in passed_pawns {
            let (rank, stop) = (rank(color, square), square.wrapping_offset(color.forward()));
            ledger.credit(color, square, &PASSED, rank);
            ledger.credit_if(
                color,
                square,
                &PASSED_CONNECTED,
                rank,
                (supported | beside(pawns)).contains(square),
            );
            ledger.credit_times(color, square, &PASSED_OWN_KING, rank, distance(us.king, stop));
            ledger.credit_times(color, square, &PASSED_ENEMY_KING, rank, distance(them.king, stop));
        }
    }

    /// Pawns with an open file ahead, that a neighbour can help past the one sentry in their way.
    #[inline(always)]
    fn candidates(&self, color: Color) -> Bitboard {
        let (us, watched) = (&self.sides[color], ahead_of(!color, self.sides[!color].pawns));
        let helped = us.attacks_by[Role::Pawn] | beside(us.pawns);
        (us.pawns & helped) - watched - (watched.east() & watched.west())
    }

    /// What the pieces have to say about the passed pawns.
    #[inline(always)]
    pub(crate) fn credit_passed_pawns(&mut self, color: Color) {
        let passed_pawns = self.passed_pawns(color);
        let (us, them, ledger) = (&self.sides[color], &self.sides[!color], &mut self.ledger);

        for square in passed_pawns & ADVANCED.relative_to(color) {
            let (rank, stop) = (rank(color, square), square.wrapping_offset(color.forward()));
            let path = ahead_of(color, square.into());
            let is_blocked = self.board.occupied().contains(stop);
            ledger.credit_if(color, square, &PASSED_BLOCKED, rank, is_blocked);
            ledger.credit_if(
                color,
                square,
                &PASSED_SAFE_STEP,
                rank,
                !is_blocked & !them.attacks.contains(stop),
            );
            ledger.credit_if(color, square, &PASSED_ESCORTED, rank, us.attacks.contains(stop));
            ledger.credit_if(
                color,
                square,
                &PASSED_FREE_PATH,
                rank,
                (path & (them.attacks | self.board.by_color(!color))).is_empty(),
            );
        }
        if self.board.by_color(!color) == them.pawns | them.king {
            for square in passed_pawns {
                let goal = Square::new(square.file(), Rank::Eighth.relative_to(color));
                let moves = distance(square, goal).min(5) + usize::from(self.position.turn() != color);
                ledger.credit_if(color, square, &PASSED_UNSTOPPABLE, 0, moves < distance(them.king, goal));
            }
        }
    }
}
