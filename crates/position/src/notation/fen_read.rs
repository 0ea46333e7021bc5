//! Reading FEN, X-FEN and Shredder-FEN.

use core::{fmt, str::FromStr};

use crate::{
    Bitboard, Board, Color, Excerpt, File, Piece, Position, Rank, Role, Setup, SetupError, Square, Variant,
};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// There is nothing to parse.
    Empty,
    /// The board has a character that is neither a piece, a digit from 1 to 8 nor a slash.
    PieceLetter(char),
    /// The board has this many ranks.
    RankCount(usize),
    /// The rank with this number has that many files.
    FileCount(usize, usize),
    /// The board has a pocket or marks of promotion, as in crazyhouse.
    OtherVariant,
    /// The side to move is neither `w` nor `b`.
    Turn(Excerpt),
    /// The castling field has a letter other than K, Q or a file.
    Castling(Excerpt),
    /// The en passant field is not a square.
    EnPassant(Excerpt),
    /// A later field stands in the place of the one that is named.
    MissingField(&'static str),
    /// The halfmove clock is not a number from 0 to 2^32 - 1.
    HalfmoveClock(Excerpt),
    /// The fullmove number is not a number from 0 to 2^32 - 1.
    FullmoveNumber(Excerpt),
    /// The FEN is followed by something other than EPD operations.
    Trailing(Excerpt),
    /// The FEN is well formed, but the position is not valid.
    Setup(SetupError),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "empty input where a FEN was expected"),
            Self::PieceLetter(letter) => write!(f, "unknown piece letter {letter:?}"),
            Self::RankCount(count) => write!(f, "the board has {count} ranks, not 8"),
            Self::FileCount(rank, files) => write!(f, "rank {rank} has {files} files, not 8"),
            Self::OtherVariant => {
                write!(f, "not standard chess: the board has a pocket or a promoted-piece mark")
            }
            Self::Turn(text) => write!(f, "bad side to move {text}: expected w or b"),
            Self::Castling(text) => write!(f, "bad castling rights {text}"),
            Self::EnPassant(text) => write!(f, "bad en passant square {text}"),
            Self::MissingField(name) => write!(f, "the {name} field is missing; write - for none"),
            Self::HalfmoveClock(text) => write!(f, "bad halfmove clock {text}"),
            Self::FullmoveNumber(text) => write!(f, "bad fullmove number {text}"),
            Self::Trailing(text) => write!(f, "unexpected text after the FEN: {text}"),
            Self::Setup(cause) => cause.fmt(f),
        }
    }
}

impl core::error::Error for FenError {}

impl From<SetupError> for FenError {
    fn from(cause: SetupError) -> Self {
        Self::Setup(cause)
    }
}

/// Stands between fields: white space, or what a URL, an editor or a C program leaves in its place.
#[inline(always)]
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '\u{feff}' | '\0')
}

#[inline(always)]
fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

#[inline(always)]
fn ends_field(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (is_blank(c) || is_quote(c) || matches!(c, ';' | ','))
}

#[inline(always)]
fn is_dash(field: &str) -> bool {
    matches!(field, "-" | "–" | "—" | "−")
}

/// The next field and the text after it. The field is empty at the end of the FEN.
#[inline(always)]
fn split_field(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    text.split_at(text.find(ends_field).unwrap_or(text.len()))
}

/// What one byte of the board field does.
#[derive(Clone, Copy)]
struct Symbol {
    piece: Option<Piece>,
    /// The files that it covers; none for a slash, and `NOT_BOARD` for a byte that ends the field.
    width: u8,
}

const NOT_BOARD: u8 = u8::MAX;

static SYMBOLS: [Symbol; 256] = {
    let mut symbols = [Symbol { piece: None, width: NOT_BOARD }; 256];
    let mut byte = 0u8;
    while byte < 128 {
        let piece = Piece::from_char(byte as char);
        let width = match byte {
            b'1'..=b'8' => byte - b'0',
            b'/' => 0,
            _ if piece.is_some() => 1,
            _ => NOT_BOARD,
        };
        symbols[byte as usize] = Symbol { piece, width };
        byte += 1;
    }
    symbols
};

