//! Generating, making and unmaking moves. Nothing here allocates.

use std::mem::MaybeUninit;

use schlagwerk_position::{Game, MAX_MOVES, Move, MoveList, Position, Stage, Undo};

use crate::{
    position::SchlagwerkPosition,
    status::{Fallible, SchlagwerkStatus, answer, guard, in_range, required, unchecked, write_all},
};

/// A move. Bits 0 to 5 hold the target, bits 6 to 11 the origin, and bits 12 to 15 the kind: 0 plain,
/// 1 castling (the king takes its own rook), 2 en passant, and 4 to 7 promotion to knight, bishop, rook or
/// queen. Zero is no move.
pub type SchlagwerkMove = u16;

/// Passing the turn. It is never generated, but out of check every call that takes a legal move takes it.
pub const SCHLAGWERK_PASS: SchlagwerkMove = 0x3000;

/// No position has more legal moves.
pub const SCHLAGWERK_MAX_MOVES: usize = 676;

/// The stage that holds every legal move.
pub const SCHLAGWERK_ALL: u8 = 0;
/// The stage that holds captures and promotions.
pub const SCHLAGWERK_NOISY: u8 = 1;
/// The stage that holds the other moves.
pub const SCHLAGWERK_QUIET: u8 = 2;
/// The stage that holds the noisy moves other than underpromotions.
pub const SCHLAGWERK_GAINS: u8 = 4;
/// The stage that holds promotions to a rook, bishop or knight.
pub const SCHLAGWERK_UNDERPROMOTIONS: u8 = 5;

/// What unmaking a move needs. It may be copied, but not changed.
#[repr(C)]
pub struct SchlagwerkUndo {
    /// The library's own.
    pub opaque: [u64; 16],
    /// The key of the position that it belongs to; only the checked calls use it.
    pub key: u64,
}

const _: () = assert!(size_of::<Undo>() <= size_of::<[u64; 16]>() && align_of::<Undo>() <= align_of::<u64>());
const _: () = assert!(SCHLAGWERK_PASS == Move::NULL.bits());
const _: () = assert!(SCHLAGWERK_MAX_MOVES == MAX_MOVES);

#[inline(always)]
pub(crate) fn to_stage(stage: u8) -> Option<Stage> {
    match stage {
        SCHLAGWERK_ALL => Some(Stage::All),
        SCHLAGWERK_NOISY => Some(Stage::Noisy),
        SCHLAGWERK_QUIET => Some(Stage::Quiet),
        SCHLAGWERK_GAINS => Some(Stage::Gains),
        SCHLAGWERK_UNDERPROMOTIONS => Some(Stage::Underpromotions),
        _ => None,
    }
}

/// The move that an unchecked call was given.
#[inline(always)]
pub(crate) fn trusted(bits: SchlagwerkMove) -> Move {
    Move::from_bits(bits).unwrap_or(Move::NULL)
}

/// The move with these bits, if it is legal or a pass that can be played.
pub(crate) fn legal(position: &Position, bits: SchlagwerkMove) -> Fallible<Move> {
    let mv = Move::from_bits(bits).filter(|&mv| position.can_play(mv));
    mv.ok_or_else(|| {
        SchlagwerkStatus::IllegalMove.because(format_args!("move {bits:#06x} is illegal in {position}"))
    })
}

/// The game of `count` moves from `start`. `moves` must be null or point to that many.
pub(crate) unsafe fn read_game(
    start: Option<&SchlagwerkPosition>,
    moves: *const SchlagwerkMove,
    count: usize,
) -> Fallible<Game> {
    let mut game = Game::from(required(start)?.0.clone());
    for at in 0..count {
        // SAFETY: it is not null, and the caller vouches for the rest.
        let bits = required((!moves.is_null()).then(|| unsafe { moves.add(at).read() }))?;
        game.make(legal(game.position(), bits)?);
    }
    Ok(game)
}

/// Writes the legal moves of a stage, and their number, which is written even if the buffer is too short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_generate(
    position: Option<&SchlagwerkPosition>,
    stage: u8,
    moves: *mut SchlagwerkMove,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SchlagwerkStatus {
    guard(|| {
        let mut list = MoveList::new();
        required(position)?.0.fill_moves(in_range(to_stage(stage), "stage")?, &mut list);
        required(count)?.write(list.len());
        // SAFETY: the header's contract, and a `Move` has the layout of its bits.
        unsafe { write_all(&list, moves.cast(), capacity) }
    })
}

/// `schlagwerk_generate` into a buffer of `SCHLAGWERK_MAX_MOVES`. Returns the number of moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_generate_unchecked(
    position: &SchlagwerkPosition,
    stage: u8,
    moves: *mut SchlagwerkMove,
) -> usize {
    let mut count = MaybeUninit::new(0);
    // SAFETY: the caller promises that room, and the count is initialised whatever happens.
    unsafe {
        schlagwerk_generate(Some(position), stage, moves, MAX_MOVES, Some(&mut count));
        count.assume_init()
    }
}

