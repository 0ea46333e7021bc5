//! Positions from another program's board.

use std::mem::MaybeUninit;

use schlagwerk_position::{Bitboard, Board, Color, Position, Setup, Square};

use crate::{
    position::{SCHLAGWERK_NONE, SchlagwerkPosition},
    status::{Fallible, SchlagwerkStatus, answer, in_range, required},
};

/// A position as plain bitboards, for a program that has a board of its own.
#[repr(C)]
pub struct SchlagwerkBitboards {
    /// Both sides' pieces of each role.
    pub by_role: [u64; 6],
    /// Each side's pieces.
    pub by_color: [u64; 2],
    /// The rooks that have the right to castle.
    pub castling_rooks: u64,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The side to move.
    pub turn: u8,
    /// The square that a pawn has just skipped, whether or not it can be taken; else 0 or `SCHLAGWERK_NONE`.
    pub en_passant: u8,
}

impl SchlagwerkBitboards {
    pub(crate) fn setup(&self) -> Fallible<Setup> {
        let board = Board::from_bitboards(self.by_color.map(Bitboard), self.by_role.map(Bitboard));
        Ok(Setup {
            board: board.ok_or_else(|| {
                SchlagwerkStatus::BadArgument.because("the bitboards contradict each other")
            })?,
            turn: in_range(Color::from_index(self.turn.into()), "side to move")?,
            castling_rooks: Bitboard(self.castling_rooks),
            en_passant: match self.en_passant {
                0 | SCHLAGWERK_NONE => None,
                square => Some(in_range(Square::from_index(square.into()), "en passant square")?),
            },
            halfmove_clock: self.halfmove_clock,
            ..Setup::default()
        })
    }

    pub(crate) fn position(&self) -> Fallible<Position> {
        self.setup()?.validate().map_err(|error| SchlagwerkStatus::BadArgument.because(error))
    }
}

/// Sets a position from bitboards. After a failure it is as it was.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_set_bitboards(
    position: Option<&mut MaybeUninit<SchlagwerkPosition>>,
    bitboards: Option<&SchlagwerkBitboards>,
) -> SchlagwerkStatus {
    answer(position, || required(bitboards)?.position().map(SchlagwerkPosition))
}
