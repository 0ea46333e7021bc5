//! chess.js's order of squares and moves, on which seeded programs and searches depend.

use schlagwerk_position::{Bitboard, Board, Color, Move, Role, Square};

/// The square with this number when the board is read like a page, from a8 to h1.
pub(super) fn square_numbered(number: u8) -> Square {
    Square::wrapping(number.into()).relative_to(Color::Black)
}

/// The names of some squares, in reading order.
pub(crate) fn names(squares: Bitboard) -> Vec<String> {
    squares.flipped().into_iter().map(|square| square.relative_to(Color::Black).to_string()).collect()
}

/// The steps of all pieces in files and ranks, clockwise from just north of west.
#[rustfmt::skip]
const COMPASS: [(i32, i32); 16] = [
    (-2, 1), (-1, 1), (-1, 2), (0, 1), (1, 2), (1, 1), (2, 1), (1, 0),
    (2, -1), (1, -1), (1, -2), (0, -1), (-1, -2), (-1, -1), (-2, -1), (-1, 0),
];

/// By the files and ranks that a move covers, modulo 16: its heading on the compass, and then its distance.
static BEARINGS: [[u8; 16]; 16] = {
    let (mut bearings, mut bearing) = ([[0; 16]; 16], 0);
    while bearing < 8 * COMPASS.len() {
        let ((files, ranks), distance) = (COMPASS[bearing / 8], bearing as i32 % 8);
        if (files * distance).abs() < 8 && (ranks * distance).abs() < 8 {
            bearings[(files * distance) as usize % 16][(ranks * distance) as usize % 16] = bearing as u8;
        }
        bearing += 1;
    }
    bearings
};

/// By origin in reading order, then clockwise and outwards, then by promotion from the knight up. A pawn's steps
/// come before its captures, and castling comes last.
fn rank(board: &Board, mv: Move) -> u16 {
    if mv.is_castling() {
        return u16::MAX - mv.to().file() as u16;
    }
    let ((from_rank, from_file), (to_rank, to_file)) = (mv.from().row_column(), mv.to().row_column());
    let bearing = BEARINGS[(to_file - from_file) as usize % 16][(to_rank - from_rank) as usize % 16];
    let is_pawn_capture = board.by_role(Role::Pawn).contains(mv.from()) & (from_file != to_file);
    let origin = mv.from().relative_to(Color::Black) as u16;
    origin << 8 | u16::from(is_pawn_capture) << 7 | u16::from(bearing)
}

pub(super) fn sorted(board: &Board, moves: impl Iterator<Item = Move>) -> impl Iterator<Item = Move> {
    // The moves' own bits put promotions in order.
    let mut keys: Vec<_> = moves.map(|mv| u32::from(rank(board, mv)) << 16 | u32::from(mv.bits())).collect();
    keys.sort_unstable();
    keys.into_iter().filter_map(|key| Move::from_bits(key as u16))
}
