//! Making and unmaking moves.

use arrayvec::ArrayVec;

use crate::{Bitboard, Color, Move, Piece, Position, Rank, Role, Square, attacks, position::State};

/// What [`Position::unmake`] needs to take a move back.
#[derive(Clone, Debug)]
pub struct Undo {
    pub(crate) state: State,
    mv: Move,
    moved: Piece,
    captured: Option<Piece>,
}

impl Undo {
    /// The move that was made; [`Move::NULL`] for a pass.
    #[inline]
    pub fn last_move(&self) -> Move {
        self.mv
    }
}

/// The pieces that a move takes off squares and puts on squares: what an incremental evaluator needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// The moving piece, then the captured piece or the castling rook.
    pub removed: ArrayVec<(Piece, Square), 2>,
    /// The moving or promoted piece, then the castling rook.
    pub added: ArrayVec<(Piece, Square), 2>,
}

impl Changes {
    #[inline]
    fn new(mv: Move, moved: Piece, captured: Option<Piece>) -> Self {
        let mut changes = Self::default();
        if mv == Move::NULL {
            return changes;
        }
        changes.removed.push((moved, mv.from()));
        changes.removed.extend(captured.map(|piece| (piece, mv.victim_square())));
        if mv.is_castling() {
            let (king_target, rook_target) = mv.castling_targets();
            changes.added.push((moved, king_target));
            changes.added.push((Piece::new(moved.color(), Role::Rook), rook_target));
        } else {
            let role = mv.promoted_role().unwrap_or(moved.role());
            changes.added.push((Piece::new(moved.color(), role), mv.to()));
        }
        changes
    }
}

