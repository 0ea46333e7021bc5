//! Writing FEN.

use core::fmt::{self, Write};

use arrayvec::ArrayString;

use crate::{Board, Color, File, Position, Rank, Role, Square};

/// How a FEN names castling rights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FenStyle {
    /// `KQkq`, with a file's letter only for a rook that is not outermost. In standard chess this is FEN.
    #[default]
    XFen,
    /// Always the rook's file: `HAha`.
    Shredder,
}

/// Longer than a full board with sixteen rights and two ten-digit counters.
type FenText = ArrayString<128>;

impl Board {
    /// The first field of a FEN.
    pub fn fen(&self) -> ArrayString<128> {
        let mut text = FenText::new();
        for rank in Rank::ALL.into_iter().rev() {
            let mut next_file = 0;
            let mut skip_to = |text: &mut FenText, file: usize| {
                if file > next_file {
                    text.push(char::from(b'0' + (file - next_file) as u8));
                }
                next_file = file + 1;
            };
            for square in self.occupied() & rank {
                skip_to(&mut text, square.file().index());
                text.push(self.piece_at(square).map_or('?', |piece| piece.char()));
            }
            skip_to(&mut text, File::ALL.len());
            if rank != Rank::First {
                text.push('/');
            }
        }
        text
    }
}

impl Position {
    /// The position as FEN. The en passant square is given only if the capture is legal.
    ///
    /// ```
    /// use schlagwerk_position::{FenStyle, Position};
    ///
    /// assert!(Position::default().fen(FenStyle::Shredder).ends_with(" w HAha - 0 1"));
    /// ```
    pub fn fen(&self, style: FenStyle) -> ArrayString<128> {
        let mut text = self.epd_fields(style);
        write!(text, " {} {}", self.halfmove_clock(), self.fullmove_number()).expect("any FEN fits");
        text
    }

    /// The first four fields of the FEN, with which an EPD line begins.
    pub fn epd_fields(&self, style: FenStyle) -> ArrayString<128> {
        let mut text = self.board.fen();
        text.push_str([" w ", " b "][self.turn()]);
        for color in Color::ALL {
            let mut rooks = self.castling_rooks() & self.board.by_color(color);
            while let Some(rook) = rooks.last() {
                let letter = self.castling_letter(color, rook, style);
                text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
                rooks -= rook;
            }
        }
        text.push_str(if self.castling_rooks().is_empty() { "- " } else { " " });
        match self.en_passant() {
            Some(square) => write!(text, "{square}").expect("any FEN fits"),
            None => text.push('-'),
        }
        text
    }

    fn castling_letter(&self, color: Color, rook: Square, style: FenStyle) -> char {
        let rooks = self.board.pieces(color, Role::Rook) & rook.rank();
        let (outermost, wing) =
            if rook > self.king(color) { (rooks.last(), 'k') } else { (rooks.first(), 'q') };
        if style == FenStyle::XFen && outermost == Some(rook) { wing } else { rook.file().char() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen(FenStyle::XFen))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
