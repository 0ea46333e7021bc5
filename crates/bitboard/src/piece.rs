//! Colours, roles and pieces.

use core::{fmt, ops::Not};

use crate::indexed_enum;

indexed_enum! {
    /// A side. `!color` is its opponent.
    Color[2]: White Black
}

indexed_enum! {
    /// A kind of piece.
    Role[6]: Pawn Knight Bishop Rook Queen King
}

indexed_enum! {
    /// A role with a colour.
    ///
    /// ```
    /// use schlagwerk_bitboard::{Color, Piece, Role};
    ///
    /// let knight = Piece::new(Color::Black, Role::Knight);
    /// assert_eq!((knight.char(), knight.to_string()), ('n', "black knight".into()));
    /// ```
    Piece[12]:
    WhitePawn BlackPawn WhiteKnight BlackKnight WhiteBishop BlackBishop
    WhiteRook BlackRook WhiteQueen BlackQueen WhiteKing BlackKing
}

impl Color {
    /// What one step of this side's pawns adds to a square's index.
    #[inline]
    pub const fn forward(self) -> i32 {
        8 - 16 * self as i32
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::wrapping(self.index() ^ 1)
    }
}

/// The same role in the other colour.
impl Not for Piece {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::new(!self.color(), self.role())
    }
}

impl Role {
    /// The roles that a pawn may become, strongest first.
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// The role that an English letter of either case names.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'p' => Some(Self::Pawn),
            'n' => Some(Self::Knight),
            'b' => Some(Self::Bishop),
            'r' => Some(Self::Rook),
            'q' => Some(Self::Queen),
            'k' => Some(Self::King),
            _ => None,
        }
    }

    /// The role's lower-case English letter.
    #[inline]
    pub const fn char(self) -> char {
        b"pnbrqk"[self.index()] as char
    }
}

impl Piece {
    /// The piece of this colour and role.
    #[inline]
    pub const fn new(color: Color, role: Role) -> Self {
        Self::wrapping(role.index() * 2 + color.index())
    }

    /// The piece's side.
    #[inline]
    pub const fn color(self) -> Color {
        Color::wrapping(self.index())
    }

    /// The piece's kind.
    #[inline]
    pub const fn role(self) -> Role {
        // Where the compiler has lost the piece's range, `wrapping` would cost a division.
        match Role::from_index(self.index() / 2) {
            Some(role) => role,
            None => Role::King,
        }
    }

    /// The piece that a FEN letter names: upper case is White.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        match Role::from_char(letter) {
            Some(role) => Some(Self::new(color, role)),
            None => None,
        }
    }

    /// The piece's FEN letter.
    #[inline]
    pub const fn char(self) -> char {
        b"PpNnBbRrQqKk"[self.index()] as char
    }

    /// The piece's Unicode chess symbol.
    pub const fn symbol(self) -> char {
        ['♙', '♟', '♘', '♞', '♗', '♝', '♖', '♜', '♕', '♛', '♔', '♚'][self.index()]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["white", "black"][*self])
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][*self])
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color(), self.role())
    }
}
