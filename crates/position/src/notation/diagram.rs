//! Boards drawn in text.

use core::fmt;

use crate::{Board, File, Piece, Rank, Square};

/// An 8 by 8 grid with rank and file labels, and White at the bottom.
///
/// ```
/// use schlagwerk_position::Diagram;
///
/// let indices = Diagram { width: 3, cell: |square: schlagwerk_position::Square| square.index() };
/// assert!(indices.to_string().starts_with("8 56 57"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Diagram<F> {
    /// The characters in a cell, in which its content is centred.
    pub width: usize,
    /// What to show on each square.
    pub cell: F,
}

impl<F: Fn(Square) -> T, T: fmt::Display> fmt::Display for Diagram<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.width;
        for rank in Rank::ALL.into_iter().rev() {
            write!(f, "{} ", rank.char())?;
            File::ALL
                .iter()
                .try_for_each(|&file| write!(f, "{:^width$}", (self.cell)(Square::new(file, rank))))?;
            writeln!(f)?;
        }
        f.write_str("  ")?;
        File::ALL.iter().try_for_each(|file| write!(f, "{:^width$}", file.char()))
    }
}

impl fmt::Display for Board {
    /// Draws the board with FEN letters.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagram { width: 2, cell: |square| self.piece_at(square).map_or('.', Piece::char) }.fmt(f)
    }
}
