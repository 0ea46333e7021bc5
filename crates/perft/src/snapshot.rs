//! All of a position that its future depends on, in 256 bits.

use schlagwerk_position::{Bitboard, Color, Piece, Position, Role, Setup};

/// Four bits a square, for any material. The board is seen from the mover's side, so a position and its
/// mirror image with the other side to move, which have the same tree, have the same snapshot.
///
/// Three planes spell the role's index plus one, or `RIGHT`; the fourth holds the opponent's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Snapshot([u64; 4]);

/// A rook with the right to castle or, off the back ranks, the en passant square.
const RIGHT: usize = 7;

impl Snapshot {
    #[inline]
    pub(crate) fn new(position: &Position) -> Self {
        let [pawns, knights, bishops, rooks, queens, kings] =
            Role::ALL.map(|role| position.board().by_role(role));
        let rights = position.castling_rooks() | position.en_passant();
        let planes = [
            pawns | bishops | queens | rights,
            knights | bishops | kings | rights,
            rooks | queens | kings | rights,
            position.them(),
        ];
        Self(planes.map(|plane| plane.relative_to(position.turn()).0))
    }

    /// The position, with White to move.
    pub(crate) fn to_position(self) -> Position {
        let [ones, twos, fours, black] = self.0.map(Bitboard);
        let mut setup = Setup::default();
        for square in ones | twos | fours {
            let digit = |plane: Bitboard| usize::from(plane.contains(square));
            let role = match digit(ones) + 2 * digit(twos) + 4 * digit(fours) {
                RIGHT if Bitboard::BACK_RANKS.contains(square) => {
                    setup.castling_rooks |= square;
                    Role::Rook
                }
                RIGHT => {
                    setup.en_passant = Some(square);
                    continue;
                }
                code => Role::wrapping(code - 1),
            };
            setup.board.place(Piece::new(Color::wrapping(digit(black)), role), square);
        }
        setup.validate().expect("it was taken of a valid position")
    }

    /// A 128-bit hash of the snapshot and a depth.
    #[inline]
    pub(crate) fn key(self, depth: u32) -> u128 {
        // In the low half, which picks the bucket, and high enough to pick another one for each depth.
        let depth_mark = u128::from(depth.reverse_bits()) << 32;
        twox_hash::XxHash3_128::oneshot(self.0.map(u64::to_le_bytes).as_flattened()) ^ depth_mark
    }
}
