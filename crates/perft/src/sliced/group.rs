//! Grandparents that share Black's placement, with a lane for each of White's possible answers.

use std::ops::Range;

use fearless_simd::{mask8x64, prelude::*, u8x64};
use schlagwerk_position::{Bitboard, Move, Role, Square};

use super::{
    answers::DOUBLE_PUSH,
    army::{Army, Kind, for_each_kind},
    row::MAX_LANES,
};

/// A group's black pieces may be so many more than a new member's. Each costs all lanes a piece's work.
const STRANGERS: usize = 4;

/// The bytes that are written for a set of answers, needed or not. No set has more targets.
const SET: usize = 64;

/// The binary digit of an origin that says that the target must be empty.
pub(super) const PUSH: usize = 6;

/// A grandparent, or as many of its answers as the group had room for.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) white: Army,
    /// Those of the group's black pieces that it has.
    pub(super) black: Bitboard,
    /// Its lanes go on up to the next member's first.
    pub(super) first_lane: usize,
    /// Which count its leaves are added to.
    pub(super) slot: usize,
    /// Black's one move, in a member that stands for an en passant capture and lacks the victim already.
    pub(super) only_move: Option<Move>,
}

pub(super) struct Group {
    /// The black pieces of all members together.
    pub(super) black: Army,
    pub(super) members: Vec<Member>,
    /// The lanes in use.
    pub(super) len: usize,
    /// The index of each answer's origin, plus [`PUSH`]. Castling is the king's move here.
    pub(super) origins: [u8; MAX_LANES + SET],
    /// The index of each answer's target.
    pub(super) targets: [u8; MAX_LANES + SET],
    pub(super) traits: [u8; MAX_LANES + SET],
    pub(super) castlings: Vec<(usize, Move)>,
    /// For each kind, the squares where some answer puts such a piece.
    pub(super) arrivals: [Bitboard; 5],
    /// The squares that some answer starts from.
    pub(super) departures: Bitboard,
    pub(super) double_pushes: Bitboard,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            black: Army::default(),
            members: Vec::new(),
            len: 0,
            origins: [0; _],
            targets: [0; _],
            traits: [0; _],
            castlings: Vec::new(),
            arrivals: Default::default(),
            departures: Bitboard::EMPTY,
            double_pushes: Bitboard::EMPTY,
        }
    }
}

impl Group {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.castlings.clear();
        (self.black, self.len, self.arrivals, self.departures, self.double_pushes) = Default::default();
    }

    /// Takes in a new member's black pieces, if they are like enough to the others'.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn admit(&mut self, black: &Army) -> bool {
        let union = self.black.union(black).filter(|union| (union.all - black.all).len() <= STRANGERS);
        self.black = union.unwrap_or(self.black);
        union.is_some()
    }

    /// Each member with its lanes.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn members(&self) -> impl Iterator<Item = (&Member, Range<usize>)> {
        let ends = self.members.iter().skip(1).map(|next| next.first_lane).chain([self.len]);
        self.members.iter().zip(ends).map(|(member, end)| (member, member.first_lane..end))
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_piece<S: Simd>(&mut self, simd: S, role: Role, from: Square, targets: Bitboard) {
        self.departures |= Bitboard::from(from).only_if(targets.any());
        let origins = u8x64::splat(simd, from.index() as u8);
        origins.store_slice(&mut self.origins[self.len..][..SET]);
        self.add_targets(simd, targets, Kind::bits(role), None);
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_pawns<S: Simd>(&mut self, simd: S, step: u8, targets: Bitboard, traits: u8) {
        self.departures |= Bitboard(targets.0 >> step);
        self.double_pushes |= targets.only_if(traits >> DOUBLE_PUSH & 1 == 1);
        let push = u8::from(step.is_multiple_of(8)) << PUSH;
        self.add_targets(simd, targets, traits, Some(push.wrapping_sub(step)));
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_castling<S: Simd>(&mut self, simd: S, castling: Move) {
        let (king, rook) = castling.castling_targets();
        self.departures |= castling.to();
        self.arrivals[Kind::Straight as usize] |= rook;
        self.castlings.push((self.len, castling));
        self.add_piece(simd, Role::King, castling.from(), king.into());
    }

    /// Adds a lane for each target, whose origin is `offset` more if it is not written yet.
    #[cfg_attr(optimised, inline(always))]
    fn add_targets<S: Simd>(&mut self, simd: S, targets: Bitboard, traits: u8, offset: Option<u8>) {
        for_each_kind!(kind => { self.arrivals[kind] |= targets.only_if(traits >> kind & 1 == 1) });
        let lanes = self.len..self.len + SET;
        u8x64::splat(simd, traits).store_slice(&mut self.traits[lanes.clone()]);
        let (origins, bytes) = (&mut self.origins[lanes.clone()], &mut self.targets[lanes]);
        if S::u8s::LEN == 64 {
            let squares =
                u8x64::from_fn(simd, |square| square as u8).compress(mask8x64::from_bitmask(simd, targets.0));
            squares.store_slice(bytes);
            if let Some(offset) = offset {
                (squares + offset).store_slice(origins);
            }
        } else {
            for (at, square) in targets.into_iter().enumerate() {
                bytes[at % SET] = square.index() as u8;
                if let Some(offset) = offset {
                    origins[at % SET] = bytes[at % SET].wrapping_add(offset);
                }
            }
        }
        self.len += targets.len();
    }
}
