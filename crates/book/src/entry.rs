//! The 16 bytes that a book has for each move.

use schlagwerk_position::{Move, Position, Role, Square, UciMove};

use crate::key::Key;

pub(crate) const ENTRY_BYTES: usize = 16;

/// A book's entry, as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The position.
    pub key: Key,
    /// Bits 0 to 5 hold the target square, bits 6 to 11 the origin, and bits 12 to 14 a promotion, from 1 for a
    /// knight to 4 for a queen. Castling is the king taking its own rook.
    pub move_bits: u16,
    /// How often the move is to be played, relative to the position's other moves.
    pub weight: u16,
    /// Free for programs that learn.
    pub learn: u32,
}

impl Entry {
    /// The entry's move, if it is legal in the position. Two positions may share a key, so it need not be.
    pub fn legal_move(&self, position: &Position) -> Option<Move> {
        let bits = usize::from(self.move_bits);
        let promotion = match bits >> 12 & 7 {
            0 => None,
            role => Some(Role::from_index(role)?),
        };
        position.find_move(UciMove {
            from: Square::wrapping(bits >> 6),
            to: Square::wrapping(bits),
            promotion,
        })
    }

    pub(crate) fn move_bits(mv: Move) -> u16 {
        mv.promoted_role().map_or(0, |role| role as u16) << 12 | (mv.from() as u16) << 6 | mv.to() as u16
    }

    pub(crate) fn from_bytes(bytes: &[u8; ENTRY_BYTES]) -> Self {
        let bits = u128::from_be_bytes(*bytes);
        Self {
            key: Key((bits >> 64) as u64),
            move_bits: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
            learn: bits as u32,
        }
    }

    pub(crate) fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        let rest = u64::from(self.move_bits) << 48 | u64::from(self.weight) << 32 | u64::from(self.learn);
        (u128::from(self.key.0) << 64 | u128::from(rest)).to_be_bytes()
    }
}
