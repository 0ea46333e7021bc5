//! A position in 32 bytes.

use core::fmt;

use crate::{Bitboard, Color, Piece, Position, Rank, Role, Setup, SetupError, Square};

/// A position in 32 bytes, for data sets. Numbers are little-endian.
///
/// | Bytes | Content |
/// | --- | --- |
/// | 0–7 | The occupied squares, a1 being bit 0 |
/// | 8–23 | Four bits for each of those squares, from a1 up, low half of a byte first; then zeros |
/// | 24 | The side to move: 0 White, 1 Black |
/// | 25 | The en passant square's index if the capture is legal, or 0 |
/// | 26–27 | The halfmove clock |
/// | 28–31 | The fullmove number |
///
/// A square's four bits are twice the role (pawn 0, knight 1, bishop 2, rook 3, queen 4, king 5, rook with
/// the right to castle 6), plus 1 for Black.
///
/// ```
/// use schlagwerk_position::Position;
///
/// let position = Position::default();
/// assert_eq!(position.pack()?.unpack()?, position);
/// # Ok::<(), schlagwerk_position::PackError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed(pub [u8; 32]);

/// Why a position cannot be packed or unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// There are this many men.
    TooManyMen(usize),
    /// The halfmove clock is this high.
    ClockTooHigh(u32),
    /// Packing gives these bytes for no position.
    Malformed,
    /// The bytes describe a position that is not valid.
    Setup(SetupError),
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyMen(count) => write!(f, "{count} men, and a packed position holds 32"),
            Self::ClockTooHigh(clock) => {
                write!(f, "halfmove clock {clock}, and a packed position holds 65535")
            }
            Self::Malformed => write!(f, "the bytes are not a packed position"),
            Self::Setup(cause) => cause.fmt(f),
        }
    }
}

impl core::error::Error for PackError {}

impl From<SetupError> for PackError {
    fn from(cause: SetupError) -> Self {
        Self::Setup(cause)
    }
}

const CASTLING_ROOK: usize = 12;

impl Position {
    /// The position in 32 bytes.
    ///
    /// # Errors
    /// If there are more than 32 men, or the halfmove clock is above 65,535.
    pub fn pack(&self) -> Result<Packed, PackError> {
        let occupied = self.board.occupied();
        if occupied.len() > 32 {
            return Err(PackError::TooManyMen(occupied.len()));
        }
        let clock = self.halfmove_clock();
        let clock = u16::try_from(clock).map_err(|_| PackError::ClockTooHigh(clock))?;
        let mut codes = 0u128;
        for (place, (piece, square)) in self.board.iter().enumerate() {
            let castles = self.castling_rooks().contains(square);
            let code = if castles { CASTLING_ROOK + piece.color().index() } else { piece.index() };
            codes |= (code as u128) << (4 * place);
        }
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&occupied.0.to_le_bytes());
        bytes[8..24].copy_from_slice(&codes.to_le_bytes());
        bytes[24] = self.turn() as u8;
        bytes[25] = self.en_passant().map_or(0, |square| square as u8);
        bytes[26..28].copy_from_slice(&clock.to_le_bytes());
        bytes[28..].copy_from_slice(&self.fullmove_number().to_le_bytes());
        Ok(Packed(bytes))
    }
}

impl Packed {
    /// The position that packs to exactly these bytes.
    ///
    /// # Errors
    /// If there is none.
    pub fn unpack(&self) -> Result<Position, PackError> {
        let occupied = Bitboard(u64::from_le_bytes(self.field(0)));
        let mut codes = u128::from_le_bytes(self.field(8));
        let mut setup = Setup {
            turn: Color::from_index(self.0[24].into()).ok_or(PackError::Malformed)?,
            en_passant: Square::from_index(self.0[25].into()).filter(|square| square.rank() != Rank::First),
            halfmove_clock: u16::from_le_bytes(self.field(26)).into(),
            fullmove_number: u32::from_le_bytes(self.field(28)),
            ..Setup::default()
        };
        for square in occupied {
            let code = codes as usize & 15;
            codes >>= 4;
            let piece = Piece::from_index(code).unwrap_or(Piece::new(Color::wrapping(code), Role::Rook));
            setup.board.add(piece, square);
            setup.castling_rooks |= Bitboard::from(square).only_if(code >= CASTLING_ROOK);
        }
        let position = setup.validate_strictly()?;
        if position.pack()? == *self { Ok(position) } else { Err(PackError::Malformed) }
    }

    fn field<const N: usize>(&self, offset: usize) -> [u8; N] {
        core::array::from_fn(|at| self.0[offset + at])
    }
}
