//! Gathers grandparents into groups, and counts each group when it is full.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use schlagwerk_position::{
    Bitboard,
    Color::{Black, White},
    Move, MoveList, Position, Role, Square, Stage, attacks,
};

use super::{
    answers::{AnswerSink, Prospects, find_answers},
    army::{Army, Kind},
    counter::Counter,
    group::{Group, Member},
    row::Row,
};

/// A position three plies above the leaves, with Black to move.
pub(crate) struct Grandparent {
    white: Army,
    black: Army,
    /// The square that a white pawn has just skipped, even if no capture there is legal.
    en_passant: Bitboard,
}

impl Grandparent {
    /// From a position with Black to move.
    pub(crate) fn new(position: &Position) -> Self {
        debug_assert_eq!(position.turn(), Black);
        Self {
            white: Army::new(position, White),
            black: Army::new(position, Black),
            en_passant: position.en_passant().into(),
        }
    }

    /// From the fields of [`schlagwerk_lanes::Boards`] with White to move, whose colours are swapped.
    #[inline(always)]
    pub(crate) fn from_fields(fields: &[u64; 9]) -> Self {
        let [mover, waiter, kinds @ .., castling_rooks, en_passant] =
            fields.map(|field| Bitboard(field).flipped());
        let army =
            |all| Army { kinds: kinds.map(|kind| kind & all), all, castling_rooks: castling_rooks & all };
        Self { white: army(waiter), black: army(mover), en_passant }
    }
}

/// Counts the leaves three plies below grandparents. It is fastest if neighbours share Black's placement.
pub(crate) struct Stream<S: Simd> {
    simd: S,
    pub(super) group: Group,
    pub(super) counter: Counter<S>,
    counts: Vec<u128>,
}

impl<S: Simd> Stream<S> {
    pub(crate) fn new(simd: S) -> Self {
        Self { simd, group: Group::default(), counter: Counter::new(simd), counts: Vec::new() }
    }

    /// Starts afresh, with so many counts at zero.
    pub(crate) fn start(&mut self, slots: usize) {
        self.group.clear();
        self.counts.clear();
        self.counts.resize(slots, 0);
    }

    /// Has a grandparent's leaves added to one of the counts.
    #[inline(always)]
    pub(crate) fn push(&mut self, grandparent: &Grandparent, slot: usize) {
        let Grandparent { white, black, en_passant } = grandparent;
        add_member(self.simd, self, [white, black], slot, None);
        // En passant empties a square of White's, which opens other answers, so each capture is a member.
        for to in *en_passant {
            for from in attacks::pawn(White, to) & black.of(Kind::Pawn) {
                let white = white.without(en_passant.forward(White));
                if !white.checks(black.king(), (white.all | black.all | to) - from) {
                    add_member(self.simd, self, [&white, black], slot, Some(Move::new(from, to)));
                }
            }
        }
    }

    /// Pushes the children of a position with White to move.
    #[inline(always)]
    pub(crate) fn push_children(&mut self, position: &Position, slot: usize) {
        push_children(self.simd, self, position, slot);
    }

    /// The counts, with all that has been pushed.
    pub(crate) fn finish(&mut self) -> &[u128] {
        self.flush();
        &self.counts
    }

    #[inline(never)]
    fn flush(&mut self) {
        self.counter.count(self.simd, &self.group, &mut self.counts);
        self.group.clear();
    }

    /// If the group lacks so many lanes, counts it and goes on with its last member in a new one.
    #[inline(always)]
    fn with_room(&mut self, lanes: usize) -> &mut Group {
        if self.group.len + lanes > Row::<S>::LANES {
            self.carry_over();
        }
        &mut self.group
    }

    #[cold]
    fn carry_over(&mut self) {
        let (member, black) =
            (*self.group.members.last().expect("answers follow a member"), self.group.black);
        self.flush();
        self.group.black = black.without(!member.black);
        self.group.members.push(Member { first_lane: 0, ..member });
    }
}

impl<S: Simd> AnswerSink for Stream<S> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        let simd = self.simd;
        self.with_room(targets.len()).add_piece(simd, role, from, targets);
    }

    #[inline(always)]
    fn pawns(&mut self, step: u8, targets: Bitboard, traits: u8) {
        let simd = self.simd;
        self.with_room(targets.len()).add_pawns(simd, step, targets, traits);
    }

    #[inline(always)]
    fn castling(&mut self, castling: Move) {
        let simd = self.simd;
        self.with_room(1).add_castling(simd, castling);
    }
}

#[simd]
#[inline(never)]
fn add_member<S: Simd>(
    _simd: S,
    stream: &mut Stream<S>,
    [white, black]: [&Army; 2],
    slot: usize,
    only_move: Option<Move>,
) {
    if !stream.group.admit(black) {
        stream.flush();
        stream.group.black = *black;
    }
    let first_lane = stream.group.len;
    stream.group.members.push(Member { white: *white, black: black.all, first_lane, slot, only_move });
    let prospects = match only_move {
        Some(mv) => Prospects::of_move(mv.from(), mv.to()),
        None => Prospects::new(black, white.all),
    };
    find_answers(white, black, prospects, stream);
}

#[simd]
fn push_children<S: Simd>(simd: S, stream: &mut Stream<S>, position: &Position, slot: usize) {
    debug_assert_eq!(position.turn(), White);
    let (white, black) = (Army::new(position, White), Army::new(position, Black));
    let mut moves = MoveList::new();
    position.fill_moves_with(simd, Stage::All, &mut moves);
    for &mv in &moves {
        let skipped =
            (white.of(Kind::Pawn) & mv.from()).forward(White) & Bitboard::from(mv.to()).forward(Black);
        let child = Grandparent {
            white: white.after(mv),
            black: black.without(mv.victim_square().into()),
            en_passant: skipped,
        };
        stream.push(&child, slot);
    }
}
