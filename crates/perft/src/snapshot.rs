//! All of a position that its future depends on, in 256 bits.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use schlagwerk_lanes::{Bits, Boards};
use schlagwerk_position::{Bitboard, Color, Piece, Position, Role, Setup};

/// Four bits a square, for any material. The board is seen from the mover's side, so a position and its
/// mirror image with the other side to move, which have the same tree, have the same snapshot.
///
/// Three planes spell the role's index plus one, or `RIGHT`; the fourth holds the opponent's pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Snapshot(pub(crate) [u64; 4]);

/// A rook with the right to castle or, off the back ranks, the en passant square.
const RIGHT: usize = 7;

/// What a position's hash is taken of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Whole,
    /// The pieces of the side that is not to move.
    WaitingSide,
    /// The pieces of the side to move. It equals the parent's `WaitingSide`, unless the move was a capture.
    Mover,
}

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

    /// The pieces of the side that is not to move, as the mover sees the board.
    #[inline(always)]
    pub(crate) fn waiting_side(self) -> Bitboard {
        Bitboard(self.0[3])
    }

    /// A sum of products of half words, which every vector unit can multiply. Its high bits are the best.
    #[inline(always)]
    pub(crate) fn hash(self, key: Key) -> u32 {
        const SALTS: [u64; 4] =
            [0x781e_f86f_5c8c_c1ab, 0x48f1_65d5_7b00_c7f4, 0x3a05_62d5_6abd_685a, 0x017f_9ee6_725e_d09d];
        let [ones, twos, fours, _] = self.0;
        let turned =
            [ones.swap_bytes(), twos.swap_bytes(), fours.swap_bytes(), self.fields()[0].swap_bytes()];
        let planes = if key == Key::Mover { turned } else { self.0 };
        let kept = if key == Key::Whole { u64::MAX } else { planes[3] };
        let mut sum = 0u64;
        for (plane, salt) in planes.into_iter().zip(SALTS) {
            let salted = plane & kept ^ salt;
            sum = sum.wrapping_add((salted >> 32) * (salted & 0xffff_ffff));
        }
        ((sum >> 32) as u32 ^ sum as u32).wrapping_mul(SALTS[0] as u32 | 1)
    }

    pub(crate) fn has_en_passant_square(self) -> bool {
        self.0[0] & self.0[1] & self.0[2] & !Bitboard::BACK_RANKS.0 != 0
    }

    /// The sets that [`Boards`] has, in its order.
    #[inline(always)]
    pub(crate) fn fields(self) -> [u64; 9] {
        fields(self.0, Bitboard::BACK_RANKS.0)
    }

    /// One snapshot in each lane. Lanes past the end hold empty boards, which have no moves.
    #[inline(always)]
    pub(crate) fn boards<S: Simd>(simd: S, snapshots: &[Self]) -> Boards<S> {
        let mut planes = [Bits::splat(simd, 0); 4];
        let mut padded = [Self::default(); 8];
        let snapshots = snapshots.get(..Bits::<S>::LANES).unwrap_or_else(|| {
            padded[..snapshots.len()].copy_from_slice(snapshots);
            &padded[..Bits::<S>::LANES]
        });
        for (number, plane) in planes.iter_mut().enumerate() {
            *plane = Bits(S::u64s::from_fn(simd, |lane| snapshots[lane].0[number]));
        }
        boards_of_planes(planes)
    }
}

#[inline(always)]
pub(crate) fn boards_of_planes<S: Simd>(planes: [Bits<S>; 4]) -> Boards<S> {
    let [white, black, pawns, knights, diagonal, straight, kings, castling_rooks, en_passant] =
        fields(planes, planes[0].constant(Bitboard::BACK_RANKS.0));
    Boards { by_color: [white, black], pawns, knights, diagonal, straight, kings, castling_rooks, en_passant }
}

#[inline(always)]
fn fields<T>([ones, twos, fours, black]: [T; 4], back_ranks: T) -> [T; 9]
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>,
{
    let rights = ones & twos & fours;
    let (castling_rooks, en_passant) = (rights & back_ranks, rights & !back_ranks);
    let white = (ones | twos | fours) ^ black ^ en_passant;
    let (pawns, knights, kings) = (ones & !twos & !fours, !ones & twos & !fours, !ones & twos & fours);
    let (diagonal, straight) = (ones & (twos ^ fours), fours & !twos | castling_rooks);
    [white, black, pawns, knights, diagonal, straight, kings, castling_rooks, en_passant]
}
