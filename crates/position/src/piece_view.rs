//! The board as one piece sees it.

use crate::{Bitboard, Color, Move, Piece, Position, Role, Square, Variant, attacks};

/// One piece in a position, of either colour, whoever is to move.
///
/// A piece of the side not to move is judged as if it were that side's turn, without en passant.
///
/// ```
/// use schlagwerk_position::{Position, Square};
///
/// let position: Position = "4r2k/8/8/8/8/8/4N3/4K3 w".parse()?;
/// let knight = position.view(Square::E2).unwrap();
/// assert_eq!(knight.reachable().len(), 6);
/// assert!(knight.valid().is_empty(), "it is pinned");
/// assert!(position.view(Square::E8).unwrap().can_hit(Square::E2));
/// # Ok::<(), schlagwerk_position::FenError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PieceView<'a> {
    position: &'a Position,
    piece: Piece,
    square: Square,
    variant: Variant,
}

impl Position {
    /// The view of the piece on a square, if there is one.
    pub fn view(&self, square: Square) -> Option<PieceView<'_>> {
        Some(PieceView { position: self, piece: self.piece_at(square)?, square, variant: self.variant() })
    }
}

impl PieceView<'_> {
    /// The same view, with castling reported on the square that this variant's UCI notation names. The
    /// default is the position's own [variant](Position::variant).
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// The piece.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// The piece's side.
    pub fn color(&self) -> Color {
        self.piece.color()
    }

    /// The piece's kind.
    pub fn role(&self) -> Role {
        self.piece.role()
    }

    /// Where the piece stands.
    pub fn square(&self) -> Square {
        self.square
    }

    /// Whether a square is empty or holds an enemy, however far away it is.
    pub fn can_enter(&self, square: Square) -> bool {
        !self.position.board.by_color(self.color()).contains(square)
    }

    /// Whether a square holds an enemy, the king included, however far away it is.
    pub fn can_hit(&self, square: Square) -> bool {
        self.position.board.by_color(!self.color()).contains(square)
    }

    /// The squares that the piece's way of moving takes it to, if checks are ignored.
    pub fn reachable(&self) -> Bitboard {
        self.reachable_moves().map(|mv| mv.uci(self.variant).to).collect()
    }

    /// The reachable squares after which its own king is not in check, found by making each move. The
    /// enemy king's square is never one.
    pub fn valid(&self) -> Bitboard {
        let mut position = self.position.clone();
        if position.turn() != self.color() {
            position.pass_turn();
        }
        let is_valid = |&mv: &Move| position.try_make(mv).map(|undo| position.unmake(undo)).is_some();
        self.reachable_moves().filter(is_valid).map(|mv| mv.uci(self.variant).to).collect()
    }

    /// One move to each reachable square.
    fn reachable_moves(&self) -> impl Iterator<Item = Move> {
        let Self { position, piece, square: from, .. } = *self;
        let is_pawn = piece.role() == Role::Pawn;
        let ordinary = position.board.reach(piece, from).into_iter().map(move |to| {
            let promotes = is_pawn && Bitboard::BACK_RANKS.contains(to);
            if promotes { Move::promotion(from, to, Role::Queen) } else { Move::new(from, to) }
        });
        let en_passant = position.en_passant().filter(|&to| {
            is_pawn && piece.color() == position.turn() && attacks::pawn(piece.color(), from).contains(to)
        });
        let castlings = position
            .castlings(piece.color())
            .filter(move |&mv| mv.from() == from && position.castling_is_unobstructed(mv));
        ordinary.chain(en_passant.map(|to| Move::en_passant(from, to))).chain(castlings)
    }
}
