//! Kings: shelter, and the enemy's attack.

use schlagwerk_position::{Bitboard, Color, File, Role, attacks};

use crate::{
    geometry::{distance, rank},
    ledger::Ledger,
    survey::Survey,
    weights::*,
};

impl<L: Ledger> Survey<'_, L> {
    #[inline(always)]
    pub(crate) fn credit_shelter(&mut self, color: Color) {
        let king = self.sides[color].king;
        let (rank, file) = (rank(color, king), king.file().index());
        self.ledger.credit(color, king, &KING_SQUARE, 4 * rank + file.min(7 - file));
        for (row, side) in [color, !color].into_iter().enumerate() {
            let nearest = self.sides[side].pawns.into_iter().map(|pawn| distance(king, pawn)).min();
            self.ledger.credit(color, king, &KING_TO_PAWN, 8 * row + nearest.unwrap_or(0));
        }
        let not_behind = Bitboard(!0 << (8 * rank));
        let middle = file.clamp(1, 6);
        for file in [middle - 1, middle, middle + 1] {
            let nearest_rank = |side: Color| {
                (self.sides[side].pawns.relative_to(color) & not_behind & File::wrapping(file))
                    .first_or_a1()
                    .rank()
                    .index()
            };
            let (ours, theirs) = (nearest_rank(color), nearest_rank(!color));
            let is_blocked = ours > 0 && theirs == ours + 1;
            self.ledger.credit(color, king, &SHELTER, 8 * file.min(7 - file) + ours);
            self.ledger.credit(color, king, &STORM, 8 * usize::from(is_blocked) + theirs);
        }
    }

    #[inline(always)]
    pub(crate) fn credit_king_attack(&mut self, color: Color) {
        let (us, them, ledger) = (&self.sides[color], &self.sides[!color], &mut self.ledger);
        let (king, occupied) = (us.king, self.board.occupied());
        let has_queen = self.board.pieces(!color, Role::Queen).any();
        if !has_queen && (self.board.by_color(!color) - them.pawns - them.king).len() < 3 {
            return;
        }
        let barely_held =
            !us.attacks | ((us.attacks_by[Role::King] | us.attacks_by[Role::Queen]) - us.attacks_twice);
        let weak = them.attacks & barely_held;
        let (weak_zone, safe) = ((weak & us.king_zone).len(), !us.attacks | weak & them.attacks_twice);

        let (diagonals, lines) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let checking_squares = [attacks::knight(king), diagonals, lines, diagonals | lines];
        let (mut all_checks, mut safe_checkers) = (Bitboard::EMPTY, 0);
        for (slot, squares) in checking_squares.into_iter().enumerate() {
            let checks = (squares & them.attacks_by[slot + 1]) - self.board.by_color(!color);
            all_checks |= checks;
            safe_checkers += usize::from((checks & safe).any());
            ledger.credit_if(color, king, &SAFE_CHECK, slot, (checks & safe).any());
        }
        ledger.credit_times(color, king, &UNSAFE_CHECK, 0, (all_checks - safe).len());
        ledger.credit_times(color, king, &EXPOSURE, 0, ((diagonals | lines) - occupied).len());

        let queen = usize::from(has_queen);
        ledger.credit_times(color, king, &BESIEGERS, queen, them.besiegers);
        ledger.credit_times(color, king, &WEAK_ZONE, queen, weak_zone);
        let pressure = them.besiegers + weak_zone + safe_checkers;
        ledger.credit(color, king, &PRESSURE, 8 * queen + pressure.min(7));
    }
}