/// Reads the board with no branch on what each byte is, and only then asks whether it was well formed.
#[inline(always)]
fn parse_board(text: &str) -> Result<(Board, &str), FenError> {
    let mut mailbox = [None; 64];
    let mut by_piece = [Bitboard::EMPTY; 13];
    let (mut covered, mut slashes, mut misplaced_slash) = (0usize, 0usize, false);
    let mut length = text.len();
    for (at, byte) in text.bytes().enumerate() {
        let Symbol { piece, width } = SYMBOLS[usize::from(byte)];
        if width == NOT_BOARD {
            length = at;
            break;
        }
        let square = Square::wrapping(covered ^ 56);
        // A slash covers nothing, so the next byte overwrites what it stores.
        mailbox[square] = piece;
        by_piece[piece.map_or(Piece::ALL.len(), Piece::index)] |= square;
        covered += usize::from(width);
        slashes += usize::from(width == 0);
        misplaced_slash |= (width == 0) & (covered != 8 * slashes);
    }
    let (field, rest) = text.split_at(length);
    if covered != 64 || slashes < 7 || misplaced_slash || !rest.chars().next().is_none_or(ends_field) {
        return Err(diagnose_board(split_field(text).0));
    }
    if slashes == 8 {
        // A trailing slash has wrapped round to a8.
        return parse_trimmed_board(field).map(|board| (board, rest));
    }
    let [by_piece @ .., _] = &by_piece;
    Ok((Board::from_parts(mailbox, by_piece), rest))
}

#[cold]
fn parse_trimmed_board(field: &str) -> Result<Board, FenError> {
    Ok(parse_board(field.trim_end_matches('/'))?.0)
}

#[cold]
fn diagnose_board(field: &str) -> FenError {
    let width = |c: char| u8::try_from(c).map_or(NOT_BOARD, |byte| SYMBOLS[usize::from(byte)].width);
    match field.chars().find(|&c| width(c) == NOT_BOARD) {
        _ if field.is_empty() => return FenError::Empty,
        Some('[' | '~') => return FenError::OtherVariant,
        Some(letter) => return FenError::PieceLetter(letter),
        None => {}
    }
    let ranks = field.strip_suffix('/').unwrap_or(field).split('/');
    let files = ranks.clone().map(|rank| rank.chars().map(|c| usize::from(width(c))).sum());
    match (ranks.count(), (1..=8).rev().zip(files).find(|&(_, files)| files != 8)) {
        (8, Some((rank, files))) => FenError::FileCount(rank, files),
        (count, _) => FenError::RankCount(count),
    }
}

/// The square that a castling letter names: its file, or for K and Q the corner in standard chess, and
/// otherwise the outermost rook on that wing.
#[inline(always)]
fn castling_rook(Setup { board, variant, .. }: &Setup, letter: u8) -> Option<Square> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let rank = Rank::First.relative_to(color);
    let rooks = (board.pieces(color, Role::Rook) & rank).only_if(*variant != Some(Variant::Standard));
    let king = board.pieces(color, Role::King).first_or_a1();
    let (outermost, corner) = match letter.to_ascii_lowercase() {
        b'k' => (rooks.last().filter(|&rook| rook > king), File::H),
        b'q' => (rooks.first().filter(|&rook| rook < king), File::A),
        file => (None, File::from_char(file.into())?),
    };
    Some(outermost.unwrap_or(Square::new(corner, rank)))
}

#[cold]
fn bad_castling(field: &str) -> FenError {
    let is_later_field = field.parse::<Square>().is_ok() || field.parse::<u32>().is_ok();
    if is_later_field { FenError::MissingField("castling") } else { FenError::Castling(field.into()) }
}

#[cold]
fn bad_en_passant(field: &str, castling: &str) -> FenError {
    match field.parse::<u32>() {
        Ok(_) if is_dash(castling) => FenError::MissingField("castling (or the en passant)"),
        Ok(_) => FenError::MissingField("en passant"),
        Err(_) => FenError::EnPassant(field.into()),
    }
}

