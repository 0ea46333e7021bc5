//! Where the pieces stand.

use core::mem::offset_of;

use crate::{Bitboard, Color, Piece, Rank, Role, Square, attacks};

/// Pieces on squares, with no rule applied: as bitboards, and as a mailbox for asking by square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Board {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    mailbox: [Option<Piece>; 64],
}

/// The C header states this layout, and reads it directly.
const _: () = assert!(offset_of!(Board, by_color) == 48 && offset_of!(Board, mailbox) == 64);

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Board {
    /// The board with no piece on it.
    pub const EMPTY: Self =
        Self { by_role: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2], mailbox: [None; 64] };

    /// The board that another program's bitboards describe; `None` unless each square is in no set, or in that
    /// of one colour and one role.
    pub fn from_bitboards(by_color: [Bitboard; Color::NUM], by_role: [Bitboard; Role::NUM]) -> Option<Self> {
        let mut board = Self::EMPTY;
        for piece in Piece::ALL {
            for square in by_color[piece.color()] & by_role[piece.role()] {
                board.place(piece, square);
            }
        }
        (board.by_color == by_color && board.by_role == by_role).then_some(board)
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.mailbox[square]
    }

    /// The squares with a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color(Color::White) | self.by_color(Color::Black)
    }

    /// One side's pieces.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color]
    }

    /// Both sides' pieces of one role.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role]
    }

    /// One side's pieces of one role.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// Both sides' bishops and queens.
    #[inline]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    /// Both sides' rooks and queens.
    #[inline]
    pub fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// Each piece with its square, from a1 to h8.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied().into_iter().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    /// Puts a piece on a square, and returns the one that it replaces.
    pub fn place(&mut self, piece: Piece, square: Square) -> Option<Piece> {
        let replaced = self.remove(square);
        self.add(piece, square);
        replaced
    }

    /// Empties a square, and returns the piece that stood there.
    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        let piece = self.piece_at(square)?;
        self.take(piece, square);
        Some(piece)
    }

    /// The pieces of both sides that attack `square` when `occupied` are the squares that stop sliders.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::Black, square) & self.pieces(Color::White, Role::Pawn)
            | attacks::pawn(Color::White, square) & self.pieces(Color::Black, Role::Pawn)
            | self.piece_attackers(square, occupied)
    }

    /// Where a piece goes if checks are ignored, without castling and en passant.
    #[inline(always)]
    pub fn reach(&self, piece: Piece, from: Square) -> Bitboard {
        let (color, occupied) = (piece.color(), self.occupied());
        if piece.role() != Role::Pawn {
            return attacks::of(piece, from, occupied) - self.by_color(color);
        }
        let pushed = Bitboard::from(from).forward(color) - occupied;
        let doubled = (pushed & Rank::Third.relative_to(color)).forward(color) - occupied;
        pushed | doubled | attacks::pawn(color, from) & self.by_color(!color)
    }

    /// One side's [`Self::attackers`].
    #[inline(always)]
    pub(crate) fn attackers_of(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let pawns = attacks::pawn(!color, square) & self.by_role(Role::Pawn);
        (pawns | self.piece_attackers(square, occupied)) & self.by_color(color)
    }

    /// The attackers other than pawns.
    #[inline(always)]
    fn piece_attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::king(square) & self.by_role(Role::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// The sliders that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn sliders_in_line(&self, square: Square) -> Bitboard {
        attacks::bishop_rays(square) & self.diagonal_sliders()
            | attacks::rook_rays(square) & self.straight_sliders()
    }

    /// The board with these pieces, on which the two arguments must agree.
    #[inline(always)]
    pub(crate) fn from_parts(mailbox: [Option<Piece>; 64], by_piece: &[Bitboard; 12]) -> Self {
        let mut board = Self { mailbox, ..Self::EMPTY };
        for piece in Piece::ALL {
            board.toggle(piece, by_piece[piece]);
        }
        board
    }

    /// Puts a piece on a square that is known to be empty.
    #[inline(always)]
    pub(crate) fn add(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square.into());
        self.mailbox[square] = Some(piece);
    }

    /// Removes a piece that is known to be on the square.
    #[inline(always)]
    pub(crate) fn take(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square.into());
        self.mailbox[square] = None;
    }

    /// Moves a piece that is known to be on `from` to a square that is known to be empty.
    #[inline(always)]
    pub(crate) fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.toggle(piece, Bitboard::from(from) | to);
        self.mailbox[from] = None;
        self.mailbox[to] = Some(piece);
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.by_role[piece.role()] ^= squares;
        self.by_color[piece.color()] ^= squares;
    }
}
