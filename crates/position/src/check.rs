//! Checks, pins and threats.

use crate::{Bitboard, Color, Move, Position, Role, Square, attacks, movegen::for_each_padded};

impl Position {
    /// The pieces that give check to the side to move.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.state.checkers
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether a side is in check. Only the side to move can be.
    #[inline]
    pub fn is_in_check(&self, color: Color) -> bool {
        color == self.turn() && self.is_check()
    }

    /// The pieces of the side to move that alone shield their king from a slider.
    #[inline]
    pub fn pinned(&self) -> Bitboard {
        self.state.pinned
    }

    /// The pinned pieces of either side.
    #[inline]
    pub fn pinned_of(&self, color: Color) -> Bitboard {
        if color == self.turn() { self.pinned() } else { self.slider_checks_and_pins(color).1 }
    }

    /// The pieces of `color` that attack a square, pinned or not.
    #[inline]
    pub fn attackers(&self, color: Color, square: Square) -> Bitboard {
        self.board.attackers(square, self.board.occupied()) & self.board.by_color(color)
    }

    /// The squares that the pieces of `color` attack or defend, pinned or not.
    #[inline]
    pub fn threatened_by(&self, color: Color) -> Bitboard {
        self.threats(color, self.board.occupied())
    }

    /// Whether a legal move gives check.
    ///
    /// ```
    /// use schlagwerk_position::Position;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/4N3/K3R3 w".parse()?;
    /// assert!(position.gives_check(position.parse_move("Nc3")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        if !mv.is_plain() {
            return self.after(mv).is_check();
        }
        let (board, color) = (&self.board, self.turn());
        let (king, from) = (self.king(!color), mv.from());
        let occupied = (board.occupied() - from) | mv.to();
        // Each set loses what the move takes, and follows the moving piece if it holds it.
        let moved =
            |set: Bitboard| set & (self.us() - from) | Bitboard::from(mv.to()).only_if(set.contains(from));
        let checkers = attacks::pawn(!color, king) & moved(board.by_role(Role::Pawn))
            | attacks::knight(king) & moved(board.by_role(Role::Knight))
            | attacks::bishop(king, occupied) & moved(board.diagonal_sliders())
            | attacks::rook(king, occupied) & moved(board.straight_sliders());
        checkers.any()
    }

    /// The squares where the king of the side to move would be in check.
    #[inline(always)]
    pub(crate) fn king_danger(&self) -> Bitboard {
        self.threats(!self.turn(), self.board.occupied() - self.king(self.turn()))
    }

    #[inline(always)]
    fn threats(&self, color: Color, occupied: Bitboard) -> Bitboard {
        let (board, side) = (&self.board, self.board.by_color(color));
        let mut threats =
            attacks::pawns(color, board.pieces(color, Role::Pawn)) | attacks::king(self.king(color));
        for_each_padded!(2, (from, real) in board.pieces(color, Role::Knight) => {
            threats |= attacks::knight(from) & real;
        });
        for_each_padded!(3, (from, real) in board.diagonal_sliders() & side => {
            threats |= attacks::bishop(from, occupied) & real;
        });
        for_each_padded!(3, (from, real) in board.straight_sliders() & side => {
            threats |= attacks::rook(from, occupied) & real;
        });
        threats
    }

    /// Caches the checkers and pins of `color`, who is to move.
    #[inline(always)]
    pub(crate) fn update_check_state(&mut self, color: Color) {
        let king = self.king(color);
        let leapers = attacks::knight(king) & self.board.by_role(Role::Knight)
            | attacks::pawn(color, king) & self.board.by_role(Role::Pawn);
        let (sliders, pinned) = self.slider_checks_and_pins(color);
        self.state.checkers = leapers & self.board.by_color(!color) | sliders;
        self.state.pinned = pinned;
    }

    #[inline(always)]
    fn slider_checks_and_pins(&self, color: Color) -> (Bitboard, Bitboard) {
        let (king, occupied) = (self.king(color), self.board.occupied());
        let (mut checkers, mut shields) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for slider in self.board.sliders_in_line(king) & self.board.by_color(!color) {
            let blockers = attacks::between(king, slider) & occupied;
            checkers |= Bitboard::from(slider).only_if(blockers.is_empty());
            shields |= blockers.only_if(!blockers.several());
        }
        (checkers, shields & self.board.by_color(color))
    }
}
