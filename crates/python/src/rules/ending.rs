//! How a game ends. The states must be settled.

use schlagwerk_position::{Bitboard, Color, Role};

use super::{History, State};

/// Numbered as python-chess's `Termination`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Termination {
    Checkmate = 1,
    Stalemate,
    InsufficientMaterial,
    SeventyFiveMoves,
    FivefoldRepetition,
    FiftyMoves,
    ThreefoldRepetition,
}

impl State {
    pub(crate) fn is_checkmate(&self) -> bool {
        self.checkers().any() && !self.has_legal_moves()
    }

    /// Whether a side cannot mate, however the other helps.
    pub(crate) fn has_insufficient_material(&self, color: Color) -> bool {
        let board = self.board();
        let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|role| board.by_role(role));
        let men = board.by_color(color) - kings;
        if (men & (pawns | rooks | queens)).any() {
            false
        } else if (men & knights).any() {
            // A queen that stands in her king's way can always take the knight.
            board.by_color(color).len() <= 2 && (board.by_color(!color) - kings - queens).is_empty()
        } else {
            let on_dark = bishops & Bitboard::DARK_SQUARES;
            men.is_empty() || (pawns | knights).is_empty() && (on_dark.is_empty() || on_dark == bishops)
        }
    }

    pub(crate) fn is_insufficient_material(&self) -> bool {
        self.board().by_role(Role::Pawn).is_empty()
            && Color::ALL.into_iter().all(|color| self.has_insufficient_material(color))
    }

    /// Whether the halfmove clock has reached a limit, and the game is not over already.
    pub(crate) fn has_run_for(&self, plies: i64) -> bool {
        self.fields.halfmove_clock >= plies && self.has_legal_moves()
    }

    pub(crate) fn can_claim_fifty_moves(&self) -> bool {
        self.has_run_for(100)
            || self.fields.halfmove_clock == 99 && self.any_legal_move(|action| !self.is_zeroing(action))
    }

    /// How often the position has occurred, this time included.
    pub(crate) fn occurrences(&self, history: &History) -> usize {
        let key = self.key();
        1 + history.reversible().filter(|past| past.key() == key).count()
    }

    pub(crate) fn can_claim_threefold_repetition(&self, history: &History) -> bool {
        if history.reversible().nth(2).is_none() {
            return false;
        }
        if self.occurrences(history) >= 3 {
            return true;
        }
        // A quiet move changes two squares, and few earlier positions are that near.
        let occupied = self.board().occupied();
        let is_near =
            |past: &&Self| past.turn() != self.turn() && (past.board().occupied() ^ occupied).len() <= 2;
        let mut near = history.reversible().filter(is_near);
        if near.nth(1).is_none() {
            return false;
        }
        let keys: Vec<_> = history.reversible().filter(is_near).map(Self::key).collect();
        let is_twice = |key| keys.iter().filter(|&&other| other == key).nth(1).is_some();
        keys.iter().any(|&key| is_twice(key))
            && self.any_legal_move(|action| {
                self.after(action).is_some_and(|mut next| {
                    next.settle();
                    is_twice(next.key())
                })
            })
    }

    pub(crate) fn termination(&self, history: &History, claim_draw: bool) -> Option<Termination> {
        let is_stuck = !self.has_legal_moves();
        Some(if is_stuck && self.checkers().any() {
            Termination::Checkmate
        } else if self.is_insufficient_material() {
            Termination::InsufficientMaterial
        } else if is_stuck {
            Termination::Stalemate
        } else if self.fields.halfmove_clock >= 150 {
            Termination::SeventyFiveMoves
        } else if self.occurrences(history) >= 5 {
            Termination::FivefoldRepetition
        } else if claim_draw && self.can_claim_fifty_moves() {
            Termination::FiftyMoves
        } else if claim_draw && self.can_claim_threefold_repetition(history) {
            Termination::ThreefoldRepetition
        } else {
            return None;
        })
    }
}
