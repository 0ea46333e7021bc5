//! Boards that are no valid position: a king is missing or can be taken, or a pawn stands on a back rank.
//! Editors and lessons move pieces on them all the same. A move is legal if a trial leaves the mover's king safe.

use schlagwerk_position::{Bitboard, Board, Color, Move, Rank, Role, San, Setup, Square, attacks};

/// The pieces of `color` that attack a square.
pub(super) fn attackers(board: &Board, color: Color, square: Square) -> Bitboard {
    board.attackers(square, board.occupied()) & board.by_color(color)
}

/// The pieces that attack a king of `color`.
pub(super) fn checkers(board: &Board, color: Color) -> Bitboard {
    board.pieces(color, Role::King).into_iter().map(|king| attackers(board, !color, king)).collect()
}

/// The pieces that attack a square on which a castling king starts, passes or lands.
pub(super) fn castling_spoilers(board: &Board, color: Color, mv: Move) -> Bitboard {
    let (target, _) = mv.castling_targets();
    let path = attacks::between(mv.from(), target) | mv.from() | target;
    path.into_iter().map(|square| attackers(board, !color, square)).collect()
}

/// A setup whose rights fit its board.
#[derive(Clone)]
pub(super) struct Draft(Setup);

impl Draft {
    /// Drops the rights that standard chess rules out.
    pub(super) fn new(mut setup: Setup) -> Self {
        setup.variant = Some(Default::default());
        let repairs = setup.repairs();
        setup.castling_rooks -= repairs.castling_rooks;
        let is_on_its_rank = |square: &Square| square.rank().relative_to(setup.turn) == Rank::Sixth;
        setup.en_passant = setup.en_passant.xor(repairs.en_passant).filter(is_on_its_rank);
        let mut draft = Self(setup);
        if !draft.en_passants().any(|mv| draft.is_safe(mv)) {
            draft.0.en_passant = None;
        }
        draft
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.0
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        let board = &self.0.board;
        let mut moves: Vec<_> = self.en_passants().chain(self.castlings()).collect();
        for (piece, from) in board.iter().filter(|(piece, _)| piece.color() == self.0.turn) {
            for to in board.reach(piece, from) {
                if piece.role() == Role::Pawn && Bitboard::BACK_RANKS.contains(to) {
                    moves.extend(Role::PROMOTIONS.map(|role| Move::promotion(from, to, role)));
                } else {
                    moves.push(Move::new(from, to));
                }
            }
        }
        moves.retain(|&mv| self.is_safe(mv));
        moves
    }

    fn is_safe(&self, mv: Move) -> bool {
        checkers(&self.0.board.after(mv), self.0.turn).is_empty()
    }

    fn en_passants(&self) -> impl Iterator<Item = Move> {
        let Setup { board, turn, en_passant, .. } = &self.0;
        en_passant.iter().flat_map(|&to| {
            let capturers = attacks::pawn(!*turn, to) & board.pieces(*turn, Role::Pawn);
            capturers.into_iter().map(move |from| Move::en_passant(from, to))
        })
    }

    fn castlings(&self) -> impl Iterator<Item = Move> {
        let Setup { ref board, turn, castling_rooks, .. } = self.0;
        let king = Square::E1.relative_to(turn);
        let rights = (castling_rooks & king.rank()).into_iter().map(move |rook| Move::castling(king, rook));
        rights.filter(move |&mv| {
            let obstacles = attacks::between(king, mv.to()) & board.occupied();
            (obstacles | castling_spoilers(board, turn, mv)).is_empty()
        })
    }

    /// The setup after a legal move or a pass, which may be valid again.
    pub(super) fn after(&self, mv: Move) -> Setup {
        let Setup { ref board, turn, castling_rooks, halfmove_clock, fullmove_number, variant, .. } = self.0;
        let touched = (Bitboard::from(mv.from()) | mv.to()).only_if(mv != Move::NULL);
        let is_progress = (touched & (board.by_role(Role::Pawn) | board.by_color(!turn))).any();
        Setup {
            board: board.after(mv),
            turn: !turn,
            castling_rooks: castling_rooks - touched,
            en_passant: skipped_square(board, mv),
            halfmove_clock: if is_progress { 0 } else { halfmove_clock.saturating_add(1) },
            fullmove_number: fullmove_number.saturating_add((turn == Color::Black).into()),
            variant,
        }
    }

    pub(super) fn san(&self, mv: Move) -> San {
        let board = &self.0.board;
        let reaches = |mv: Move| {
            board.piece_at(mv.from()).is_some_and(|piece| board.reach(piece, mv.from()).contains(mv.to()))
        };
        let mut text = board.unmarked_san(mv, |rival| reaches(rival) && self.is_safe(rival));
        if mv != Move::NULL && checkers(&board.after(mv), !self.0.turn).any() {
            text.push(if Self::new(self.after(mv)).moves().is_empty() { '#' } else { '+' });
        }
        text
    }

    pub(super) fn fen(&self) -> String {
        let Setup { board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number, .. } = &self.0;
        let rights = [(Square::H1, 'K'), (Square::A1, 'Q'), (Square::H8, 'k'), (Square::A8, 'q')];
        let held = rights.into_iter().filter(|&(rook, _)| castling_rooks.contains(rook));
        let castling =
            if castling_rooks.any() { held.map(|(_, letter)| letter).collect() } else { "-".to_owned() };
        let en_passant = en_passant.map_or("-".into(), |square| square.to_string());
        let turn = crate::json::color_letter(*turn);
        format!("{} {turn} {castling} {en_passant} {halfmove_clock} {}", board.fen(), fullmove_number.max(&1))
    }
}

/// The square that a move skips, if it is a pawn's double step.
pub(super) fn skipped_square(board: &Board, mv: Move) -> Option<Square> {
    let is_double_step = board.by_role(Role::Pawn).contains(mv.from()) && mv.from().distance(mv.to()) == 2;
    attacks::between(mv.from(), mv.to()).first().filter(|_| is_double_step)
}
