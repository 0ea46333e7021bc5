//! Positions in lanes, and their storage in memory.

use fearless_simd::prelude::*;
use schlagwerk_position::{Bitboard, Color, Position, Role};

use crate::{Axis, Bits};

const FIELDS: usize = 9;

/// One position in each lane. Whose turn it is, is the same in all lanes and known from the context.
#[derive(Clone, Copy)]
pub struct Boards<S: Simd> {
    /// White's pieces and Black's.
    pub by_color: [Bits<S>; 2],
    /// Both sides' pawns.
    pub pawns: Bits<S>,
    /// Both sides' knights.
    pub knights: Bits<S>,
    /// Bishops and queens.
    pub diagonal: Bits<S>,
    /// Rooks and queens.
    pub straight: Bits<S>,
    /// Both kings.
    pub kings: Bits<S>,
    /// The rooks that have the right to castle.
    pub castling_rooks: Bits<S>,
    /// The square that a pawn has just skipped, even if no capture there is legal.
    pub en_passant: Bits<S>,
}

/// Builds [`Boards`] from an expression that gives the field with a number.
macro_rules! boards {
    ($field:ident => $value:expr) => {
        boards!($field => $value; [0 1] pawns 2 knights 3 diagonal 4 straight 5 kings 6 castling_rooks 7 en_passant 8)
    };
    ($field:ident => $value:expr; [$($color:literal)+] $($name:ident $number:literal)+) => {
        Boards {
            by_color: [$({ let $field = $color; $value }),+],
            $($name: { let $field = $number; $value }),+
        }
    };
}

/// A position's fields, with the colours and ranks arranged so that `white` plays as White.
#[inline(always)]
fn fields(position: &Position, white: Color) -> [u64; FIELDS] {
    let board = position.board();
    let mut fields = [
        board.by_color(white).0,
        board.by_color(!white).0,
        board.by_role(Role::Pawn).0,
        board.by_role(Role::Knight).0,
        board.diagonal_sliders().0,
        board.straight_sliders().0,
        board.by_role(Role::King).0,
        position.castling_rooks().0,
        Bitboard::from(position.en_passant()).0,
    ];
    for field in &mut fields {
        *field = Bitboard(*field).relative_to(white).0;
    }
    fields
}

impl<S: Simd> Boards<S> {
    /// All pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bits<S> {
        self.by_color[Color::White] | self.by_color[Color::Black]
    }

    /// One side's king.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Bits<S> {
        self.kings & self.by_color[color]
    }

    /// Both sides' pieces that slide along an axis.
    #[inline(always)]
    pub fn sliders(&self, axis: Axis) -> Bits<S> {
        if axis.is_diagonal() { self.diagonal } else { self.straight }
    }

    /// The positions after `color` moves a piece from one square to another, taking what stands there.
    #[inline(always)]
    pub fn after(&self, color: Color, from: Bits<S>, to: Bits<S>) -> Self {
        let mut next = *self;
        next.by_color[color] ^= from | to;
        next.by_color[!color] &= !to;
        for set in
            [&mut next.pawns, &mut next.knights, &mut next.diagonal, &mut next.straight, &mut next.kings]
        {
            *set = *set & !(from | to) | to.only_if(set.meets(from));
        }
        let back_rank = from.constant(Bitboard(0xff).relative_to(color).0);
        next.castling_rooks &= !(from | to | back_rank.only_if(self.kings.meets(from)));
        next.en_passant = (self.pawns & from).shifted(color.forward()) & to.shifted(-color.forward());
        next
    }
}

impl<S: Simd> ExtractToken for Boards<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.kings.token()
    }
}

/// The positions that are gathered before they are loaded: whole vectors at every level.
pub(crate) const BATCH: usize = 16;

/// Positions with White to move, stored field by field so that a vector loads one field of several.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct Batch {
    columns: [[u64; BATCH]; FIELDS],
    /// The slots in use.
    pub(crate) len: usize,
}

impl Batch {
    /// Writes a position into a slot, arranged so that the side to move plays as White.
    #[inline(always)]
    pub(crate) fn set(&mut self, slot: usize, position: &Position) {
        for (column, field) in self.columns.iter_mut().zip(fields(position, position.turn())) {
            column[slot] = field;
        }
    }

    /// The positions from a slot on. Lanes past the end hold empty boards, which have no moves.
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, slot: usize) -> Boards<S> {
        boards!(field => Bits::load(simd, &self.columns[field][slot..]).first_lanes(self.len - slot))
    }
}
