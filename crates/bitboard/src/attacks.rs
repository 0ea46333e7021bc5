//! The squares that pieces attack, from tables written at build time.
//!
//! A slider's attacks include the first occupied square in each direction, whoever stands on it.
//! All but [`bishop`], [`rook`], [`queen`] and [`of`] are `const`, and [`of_const`] stands in for those.

use crate::{
    Bitboard, Color, Piece, Role, Square,
    sliders::Slider,
    tables::{BETWEEN, LINE, UNBLOCKED},
};

/// The squares that a piece attacks on an empty board.
#[inline]
pub const fn unblocked(piece: Piece, square: Square) -> Bitboard {
    Bitboard(UNBLOCKED[piece.index()][square.index()])
}

/// The squares from which a piece would attack `square` on an empty board.
#[inline]
pub const fn unblocked_towards(piece: Piece, square: Square) -> Bitboard {
    // The same role in the other colour goes the other way.
    Bitboard(UNBLOCKED[piece.index() ^ 1][square.index()])
}

/// The squares that a pawn of `color` attacks.
#[inline]
pub const fn pawn(color: Color, square: Square) -> Bitboard {
    unblocked(Piece::new(color, Role::Pawn), square)
}

/// The squares that any of `color`'s `pawns` attacks.
#[inline]
pub const fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let beside = pawns.east().0 | pawns.west().0;
    Bitboard(if matches!(color, Color::White) { beside << 8 } else { beside >> 8 })
}

/// The squares that a knight attacks.
#[inline]
pub const fn knight(square: Square) -> Bitboard {
    unblocked(Piece::WhiteKnight, square)
}

/// The squares that a king attacks.
#[inline]
pub const fn king(square: Square) -> Bitboard {
    unblocked(Piece::WhiteKing, square)
}

/// The squares that a bishop attacks.
#[inline]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    Slider::Bishop.attacks(square, occupied)
}

/// The squares that a rook attacks.
#[inline]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    Slider::Rook.attacks(square, occupied)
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

/// [`of`] for constants. At run time it is slower in a build that has PEXT, which a `const fn` cannot use.
///
/// ```
/// use schlagwerk_bitboard::{Bitboard, Piece, Square, attacks};
///
/// const OPEN_LINES: Bitboard = attacks::of_const(Piece::WhiteRook, Square::A1, Bitboard::EMPTY);
/// assert_eq!(OPEN_LINES.len(), 14);
/// ```
#[inline]
pub const fn of_const(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    let (diagonal, straight) =
        (Slider::Bishop.by_magic(square, occupied), Slider::Rook.by_magic(square, occupied));
    match piece.role() {
        Role::Bishop => diagonal,
        Role::Rook => straight,
        Role::Queen => Bitboard(diagonal.0 | straight.0),
        _ => unblocked(piece, square),
    }
}

/// The squares that a bishop attacks on an empty board.
#[inline]
pub const fn bishop_rays(square: Square) -> Bitboard {
    unblocked(Piece::WhiteBishop, square)
}

/// The squares that a rook attacks on an empty board.
#[inline]
pub const fn rook_rays(square: Square) -> Bitboard {
    unblocked(Piece::WhiteRook, square)
}

/// The squares strictly between `a` and `b`; empty unless they share a file, rank or diagonal.
#[inline]
pub const fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(BETWEEN[a.index()][b.index()])
}

/// The whole file, rank or diagonal through two different squares; empty if there is none.
#[inline]
pub const fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(LINE[a.index()][b.index()])
}
