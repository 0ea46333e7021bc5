//! Castling rights that may be stale, and the two ways to write castling.

use schlagwerk_position::{Bitboard, Color, File, Move, Rank, Role, Square, attacks};

use super::{Action, State, attackers, descending, sole_king};

pub(super) fn back_rank(color: Color) -> Bitboard {
    Bitboard::rank(Rank::First.relative_to(color))
}

impl State {
    /// The rights whose king and rook stand where the castling mode needs them.
    #[inline]
    pub(crate) fn clean_castling_rights(&self) -> Bitboard {
        match self.position() {
            Some(position) => position.castling_rooks(),
            None => self.clean_rights_of(Color::White) | self.clean_rights_of(Color::Black),
        }
    }

    fn clean_rights_of(&self, color: Color) -> Bitboard {
        let Some(king) = self.castling_king(color) else { return Bitboard::EMPTY };
        let rooks = self.fields.castling_rights & self.board().pieces(color, Role::Rook) & back_rank(color);
        if self.fields.chess960 {
            let (long, short) =
                (rooks.first().filter(|&rook| rook < king), rooks.last().filter(|&rook| rook > king));
            long.into_iter().chain(short).collect()
        } else {
            (rooks & (Bitboard::file(File::A) | File::H)).only_if(king.file() == File::E)
        }
    }

    pub(super) fn castling_king(&self, color: Color) -> Option<Square> {
        sole_king(self.board(), color).filter(|&king| back_rank(color).contains(king))
    }

    /// The rooks with which a side has the right to castle: towards the a-file, and towards the h-file.
    pub(crate) fn castling_wings(&self, color: Color) -> [Bitboard; 2] {
        let rooks = self.clean_castling_rights() & back_rank(color);
        let below_king = Bitboard(self.castling_king(color).map_or(0, |king| Bitboard::from(king).0 - 1));
        [rooks & below_king, rooks - below_king]
    }

    /// The rooks with which the side to move can castle now.
    pub(super) fn castling_partners(&self) -> Bitboard {
        let Some(king) = self.castling_king(self.turn()) else { return Bitboard::EMPTY };
        let board = self.board();
        let is_safe = |square, occupied| attackers(board, !self.turn(), square, occupied).is_empty();
        let can_castle = |&rook: &Square| {
            let (king_to, rook_to) = Move::castling(king, rook).castling_targets();
            let (crossed, others) = (attacks::between(king, king_to), board.occupied() - king - rook);
            ((crossed | king_to | attacks::between(rook, rook_to) | rook_to) & others).is_empty()
                && (crossed | king).into_iter().all(|square| is_safe(square, others | rook))
                && is_safe(king_to, others | rook_to)
        };
        descending(self.clean_castling_rights() & back_rank(self.turn())).filter(can_castle).collect()
    }

    fn moves_king_from_home(&self, action: Action) -> bool {
        matches!(action.from, Square::E1 | Square::E8)
            && action.to.rank() == action.from.rank()
            && self.role_at(action.from) == Some(Role::King)
    }

    /// Writes `e1g1` as `e1h1`.
    pub(crate) fn as_king_takes_rook(&self, action: Action) -> Action {
        let corner = match action.to.file() {
            File::G => File::H,
            File::C => File::A,
            _ => return action,
        };
        let castles = self.moves_king_from_home(action) && self.role_at(action.to) != Some(Role::Rook);
        if castles { Action::new(action.from, Square::new(corner, action.to.rank())) } else { action }
    }

    /// Writes `e1h1` as `e1g1`, unless for Chess960.
    pub(crate) fn in_mode(&self, action: Action, chess960: bool) -> Action {
        let target = match action.to.file() {
            File::H => File::G,
            File::A => File::C,
            _ => return action,
        };
        let castles = !chess960 && action.is_plain() && self.moves_king_from_home(action);
        if castles { Action::new(action.from, Square::new(target, action.to.rank())) } else { action }
    }

    /// Castling as this board writes it, and any other move as it is.
    pub(crate) fn normalized(&self, action: Action) -> Action {
        self.in_mode(self.as_king_takes_rook(action), self.fields.chess960)
    }

    pub(crate) fn is_castling(&self, Action { from, to, .. }: Action) -> bool {
        self.role_at(from) == Some(Role::King)
            && (from.file().index().abs_diff(to.file().index()) > 1 || self.ours(Role::Rook).contains(to))
    }
}
