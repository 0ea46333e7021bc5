//! Creating positions, and reading them.

use std::{ffi::c_char, mem::MaybeUninit};

use schlagwerk_position::{Bitboard, Color, Piece, Position, Role, Setup, Square, Variant, attacks};

use crate::status::{Fallible, SchlagwerkStatus, answer, guard, in_range, read_text, required};

/// A position, whose fields `layout.h` declares to C.
#[repr(transparent)]
pub struct SchlagwerkPosition(pub(crate) Position);

/// Stands for no piece, and for no square.
pub const SCHLAGWERK_NONE: u8 = 255;

/// All that a position holds.
#[repr(C)]
pub struct SchlagwerkState {
    /// Both sides' pieces of each role.
    pub by_role: [u64; 6],
    /// Each side's pieces.
    pub by_color: [u64; 2],
    /// The pieces that give check.
    pub checkers: u64,
    /// The mover's pinned pieces.
    pub pinned: u64,
    /// The rooks that have the right to castle.
    pub castling_rooks: u64,
    /// The Zobrist key.
    pub key: u64,
    /// The key of the pawns alone.
    pub pawn_key: u64,
    /// The key of the material.
    pub material_key: u64,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move being played.
    pub fullmove_number: u32,
    /// The piece on each square, or `SCHLAGWERK_NONE`.
    pub pieces: [u8; 64],
    /// The side to move.
    pub turn: u8,
    /// The square of a legal en passant capture, or `SCHLAGWERK_NONE`.
    pub en_passant: u8,
}

fn boxed(position: Position) -> *mut SchlagwerkPosition {
    Box::into_raw(Box::new(SchlagwerkPosition(position)))
}

/// `fen` must be null or end in a zero byte.
unsafe fn set_fen(
    position: Option<&mut MaybeUninit<SchlagwerkPosition>>,
    fen: *const c_char,
    declared: Option<Variant>,
) -> SchlagwerkStatus {
    answer(position, || {
        // SAFETY: the caller vouches for it.
        let setup = Setup::from_fen(&unsafe { read_text(fen) }?, declared);
        let parsed = setup.and_then(|setup| Ok(setup.validate()?));
        parsed.map(SchlagwerkPosition).map_err(|error| SchlagwerkStatus::BadFen.because(error))
    })
}

/// Creates the start position on the heap, which `schlagwerk_position_free` frees.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_position_new() -> *mut SchlagwerkPosition {
    boxed(Position::default())
}

/// Frees a position that `schlagwerk_position_new` has created. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_position_free(position: Option<Box<SchlagwerkPosition>>) {
    drop(position);
}

/// Sets a position from FEN, X-FEN or Shredder-FEN. After a failure it is as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_set_fen(
    position: Option<&mut MaybeUninit<SchlagwerkPosition>>,
    fen: *const c_char,
) -> SchlagwerkStatus {
    // SAFETY: the header's contract.
    unsafe { set_fen(position, fen, None) }
}

/// `schlagwerk_set_fen` in a castling mode, as an engine's `UCI_Chess960` declares it. Without `chess960`, a
/// right in `KQkq` whose king or rook is off its usual square is dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_set_fen_as(
    position: Option<&mut MaybeUninit<SchlagwerkPosition>>,
    fen: *const c_char,
    chess960: bool,
) -> SchlagwerkStatus {
    // SAFETY: the header's contract.
    unsafe { set_fen(position, fen, Some(Variant::chess960_if(chess960))) }
}

/// Sets a Chess960 start position from each side's number, 0 to 959. Standard chess is 518.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_set_chess960(
    position: Option<&mut MaybeUninit<SchlagwerkPosition>>,
    white: usize,
    black: usize,
) -> SchlagwerkStatus {
    answer(position, || {
        in_range(Position::double_chess960(white, black), "Chess960 number").map(SchlagwerkPosition)
    })
}

/// Makes `target` equal to `source`. They may be the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_copy(
    target: *mut SchlagwerkPosition,
    source: *const SchlagwerkPosition,
) -> SchlagwerkStatus {
    guard(|| {
        // SAFETY: the header's contract; the first borrow ends before the second begins.
        let copy = required(unsafe { source.as_ref() })?.0.clone();
        // SAFETY: as above.
        required(unsafe { target.cast::<MaybeUninit<Position>>().as_mut() })?.write(copy);
        Ok(())
    })
}

