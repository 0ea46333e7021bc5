//! The squares that pieces attack, from tables written at build time.
//!
//! A slider's attacks include the first occupied square in each direction, whoever stands on it.

use crate::{Bitboard, Color, Piece, Role, Square};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// A perfect hash from the blockers around one square to a slot of `SLOTS`.
#[repr(align(32))]
struct Magic {
    mask: u64,
    magic: u64,
    offset: u32,
    shift: u32,
}

impl Magic {
    #[inline]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.magic) >> self.shift;
        // The lengths are powers of two, so a remainder is one `and` in place of a bounds check.
        let set = SLOTS[(self.offset as usize + slot as usize) % SLOTS.len()];
        Bitboard(SETS[usize::from(set) % SETS.len()])
    }
}

/// The squares that a piece attacks on an empty board.
#[inline]
pub fn unblocked(piece: Piece, square: Square) -> Bitboard {
    Bitboard(UNBLOCKED[piece][square])
}

/// The squares that a pawn of `color` attacks.
#[inline]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    unblocked(Piece::new(color, Role::Pawn), square)
}

/// The squares that any of `color`'s `pawns` attacks.
#[inline]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(color);
    ahead.east() | ahead.west()
}

/// The squares that a knight attacks.
#[inline]
pub fn knight(square: Square) -> Bitboard {
    unblocked(Piece::WhiteKnight, square)
}

/// The squares that a king attacks.
#[inline]
pub fn king(square: Square) -> Bitboard {
    unblocked(Piece::WhiteKing, square)
}

/// The squares that a bishop attacks.
#[inline]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOP_MAGICS[square.index()].attacks(occupied)
}

/// The squares that a rook attacks.
#[inline]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOK_MAGICS[square.index()].attacks(occupied)
}

/// The squares that a queen attacks.
#[inline]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

/// The squares that any piece attacks.
///
/// ```
/// use schlagwerk_bitboard::{Bitboard, Piece, Square, attacks};
///
/// assert_eq!(attacks::of(Piece::BlackQueen, Square::D4, Bitboard::EMPTY).len(), 27);
/// ```
#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// The squares that a bishop attacks on an empty board.
#[inline]
pub fn bishop_rays(square: Square) -> Bitboard {
    unblocked(Piece::WhiteBishop, square)
}

/// The squares that a rook attacks on an empty board.
#[inline]
pub fn rook_rays(square: Square) -> Bitboard {
    unblocked(Piece::WhiteRook, square)
}

/// The squares strictly between `a` and `b`; empty unless they share a file, rank or diagonal.
#[inline]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(BETWEEN[a][b])
}

/// The whole file, rank or diagonal through two different squares; empty if there is none.
#[inline]
pub fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(LINE[a][b])
}
