//! What a search asks at each node. These calls return no status, and trust their arguments.

use std::mem::MaybeUninit;

use schlagwerk_position::{
    Bitboard, Changes, Color, EXCHANGE_VALUES, GroupKeys, MOVE_SLOTS, Move, Piece, Role, Square, Stage, keys,
};

use crate::{
    moves::{SchlagwerkMove, to_stage, trusted},
    position::{SCHLAGWERK_NONE, SchlagwerkPosition},
    status::unchecked,
};

/// The room that `schlagwerk_list_unchecked` needs: for any position's moves, and for writing past their end.
pub const SCHLAGWERK_MOVE_SLOTS: usize = 708;

const _: () = assert!(SCHLAGWERK_MOVE_SLOTS == MOVE_SLOTS);

fn to_color(index: u8) -> Color {
    Color::wrapping(index.into())
}

fn to_role(index: u8) -> Role {
    Role::wrapping(index.into())
}

fn to_square(index: u8) -> Square {
    Square::wrapping(index.into())
}

/// Writes the legal moves of a stage into a buffer of `SCHLAGWERK_MOVE_SLOTS`, and returns their number. It is
/// quicker than `schlagwerk_generate_unchecked`, which copies them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_list_unchecked(
    position: &SchlagwerkPosition,
    stage: u8,
    moves: *mut SchlagwerkMove,
) -> usize {
    // SAFETY: the caller promises that room, and a `Move` has the layout of its bits.
    let slots = unsafe { &mut *moves.cast::<[MaybeUninit<Move>; MOVE_SLOTS]>() };
    unchecked(|| position.0.write_moves(to_stage(stage).unwrap_or(Stage::All), slots))
}

/// The number of legal moves, without listing them.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_count_moves_unchecked(position: &SchlagwerkPosition) -> usize {
    unchecked(|| position.0.count_moves())
}

/// Whether there is a legal move.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_has_moves_unchecked(position: &SchlagwerkPosition) -> bool {
    unchecked(|| position.0.has_moves())
}

/// Whether neither side has the pieces to mate.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_is_insufficient_material_unchecked(position: &SchlagwerkPosition) -> bool {
    position.0.is_insufficient_material()
}

/// Whether a legal move gives check.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_gives_check_unchecked(
    position: &SchlagwerkPosition,
    mv: SchlagwerkMove,
) -> bool {
    unchecked(|| position.0.gives_check(trusted(mv)))
}

/// The Zobrist key after a legal move.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_key_after_unchecked(position: &SchlagwerkPosition, mv: SchlagwerkMove) -> u64 {
    unchecked(|| position.0.key_after(trusted(mv)))
}

/// `values` must be null or point to one for each role.
unsafe fn exchange_values<'a>(values: *const i32) -> &'a [i32; Role::NUM] {
    // SAFETY: the caller vouches for it.
    unsafe { values.cast::<[i32; Role::NUM]>().as_ref() }.unwrap_or(&EXCHANGE_VALUES)
}

/// What a legal move wins in the exchange on its target square. `values` is null for the library's, or has
/// six, by role: none negative or above a million, and the queen's not below the pawn's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_exchange_unchecked(
    position: &SchlagwerkPosition,
    mv: SchlagwerkMove,
    values: *const i32,
) -> i32 {
    // SAFETY: the header's contract.
    unchecked(|| position.0.exchange_value_with(trusted(mv), unsafe { exchange_values(values) }))
}

/// Whether `schlagwerk_exchange_unchecked` reaches `threshold`. It stops as soon as that is decided.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_exchange_at_least_unchecked(
    position: &SchlagwerkPosition,
    mv: SchlagwerkMove,
    threshold: i32,
    values: *const i32,
) -> bool {
    // SAFETY: the header's contract.
    let values = unsafe { exchange_values(values) };
    unchecked(|| position.0.exchange_at_least_with(trusted(mv), threshold, values))
}

/// The pieces of both sides that attack a square, when `occupied` are those that stop sliders.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_attackers_unchecked(
    position: &SchlagwerkPosition,
    square: u8,
    occupied: u64,
) -> u64 {
    position.0.board().attackers(to_square(square), Bitboard(occupied)).0
}

/// The squares that a colour attacks.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_threats_unchecked(position: &SchlagwerkPosition, color: u8) -> u64 {
    position.0.threatened_by(to_color(color)).0
}

/// The squares that a colour's pieces of one role attack.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_threats_by_role_unchecked(
    position: &SchlagwerkPosition,
    color: u8,
    role: u8,
) -> u64 {
    position.0.threatened_by_role(to_color(color), to_role(role)).0
}