/// Reads a whole position.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_state(
    position: Option<&SchlagwerkPosition>,
    state: Option<&mut MaybeUninit<SchlagwerkState>>,
) -> SchlagwerkStatus {
    answer(state, || {
        let position = &required(position)?.0;
        Ok(SchlagwerkState {
            by_role: Role::ALL.map(|role| position.board().by_role(role).0),
            by_color: Color::ALL.map(|color| position.board().by_color(color).0),
            checkers: position.checkers().0,
            pinned: position.pinned().0,
            castling_rooks: position.castling_rooks().0,
            key: position.key(),
            pawn_key: position.pawn_key(),
            material_key: position.material_key(),
            halfmove_clock: position.halfmove_clock(),
            fullmove_number: position.fullmove_number(),
            pieces: Square::ALL
                .map(|square| position.piece_at(square).map_or(SCHLAGWERK_NONE, |piece| piece as u8)),
            turn: position.turn() as u8,
            en_passant: position.en_passant().map_or(SCHLAGWERK_NONE, |square| square as u8),
        })
    })
}

/// The Zobrist key. The position must not be null.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_key_unchecked(position: &SchlagwerkPosition) -> u64 {
    position.0.key()
}

/// The pieces that give check. The position must not be null.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_checkers_unchecked(position: &SchlagwerkPosition) -> u64 {
    position.0.checkers().0
}

/// The piece on a square, or `SCHLAGWERK_NONE`. The position must not be null.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_piece_at_unchecked(position: &SchlagwerkPosition, square: u8) -> u8 {
    position.0.piece_at(Square::wrapping(square.into())).map_or(SCHLAGWERK_NONE, |piece| piece as u8)
}

fn to_square(index: u8) -> Fallible<Square> {
    in_range(Square::from_index(index.into()), "square")
}

fn to_color(index: u8) -> Fallible<Color> {
    in_range(Color::from_index(index.into()), "colour")
}

/// The squares that a piece attacks from a square, when `occupied` are those that stop sliders.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_attacks(
    piece: u8,
    square: u8,
    occupied: u64,
    squares: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    answer(squares, || {
        Ok(attacks::of(
            in_range(Piece::from_index(piece.into()), "piece")?,
            to_square(square)?,
            Bitboard(occupied),
        )
        .0)
    })
}

/// `schlagwerk_attacks` for a piece and a square that are known to be in range.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_attacks_unchecked(piece: u8, square: u8, occupied: u64) -> u64 {
    attacks::of(Piece::wrapping(piece.into()), Square::wrapping(square.into()), Bitboard(occupied)).0
}

/// The pieces of a colour that attack a square.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_attackers(
    position: Option<&SchlagwerkPosition>,
    color: u8,
    square: u8,
    squares: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    answer(squares, || Ok(required(position)?.0.attackers(to_color(color)?, to_square(square)?).0))
}

/// The squares that a colour attacks.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_threats(
    position: Option<&SchlagwerkPosition>,
    color: u8,
    squares: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    answer(squares, || Ok(required(position)?.0.threatened_by(to_color(color)?).0))
}

/// Where a piece can go.
#[repr(C)]
pub struct SchlagwerkPieceView {
    /// The squares that its way of moving takes it to, if checks are ignored.
    pub reachable: u64,
    /// Those of them that do not leave its king in check.
    pub valid: u64,
}

/// Where the piece on a square can go, whoever is to move.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_view(
    position: Option<&SchlagwerkPosition>,
    square: u8,
    view: Option<&mut MaybeUninit<SchlagwerkPieceView>>,
) -> SchlagwerkStatus {
    answer(view, || {
        let piece = required(position)?.0.view(to_square(square)?);
        let piece = piece.ok_or_else(|| SchlagwerkStatus::BadArgument.because("the square is empty"))?;
        Ok(SchlagwerkPieceView { reachable: piece.reachable().0, valid: piece.valid().0 })
    })
}
