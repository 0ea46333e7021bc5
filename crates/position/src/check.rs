//! Checks, pins and threats.

use crate::{Bitboard, Color, Move, Piece, Position, Role, Square, attacks};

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
        if color == self.turn() { self.pinned() } else { self.shields_of_waiting_king() & self.them() }
    }

    /// The enemy sliders that pin a piece of `color`.
    #[inline]
    pub fn pinners(&self, color: Color) -> Bitboard {
        let (king, pinned) = (self.king(color), self.pinned_of(color));
        let pins = |&slider: &Square| {
            let blockers = attacks::between(king, slider) & self.board.occupied();
            !blockers.several() & (blockers & pinned).any()
        };
        (self.board.sliders_in_line(king) & self.board.by_color(!color)).into_iter().filter(pins).collect()
    }

    /// The squares from which a piece of the side to move would give check, as the board stands.
    #[doc(alias = "check_squares")]
    #[inline]
    pub fn checking_squares(&self, role: Role) -> Bitboard {
        let (enemy, occupied) = (!self.turn(), self.board.occupied());
        attacks::of(Piece::new(enemy, role), self.king(enemy), occupied).only_if(role != Role::King)
    }

    /// The pieces of the side to move that give a discovered check if they leave their line.
    #[inline]
    pub fn discoverers(&self) -> Bitboard {
        self.shields_of_waiting_king() & self.us()
    }

    /// The pieces of `color` that attack a square, pinned or not.
    #[inline]
    pub fn attackers(&self, color: Color, square: Square) -> Bitboard {
        self.board.attackers_of(color, square, self.board.occupied())
    }

    /// The squares that the pieces of `color` attack or defend, pinned or not.
    #[inline]
    pub fn threatened_by(&self, color: Color) -> Bitboard {
        self.threats(color, self.board.occupied())
    }

    /// [`Self::threatened_by`] for the pieces of one role.
    #[doc(alias = "attacks_by")]
    #[inline(always)]
    pub fn threatened_by_role(&self, color: Color, role: Role) -> Bitboard {
        let pieces = self.board.pieces(color, role);
        if role == Role::Pawn {
            return attacks::pawns(color, pieces);
        }
        pieces
            .into_iter()
            .map(|from| attacks::of(Piece::new(color, role), from, self.board.occupied()))
            .collect()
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
        self.check_state_after(mv, self.mover(mv)).0.any()
    }

    /// Whether the king of the side to move would be safe after a step to `to`. For one square this beats
    /// [`Self::king_danger`], and looking up the sliders' attacks, since few pieces are in line with it.
    #[inline(always)]
    pub(crate) fn is_safe_step(&self, to: Square) -> bool {
        let their_king = attacks::king(to) & self.board.by_role(Role::King) & self.them();
        let blockers = self.board.occupied() - self.king(self.turn());
        let suspects = self.suspects(to) | their_king;
        suspects.into_iter().all(|from| (attacks::between(to, from) & blockers).any())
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
        for from in board.pieces(color, Role::Knight) {
            threats |= attacks::knight(from);
        }
        for from in board.diagonal_sliders() & side {
            threats |= attacks::bishop(from, occupied);
        }
        for from in board.straight_sliders() & side {
            threats |= attacks::rook(from, occupied);
        }
        threats
    }

    /// Caches the checkers and pins of the side to move, from the board alone.
    #[inline]
    pub(crate) fn update_check_state(&mut self) {
        let king = self.king(self.turn());
        let suspects = self.suspects(king);
        (self.state.checkers, self.state.pinned) = checks_and_pins(king, suspects, self.us(), self.them());
    }

    /// The waiting side's pieces, other than its king, that would attack a square on an empty board.
    #[inline(always)]
    fn suspects(&self, square: Square) -> Bitboard {
        let leapers = attacks::pawn(self.turn(), square) & self.board.by_role(Role::Pawn)
            | attacks::knight(square) & self.board.by_role(Role::Knight);
        (leapers | self.board.sliders_in_line(square)) & self.them()
    }

    /// The opponent's checkers and pins after a plain move, from the board before it. No knight or pawn but
    /// the moving one can give check.
    #[inline(always)]
    pub(crate) fn check_state_after(&self, mv: Move, moved: Piece) -> (Bitboard, Bitboard) {
        let (king, stayers) = (self.king(!self.turn()), self.us() - mv.from());
        let arrival = attacks::unblocked_towards(moved, king) & mv.to();
        let suspects = self.board.sliders_in_line(king) & stayers | arrival;
        // Among quiet moves it is easy to predict that there is no suspect, and among captures it is not.
        if (suspects | self.them() & mv.to()).is_empty() {
            return (Bitboard::EMPTY, Bitboard::EMPTY);
        }
        checks_and_pins(king, suspects, self.them() - mv.to(), stayers | mv.to())
    }

    /// The pieces of either side that alone stand between the waiting side's king and a slider.
    #[inline(always)]
    fn shields_of_waiting_king(&self) -> Bitboard {
        let king = self.king(!self.turn());
        let blockers = |slider| attacks::between(king, slider) & self.board.occupied();
        let lines = (self.board.sliders_in_line(king) & self.us()).into_iter().map(blockers);
        lines.map(|blockers| blockers.only_if(!blockers.several())).collect()
    }
}

/// Which of the `suspects`, that would attack the king on an empty board, give check, and which `friends` of
/// the king they pin.
#[inline(always)]
fn checks_and_pins(
    king: Square,
    mut suspects: Bitboard,
    friends: Bitboard,
    enemies: Bitboard,
) -> (Bitboard, Bitboard) {
    // Whether there is a first suspect cannot be predicted, and a second is rare, so one round always runs.
    let occupied = (friends | enemies).only_if(suspects.any());
    let (mut checkers, mut shields) = (Bitboard::EMPTY, Bitboard::EMPTY);
    loop {
        let (blockers, rest) =
            (attacks::between(king, suspects.first_or_a1()) & occupied, suspects.without_first());
        checkers |= (suspects ^ rest).only_if(blockers.is_empty());
        shields |= blockers.only_if(!blockers.several());
        suspects = rest;
        if suspects.is_empty() {
            return (checkers, shields & friends);
        }
    }
}
