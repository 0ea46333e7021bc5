//! Keys of some of the pieces, which `make` does not keep.

use crate::{Board, Changes, Color, Piece, Role, Square, keys};

/// The keys that correction histories are indexed by. An engine that wants them keeps them beside its
/// position, so that others pay nothing.
///
/// ```
/// use schlagwerk_position::{GroupKeys, Position};
///
/// let start = Position::default();
/// let mv = start.parse_move("Nf3")?;
/// let keys = GroupKeys::new(start.board()).after(&start.changes(mv));
/// assert_eq!(keys, GroupKeys::new(start.after(mv).board()));
/// # Ok::<(), schlagwerk_position::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroupKeys {
    /// For each colour, its men other than pawns, the king included.
    pub non_pawns: [u64; Color::NUM],
    /// Both sides' knights and bishops.
    pub minors: u64,
    /// Both sides' rooks and queens.
    pub majors: u64,
}

impl GroupKeys {
    /// The keys of a board.
    pub fn new(board: &Board) -> Self {
        board.iter().fold(Self::default(), Self::toggled)
    }

    /// The keys after a move's [changes](crate::Position::changes).
    #[inline]
    #[must_use]
    pub fn after(self, Changes { removed, added }: &Changes) -> Self {
        removed.iter().chain(added).copied().fold(self, Self::toggled)
    }

    /// The keys with one piece put on a square, or taken off it.
    #[inline]
    #[must_use]
    pub fn toggled(mut self, (piece, square): (Piece, Square)) -> Self {
        let key_if = |belongs: bool| keys::piece(piece, square) * u64::from(belongs);
        self.non_pawns[piece.color()] ^= key_if(piece.role() != Role::Pawn);
        self.minors ^= key_if(matches!(piece.role(), Role::Knight | Role::Bishop));
        self.majors ^= key_if(matches!(piece.role(), Role::Rook | Role::Queen));
        self
    }
}
