//! Playing any move, and what kind of move it is.

use schlagwerk_position::{Bitboard, Board, Color, Piece, Rank, Role, Square};

use super::{Action, Fields, State, castling::back_rank, state::Pieces};

impl Fields {
    #[inline(always)]
    fn pass_turn(&mut self) {
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add((self.turn == Color::Black).into());
        self.ep_square = None;
        self.turn = !self.turn;
    }

    #[inline(always)]
    fn carry_promoted(&mut self, from: Square, to: Square, promotes: bool) {
        let arrives = Bitboard::from(to).only_if(promotes || self.promoted.contains(from));
        self.promoted = (self.promoted - from - to) | arrives;
    }

    /// Marks the square that a pawn skips from either side's second rank.
    #[inline(always)]
    fn note_double_step(&mut self, from: Square, to: Square) {
        self.ep_square = match (from.rank(), to.index() as i32 - from.index() as i32) {
            (Rank::Second, 16) => Some(from.wrapping_offset(8)),
            (Rank::Seventh, -16) => Some(from.wrapping_offset(-8)),
            _ => None,
        };
    }
}

impl State {
    /// Plays a move, legal or not, and returns it as the move stack has it; `None` if there is no piece to move.
    #[inline(always)]
    pub(crate) fn play(&mut self, action: Action) -> Option<Action> {
        let ordinary =
            self.legal_move(action).map(|(_, mv)| mv).filter(|mv| !mv.is_castling() && !mv.is_en_passant());
        let (Some(mv), Pieces::Valid(position)) = (ordinary, &mut self.pieces) else {
            return self.play_by_hand(action);
        };
        let is_pawn = position.board().by_role(Role::Pawn).contains(action.from);
        let zeroes = is_pawn | position.them().contains(action.to);
        position.make(mv);
        let fields = &mut self.fields;
        fields.pass_turn();
        fields.halfmove_clock *= i64::from(!zeroes);
        fields.castling_rights = position.castling_rooks();
        fields.carry_promoted(action.from, action.to, action.promotion.is_some());
        if is_pawn {
            fields.note_double_step(action.from, action.to);
        }
        Some(action)
    }

    /// The state after a move, which may not be settled.
    pub(crate) fn after(&self, action: Action) -> Option<Self> {
        let mut next = self.clone();
        next.play(action).map(|_| next)
    }

    #[inline(never)]
    fn play_by_hand(&mut self, given: Action) -> Option<Action> {
        let (action, recorded) = (self.as_king_takes_rook(given), self.normalized(given));
        let role = action.drop.or(self.role_at(action.from));
        if role.is_none() && action != Action::NULL {
            return None;
        }
        let (rights, zeroes) = (self.clean_castling_rights(), self.is_zeroing(action));
        self.edit(|board, fields| {
            let before = *fields;
            fields.castling_rights = rights;
            fields.pass_turn();
            match role.filter(|_| action != Action::NULL) {
                Some(role) if action.drop.is_some() => {
                    board.place(Piece::new(before.turn, role), action.to);
                    fields.promoted -= action.to;
                    fields.halfmove_clock *= i64::from(role != Role::Pawn);
                }
                Some(role) => {
                    fields.halfmove_clock *= i64::from(!zeroes);
                    shift(board, &before, fields, role, action);
                }
                None => {}
            }
        });
        Some(recorded)
    }

    pub(crate) fn is_en_passant(&self, Action { from, to, .. }: Action) -> bool {
        self.fields.ep_square == Some(to)
            && self.role_at(from) == Some(Role::Pawn)
            && matches!(from.index().abs_diff(to.index()), 7 | 9)
            && self.role_at(to).is_none()
    }

    pub(crate) fn is_capture(&self, action: Action) -> bool {
        (touched(action) & self.them()).any() || self.is_en_passant(action)
    }

    pub(crate) fn is_zeroing(&self, action: Action) -> bool {
        (touched(action) & (self.them() | self.board().by_role(Role::Pawn))).any()
            || action.drop == Some(Role::Pawn)
    }

    pub(crate) fn is_irreversible(&self, action: Action) -> bool {
        let (rights, touched) = (self.clean_castling_rights(), touched(action));
        let loses_rights = |color| {
            (rights & back_rank(color)).any()
                && (touched & (rights | self.board().pieces(color, Role::King))).any()
        };
        self.is_zeroing(action)
            || Color::ALL.into_iter().any(loses_rights)
            || self.legal_ep_square().is_some()
    }
}

fn touched(action: Action) -> Bitboard {
    Bitboard::from(action.from) ^ action.to
}

/// Moves the piece on `from`, which becomes the mover's whoever owned it.
fn shift(board: &mut Board, before: &Fields, fields: &mut Fields, role: Role, action: Action) {
    let (Action { from, to, promotion, .. }, turn) = (action, before.turn);
    board.remove(from);
    let captured = board.remove(to);
    fields.castling_rights -= Bitboard::from(from) | to | back_rank(turn).only_if(role == Role::King);
    if captured.is_some_and(|piece| piece.role() == Role::King) && back_rank(!turn).contains(to) {
        fields.castling_rights -= back_rank(!turn);
    }
    if role == Role::King && promotion.is_none() && captured.is_some_and(|piece| piece.color() == turn) {
        let targets =
            if to.file() < from.file() { [Square::C1, Square::D1] } else { [Square::G1, Square::F1] };
        let [king_to, rook_to] = targets.map(|square| square.relative_to(turn));
        board.place(Piece::new(turn, Role::King), king_to);
        board.place(Piece::new(turn, Role::Rook), rook_to);
        fields.promoted -= Bitboard::from(from) | to | king_to | rook_to;
        fields.promoted |= Bitboard::from(rook_to).only_if(before.promoted.contains(to));
        return;
    }
    board.place(Piece::new(turn, promotion.unwrap_or(role)), to);
    fields.carry_promoted(from, to, promotion.is_some());
    if role == Role::Pawn {
        fields.note_double_step(from, to);
        if before.ep_square == Some(to)
            && captured.is_none()
            && matches!(from.index().abs_diff(to.index()), 7 | 9)
        {
            let victim = to.wrapping_offset(-turn.forward());
            board.remove(victim);
            fields.promoted -= victim;
        }
    }
}
