//! Files, ranks and squares.

use core::{fmt, str::FromStr};

use crate::{Color, indexed_enum};

indexed_enum! {
    /// A column of the board.
    File[8]: A B C D E F G H
}

indexed_enum! {
    /// A row of the board, counted from White's side.
    Rank[8]: First Second Third Fourth Fifth Sixth Seventh Eighth
}

indexed_enum! {
    /// A square of the board: a1 has index 0, h1 index 7 and h8 index 63.
    ///
    /// ```
    /// use schlagwerk_bitboard::Square;
    ///
    /// assert_eq!("e4".parse(), Ok(Square::E4));
    /// assert_eq!(Square::E4.row_column(), (3, 4));
    /// assert_eq!(Square::from_row_column(8, 0), None);
    /// ```
    Square[64]:
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl File {
    /// The file that a letter of either case names.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        Self::from_index((letter.to_ascii_lowercase() as usize).wrapping_sub('a' as usize))
    }

    /// The file's lower-case letter.
    #[inline]
    pub const fn char(self) -> char {
        (b'a' + self as u8) as char
    }
}

impl Rank {
    /// The rank that a digit names.
    #[inline]
    pub const fn from_char(digit: char) -> Option<Self> {
        Self::from_index((digit as usize).wrapping_sub('1' as usize))
    }

    /// The rank's digit.
    #[inline]
    pub const fn char(self) -> char {
        (b'1' + self as u8) as char
    }

    /// This rank counted from `color`'s side: Black's first rank is the eighth.
    #[inline]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::wrapping(self.index() ^ (7 * color.index()))
    }
}

impl Square {
    /// The square where a file and a rank meet.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::wrapping(rank.index() * 8 + file.index())
    }

    /// The square in a cell of the grid, row 0 being rank 1 and column 0 the a-file; `None` off the board.
    #[inline]
    pub const fn from_row_column(row: i32, column: i32) -> Option<Self> {
        match (File::from_index(column as usize), Rank::from_index(row as usize)) {
            (Some(file), Some(rank)) => Some(Self::new(file, rank)),
            _ => None,
        }
    }

    /// The square's cell in the grid, as [`Self::from_row_column`] takes it.
    #[inline]
    pub const fn row_column(self) -> (i32, i32) {
        (self.rank() as i32, self.file() as i32)
    }

    /// The square's file.
    #[inline]
    pub const fn file(self) -> File {
        File::wrapping(self.index())
    }

    /// The square's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::wrapping(self.index() / 8)
    }

    /// This square seen from `color`'s side: unchanged for White, with the ranks reversed for Black.
    #[inline]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::wrapping(self.index() ^ (56 * color.index()))
    }

    /// The square whose index is `delta` higher, wrapping round the board's edges.
    #[inline]
    pub const fn wrapping_offset(self, delta: i32) -> Self {
        Self::wrapping((self as i32).wrapping_add(delta) as usize)
    }

    /// The number of king steps to `other`.
    #[inline]
    pub const fn distance(self, other: Self) -> usize {
        let files = self.file().index().abs_diff(other.file().index());
        let ranks = self.rank().index().abs_diff(other.rank().index());
        if files > ranks { files } else { ranks }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file().char(), self.rank().char())
    }
}

/// The text does not name a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseSquareError;

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a square from a1 to h8")
    }
}

impl core::error::Error for ParseSquareError {}

impl FromStr for Square {
    type Err = ParseSquareError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let &[file, rank] = text.as_bytes() else { return Err(ParseSquareError) };
        let (file, rank) =
            File::from_char(file.into()).zip(Rank::from_char(rank.into())).ok_or(ParseSquareError)?;
        Ok(Self::new(file, rank))
    }
}