impl Position {
    /// Plays a legal move, and updates the keys and the check state.
    ///
    /// The move is not checked. An illegal one leaves the position meaningless, so that later calls may
    /// give nonsense or panic, but is never undefined behaviour; [`Self::try_make`] takes any move.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Undo {
        let (from, to, color) = (mv.from(), mv.to(), self.turn());
        let moved = self.mover(mv);
        let mut undo = Undo { state: self.state, mv, moved, captured: self.piece_at(to) };
        if mv.is_plain() {
            if let Some(captured) = undo.captured {
                self.board.take(captured, to);
                self.state.keys.take(captured, to);
            }
            self.board.shift(moved, from, to);
            self.state.keys.shift(moved, from, to);
        } else {
            undo.captured = self.make_special(mv, moved);
        }
        let lost_rights = self.rights_lost_by(mv, moved);
        if lost_rights.any() {
            self.state.castling_rooks -= lost_rights;
            self.state.keys.toggle_rights(lost_rights);
        }
        let irreversible = (moved.role() == Role::Pawn) | (undo.captured.is_some() & !mv.is_castling());
        self.pass_turn(color, irreversible);
        if self.may_allow_en_passant(mv, moved) {
            self.offer_en_passant(to.wrapping_offset(-color.forward()));
        }
        undo
    }

    /// Takes back the last move that was made and not yet unmade. Nothing is recomputed.
    #[inline(always)]
    pub fn unmake(&mut self, undo: Undo) {
        let Undo { state, mv, moved, captured } = undo;
        self.state = state;
        if mv.is_plain() {
            self.board.shift(moved, mv.to(), mv.from());
            if let Some(captured) = captured {
                self.board.add(captured, mv.to());
            }
        } else {
            self.unmake_special(mv, moved, captured);
        }
    }

    /// Plays any move that proves legal when it is made and the mover's king is looked at; otherwise leaves
    /// the position as it was. This uses neither the cached pins nor the generator.
    ///
    /// ```
    /// use schlagwerk_position::{Move, Position, Square};
    ///
    /// let mut position: Position = "4r2k/8/8/8/8/8/4N3/4K3 w".parse()?;
    /// assert!(position.try_make(Move::new(Square::E2, Square::C3)).is_none());
    /// assert!(position.try_make(Move::new(Square::E1, Square::D1)).is_some());
    /// # Ok::<(), schlagwerk_position::FenError>(())
    /// ```
    pub fn try_make(&mut self, mv: Move) -> Option<Undo> {
        let color = self.turn();
        let is_safe = |position: &Self, square| position.attackers(!color, square).is_empty();
        if !self.is_reachable(mv) || mv.to() == self.king(!color) {
            return None;
        }
        if mv.is_castling() && !mv.king_path().into_iter().all(|square| is_safe(self, square)) {
            return None;
        }
        let undo = self.make(mv);
        if is_safe(self, self.king(color)) {
            return Some(undo);
        }
        self.unmake(undo);
        None
    }

    /// Passes the turn, as null-move pruning does; `None` in check. [`Self::unmake`] takes it back.
    #[inline]
    pub fn make_null(&mut self) -> Option<Undo> {
        if self.is_check() {
            return None;
        }
        let undo = Undo { state: self.state, mv: Move::NULL, moved: Piece::WhiteKing, captured: None };
        self.pass_turn(self.turn(), false);
        Some(undo)
    }

    /// The position after a legal move.
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    /// The [key](Self::key) after a legal move: for prefetching from a hash table.
    #[inline]
    pub fn key_after(&self, mv: Move) -> u64 {
        let moved = self.mover(mv);
        if !mv.is_plain() | self.may_allow_en_passant(mv, moved) {
            return self.after(mv).key();
        }
        let mut keys = self.state.keys;
        if let Some(captured) = self.piece_at(mv.to()) {
            keys.take(captured, mv.to());
        }
        keys.shift(moved, mv.from(), mv.to());
        keys.toggle_rights(self.rights_lost_by(mv, moved) | self.en_passant());
        keys.toggle_turn();
        keys.position
    }

    /// The pieces that a legal move removes and adds.
    #[inline]
    pub fn changes(&self, mv: Move) -> Changes {
        Changes::new(mv, self.mover(mv), self.piece_at(mv.victim_square()))
    }

    #[inline(always)]
    fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or(Piece::WhiteKing)
    }

    #[inline(always)]
    fn rights_lost_by(&self, mv: Move, moved: Piece) -> Bitboard {
        let back_rank = Bitboard::rank(Rank::First.relative_to(moved.color()));
        self.castling_rooks() & (back_rank.only_if(moved.role() == Role::King) | mv.from() | mv.to())
    }

    /// Whether the move is a double push that ends beside an enemy pawn.
    #[inline(always)]
    fn may_allow_en_passant(&self, mv: Move, moved: Piece) -> bool {
        let is_double_push = (moved.role() == Role::Pawn) & (mv.from().index() ^ mv.to().index() == 16);
        let neighbours = attacks::king(mv.to()) & mv.to().rank();
        (neighbours & self.board.pieces(!moved.color(), Role::Pawn)).only_if(is_double_push).any()
    }

    /// Gives the turn to the opponent of `color`.
    #[inline(always)]
    pub(crate) fn pass_turn(&mut self, color: Color, resets_clock: bool) {
        let state = &mut self.state;
        if let Some(square) = state.en_passant.take() {
            state.keys.toggle_rights(square.into());
        }
        state.keys.toggle_turn();
        state.halfmove_clock = state.halfmove_clock.saturating_add(1) * u32::from(!resets_clock);
        state.fullmove_number = state.fullmove_number.saturating_add(color as u32);
        state.turn = !color;
        self.update_check_state(!color);
    }

    /// Records the square that a pawn skipped, but only if it can be taken: or repetitions would be missed.
    pub(crate) fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.state.en_passant = Some(square);
            self.state.keys.toggle_rights(square.into());
        }
    }

    /// Moves the pieces of a castling, en passant or promotion, and returns the other piece that it lifts.
    #[inline(never)]
    fn make_special(&mut self, mv: Move, moved: Piece) -> Option<Piece> {
        let captured = self.piece_at(mv.victim_square());
        let changes = Changes::new(mv, moved, captured);
        for &(piece, square) in &changes.removed {
            self.board.take(piece, square);
            self.state.keys.take(piece, square);
        }
        for &(piece, square) in &changes.added {
            self.board.add(piece, square);
            self.state.keys.add(piece, square);
        }
        captured
    }

    #[inline(never)]
    fn unmake_special(&mut self, mv: Move, moved: Piece, captured: Option<Piece>) {
        let changes = Changes::new(mv, moved, captured);
        for &(piece, square) in &changes.added {
            self.board.take(piece, square);
        }
        for &(piece, square) in &changes.removed {
            self.board.add(piece, square);
        }
    }
}
