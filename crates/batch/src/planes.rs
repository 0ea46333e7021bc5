//! A position as a network's input. The planes are far larger than the work that goes into them, so each value
//! is stored once, in order.

use schlagwerk_position::Color;

use crate::{
    Encoding, History, Value,
    history::{EMPTY_FRAME, FRAMES},
};

impl Encoding {
    /// `out` has [`Self::plane_values`] values.
    #[inline(always)]
    pub(crate) fn write_planes<T: Value>(self, history: &History, out: &mut [T]) {
        match self {
            Self::AlphaZero | Self::Pgx => write_by_square(history, out),
            Self::Lc0 => write_by_plane(history, out),
        }
    }
}

/// Which of a frame's twelve planes has a piece code: the mover's come first.
const fn plane_of(code: usize, turn: usize) -> usize {
    (code - 1 + 6 * turn) % 12
}

/// One square's 14 values in one frame, padded to the size of a vector; by the turn, by whether the position has
/// a twin, and by the piece code.
const fn square_values<T: Value>() -> [[[[T; 16]; 16]; 2]; 2] {
    let (mut table, mut index) = ([[[[T::ZERO; 16]; 16]; 2]; 2], 0);
    while index < 4 * 13 {
        let (turn, has_twin, code) = (index % 2, index / 2 % 2, index / 4);
        table[turn][has_twin][code][12 + has_twin] = T::ONE;
        if code > 0 {
            table[turn][has_twin][code][plane_of(code, turn)] = T::ONE;
        }
        index += 1;
    }
    table
}

/// The rights to castle long and short, the mover's first.
#[inline(always)]
fn castling<T: Value>(history: &History) -> [T; 4] {
    let position = history.position();
    let (ours, theirs) =
        (position.castling_rights(position.turn()), position.castling_rights(!position.turn()));
    [ours.long, ours.short, theirs.long, theirs.short].map(|rook| T::flag(rook.is_some()))
}

/// pgx's layout: 119 values for each square, from the mover's eighth rank down.
#[inline(always)]
fn write_by_square<T: Value>(history: &History, out: &mut [T]) {
    let (position, turn) = (history.position(), history.position().turn());
    let table: &[_; 2] = &const { square_values::<T>() };
    let frames: [_; FRAMES] = std::array::from_fn(|ago| {
        let frame = if ago as u32 <= history.plies() { history.frame(ago) } else { &EMPTY_FRAME };
        (frame, &table[turn][usize::from(history.twinned >> ago & 1)])
    });
    let [our_long, our_short, their_long, their_short] = castling(history);
    let (plies, clock) = (T::counter(history.plies(), 512.0), T::counter(position.halfmove_clock(), 100.0));
    let rest = [T::flag(turn == Color::Black), plies, our_long, our_short, their_long, their_short, clock];
    let flip = [56, 0][turn];
    for (index, values) in out.as_chunks_mut::<119>().0.iter_mut().enumerate() {
        for (ago, (frame, table)) in frames.iter().enumerate() {
            // What follows overwrites the padding.
            values[14 * ago..][..16].copy_from_slice(&table[usize::from(frame[(index ^ flip) % 64]) % 16]);
        }
        values[14 * FRAMES..].copy_from_slice(&rest);
    }
}

/// Lc0's layout: 112 planes, each from the mover's first rank up.
#[inline(always)]
fn write_by_plane<T: Value>(history: &History, out: &mut [T]) {
    let (position, turn) = (history.position(), history.position().turn());
    let (frames, rest) = out.as_chunks_mut::<64>().0.split_at_mut(13 * FRAMES);
    for (ago, planes) in frames.as_chunks_mut::<13>().0.iter_mut().enumerate() {
        let mut frame = *history.frame(ago);
        if turn == Color::Black {
            frame.as_chunks_mut::<8>().0.reverse();
        }
        for (index, plane) in planes[..12].iter_mut().enumerate() {
            let wanted = 1 + plane_of(index + 1, turn.index()) as u8;
            for square in 0..64 {
                plane[square] = T::flag(frame[square] == wanted);
            }
        }
        planes[12] = [T::flag(history.repeated >> ago & 1 == 1); 64];
    }
    let others = [T::flag(turn == Color::Black), T::counter(position.halfmove_clock(), 1.0), T::ZERO, T::ONE];
    for (plane, &value) in rest.iter_mut().zip([castling(history), others].as_flattened()) {
        *plane = [value; 64];
    }
}
