//! Games in viriformat, which the bullet trainer reads too: a board of 32 bytes, four bytes for each move and its
//! score, and four zeros.

use anyhow::{Context, Result, ensure};
use schlagwerk_position::{Bitboard, Color, Move, Piece, Position, Role, Setup, Square};

/// The size of the board that begins a game.
pub(crate) const BOARD_BYTES: usize = 32;

const CASTLING_ROOK: u8 = 6;
const NO_EN_PASSANT: u8 = 64;
const EN_PASSANT: u16 = 1;
const CASTLING: u16 = 2;
const PROMOTION: u16 = 3;

/// A game, with the search's score at each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The position before the first move.
    pub start: Position,
    /// Each move, and the score of the position before it, in centipawns from White's view.
    pub moves: Vec<(Move, i16)>,
    /// What White got from the game: 0, 1 or 2.
    pub half_points: u8,
}

impl Record {
    /// The stored form.
    ///
    /// # Errors
    /// If the start has more than 32 men, or a clock that does not fit.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (start, occupied) = (&self.start, self.start.board().occupied());
        ensure!(occupied.len() <= 32, "there are more than 32 men");
        let code = |(piece, square): (Piece, Square)| {
            let role =
                if start.castling_rooks().contains(square) { CASTLING_ROOK } else { piece.role() as u8 };
            u128::from(role | (piece.color() as u8) << 3)
        };
        let codes: u128 = start.board().iter().enumerate().map(|(place, man)| code(man) << (4 * place)).sum();
        let en_passant = start.en_passant().map_or(NO_EN_PASSANT, |square| square as u8);
        let mut bytes = [
            &occupied.0.to_le_bytes()[..],
            &codes.to_le_bytes(),
            &[(start.turn() as u8) << 7 | en_passant, start.halfmove_clock().try_into()?],
            &u16::try_from(start.fullmove_number())?.to_le_bytes(),
            &[0, 0, self.half_points, 0],
        ]
        .concat();
        for &(mv, score) in &self.moves {
            bytes.extend([encode(mv).to_le_bytes(), score.to_le_bytes()].as_flattened());
        }
        bytes.extend([0; 4]);
        Ok(bytes)
    }

    /// The length of the game that some bytes begin with, if all of it is there.
    pub fn length(bytes: &[u8]) -> Option<usize> {
        let moves = bytes.get(BOARD_BYTES..)?.as_chunks().0.iter().position(|word| *word == [0; 4])?;
        Some(BOARD_BYTES + 4 * (moves + 1))
    }

    /// Reads a game, up to its end or that of the bytes.
    ///
    /// # Errors
    /// If the board is not valid, or a move is not legal.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (board, rest) = bytes.split_first_chunk().context("the board is cut short")?;
        let (start, half_points) = read_board(board)?;
        let (mut position, mut moves) = (start.clone(), Vec::with_capacity(rest.len() / 4));
        for &[low, high, score @ ..] in rest.as_chunks::<4>().0.iter().take_while(|word| **word != [0; 4]) {
            let mv = decode(u16::from_le_bytes([low, high]));
            ensure!(position.is_legal(mv), "{mv} is not legal in {position}");
            position.make(mv);
            moves.push((mv, i16::from_le_bytes(score)));
        }
        Ok(Self { start, moves, half_points })
    }
}

/// A game's start and result.
pub(crate) fn read_board(bytes: &[u8; BOARD_BYTES]) -> Result<(Position, u8)> {
    let [men @ .., turn_and_en_passant, clock, number_low, number_high, _, _, half_points, _] = *bytes;
    let occupied = Bitboard(u64::from_le_bytes(men[..8].try_into()?));
    ensure!(half_points <= 2 && occupied.len() <= 32, "the bytes are not a board");
    let mut setup = Setup {
        turn: Color::wrapping((turn_and_en_passant >> 7).into()),
        en_passant: Square::from_index((turn_and_en_passant & 127).into()),
        halfmove_clock: clock.into(),
        fullmove_number: u16::from_le_bytes([number_low, number_high]).into(),
        ..Setup::default()
    };
    for (square, code) in occupied.into_iter().zip(men[8..].iter().flat_map(|pair| [pair & 15, pair >> 4])) {
        let castles = code & 7 == CASTLING_ROOK;
        let role = if castles {
            Role::Rook
        } else {
            Role::from_index((code & 7).into()).context("a piece is of no role")?
        };
        setup.board.place(Piece::new(Color::wrapping((code >> 3).into()), role), square);
        setup.castling_rooks |= Bitboard::from(square).only_if(castles);
    }
    Ok((setup.validate()?, half_points))
}

fn encode(mv: Move) -> u16 {
    let kind_and_role = match mv.promoted_role() {
        Some(role) => PROMOTION << 2 | (role as u16 - Role::Knight as u16),
        None if mv.is_castling() => CASTLING << 2,
        None if mv.is_en_passant() => EN_PASSANT << 2,
        None => 0,
    };
    kind_and_role << 12 | (mv.to() as u16) << 6 | mv.from() as u16
}

fn decode(bits: u16) -> Move {
    let [from, to] = [bits, bits >> 6].map(|square| Square::wrapping(square.into()));
    match bits >> 14 {
        EN_PASSANT => Move::en_passant(from, to),
        CASTLING => Move::castling(from, to),
        PROMOTION => Move::promotion(from, to, Role::ALL[Role::Knight.index() + usize::from(bits >> 12 & 3)]),
        _ => Move::new(from, to),
    }
}
