//! The legal moves as a set of targets for each piece.

use core::ops::ControlFlow::{self, Continue};

use crate::{Bitboard, Move, Piece, Position, Role, Square, attacks};

/// One piece's legal moves. It iterates over them, so narrow `targets` first to get fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceMoves {
    /// What moves.
    pub role: Role,
    /// Where it stands.
    pub from: Square,
    /// The [`Move::to`] of each move. A pawn's target on the last rank stands for four promotions.
    pub targets: Bitboard,
    /// The targets of castling or en passant.
    special: Bitboard,
}

impl PieceMoves {
    /// The number of moves.
    #[inline]
    pub fn len(&self) -> usize {
        self.targets.len() + (Role::PROMOTIONS.len() - 1) * self.promotions().len()
    }

    /// Whether there is no move.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    #[inline]
    fn promotions(&self) -> Bitboard {
        (self.targets & Bitboard::BACK_RANKS).only_if(self.role == Role::Pawn)
    }
}

impl IntoIterator for PieceMoves {
    type Item = Move;
    type IntoIter = PieceMovesIter;

    #[inline]
    fn into_iter(self) -> PieceMovesIter {
        PieceMovesIter { rest: self, promotions_given: 0 }
    }
}

/// The moves of a [`PieceMoves`], by their targets from a1, and promotions from the queen down.
#[derive(Clone, Debug)]
pub struct PieceMovesIter {
    rest: PieceMoves,
    /// Of those to the first target.
    promotions_given: usize,
}

impl Iterator for PieceMovesIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let PieceMoves { role, from, targets, special } = self.rest;
        let to = targets.first()?;
        let mv = if self.rest.promotions().contains(to) {
            let promoted = Role::PROMOTIONS[self.promotions_given];
            self.promotions_given = (self.promotions_given + 1) % Role::PROMOTIONS.len();
            Move::promotion(from, to, promoted)
        } else if !special.contains(to) {
            Move::new(from, to)
        } else if role == Role::Pawn {
            Move::en_passant(from, to)
        } else {
            Move::castling(from, to)
        };
        if self.promotions_given == 0 {
            self.rest.targets = targets.without_first();
        }
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.rest.len() - self.promotions_given;
        (len, Some(len))
    }
}

impl ExactSizeIterator for PieceMovesIter {}

impl Position {
    /// Calls `visit` with the legal moves of each piece that has one, pawns first and the king last.
    ///
    /// ```
    /// let mut movers = 0;
    /// schlagwerk_position::Position::default().for_each_piece_moves(|piece| {
    ///     assert_eq!(piece.targets.len(), 2);
    ///     movers += 1;
    /// });
    /// assert_eq!(movers, 10);
    /// ```
    #[inline(always)]
    pub fn for_each_piece_moves(&self, mut visit: impl FnMut(PieceMoves)) {
        let Continue(()) = self.try_for_each_piece_moves::<core::convert::Infallible>(
            Bitboard::FULL,
            Bitboard::FULL,
            #[inline(always)]
            |moves| {
                visit(moves);
                Continue(())
            },
        );
    }

    /// [`Self::for_each_piece_moves`] for the moves from some squares onto others, until `visit` breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow::Break;
    ///
    /// use schlagwerk_position::{Bitboard, Position};
    ///
    /// let position: Position = "4k3/8/8/3p4/4P3/8/8/4K3 w".parse()?;
    /// let capture = position.try_for_each_piece_moves(Bitboard::FULL, position.them(), |moves| Break(moves.into_iter().next()));
    /// assert_eq!(capture, Break(Some(position.parse_move("exd5")?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn try_for_each_piece_moves<B>(
        &self,
        origins: Bitboard,
        allowed: Bitboard,
        mut visit: impl FnMut(PieceMoves) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let evasions = self.evasion_squares() & allowed;
        let en_passant = Bitboard::from(self.en_passant()) & allowed;
        let capturers = en_passant.first().map_or(Bitboard::EMPTY, |to| self.en_passant_capturers(to));
        let mut offer = |role, from, plain: Bitboard, special: Bitboard| {
            let moves = PieceMoves { role, from, targets: plain | special, special };
            if moves.is_empty() { Continue(()) } else { visit(moves) }
        };
        // Written out per role, so that each loop is compiled for one way of moving.
        macro_rules! offer_each {
            ($($role:ident)+) => {$(
                for from in self.board.pieces(self.turn(), Role::$role) & origins {
                    let reach = self.board.reach(Piece::new(self.turn(), Role::$role), from);
                    let passing = en_passant.only_if(Role::$role == Role::Pawn && capturers.contains(from));
                    offer(Role::$role, from, reach & evasions & self.pin_line(from), passing)?;
                }
            )+};
        }
        offer_each!(Pawn Knight Bishop Rook Queen);

        let king = self.king(self.turn());
        if !origins.contains(king) {
            return Continue(());
        }
        let danger = self.king_danger();
        let castlings = self.castlings(self.turn()).filter(|&mv| self.castling_is_legal(mv, danger));
        let rooks: Bitboard = castlings.map(Move::to).collect();
        offer(Role::King, king, (attacks::king(king) - self.us() - danger) & allowed, rooks & allowed)
    }
}
