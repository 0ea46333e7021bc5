//! Shapes and distances on the board.

use schlagwerk_position::{Bitboard, Color, File, Square};

/// The squares that `color`'s pawns would pass on their way to promotion.
#[inline(always)]
pub(crate) fn ahead_of(color: Color, pawns: Bitboard) -> Bitboard {
    let shift = |squares: u64, ranks: u32| match color {
        Color::White => squares << (8 * ranks),
        Color::Black => squares >> (8 * ranks),
    };
    let mut span = shift(pawns.0, 1);
    span |= shift(span, 1);
    span |= shift(span, 2);
    Bitboard(span | shift(span, 4))
}

/// The whole files that pawns stand on.
#[inline(always)]
pub(crate) fn files_of(pawns: Bitboard) -> Bitboard {
    Bitboard((ahead_of(Color::Black, pawns).0 & 0xff) * Bitboard::file(File::A).0)
}

#[inline(always)]
pub(crate) fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

/// A square's rank from `color`'s side, as an index.
#[inline(always)]
pub(crate) fn rank(color: Color, square: Square) -> usize {
    square.rank().relative_to(color).index()
}

/// [`Square::distance`] from a table, in a quarter of the instructions.
#[inline(always)]
pub(crate) fn distance(a: Square, b: Square) -> usize {
    static DISTANCES: [[u8; 64]; 64] = {
        let (mut distances, mut at) = ([[0; 64]; 64], 0);
        while at < 64 * 64 {
            distances[at / 64][at % 64] = Square::wrapping(at / 64).distance(Square::wrapping(at)) as u8;
            at += 1;
        }
        distances
    };
    usize::from(DISTANCES[a][b] % 8)
}
