//! Kings: shelter, and the enemy's attack.

use schlagwerk_position::{Bitboard, Color, File, Role, attacks};

use crate::{
    ledger::Ledger,
    survey::{Survey, half_board},
    weights::*,
};

impl<L: Ledger> Survey<'_, L> {
    #[inline(always)]
    pub(crate) fn credit_shelter(&mut self, color: Color) {
        let king = self.sides[color].king;
        self.ledger.credit(color, king, &KING_SQUARE, half_board(color, king));
        let not_behind = Bitboard(!0 << (8 * king.rank().relative_to(color).index()));
        let middle = king.file().index().clamp(1, 6);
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
        let queen_row = 8 * usize::from(self.board.pieces(!color, Role::Queen).any());
        let barely_held =
            !us.attacks | ((us.attacks_by[Role::King] | us.attacks_by[Role::Queen]) - us.attacks_twice);
        let weak = them.attacks & barely_held;
        ledger.credit(color, king, &BESIEGERS, queen_row + them.besiegers.min(7));
        ledger.credit(color, king, &WEAK_ZONE, queen_row + (weak & us.king_zone).len().min(7));

        let (diagonals, lines) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        ledger.credit(
            color,
            king,
            &EXPOSURE,
            ((diagonals | lines) - self.board.by_color(color)).len().min(15),
        );
        let safe = !us.attacks | weak & them.attacks_twice;
        let checking_squares = [attacks::knight(king), diagonals, lines, diagonals | lines];
        for (slot, squares) in checking_squares.into_iter().enumerate() {
            let checks = (squares & them.attacks_by[slot + 1]) - self.board.by_color(!color);
            ledger.credit_if(color, king, &SAFE_CHECK, queen_row / 2 + slot, (checks & safe).any());
            ledger.credit_if(color, king, &UNSAFE_CHECK, slot, (checks - safe).any());
        }
    }
}
