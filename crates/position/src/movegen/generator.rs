//! The one generator, and the sinks that count and find its moves.
//!
//! Mispredicted branches cost more than the work itself, so moves come in sets, and loops are over pieces.

use super::Stage;
use crate::{Bitboard, Move, Position, Rank, Role, Square, attacks};

/// Receives legal moves, in sets that may be empty.
pub(super) trait Sink {
    /// Plain moves from one square: at most 14, and never to that square. The list's safety rests on this.
    fn piece(&mut self, from: Square, targets: Bitboard);

    /// Plain moves of pawns, each from `step` squares before its target.
    fn pawns(&mut self, step: i32, targets: Bitboard);

    /// One move of any kind.
    fn special(&mut self, mv: Move);

    /// Whether the generator may stop.
    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        false
    }
}

pub(super) struct Counter(pub(super) usize);

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn special(&mut self, _: Move) {
        self.0 += 1;
    }
}

pub(super) struct Finder(pub(super) bool);

impl Sink for Finder {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 |= targets.any();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i32, targets: Bitboard) {
        self.0 |= targets.any();
    }

    #[inline(always)]
    fn special(&mut self, _: Move) {
        self.0 = true;
    }

    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        self.0
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn generate<K: Sink>(&self, stage: Stage, mut sink: K) -> K {
        let wanted = match stage {
            Stage::All => !self.us(),
            Stage::Noisy | Stage::Gains => self.them(),
            Stage::Quiet => !self.board.occupied(),
            Stage::Underpromotions => Bitboard::EMPTY,
        };
        let evasions = self.evasion_squares();
        self.pawn_moves(stage, evasions, &mut sink);
        if !sink.is_satisfied() {
            self.piece_moves_onto(wanted & evasions, &mut sink);
        }
        if !sink.is_satisfied() {
            self.king_moves(stage, wanted, &mut sink);
        }
        sink
    }

    #[inline(always)]
    fn pawn_moves(&self, stage: Stage, evasions: Bitboard, sink: &mut impl Sink) {
        let (color, king) = (self.turn(), self.king(self.turn()));
        let (pawns, empty) = (self.board.pieces(color, Role::Pawn), !self.board.occupied());
        let forward = color.forward();

        // A pinned pawn keeps the moves that stay on its line: the king's file, or a diagonal of the king.
        let (free, pinned) = (pawns - self.pinned(), pawns & self.pinned());
        let pushed = (free | pinned & king.file()).forward(color) & empty;
        let doubled = (pushed & Rank::Third.relative_to(color)).forward(color) & empty;
        let diagonals = attacks::bishop_rays(king);
        let (ahead, pinned_ahead) = (free.forward(color), (pinned & diagonals).forward(color));
        let victims = self.them() & evasions;
        let steps = [
            (forward, pushed & evasions),
            (forward - 1, (ahead.west() | pinned_ahead.west() & diagonals) & victims),
            (forward + 1, (ahead.east() | pinned_ahead.east() & diagonals) & victims),
        ];

        if stage.has_quiets() {
            sink.pawns(forward, steps[0].1 - Bitboard::BACK_RANKS);
            sink.pawns(2 * forward, doubled & evasions);
        }
        if stage == Stage::Quiet {
            return;
        }
        if stage.has_captures() {
            sink.pawns(steps[1].0, steps[1].1 - Bitboard::BACK_RANKS);
            sink.pawns(steps[2].0, steps[2].1 - Bitboard::BACK_RANKS);
        }
        if ((steps[0].1 | steps[1].1 | steps[2].1) & Bitboard::BACK_RANKS).any() {
            for (step, targets) in steps {
                for to in targets & Bitboard::BACK_RANKS {
                    for role in Role::PROMOTIONS.into_iter().filter(|&role| stage.has_promotion(role)) {
                        sink.special(Move::promotion(to.wrapping_offset(-step), to, role));
                    }
                }
            }
        }
        if let Some(to) = self.en_passant().filter(|_| stage.has_captures()) {
            for from in self.en_passant_capturers(to) {
                sink.special(Move::en_passant(from, to));
            }
        }
    }

    /// The moves of knights and sliders. A queen's come as a bishop's and a rook's.
    #[inline(always)]
    fn piece_moves_onto(&self, allowed: Bitboard, sink: &mut impl Sink) {
        let (board, occupied) = (&self.board, self.board.occupied());
        let free = self.us() - self.pinned();
        for from in board.by_role(Role::Knight) & free {
            sink.piece(from, attacks::knight(from) & allowed);
        }
        for from in board.diagonal_sliders() & free {
            sink.piece(from, attacks::bishop(from, occupied) & allowed);
            if sink.is_satisfied() {
                return;
            }
        }
        for from in board.straight_sliders() & free {
            sink.piece(from, attacks::rook(from, occupied) & allowed);
        }
        let king = self.king(self.turn());
        for from in self.pinned() & board.sliders_in_line(king) {
            sink.piece(from, attacks::queen(from, occupied) & attacks::line(king, from) & allowed);
        }
    }

    #[inline(always)]
    fn king_moves(&self, stage: Stage, wanted: Bitboard, sink: &mut impl Sink) {
        let king = self.king(self.turn());
        let steps = attacks::king(king) & wanted;
        if !stage.has_quiets() {
            // There is seldom even one.
            for to in steps.into_iter().filter(|&to| self.is_safe_step(to)) {
                sink.special(Move::new(king, to));
            }
            return;
        }
        let danger = self.king_danger();
        sink.piece(king, steps - danger);
        for rook in self.state.rights & self.us() & attacks::rook(king, self.board.occupied()) {
            let mv = Move::castling(king, rook);
            if self.castling_is_legal(mv, danger) {
                sink.special(mv);
            }
        }
    }
}