/// Whether a move is legal. Any bit pattern may be asked about; in a null position none is legal.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_is_legal(position: Option<&SchlagwerkPosition>, mv: SchlagwerkMove) -> bool {
    position.zip(Move::from_bits(mv)).is_some_and(|(position, mv)| position.0.is_legal(mv))
}

#[inline(always)]
fn store(undo: Undo, out: &mut MaybeUninit<SchlagwerkUndo>) {
    // SAFETY: it fits in `opaque`, the first field, as asserted above.
    unsafe { out.as_mut_ptr().cast::<Undo>().write(undo) }
}

fn store_checked(undo: Undo, position: &Position, out: &mut MaybeUninit<SchlagwerkUndo>) {
    store(undo, out);
    // SAFETY: the field lies within the record.
    unsafe { (&raw mut (*out.as_mut_ptr()).key).write(position.key()) }
}

/// Plays a move if it is legal.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_make(
    position: Option<&mut SchlagwerkPosition>,
    mv: SchlagwerkMove,
    undo: Option<&mut MaybeUninit<SchlagwerkUndo>>,
) -> SchlagwerkStatus {
    guard(|| {
        let (position, out) = (&mut required(position)?.0, required(undo)?);
        store_checked(position.make(legal(position, mv)?), position, out);
        Ok(())
    })
}

/// Passes the turn, which is illegal in check.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_make_null(
    position: Option<&mut SchlagwerkPosition>,
    undo: Option<&mut MaybeUninit<SchlagwerkUndo>>,
) -> SchlagwerkStatus {
    guard(|| {
        let (position, out) = (&mut required(position)?.0, required(undo)?);
        let undo = position
            .make_null()
            .ok_or_else(|| SchlagwerkStatus::IllegalMove.because("a side in check cannot pass"))?;
        store_checked(undo, position, out);
        Ok(())
    })
}

/// Takes back the last `schlagwerk_make` or `schlagwerk_make_null`. The record must be the one that it wrote;
/// that of a move which led to another position is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_unmake(
    position: Option<&mut SchlagwerkPosition>,
    undo: *const SchlagwerkUndo,
) -> SchlagwerkStatus {
    guard(|| {
        let position = required(position)?;
        required((!undo.is_null()).then_some(()))?;
        // SAFETY: the header's contract.
        if unsafe { (*undo).key } != position.0.key() {
            return Err(SchlagwerkStatus::BadArgument.because("the undo record is not that of the last move"));
        }
        // SAFETY: the caller promises that a make wrote the record.
        unsafe { schlagwerk_unmake_unchecked(position, undo) };
        Ok(())
    })
}

/// Plays a move that is known to be legal. No pointer may be null.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_make_unchecked(
    position: &mut SchlagwerkPosition,
    mv: SchlagwerkMove,
    undo: &mut MaybeUninit<SchlagwerkUndo>,
) {
    unchecked(|| store(position.0.make(trusted(mv)), undo));
}

/// Takes back the last move, however it was made. The record must be the one that its make wrote. No pointer
/// may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_unmake_unchecked(
    position: &mut SchlagwerkPosition,
    undo: *const SchlagwerkUndo,
) {
    // SAFETY: the caller promises that a make wrote the record.
    let undo = unsafe { undo.cast::<Undo>().read() };
    unchecked(|| position.0.unmake(undo));
}

/// Asks something about a move, if it is legal.
fn about<T>(
    position: Option<&SchlagwerkPosition>,
    mv: SchlagwerkMove,
    out: Option<&mut MaybeUninit<T>>,
    ask: fn(&Position, Move) -> T,
) -> SchlagwerkStatus {
    answer(out, || {
        let position = &required(position)?.0;
        Ok(ask(position, legal(position, mv)?))
    })
}

/// Whether a legal move gives check.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_gives_check(
    position: Option<&SchlagwerkPosition>,
    mv: SchlagwerkMove,
    checks: Option<&mut MaybeUninit<bool>>,
) -> SchlagwerkStatus {
    about(position, mv, checks, Position::gives_check)
}

/// The Zobrist key after a legal move.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_key_after(
    position: Option<&SchlagwerkPosition>,
    mv: SchlagwerkMove,
    key: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    about(position, mv, key, Position::key_after)
}

/// The centipawns that a legal move wins in the exchange on its target square.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_exchange(
    position: Option<&SchlagwerkPosition>,
    mv: SchlagwerkMove,
    value: Option<&mut MaybeUninit<i32>>,
) -> SchlagwerkStatus {
    about(position, mv, value, Position::exchange_value)
}
