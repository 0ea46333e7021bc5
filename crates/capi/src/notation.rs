//! Positions and moves as text.

use std::{ffi::c_char, fmt::Display, io::Write, mem::MaybeUninit};

use schlagwerk_position::{Move, Variant};

use crate::{
    moves::{SchlagwerkMove, legal},
    position::SchlagwerkPosition,
    status::{Fallible, SchlagwerkStatus, answer, guard, in_range, read_text, required, write_all},
};

/// A buffer of this size holds any FEN.
pub const SCHLAGWERK_FEN_SIZE: usize = 128;

/// A buffer of this size holds any move, in either notation.
pub const SCHLAGWERK_MOVE_SIZE: usize = 9;

/// `buffer` must be null or have room for `capacity` bytes.
unsafe fn write_text(text: impl Display, buffer: *mut c_char, capacity: usize) -> Fallible {
    let mut bytes = [0; SCHLAGWERK_FEN_SIZE];
    let mut rest = &mut bytes[..];
    write!(rest, "{text}\0").expect("any FEN or move fits");
    let length = SCHLAGWERK_FEN_SIZE - rest.len();
    // SAFETY: the caller vouches for it.
    unsafe { write_all(&bytes[..length], buffer.cast(), capacity) }
}

/// Writes a position as FEN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_fen(
    position: Option<&SchlagwerkPosition>,
    text: *mut c_char,
    capacity: usize,
) -> SchlagwerkStatus {
    // SAFETY: the header's contract.
    guard(|| unsafe { write_text(&required(position)?.0, text, capacity) })
}

/// Writes a move in UCI notation; with `chess960`, castling is always king-takes-rook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_uci(
    mv: SchlagwerkMove,
    chess960: bool,
    text: *mut c_char,
    capacity: usize,
) -> SchlagwerkStatus {
    let variant = Variant::chess960_if(chess960);
    // SAFETY: the header's contract.
    guard(|| unsafe { write_text(in_range(Move::from_bits(mv), "move")?.uci(variant), text, capacity) })
}

/// Writes a legal move in standard algebraic notation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_san(
    position: Option<&SchlagwerkPosition>,
    mv: SchlagwerkMove,
    text: *mut c_char,
    capacity: usize,
) -> SchlagwerkStatus {
    guard(|| {
        let position = &required(position)?.0;
        // SAFETY: the header's contract.
        unsafe { write_text(position.san(legal(position, mv)?), text, capacity) }
    })
}

/// Reads a legal move in UCI or standard algebraic notation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_parse_move(
    position: Option<&SchlagwerkPosition>,
    text: *const c_char,
    mv: Option<&mut MaybeUninit<SchlagwerkMove>>,
) -> SchlagwerkStatus {
    answer(mv, || {
        // SAFETY: the header's contract.
        let parsed = required(position)?.0.parse_move(&unsafe { read_text(text) }?);
        parsed.map(Move::bits).map_err(|error| SchlagwerkStatus::IllegalMove.because(error))
    })
}
