//! Distances, lines and reflections.

use pyo3::{prelude::*, types::PyIterator};
use schlagwerk_position::{Bitboard, Square, attacks};

use crate::{
    convert::{At, Mask},
    piece::AnyPiece,
    rules::descending,
    square_set::iterator,
};

/// The squares of a mask, from a1.
#[pyfunction]
pub(crate) fn scan_forward(py: Python<'_>, bb: Mask) -> PyResult<Bound<'_, PyIterator>> {
    iterator(py, bb.0.into_iter())
}

/// The squares of a mask, from h8.
#[pyfunction]
pub(crate) fn scan_reversed(py: Python<'_>, bb: Mask) -> PyResult<Bound<'_, PyIterator>> {
    iterator(py, descending(bb.0))
}

/// The mask of the whole rank, file or diagonal through two squares, or 0.
#[pyfunction]
pub(crate) fn ray(a: At, b: At) -> u64 {
    attacks::line(a.0, b.0).only_if(a.0 != b.0).0
}

/// The mask of the squares between two squares on a rank, file or diagonal, or 0.
#[pyfunction]
pub(crate) fn between(a: At, b: At) -> u64 {
    attacks::between(a.0, b.0).0
}

#[pyfunction]
pub(crate) fn piece_attacks(piece: AnyPiece, square: At, occupied: Mask) -> u64 {
    attacks::of(piece.0, square.0, occupied.0).0
}

/// The king steps between two squares.
#[pyfunction]
pub(crate) fn square_distance(a: At, b: At) -> usize {
    a.0.distance(b.0)
}

/// The files plus the ranks between two squares.
#[pyfunction]
pub(crate) fn square_manhattan_distance(a: At, b: At) -> usize {
    a.0.file().index().abs_diff(b.0.file().index()) + a.0.rank().index().abs_diff(b.0.rank().index())
}

/// The knight moves between two squares.
#[pyfunction]
pub(crate) fn square_knight_distance(a: At, b: At) -> usize {
    let leap =
        |from: &Bitboard| Some(from.into_iter().fold(Bitboard::EMPTY, |all, at| all | attacks::knight(at)));
    std::iter::successors(Some(a.0.into()), leap).take_while(|reached| !reached.contains(b.0)).count()
}

fn transposed(squares: Bitboard) -> u64 {
    squares
        .into_iter()
        .map(|at| Square::wrapping(8 * at.file().index() + at.rank().index()))
        .collect::<Bitboard>()
        .0
}

/// A mask with the ranks reversed.
#[pyfunction]
pub(crate) fn flip_vertical(bb: Mask) -> u64 {
    bb.0.0.swap_bytes()
}

/// A mask with the files reversed.
#[pyfunction]
pub(crate) fn flip_horizontal(bb: Mask) -> u64 {
    bb.0.0.reverse_bits().swap_bytes()
}

/// A mask reflected in the diagonal from a1 to h8.
#[pyfunction]
pub(crate) fn flip_diagonal(bb: Mask) -> u64 {
    transposed(bb.0)
}

/// A mask reflected in the diagonal from a8 to h1.
#[pyfunction]
pub(crate) fn flip_anti_diagonal(bb: Mask) -> u64 {
    transposed(bb.0).reverse_bits()
}

/// A mask after a quarter turn of the board, clockwise.
#[pyfunction]
pub(crate) fn rotate_90(bb: Mask) -> u64 {
    transposed(bb.0).swap_bytes()
}

/// A mask after a half turn of the board.
#[pyfunction]
pub(crate) fn rotate_180(bb: Mask) -> u64 {
    bb.0.0.reverse_bits()
}

/// A mask after a quarter turn of the board, anticlockwise.
#[pyfunction]
pub(crate) fn rotate_270(bb: Mask) -> u64 {
    transposed(bb.0.flipped())
}
