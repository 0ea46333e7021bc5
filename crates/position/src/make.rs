//! Making and unmaking moves.

use core::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::{Bitboard, Board, Move, Piece, Position, Rank, Role, Square, attacks, position::State};

/// What [`Position::unmake`] needs to take a move back.
#[derive(Clone, Debug)]
pub struct Undo {
    saved: Saved,
    mv: Move,
    moved: Piece,
    captured: Option<Piece>,
}

/// The part of the state that `unmake` copies back. The ply is counted down instead: the next `make` needs it
/// first, and would wait some ten cycles for a copy to pass through a vector register.
#[derive(Clone, Copy, Debug)]
struct Saved {
    key: u64,
    pawn_key: u64,
    checkers: Bitboard,
    pinned: Bitboard,
    rights: Bitboard,
    halfmove_clock: u64,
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

/// The rights that any move of a piece ends: en passant, and for a king its side's castlings.
static RIGHTS_ENDED_BY: [Bitboard; 12] = {
    let mut rights = [Bitboard(!Bitboard::BACK_RANKS.0); 12];
    rights[Piece::WhiteKing.index()].0 |= Bitboard::rank(Rank::First).0;
    rights[Piece::BlackKing.index()].0 |= Bitboard::rank(Rank::Eighth).0;
    rights
};

impl State {
    #[inline(always)]
    fn save(&self) -> Saved {
        let Self { keys, checkers, pinned, rights, halfmove_clock, .. } = *self;
        Saved { key: keys.position, pawn_key: keys.pawns, checkers, pinned, rights, halfmove_clock }
    }

    #[inline(always)]
    fn restore(&mut self, Saved { key, pawn_key, checkers, pinned, rights, halfmove_clock }: Saved) {
        (self.keys.position, self.keys.pawns, self.checkers, self.pinned) = (key, pawn_key, checkers, pinned);
        (self.rights, self.halfmove_clock, self.ply) = (rights, halfmove_clock, self.ply.wrapping_sub(1));
    }

    /// Updates the keys, rights and clocks for a plain move.
    #[inline(always)]
    fn play_plain(&mut self, mv: Move, moved: Piece) {
        self.keys.shift(moved, mv.from(), mv.to());
        self.end_turn(mv, moved);
    }

    #[inline(always)]
    fn capture(&mut self, piece: Piece, square: Square) {
        self.keys.take(piece, square);
        self.halfmove_clock = 0;
    }

    #[inline(always)]
    fn end_turn(&mut self, mv: Move, moved: Piece) {
        self.pass_turn(RIGHTS_ENDED_BY[moved] | mv.from() | mv.to());
        self.halfmove_clock = select_unpredictable(moved.role() == Role::Pawn, 0, self.halfmove_clock);
    }

    #[inline(always)]
    fn pass_turn(&mut self, ended_rights: Bitboard) {
        self.keys.toggle_turn();
        self.halfmove_clock += 1;
        self.ply += 1;
        if (self.rights & ended_rights).any() {
            self.keys.toggle_rights(self.rights & ended_rights);
            self.rights -= ended_rights;
        }
    }
}

impl Board {
    /// The pieces after a move, which need not be legal: for boards that are no valid position.
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        if let Some(moved) = self.piece_at(mv.from()) {
            let Changes { removed, added } = Changes::new(mv, moved, self.piece_at(mv.victim_square()));
            removed.into_iter().for_each(|(_, square)| _ = next.remove(square));
            added.into_iter().for_each(|(piece, square)| _ = next.place(piece, square));
        }
        next
    }
}

