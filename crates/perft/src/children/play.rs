//! Making a move on a snapshot.

use schlagwerk_position::{Bitboard, Color, Move, Rank, Role, Square};

use crate::snapshot::Snapshot;

/// All ones if the sets meet, and otherwise zero.
#[inline(always)]
fn if_meeting(one: u64, other: u64) -> u64 {
    0u64.wrapping_sub((one & other != 0).into())
}

impl Snapshot {
    /// The position after a plain move, given by its bits. There is no branch, so that a loop over it is
    /// compiled to vector code. A double push beside a pawn gives an en passant square, legal or not.
    #[inline(always)]
    pub(super) fn after_plain(self, mv: u16) -> Self {
        let [ones, twos, fours, black] = self.0;
        let (from, to) = (1u64 << (mv >> 6 & 63), 1u64 << (mv & 63));
        let (rights, kings, pawns) = (ones & twos & fours, !ones & twos & fours, ones & !twos & !fours);

        let en_passant = rights & !Bitboard::BACK_RANKS.0;
        let castlings = rights & (from | Bitboard::rank(Rank::First).0 & if_meeting(kings, from));
        let (ones, twos) = (ones ^ en_passant ^ castlings, twos ^ en_passant ^ castlings);
        let fours = fours ^ en_passant;

        let beside_pawns = Bitboard(pawns & black).east() | Bitboard(pawns & black).west();
        let skipped = (pawns & from) << 8 & (to & beside_pawns.0) >> 8;
        let moved = |plane: u64| plane & !(from | to) | to & if_meeting(plane, from) | skipped;
        let white = (ones | twos | fours) & !black ^ from ^ to;
        Self([
            moved(ones).swap_bytes(),
            moved(twos).swap_bytes(),
            moved(fours).swap_bytes(),
            white.swap_bytes(),
        ])
    }

    /// Does what [`Self::after_plain`] has left undone of a castling, en passant or promotion.
    #[inline(always)]
    pub(super) fn complete(&mut self, mv: Move) {
        if mv.is_castling() {
            let (king, rook) = mv.castling_targets();
            self.put(mv.to(), None);
            self.put(king, Some(Role::King));
            self.put(rook, Some(Role::Rook));
        } else {
            self.put(mv.victim_square(), mv.promoted_role());
        }
    }

    /// Empties a square or gives it a piece of the side that has just moved, as that side saw the board.
    #[inline(always)]
    fn put(&mut self, square: Square, role: Option<Role>) {
        let (square, code) =
            (square.relative_to(Color::Black).index(), role.map_or(0, |role| role as u64 + 9));
        for (digit, plane) in self.0.iter_mut().enumerate() {
            *plane = *plane & !(1 << square) | (code >> digit & 1) << square;
        }
    }
}
