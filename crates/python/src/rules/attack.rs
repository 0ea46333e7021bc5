//! Attacks, checks and pins, with any number of kings.

use schlagwerk_position::{Bitboard, Board, Color, Role, Square, attacks};

use super::State;

/// One side's pieces that attack a square, if `occupied` are the squares that stop sliders.
#[inline]
pub(crate) fn attackers(board: &Board, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
    board.attackers(square, occupied) & board.by_color(color)
}

pub(crate) fn sole_king(board: &Board, color: Color) -> Option<Square> {
    let kings = board.pieces(color, Role::King);
    kings.first().filter(|_| !kings.several())
}

/// The pieces that attack a king of this side.
pub(super) fn checkers_of(board: &Board, color: Color) -> Bitboard {
    let kings = board.pieces(color, Role::King).into_iter();
    kings.fold(Bitboard::EMPTY, |all, king| all | attackers(board, !color, king, board.occupied()))
}

/// The line to which a piece on `square` would be pinned, or all squares.
pub(crate) fn pin_line(board: &Board, color: Color, square: Square) -> Bitboard {
    let mut allowed = Bitboard::FULL;
    for king in board.pieces(color, Role::King) {
        let sliders = attacks::rook_rays(king) & board.straight_sliders()
            | attacks::bishop_rays(king) & board.diagonal_sliders();
        for slider in sliders & board.by_color(!color) {
            if attacks::between(king, slider) & (board.occupied() | square) == square.into() {
                allowed &= attacks::line(king, slider);
            }
        }
    }
    allowed
}

impl State {
    #[inline]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.position().map_or_else(|| checkers_of(self.board(), self.turn()), |position| position.checkers())
    }

    /// Whether the side to move could take a king.
    pub(crate) fn was_into_check(&self) -> bool {
        self.position().is_none() && checkers_of(self.board(), !self.turn()).any()
    }
}