impl Position {
    /// Plays a legal move or a [pass](Move::NULL), and updates the keys and the check state.
    ///
    /// # Panics
    /// In a debug build, if the move [cannot be played](Self::can_play). Other builds do not check: such a
    /// move leaves the position meaningless, so that later calls may give nonsense or panic, but is never
    /// undefined behaviour. [`Self::try_make`] takes any move.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Undo {
        #[cfg(debug_assertions)]
        self.assert_playable(mv);
        self.make_unchecked(mv)
    }

    #[cfg(debug_assertions)]
    #[cold]
    #[inline(never)]
    fn assert_playable(&self, mv: Move) {
        assert!(self.can_play(mv), "{mv} cannot be played in {self}");
    }

    #[inline(always)]
    pub(crate) fn make_unchecked(&mut self, mv: Move) -> Undo {
        let (saved, turn) = (self.state.save(), self.turn());
        let (true, Some(moved)) = (mv.is_plain(), self.piece_at(mv.from())) else {
            let moved = self.mover(mv);
            return Undo { saved, mv, moved, captured: self.make_special(mv, moved) };
        };
        let captured = self.piece_at(mv.to());
        (self.state.checkers, self.state.pinned) = self.check_state_after(mv, moved);
        self.board.shift(moved, mv.from(), mv.to());
        self.state.play_plain(mv, moved);
        if let Some(captured) = captured {
            self.board.toggle(captured, mv.to().into());
            self.state.capture(captured, mv.to());
        }
        if self.may_allow_en_passant(mv, moved) {
            self.offer_en_passant(mv.to().wrapping_offset(-turn.forward()));
        }
        Undo { saved, mv, moved, captured }
    }

    /// Takes back the last move that was made and not yet unmade. Nothing is recomputed.
    #[inline(always)]
    pub fn unmake(&mut self, undo: Undo) {
        let Undo { saved, mv, moved, captured } = undo;
        self.state.restore(saved);
        if mv.is_plain() {
            self.board.shift(moved, mv.to(), mv.from());
            if let Some(captured) = captured {
                self.board.add(captured, mv.to());
                self.state.keys.count(captured, 1);
            }
        } else if mv != Move::NULL {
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
        let undo = self.make_unchecked(mv);
        if is_safe(self, self.king(color)) {
            return Some(undo);
        }
        self.unmake(undo);
        None
    }

    /// Passes the turn, as null-move pruning does; `None` in check. [`Self::unmake`] takes it back.
    #[inline(always)]
    pub fn make_null(&mut self) -> Option<Undo> {
        if self.is_check() {
            return None;
        }
        let saved = self.state.save();
        self.pass_turn();
        Some(Undo { saved, mv: Move::NULL, moved: Piece::WhiteKing, captured: None })
    }

    /// The position after a legal move or a pass.
    ///
    /// # Panics
    /// As [`Self::make`] does.
    #[must_use]
    #[inline]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    /// The [key](Self::key) after a legal move: for prefetching from a hash table.
    #[inline(always)]
    pub fn key_after(&self, mv: Move) -> u64 {
        let moved = self.mover(mv);
        if !mv.is_plain() | self.may_allow_en_passant(mv, moved) {
            return self.after(mv).key();
        }
        let mut state = self.state;
        state.play_plain(mv, moved);
        if let Some(captured) = self.piece_at(mv.to()) {
            state.capture(captured, mv.to());
        }
        state.keys.position
    }

    /// The pieces that a legal move removes and adds.
    #[inline]
    pub fn changes(&self, mv: Move) -> Changes {
        Changes::new(mv, self.mover(mv), self.piece_at(mv.victim_square()))
    }

    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or(Piece::WhiteKing)
    }

    /// Whether the move is a double push that ends beside an enemy pawn.
    #[inline(always)]
    fn may_allow_en_passant(&self, mv: Move, moved: Piece) -> bool {
        // One comparison, since either half alone is a branch that cannot be predicted.
        mv.from().index() ^ mv.to().index() | (moved.index() & !1) << 6 == 16
            && (attacks::king(mv.to()) & mv.to().rank() & self.board.pieces(!moved.color(), Role::Pawn)).any()
    }

    /// Gives the turn to the other side, in check or not.
    #[inline(always)]
    pub(crate) fn pass_turn(&mut self) {
        (self.state.checkers, self.state.pinned) = (Bitboard::EMPTY, self.pinned_of(!self.turn()));
        self.state.pass_turn(!Bitboard::BACK_RANKS);
    }

    /// Records the square that a pawn skipped, but only if it can be taken: or repetitions would be missed.
    #[cold]
    #[inline(never)]
    pub(crate) fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.state.rights |= square;
            self.state.keys.toggle_rights(square.into());
        }
    }

    /// Plays a castling, en passant, promotion or pass, and returns the other piece that it lifts.
    #[cold]
    #[inline(never)]
    fn make_special(&mut self, mv: Move, moved: Piece) -> Option<Piece> {
        if mv == Move::NULL {
            self.pass_turn();
            return None;
        }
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
        self.state.end_turn(mv, moved);
        self.update_check_state();
        captured
    }

    #[cold]
    #[inline(never)]
    fn unmake_special(&mut self, mv: Move, moved: Piece, captured: Option<Piece>) {
        let changes = Changes::new(mv, moved, captured);
        for &(piece, square) in &changes.added {
            self.board.take(piece, square);
            self.state.keys.count(piece, -1);
        }
        for &(piece, square) in &changes.removed {
            self.board.add(piece, square);
            self.state.keys.count(piece, 1);
        }
    }
}
