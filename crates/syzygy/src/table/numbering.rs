//! How the format numbers the placements of the leading men, and of a set of like men.

use schlagwerk_position::{Bitboard, Square};

use crate::material::MAX_MEN;

/// The placements of three different men that are not reflections of each other.
pub(super) const TRIPLES: u64 = 31_332;
/// The same of two kings that do not touch.
pub(super) const KING_PAIRS: u64 = 462;
/// The squares that a pawn can stand on.
pub(super) const PAWN_SQUARES: usize = 48;

/// The squares under the long diagonal a1-h8.
const BELOW: u64 = 28;
/// The squares that the first man can be reflected to: six under the diagonal, then four on it.
const CORNER: [Square; 10] = {
    use Square::*;
    [B1, C1, D1, C2, D2, D3, A1, B2, C3, D4]
};

/// How far a square is above the diagonal.
#[inline(always)]
pub(super) const fn height(square: Square) -> i32 {
    square.rank() as i32 - square.file() as i32
}

/// The ways to choose `k` of `n` things, by `k` and `n`.
static BINOMIALS: [[u32; 64]; MAX_MEN + 1] = {
    let mut table = [[0; 64]; MAX_MEN + 1];
    table[0] = [1; 64];
    let mut cell = 64;
    while cell < 64 * (MAX_MEN + 1) {
        let (k, n) = (cell / 64, cell % 64);
        if n > 0 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
        }
        cell += 1;
    }
    table
};

#[inline(always)]
pub(super) fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[k % BINOMIALS.len()][n % 64].into()
}

/// The number of a set among those of its size, when the squares that are `taken` do not count.
#[inline(always)]
pub(super) fn set_number(set: Bitboard, taken: Bitboard) -> u64 {
    set.into_iter().zip(1..).map(|(square, k)| choose(free_before(square, taken) as usize, k)).sum()
}

#[inline(always)]
fn free_before(square: Square, taken: Bitboard) -> u64 {
    (!taken.0 & ((1 << square.index()) - 1)).count_ones().into()
}

/// Each square's place in [`CORNER`], if it has one.
static CORNER_PLACES: [u8; 64] = {
    let (mut table, mut place) = ([0; 64], 0);
    while place < CORNER.len() {
        table[CORNER[place].index()] = place as u8;
        place += 1;
    }
    table
};

/// The number of three men, of which the first is in the corner and the first off the diagonal is under it.
/// The placements are ordered by how many men in a row stand on the diagonal.
#[inline(always)]
pub(super) fn triple_number([first, second, third]: [Square; 3]) -> u64 {
    const ON_DIAGONAL: Bitboard = Bitboard(0x8040_2010_0804_0201);
    const UNDER_DIAGONAL: Bitboard = Bitboard(0x0080_c0e0_f0f8_fcfe);
    const STARTS: [u64; 3] = [6 * 63 * 62, 6 * 63 * 62 + 4 * BELOW * 62, TRIPLES - 4 * 7 * 6];

    let (one, two) = (Bitboard::from(first), Bitboard::from(first) | second);
    if height(first) != 0 {
        return (u64::from(CORNER_PLACES[first]) * 63 + free_before(second, one)) * 62
            + free_before(third, two);
    }
    let along = free_before(first, !ON_DIAGONAL);
    if height(second) != 0 {
        return STARTS[0]
            + (along * BELOW + free_before(second, !UNDER_DIAGONAL)) * 62
            + free_before(third, two);
    }
    let along = along * 7 + free_before(second, !ON_DIAGONAL | one);
    if height(third) != 0 {
        return STARTS[1] + along * BELOW + free_before(third, !UNDER_DIAGONAL);
    }
    STARTS[2] + along * 6 + free_before(third, !ON_DIAGONAL | two)
}

/// The number of two kings, on the terms of [`triple_number`]. Those with both on the diagonal come last.
#[inline(always)]
pub(super) fn king_pair_number(first: Square, second: Square) -> u64 {
    static NUMBERS: [[u16; 64]; CORNER.len()] = {
        let (mut table, mut next, mut cell) = ([[0; 64]; CORNER.len()], 0, 0);
        while cell < 2 * CORNER.len() * 64 {
            let (last_round, place, second) =
                (cell / 64 >= CORNER.len(), cell / 64 % CORNER.len(), Square::wrapping(cell));
            let (first_on_diagonal, height) = (height(CORNER[place]) == 0, height(second));
            let occurs = CORNER[place].distance(second) > 1 && !(first_on_diagonal && height > 0);
            if occurs && last_round == (first_on_diagonal && height == 0) {
                table[place][second.index()] = next;
                next += 1;
            }
            cell += 1;
        }
        assert!(next as u64 == KING_PAIRS);
        table
    };
    NUMBERS[usize::from(CORNER_PLACES[first])][second].into()
}

/// Orders the squares of pawns from 47 down: a2, h2, a3, h3, and so on up the board, then b2, g2, and so on.
/// The pawn with the highest precedence leads.
#[inline(always)]
pub(super) fn precedence(square: Square) -> usize {
    let (rank, file) = (square.rank().index(), square.file().index());
    (PAWN_SQUARES + 1).wrapping_sub(12 * file.min(7 - file) + 2 * rank + file / 4) % 64
}

/// For a leading pawn on each rank of a file from a to d, the first number of the placements of all `count` pawns
/// of its side. The eighth rank has the total.
pub(super) fn leading_pawn_starts(file: usize, count: usize) -> [u64; 8] {
    let mut starts = [0; 8];
    for rank in 1..7 {
        starts[rank + 1] = starts[rank] + choose(precedence(Square::wrapping(8 * rank + file)), count - 1);
    }
    starts
}