/// A colour's pinned pieces, whoever is to move.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_pinned_of_unchecked(position: &SchlagwerkPosition, color: u8) -> u64 {
    position.0.pinned_of(to_color(color)).0
}

/// The enemy sliders that pin a piece of a colour.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_pinners_unchecked(position: &SchlagwerkPosition, color: u8) -> u64 {
    position.0.pinners(to_color(color)).0
}

/// The squares from which a piece of the side to move would give check.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_checking_squares_unchecked(position: &SchlagwerkPosition, role: u8) -> u64 {
    position.0.checking_squares(to_role(role)).0
}

/// The mover's pieces that give a discovered check if they leave their line.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_discoverers_unchecked(position: &SchlagwerkPosition) -> u64 {
    position.0.discoverers().0
}

/// The squares of one side's castling rooks, or `SCHLAGWERK_NONE`.
#[repr(C)]
pub struct SchlagwerkCastlingRights {
    /// Towards the h-file.
    pub short_rook: u8,
    /// Towards the a-file.
    pub long_rook: u8,
}

/// A side's rights to castle.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_castling_rights_unchecked(
    position: &SchlagwerkPosition,
    color: u8,
) -> SchlagwerkCastlingRights {
    let rights = position.0.castling_rights(to_color(color));
    let [short_rook, long_rook] =
        [rights.short, rights.long].map(|rook| rook.map_or(SCHLAGWERK_NONE, |rook| rook as u8));
    SchlagwerkCastlingRights { short_rook, long_rook }
}

/// A piece on a square.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SchlagwerkPlaced {
    /// The piece.
    pub piece: u8,
    /// Its square.
    pub square: u8,
}

/// The pieces that a move takes off squares and puts on squares: what an incremental evaluator needs.
#[repr(C)]
#[derive(Default)]
pub struct SchlagwerkChanges {
    /// The moving piece, then the captured piece or the castling rook.
    pub removed: [SchlagwerkPlaced; 2],
    /// The moving or promoted piece, then the castling rook.
    pub added: [SchlagwerkPlaced; 2],
    /// How many of `removed` there are.
    pub removed_count: u8,
    /// How many of `added` there are.
    pub added_count: u8,
}

/// The pieces that a legal move removes and adds.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_changes_unchecked(
    position: &SchlagwerkPosition,
    mv: SchlagwerkMove,
) -> SchlagwerkChanges {
    let export = |pieces: &[(Piece, Square)]| {
        let placed = |&(piece, square): &(Piece, Square)| SchlagwerkPlaced {
            piece: piece as u8,
            square: square as u8,
        };
        (std::array::from_fn(|at| pieces.get(at).map(placed).unwrap_or_default()), pieces.len() as u8)
    };
    let Changes { removed, added } = unchecked(|| position.0.changes(trusted(mv)));
    let ((removed, removed_count), (added, added_count)) = (export(&removed), export(&added));
    SchlagwerkChanges { removed, added, removed_count, added_count }
}

/// The Zobrist key of a piece on a square, from which keys of one's own can be kept.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_piece_key_unchecked(piece: u8, square: u8) -> u64 {
    keys::piece(Piece::wrapping(piece.into()), to_square(square))
}

/// Keys of some of the pieces. Making a move does not keep them, so that only those who want them pay.
#[repr(C)]
pub struct SchlagwerkGroupKeys {
    /// For each colour, its men other than pawns, the king included.
    pub non_pawns: [u64; 2],
    /// Both sides' knights and bishops.
    pub minors: u64,
    /// Both sides' rooks and queens.
    pub majors: u64,
}

impl From<GroupKeys> for SchlagwerkGroupKeys {
    fn from(GroupKeys { non_pawns, minors, majors }: GroupKeys) -> Self {
        Self { non_pawns, minors, majors }
    }
}

/// A position's group keys, from its board.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_group_keys_unchecked(position: &SchlagwerkPosition) -> SchlagwerkGroupKeys {
    GroupKeys::new(position.0.board()).into()
}

/// The group keys after a legal move, from those before it.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_group_keys_after_unchecked(
    position: &SchlagwerkPosition,
    keys: &SchlagwerkGroupKeys,
    mv: SchlagwerkMove,
) -> SchlagwerkGroupKeys {
    let SchlagwerkGroupKeys { non_pawns, minors, majors } = *keys;
    GroupKeys { non_pawns, minors, majors }.after(&unchecked(|| position.0.changes(trusted(mv)))).into()
}
