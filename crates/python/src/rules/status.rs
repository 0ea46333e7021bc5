//! Why a board could not have come from a game.

use schlagwerk_position::{Bitboard, Color, Role, Square, attacks};

use super::{State, attackers};

impl State {
    /// The bits of python-chess's `Status`.
    pub(crate) fn status(&self) -> u32 {
        let board = self.board();
        let kings = Color::ALL.map(|color| board.pieces(color, Role::King));
        let faults = [
            board.occupied().is_empty(),
            kings.iter().any(|kings| kings.is_empty()),
            kings.iter().any(|kings| kings.several()),
            (board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).any(),
            self.fields.castling_rights != self.clean_castling_rights(),
            self.fields.ep_square != self.valid_ep_square(),
            self.was_into_check(),
            self.ours(Role::King).into_iter().any(|king| self.has_impossible_check(king)),
            Color::ALL.into_iter().any(|color| self.has_too_much_material(color)),
        ];
        faults.into_iter().zip(0..).map(|(fault, bit)| u32::from(fault) << bit).sum()
    }

    /// Whether a side has more pieces than promotions of its missing pawns explain.
    fn has_too_much_material(&self, color: Color) -> bool {
        let of = |role| self.board().pieces(color, role);
        let allowances = [
            (of(Role::Pawn), 0),
            (of(Role::Knight), 2),
            (of(Role::Bishop) & Bitboard::DARK_SQUARES, 1),
            (of(Role::Bishop) - Bitboard::DARK_SQUARES, 1),
            (of(Role::Rook), 2),
            (of(Role::Queen), 1),
            (of(Role::King), 1),
        ];
        allowances.iter().map(|(pieces, allowed)| pieces.len().saturating_sub(*allowed)).sum::<usize>() > 8
    }

    /// Whether no last move can have given the checks on a king.
    fn has_impossible_check(&self, king: Square) -> bool {
        let (board, turn) = (self.board(), self.turn());
        let checkers = attackers(board, !turn, king, board.occupied());
        if checkers.is_empty() {
            return false;
        }
        if let Some(skipped) = self.valid_ep_square().map(Bitboard::from) {
            let (start, pawn) = (skipped.forward(turn), skipped.forward(!turn));
            let was_in_check =
                (attackers(board, !turn, king, (board.occupied() - pawn) | start) - pawn).any();
            return checkers.several() || checkers != pawn && was_in_check;
        }
        let steppers = checkers - board.straight_sliders() - board.diagonal_sliders();
        let (first, last) = (checkers.first_or_a1(), checkers.last().unwrap_or(king));
        checkers.len() > 2
            || steppers.several()
            || (checkers & attacks::bishop_rays(king)).several()
            || attacks::line(first, last).contains(king) && first != last
    }
}
