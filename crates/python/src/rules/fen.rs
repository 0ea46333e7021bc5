//! FEN as python-chess reads and writes it: strict in its spelling, and with any pieces and rights.

use std::fmt::Write;

use schlagwerk_position::{Bitboard, Board, Color, File, Rank, Role, Setup, Square};

use super::{Fields, State, castling::back_rank, descending, sole_king};

/// When a FEN names the en passant square.
#[derive(Clone, Copy)]
pub(crate) enum EnPassant {
    Legal,
    PseudoLegal,
    Always,
}

/// The pieces, and those that a `~` marks as promoted.
pub(crate) fn parse_board(text: &str) -> Result<(Board, Bitboard), String> {
    let (mut promoted, mut covered, mut last) = (Bitboard::EMPTY, 0, b'/');
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' if last.is_ascii_digit() => return Err("two digits in a row".into()),
            b'0'..=b'9' => covered += usize::from(byte - b'0'),
            b'~' if last.is_ascii_alphabetic() => promoted |= Square::wrapping((covered - 1) ^ 56),
            b'A'..=b'Z' | b'a'..=b'z' => covered += 1,
            b'/' => {}
            _ => return Err("unexpected character in the board".into()),
        }
        last = byte;
    }
    if last == b'/' {
        return Err("the last rank is missing".into());
    }
    let setup = if promoted.any() { text.replace('~', "").parse::<Setup>() } else { text.parse() };
    Ok((setup.map_err(|error| error.to_string())?.board, promoted))
}

pub(crate) fn board_fen(board: &Board, promoted: Bitboard) -> String {
    let mut text = String::with_capacity(96);
    if promoted.is_empty() {
        text.push_str(&board.fen());
        return text;
    }
    let mut squares = board.occupied().flipped().into_iter();
    for letter in board.fen().chars() {
        text.push(letter);
        if letter.is_ascii_alphabetic()
            && squares.next().is_some_and(|square| promoted.flipped().contains(square))
        {
            text.push('~');
        }
    }
    text
}

impl State {
    /// Fields may be missing from the end.
    pub(crate) fn from_fen(text: &str, chess960: bool) -> Result<Self, String> {
        let mut parts = text.split_whitespace();
        let (board, promoted) = parse_board(parts.next().ok_or("it is empty")?)?;
        let turn = match parts.next() {
            None | Some("w") => Color::White,
            Some("b") => Color::Black,
            Some(_) => return Err("the side to move is not w or b".into()),
        };
        let castling_rights = Self::parse_castling(&board, parts.next().unwrap_or("-"))?;
        let ep_square = parts.next().filter(|&name| name != "-").map(|name| {
            name.parse().ok().filter(|_| !name.starts_with(char::is_uppercase)).ok_or("bad en passant square")
        });
        let mut counter = |default, fault| match parts.next() {
            Some(digits) => digits.parse().ok().filter(|&count: &i64| count >= 0).ok_or(fault),
            None => Ok(default),
        };
        let halfmove_clock = counter(0, "bad halfmove clock")?;
        let fullmove_number = counter(1, "bad fullmove number")?.max(1);
        if parts.next().is_some() {
            return Err("it has more than six fields".into());
        }
        let ep_square = ep_square.transpose()?;
        Ok(Self::new(
            board,
            Fields { castling_rights, promoted, halfmove_clock, fullmove_number, turn, ep_square, chess960 },
        ))
    }

    /// `K` and `Q` name the outermost rook on their wing, or else the corner.
    pub(crate) fn parse_castling(board: &Board, text: &str) -> Result<Bitboard, &'static str> {
        const FAULT: &str = "bad castling rights";
        let (white, black) = text.split_at(text.bytes().take_while(u8::is_ascii_uppercase).count());
        if text == "-" {
            return Ok(Bitboard::EMPTY);
        } else if white.len() > 2 || black.len() > 2 || !black.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return Err(FAULT);
        }
        let rook = |letter: char| {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let (rooks, king) = (board.pieces(color, Role::Rook) & back_rank(color), sole_king(board, color));
            let (outermost, corner) = match letter.to_ascii_lowercase() {
                'k' => (rooks.last().filter(|&rook| king.is_some_and(|king| rook > king)), File::H),
                'q' => (rooks.first().filter(|&rook| king.is_some_and(|king| rook < king)), File::A),
                file => (None, File::from_char(file).ok_or(FAULT)?),
            };
            Ok(outermost.unwrap_or(Square::new(corner, Rank::First.relative_to(color))))
        };
        text.chars().map(rook).collect()
    }

    pub(crate) fn write_castling(&self, shredder: bool, text: &mut String) {
        let (rights, start) = (self.clean_castling_rights(), text.len());
        for color in Color::ALL {
            let rooks = self.board().pieces(color, Role::Rook) & back_rank(color);
            for rook in descending(rights & rooks) {
                let is_short = self.castling_king(color).is_some_and(|king| rook > king);
                let (outermost, wing) = if is_short { (rooks.last(), 'k') } else { (rooks.first(), 'q') };
                let letter = if !shredder && outermost == Some(rook) { wing } else { rook.file().char() };
                text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
            }
        }
        if text.len() == start {
            text.push('-');
        }
    }

    pub(crate) fn ep_square(&self, when: EnPassant) -> Option<Square> {
        match when {
            EnPassant::Legal => self.legal_ep_square(),
            EnPassant::PseudoLegal => self.fields.ep_square.filter(|_| self.ep_capturers().any()),
            EnPassant::Always => self.fields.ep_square,
        }
    }

    /// The first four fields.
    pub(crate) fn epd(&self, shredder: bool, en_passant: EnPassant, promoted: bool) -> String {
        let mut text = board_fen(self.board(), self.fields.promoted.only_if(promoted));
        text.push_str([" w ", " b "][self.turn()]);
        self.write_castling(shredder, &mut text);
        match self.ep_square(en_passant) {
            Some(square) => text.extend([' ', square.file().char(), square.rank().char()]),
            None => text.push_str(" -"),
        }
        text
    }

    pub(crate) fn fen_with(&self, shredder: bool, en_passant: EnPassant, promoted: bool) -> String {
        let mut text = self.epd(shredder, en_passant, promoted);
        write!(text, " {} {}", self.fields.halfmove_clock, self.fields.fullmove_number)
            .expect("a string grows");
        text
    }

    pub(crate) fn fen(&self) -> String {
        self.fen_with(false, EnPassant::Legal, false)
    }
}

impl From<&str> for EnPassant {
    fn from(name: &str) -> Self {
        match name {
            "fen" => Self::Always,
            "xfen" => Self::PseudoLegal,
            _ => Self::Legal,
        }
    }
}
