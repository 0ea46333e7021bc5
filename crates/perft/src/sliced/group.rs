//! Grandparents that share Black's placement, with a lane for each of White's possible answers.

use std::ops::Range;

use schlagwerk_position::{Bitboard, Move, Role, Square, attacks};

use super::{
    answers::DOUBLE_PUSH,
    army::{Army, Kind, castling_room, for_each_kind, squares_of},
    row::{LANES, WORDS},
};

/// A group's black pieces may be so many more than a new member's. Each costs all lanes a piece's work.
const STRANGERS: usize = 4;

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
    /// For each answer, the squares where a black piece rules it out: those that it starts from or needs
    /// empty. They are arranged for [`Plane::transpose`](super::plane::Plane::transpose).
    pub(super) paths: [[u64; WORDS]; 64],
    /// The index of each answer's target; in castling, of the king's.
    pub(super) targets: [u8; LANES],
    pub(super) traits: [u8; LANES],
    pub(super) castlings: Vec<(usize, Move)>,
    /// For each kind, the squares where some answer puts such a piece.
    pub(super) arrivals: [Bitboard; 5],
    /// The squares that some answer starts from.
    pub(super) origins: Bitboard,
    pub(super) double_pushes: Bitboard,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            black: Army::default(),
            members: Vec::new(),
            len: 0,
            paths: [[0; _]; _],
            targets: [0; _],
            traits: [0; _],
            castlings: Vec::new(),
            arrivals: Default::default(),
            origins: Bitboard::EMPTY,
            double_pushes: Bitboard::EMPTY,
        }
    }
}

impl Group {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.castlings.clear();
        (self.black, self.len, self.arrivals, self.origins, self.double_pushes) = Default::default();
    }

    /// Takes in a new member's black pieces, if they are like enough to the others'.
    #[inline(always)]
    pub(super) fn admit(&mut self, black: &Army) -> bool {
        let union = self.black.union(black).filter(|union| (union.all - black.all).len() <= STRANGERS);
        self.black = union.unwrap_or(self.black);
        union.is_some()
    }

    /// Each member with its lanes.
    #[inline(always)]
    pub(super) fn members(&self) -> impl Iterator<Item = (&Member, Range<usize>)> {
        let ends = self.members.iter().skip(1).map(|next| next.first_lane).chain([self.len]);
        self.members.iter().zip(ends).map(|(member, end)| (member, member.first_lane..end))
    }

    #[inline(always)]
    pub(super) fn add_piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        self.note(Bitboard::from(from).only_if(targets.any()), targets, Kind::bits(role));
        let mut lane = self.len;
        for to in targets {
            self.set(lane, attacks::between(from, to) | from, to, Kind::bits(role));
            lane += 1;
        }
        self.len = lane;
    }

    #[inline(always)]
    pub(super) fn add_pawns(&mut self, step: i32, targets: Bitboard, traits: u8) {
        self.note(Bitboard(targets.0 >> step), targets, traits);
        self.double_pushes |= targets.only_if(traits >> DOUBLE_PUSH & 1 == 1);
        // A push needs its target empty too.
        let path: u64 = match step {
            8 => 0x101,
            16 => 0x1_0101,
            _ => 1,
        };
        let mut lane = self.len;
        for to in targets {
            self.set(lane, Bitboard(path << to.wrapping_offset(-step).index()), to, traits);
            lane += 1;
        }
        self.len = lane;
    }

    #[inline(always)]
    pub(super) fn add_castling(&mut self, castling: Move) {
        let ((left, _), (king, rook)) = (squares_of(castling), castling.castling_targets());
        self.note(left, king.into(), Kind::bits(Role::King));
        self.note(left, rook.into(), Kind::bits(Role::Rook));
        self.castlings.push((self.len, castling));
        self.set(self.len, left | castling_room(castling), king, Kind::bits(Role::King));
        self.len += 1;
    }

    #[inline(always)]
    fn note(&mut self, origins: Bitboard, targets: Bitboard, traits: u8) {
        self.origins |= origins;
        for_each_kind!(kind => { self.arrivals[kind] |= targets.only_if(traits >> kind & 1 == 1) });
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, path: Bitboard, target: Square, traits: u8) {
        let lane = lane % LANES;
        self.paths[lane % 64][lane / 64] = path.0;
        self.targets[lane] = target.index() as u8;
        self.traits[lane] = traits;
    }
}
