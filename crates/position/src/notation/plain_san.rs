//! The usual moves of SAN, read with hardly a branch. Which piece moves, and whether it captures, cannot be
//! predicted, and a wrong guess costs as much as reading the move.

use core::hint::select_unpredictable;

use crate::{Bitboard, Color, File, Move, Piece, Position, Rank, Role, Square, attacks};

/// Before the target come a letter and an `x`, either of which may be missing: `e4`, `exd5`, `Nf3`, `Nxf3`.
const UNHINTED: u8 = 1;
/// Before the target come a letter, a file or rank, and perhaps an `x`: `Nbd2`, `R1xe4`.
const HINTED: u8 = 2;

/// What the first byte before the target says; zero stands for none.
#[derive(Clone, Copy, Debug)]
struct First {
    origins: Bitboard,
    /// The targets that the move may have if they are empty, and if an enemy stands there.
    onto_empty: Bitboard,
    onto_enemy: Bitboard,
    role: Role,
    forms: u8,
}

static FIRST: [First; 128] = {
    let (none, all, inner) = (Bitboard::EMPTY, Bitboard::FULL, Bitboard(!Bitboard::BACK_RANKS.0));
    let nothing = First { origins: all, onto_empty: none, onto_enemy: none, role: Role::Pawn, forms: 0 };
    let mut table = [nothing; 128];
    table[0] = First { onto_empty: inner, forms: UNHINTED, ..nothing };
    let mut index = 0;
    while let Some(file) = File::from_index(index) {
        table[file.char() as usize] =
            First { origins: Bitboard::file(file), onto_enemy: inner, forms: UNHINTED, ..nothing };
        index += 1;
        if let Some(role) = Role::from_index(index) {
            table[role.char().to_ascii_uppercase() as usize] =
                First { origins: all, onto_empty: all, onto_enemy: all, role, forms: UNHINTED | HINTED };
        }
    }
    table
};

/// The origins and the forms that the second byte leaves.
static SECOND: [(Bitboard, u8); 128] = {
    let mut table = [(Bitboard::EMPTY, 0); 128];
    table[0] = (Bitboard::FULL, UNHINTED);
    table[b'x' as usize] = table[0];
    let mut index = 0;
    while let (Some(file), Some(rank)) = (File::from_index(index), Rank::from_index(index)) {
        table[file.char() as usize] = (Bitboard::file(file), HINTED);
        table[rank.char() as usize] = (Bitboard::rank(rank), HINTED);
        index += 1;
    }
    table
};

/// By colour and target, the squares from which a pawn may be pushed there.
static PUSHERS: [[Bitboard; 64]; 2] = {
    let (mut table, mut to) = ([[Bitboard::EMPTY; 64]; 2], 0);
    while to < 64 {
        let target = 1u64 << to;
        table[Color::White.index()][to].0 = target >> 8 | target >> 16 & Bitboard::rank(Rank::Second).0;
        table[Color::Black.index()][to].0 = target << 8 | target << 16 & Bitboard::rank(Rank::Seventh).0;
        to += 1;
    }
    table
};

/// How many bits, from the lowest and at most 56, hold letters or digits; `z` is not counted, and `@` is.
#[inline(always)]
fn alphanumeric_bits(bytes: u64) -> u32 {
    const EACH: u64 = u64::MAX / 255;
    // A carry between bytes comes only from one that is not ASCII, and so cannot reach the bytes that count.
    let is_low = !bytes.wrapping_add(0x50 * EACH);
    // Each run of 32 codes has its digits or letters first, and marks in its last six places.
    let is_mark = ((bytes & (0x1f * EACH)) + 0x06 * EACH) << 2;
    ((bytes | is_low | is_mark | 1 << 63) & (0x80 * EACH)).trailing_zeros() - 7
}

/// A move in one of SAN's usual spellings, read but not yet looked for in a position. It is for readers of many
/// games, and covers only [plain](Move::is_plain) moves and castling: wherever it gives `None`,
/// [`Position::parse_san`] must decide.
///
/// ```
/// use schlagwerk_position::{PlainSan, Position};
///
/// let (start, (san, len)) = (Position::default(), PlainSan::read(*b"Nf3 d5 2").unwrap());
/// assert_eq!((san.find(&start), len), (start.parse_san("Nf3").ok(), 3));
/// assert!(PlainSan::read(*b"Ng1-f3 d").is_none_or(|(san, _)| san.find(&start).is_none()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PlainSan {
    first: &'static First,
    origins: Bitboard,
    /// For castling, a square of the wing.
    to: Square,
}

impl PlainSan {
    /// The move with which these bytes begin, and its length up to any `+` or `#`.
    #[inline(always)]
    pub fn read(bytes: [u8; 8]) -> Option<(Self, usize)> {
        let word = u64::from_le_bytes(bytes);
        let bits = alphanumeric_bits(word);
        let Some(head_bits) = bits.checked_sub(16) else {
            let (to, len) = if bytes.starts_with(b"O-O-O") { (Square::A1, 5) } else { (Square::H1, 3) };
            let castling = Self { first: &FIRST[usize::from(b'O')], origins: Bitboard::EMPTY, to };
            return bytes.starts_with(b"O-O").then_some((castling, len));
        };
        let (head, tail) = (word & !(u64::MAX << head_bits), (word >> head_bits) as u16);
        let coordinates = usize::from(tail.wrapping_sub(u16::from_le_bytes(*b"a1")));
        let to = Square::wrapping(coordinates | coordinates >> 5);

        let first = &FIRST[head as usize % 128];
        let (hinted, forms) = SECOND[(head >> 8) as usize % 128];
        let ends_with_x = HINTED * u8::from(head >> 16 == u64::from(b'x'));
        let forms = first.forms & forms & select_unpredictable(head >> 16 == 0, u8::MAX, ends_with_x);
        let san = Self { first, origins: first.origins & hinted, to };
        (forms != 0 && coordinates & 0xf8f8 == 0).then_some((san, bits as usize / 8))
    }

    /// The one legal move that fits.
    #[inline(always)]
    pub fn find(self, position: &Position) -> Option<Move> {
        let Self { first, origins, to } = self;
        let (turn, occupied) = (position.turn(), position.board.occupied());
        if !((first.onto_empty - occupied) | first.onto_enemy & position.them()).contains(to) {
            let is_castling = first.forms == 0;
            return if is_castling { position.castling_on(to == Square::H1) } else { None };
        }

        let attackers = attacks::unblocked(Piece::new(!turn, first.role), to);
        let reach = select_unpredictable(first.onto_enemy.is_empty(), PUSHERS[turn][to], attackers);
        let mut origins = reach & origins & position.board.pieces(turn, first.role);
        let is_free = |&from: &Square| (attacks::between(to, from) & occupied).is_empty();
        if origins.several() {
            origins = origins.into_iter().filter(is_free).collect();
        }
        let from = origins.first().filter(|from| !origins.several() && is_free(from))?;
        let mv = Move::new(from, to);
        let is_legal = if first.role == Role::King {
            position.is_safe_step(to)
        } else {
            (position.checkers() | position.pinned() & origins).is_empty() || position.is_legal(mv)
        };
        is_legal.then_some(mv)
    }
}
