//! Where one piece may go, and whether one move is legal.

use crate::{Bitboard, Move, Piece, Position, Role, Square, attacks};

impl Position {
    /// Whether a move is legal. Any bit pattern may be asked about, such as one from a hash table.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (from, to, king) = (mv.from(), mv.to(), self.king(self.turn()));
        if !self.is_reachable(mv) {
            false
        } else if from == king && mv.is_plain() {
            self.is_safe_step(to)
        } else if from == king || mv.is_en_passant() {
            self.special_keeps_king_safe(mv)
        } else {
            (self.checkers() | self.pinned()).is_empty()
                || (self.evasion_squares() & self.pin_line(from)).contains(to)
        }
    }

    /// Whether [`Self::make`] takes a move: it is legal, or it is a pass and the side to move is not in check.
    #[inline]
    pub fn can_play(&self, mv: Move) -> bool {
        if mv == Move::NULL { !self.is_check() } else { self.is_legal(mv) }
    }

    /// Whether a reachable castling or en passant is legal, which the cached check state cannot tell.
    fn special_keeps_king_safe(&self, mv: Move) -> bool {
        if mv.is_castling() {
            self.castling_is_legal(mv, self.king_danger())
        } else {
            self.en_passant_capturers(mv.to()).contains(mv.from())
        }
    }

    /// The move that the piece on `from` makes by going to a square of its [`PieceMoves::targets`](crate::PieceMoves::targets).
    #[inline]
    pub fn move_between(&self, from: Square, to: Square, promotion: Option<Role>) -> Move {
        match (self.piece_at(from).map(Piece::role), promotion) {
            (_, Some(role)) => Move::promotion(from, to, role),
            (Some(Role::King), _) if self.us().contains(to) => Move::castling(from, to),
            (Some(Role::Pawn), _) if self.en_passant() == Some(to) => Move::en_passant(from, to),
            _ => Move::new(from, to),
        }
    }

    /// Whether a piece of the side to move goes that way, if checks are ignored.
    #[inline(always)]
    pub(crate) fn is_reachable(&self, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == self.turn()) else {
            return false;
        };
        if !mv.is_plain() {
            return self.special_is_reachable(mv, piece);
        }
        // For one target, a clear path is quicker to test than a slider's attacks are to look up.
        let unblocked = match piece.role() {
            Role::Pawn => self.board.reach(piece, from) - Bitboard::BACK_RANKS,
            _ => attacks::unblocked(piece, from) - self.us(),
        };
        unblocked.contains(to) & (attacks::between(from, to) & self.board.occupied()).is_empty()
    }

    fn special_is_reachable(&self, mv: Move, piece: Piece) -> bool {
        let (from, to, is_pawn) = (mv.from(), mv.to(), piece.role() == Role::Pawn);
        if mv.is_castling() {
            self.castlings(self.turn()).any(|right| right == mv) && self.castling_is_unobstructed(mv)
        } else if mv.is_en_passant() {
            is_pawn && self.en_passant() == Some(to) && attacks::pawn(self.turn(), from).contains(to)
        } else {
            is_pawn
                && mv.promoted_role().is_some()
                && (self.board.reach(piece, from) & Bitboard::BACK_RANKS).contains(to)
        }
    }

    /// The squares on which a piece other than the king leaves no check standing.
    #[inline(always)]
    pub(super) fn evasion_squares(&self) -> Bitboard {
        let checkers = self.checkers();
        let line = attacks::between(self.king(self.turn()), checkers.first_or_a1()) | checkers;
        line.only_if(!checkers.several()) | Bitboard::FULL.only_if(checkers.is_empty())
    }

    /// The squares that a pin leaves to a piece: all of them, if there is no pin.
    #[inline(always)]
    pub(super) fn pin_line(&self, from: Square) -> Bitboard {
        if self.pinned().contains(from) {
            attacks::line(self.king(self.turn()), from)
        } else {
            Bitboard::FULL
        }
    }

    /// The pawns that may legally capture onto the skipped square `to`. Two pawns leave their squares at
    /// once, which the cached pins do not cover, so the king is looked at afresh.
    pub(crate) fn en_passant_capturers(&self, to: Square) -> Bitboard {
        let color = self.turn();
        let victim = to.wrapping_offset(-color.forward());
        let candidates = attacks::pawn(!color, to) & self.board.pieces(color, Role::Pawn);
        let leaves_king_safe = |&from: &Square| {
            let occupied = (self.board.occupied() - from - victim) | to;
            (self.board.attackers(self.king(color), occupied) & (self.them() - victim)).is_empty()
        };
        candidates.into_iter().filter(leaves_king_safe).collect()
    }
}
