//! Pawns: structure, threats and passed pawns.

use schlagwerk_position::{Bitboard, Color, Rank, Role, Square, attacks};

use crate::{
    ledger::Ledger,
    survey::{Survey, half_board},
    weights::*,
};

/// The squares that `color`'s pawns would pass on their way to promotion.
#[inline(always)]
pub(crate) fn ahead_of(color: Color, pawns: Bitboard) -> Bitboard {
    let mut span = pawns.relative_to(color).0 << 8;
    span |= span << 8;
    span |= span << 16;
    span |= span << 32;
    Bitboard(span).relative_to(color)
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

#[inline(always)]
fn rank(color: Color, square: Square) -> usize {
    square.rank().relative_to(color).index()
}

impl<L: Ledger> Survey<'_, L> {
    #[inline(always)]
    pub(crate) fn passed_pawns(&self, color: Color) -> Bitboard {
        let (ours, watched) = (self.sides[color].pawns, ahead_of(!color, self.sides[!color].pawns));
        ours - watched - beside(watched) - ahead_of(!color, ours)
    }

    #[inline(always)]
    pub(crate) fn credit_pawn_structure(&mut self, color: Color, passed_pawns: Bitboard) {
        let (us, them, ledger) = (&self.sides[color], &self.sides[!color], &mut self.ledger);
        let (pawns, supported) = (us.pawns, us.attacks_by[Role::Pawn]);
        for square in pawns {
            ledger.credit(color, square, &PAWN_SQUARE, half_board(color, square));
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
        for square in pawns & passed_pawns {
            let (rank, stop) = (rank(color, square), square.wrapping_offset(color.forward()));
            ledger.credit(color, square, &PASSED, rank);
            ledger.credit_if(
                color,
                square,
                &PASSED_CONNECTED,
                rank,
                (supported | beside(pawns)).contains(square),
            );
            ledger.credit_times(color, square, &PASSED_OWN_KING, rank, stop.distance(us.king));
            ledger.credit_times(color, square, &PASSED_ENEMY_KING, rank, stop.distance(them.king));
        }
    }

    #[inline(always)]
    pub(crate) fn credit_pawn_threats(&mut self, color: Color) {
        let (us, them) = (&self.sides[color], &self.sides[!color]);
        let hitting = |victims: Bitboard| {
            [us.pawns & victims.forward(!color).east(), us.pawns & victims.forward(!color).west()]
        };
        for (kind, victims) in self.victims(!color).into_iter().enumerate() {
            for pawns in hitting(victims) {
                self.ledger.credit_each(color, pawns, &THREAT, kind);
            }
        }
        let pieces = self.board.by_color(!color) - them.pawns;
        for (term, [west, east]) in
            [(&FORK, hitting(self.board.by_color(!color))), (&PIECE_FORK, hitting(pieces))]
        {
            self.ledger.credit_each(color, west & east, term, Role::Pawn.index());
        }
        let safe = (us.attacks | !them.attacks) - them.attacks_by[Role::Pawn] - self.board.occupied();
        let pushers = us.pawns & (safe & attacks::pawns(!color, pieces)).forward(!color);
        self.ledger.credit_each(color, pushers, &PUSH_THREAT, 0);
    }

    /// What the pieces have to say about the passed pawns.
    #[inline(always)]
    pub(crate) fn credit_passed_pawns(&mut self, color: Color, passed_pawns: Bitboard) {
        let (us, them, ledger) = (&self.sides[color], &self.sides[!color], &mut self.ledger);
        let has_only_pawns = self.board.by_color(!color) == them.pawns | them.king;
        for square in us.pawns & passed_pawns {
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

            let goal = Square::new(square.file(), Rank::Eighth.relative_to(color));
            let head_start = usize::from(self.position.turn() != color);
            let outruns_king = path.len().min(5) + head_start < them.king.distance(goal);
            ledger.credit_if(color, square, &PASSED_UNSTOPPABLE, 0, has_only_pawns & outruns_king);
        }
    }
}
