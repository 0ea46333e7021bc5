//! Where king and rook go in castling, under the Chess960 rules, which include the standard ones.

use crate::{Bitboard, Color, File, Move, Position, Square, Variant, attacks};

/// One side's castling rights, by the squares of their rooks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CastlingRights {
    /// Towards the h-file.
    #[doc(alias = "kingside")]
    pub short: Option<Square>,
    /// Towards the a-file.
    #[doc(alias = "queenside")]
    pub long: Option<Square>,
}

impl Move {
    /// Where king and rook end up, if this is castling.
    #[inline]
    pub fn castling_targets(self) -> (Square, Square) {
        let (king, rook) = if self.to() > self.from() { (File::G, File::F) } else { (File::C, File::D) };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }

    /// Whether this castling starts from the squares of standard chess.
    pub(crate) fn has_standard_squares(self) -> bool {
        self.from().file() == File::E && matches!(self.to().file(), File::A | File::H)
    }

    /// The squares that the castling king starts on, crosses and lands on.
    #[inline]
    pub(crate) fn king_path(self) -> Bitboard {
        let (king_target, _) = self.castling_targets();
        attacks::between(self.from(), king_target) | self.from() | king_target
    }
}

impl Position {
    /// The mode that the rights need: [`Variant::Chess960`] if one of them is not known to standard chess.
    /// It stands in where no mode was declared.
    pub fn variant(&self) -> Variant {
        let standard =
            Color::ALL.into_iter().all(|color| self.castlings(color).all(Move::has_standard_squares));
        if standard { Variant::Standard } else { Variant::Chess960 }
    }

    /// A side's rights to castle. Of several on one wing, which no game has, it names the outermost.
    #[inline]
    pub fn castling_rights(&self, color: Color) -> CastlingRights {
        let (king, rooks) = (self.king(color), self.castling_rooks() & self.board.by_color(color));
        CastlingRights {
            short: rooks.last().filter(|&rook| rook > king),
            long: rooks.first().filter(|&rook| rook < king),
        }
    }

    /// The castling moves that a side has the right to, whether or not they can be played now.
    #[inline]
    pub fn castlings(&self, color: Color) -> impl Iterator<Item = Move> {
        let king = self.king(color);
        let rooks = self.castling_rooks() & self.board.by_color(color);
        rooks.into_iter().map(move |rook| Move::castling(king, rook))
    }

    /// Whether no third piece is in the way of king or rook.
    #[inline]
    pub(crate) fn castling_is_unobstructed(&self, mv: Move) -> bool {
        let (_, rook_target) = mv.castling_targets();
        let needed = mv.king_path() | attacks::between(mv.to(), rook_target) | rook_target;
        (needed & (self.board.occupied() - mv.from() - mv.to())).is_empty()
    }

    /// Whether the side to move may play a castling that it has the right to.
    #[inline]
    pub(crate) fn castling_is_legal(&self, mv: Move, threatened: Bitboard) -> bool {
        // A pinned rook shields the king's target from a slider in the corner.
        self.castling_is_unobstructed(mv) & (mv.king_path() & threatened | self.pinned() & mv.to()).is_empty()
    }
}