/// Reads a counter into `value`, unless the FEN has ended or EPD operations have begun.
#[inline(always)]
fn parse_counter<'a>(text: &'a str, value: &mut u32) -> Result<&'a str, Excerpt> {
    let (field, rest) = split_field(text);
    if field.bytes().next().is_none_or(|first| first.is_ascii_alphabetic()) {
        return Ok(text);
    }
    if !is_dash(field) {
        *value = field.parse().map_err(|_| field)?;
    }
    Ok(rest)
}

impl Setup {
    /// Reads a FEN in a castling mode. `KQkq` are read as the mode says, or as X-FEN if none is declared;
    /// file letters (`HAha`) always mean Chess960. EPD operations after the FEN are passed over.
    ///
    /// ```
    /// use schlagwerk_position::{Setup, Variant};
    ///
    /// let rights = |mode| Setup::from_fen("6k1/8/8/8/8/8/8/R5K1 w Q", mode).unwrap().validate().unwrap().castling_rooks();
    /// assert!(rights(Some(Variant::Standard)).is_empty(), "the king has moved");
    /// assert!(rights(Some(Variant::Chess960)).any());
    /// ```
    ///
    /// # Errors
    /// If the text is not a FEN. The position is not [validated](Self::validate) yet.
    #[inline]
    pub fn from_fen(text: &str, declared: Option<Variant>) -> Result<Self, FenError> {
        let (setup, rest) = Self::parse_prefix_as(text, declared)?;
        if rest.is_empty() || rest.contains(';') { Ok(setup) } else { Err(FenError::Trailing(rest.into())) }
    }

    /// Reads the FEN at the start of `text`, and returns the text after it as well. Trailing fields may be
    /// missing, and the FEN may be in quotes.
    ///
    /// # Errors
    /// If the text does not start with a FEN.
    #[inline]
    pub fn parse_prefix(text: &str) -> Result<(Self, &str), FenError> {
        Self::parse_prefix_as(text, None)
    }

    /// [`Self::parse_prefix`] in a castling mode, as [`Self::from_fen`] takes it.
    ///
    /// # Errors
    /// If the text does not start with a FEN.
    #[inline]
    pub fn parse_prefix_as(text: &str, declared: Option<Variant>) -> Result<(Self, &str), FenError> {
        let (board, rest) = parse_board(text.trim_start_matches(|c| is_blank(c) || is_quote(c)))?;
        let mut setup = Self { board, variant: declared, ..Self::default() };

        let (turn, rest) = split_field(rest);
        setup.turn = match turn.as_bytes() {
            [] => Color::White,
            &[letter] if matches!(letter | 0x20, b'w' | b'b') => {
                Color::wrapping(usize::from(letter | 0x20 == b'b'))
            }
            _ => return Err(FenError::Turn(turn.into())),
        };
        let (castling, rest) = split_field(rest);
        if !is_dash(castling) {
            if castling.bytes().any(|letter| !matches!(letter | 0x20, b'k' | b'q')) {
                setup.variant = Some(Variant::Chess960);
            }
            for letter in castling.bytes() {
                let rook = castling_rook(&setup, letter);
                setup.castling_rooks |= rook.ok_or_else(|| bad_castling(castling))?;
            }
        }
        let (en_passant, rest) = split_field(rest);
        if !is_dash(en_passant) && !en_passant.is_empty() {
            setup.en_passant = Some(en_passant.parse().map_err(|_| bad_en_passant(en_passant, castling))?);
        }
        let rest = parse_counter(rest, &mut setup.halfmove_clock).map_err(FenError::HalfmoveClock)?;
        let rest = parse_counter(rest, &mut setup.fullmove_number).map_err(FenError::FullmoveNumber)?;
        Ok((setup, rest.trim_start_matches(|c| is_blank(c) || is_quote(c))))
    }
}

impl FromStr for Setup {
    type Err = FenError;

    /// [`Self::from_fen`] with no declared mode.
    #[inline]
    fn from_str(text: &str) -> Result<Self, FenError> {
        Self::from_fen(text, None)
    }
}

impl FromStr for Position {
    type Err = FenError;

    /// Reads a FEN, and drops rights that the board rules out. Parse a [`Setup`] to learn of such
    /// [repairs](Setup::repairs), or to [refuse](Setup::validate_strictly) them.
    fn from_str(text: &str) -> Result<Self, FenError> {
        Ok(text.parse::<Setup>()?.validate()?)
    }
}
