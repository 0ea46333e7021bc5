//! Writing FEN.

use core::fmt::{self, Write};

use arrayvec::ArrayString;

use crate::{Board, Color, Position, Rank, Role, Square};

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

/// How a rank is written, but for its pieces' letters.
#[derive(Clone, Copy)]
struct Layout {
    /// The digits for empty squares, with room for the letters between them, and then slashes.
    text: [u8; 9],
    len: u8,
    /// For each file, the place in the text.
    places: [u8; 8],
}

/// By a rank's occupied squares. Looking it up leaves no branch to mispredict.
static LAYOUTS: [Layout; 256] = {
    let mut layouts = [Layout { text: [b'/'; 9], len: 0, places: [0; 8] }; 256];
    let mut occupied = 0;
    while occupied < 256 {
        let (layout, mut file) = (&mut layouts[occupied], 0);
        while file < 8 {
            let gap = ((occupied | 256) >> file).trailing_zeros() as usize;
            layout.text[layout.len as usize] = b'0' + gap as u8;
            layout.places[file] = layout.len;
            layout.len += 1;
            file += if gap == 0 { 1 } else { gap };
        }
        occupied += 1;
    }
    layouts
};

impl Board {
    /// The first field of a FEN.
    pub fn fen(&self) -> ArrayString<128> {
        let layouts = self.occupied().0.to_le_bytes().map(|rank| &LAYOUTS[usize::from(rank)]);
        let (mut bytes, mut len, mut starts) = ([0; 128], 0, [0; 8]);
        for rank in Rank::ALL.into_iter().rev() {
            starts[rank] = len;
            bytes[len..][..9].copy_from_slice(&layouts[rank].text);
            len += usize::from(layouts[rank].len) + 1;
        }
        for (piece, square) in self.iter() {
            let place = layouts[square.rank()].places[square.file()];
            bytes[starts[square.rank()] + usize::from(place)] = piece.char() as u8;
        }
        let text = str::from_utf8(&bytes[..len - 1]).ok().and_then(|text| FenText::from(text).ok());
        text.expect("a board is 71 ASCII characters at most")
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
