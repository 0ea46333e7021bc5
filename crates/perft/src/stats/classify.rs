//! The kinds of the legal moves in many positions.
//!
//! Most moves can be nothing but a capture or quiet, and are counted in sets. The *notable* ones, which may give
//! check or are not plain, are listed and made, and their checkers and replies are found in lanes too.

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;
use schlagwerk_lanes::{Bits, Boards, Mask, MoveVisitor, PieceMoves, for_each_axis};
use schlagwerk_position::{
    Bitboard,
    Color::{Black, White},
    Move, Role, SimdLevel,
};

use crate::{
    children::{Children, Lists, MAX_LANES},
    snapshot::Snapshot,
};

/// The kinds that are counted.
pub(crate) const COLUMNS: usize = 9;

/// Counts the plain moves, and lists those that may give check.
struct Sieve<'a, S: Simd> {
    lists: &'a mut Lists,
    black: Bits<S>,
    king: Bits<S>,
    /// From these a rook, or a bishop, gives check.
    slider_posts: [Bits<S>; 2],
    /// Each of these is all that stands between a slider and the king.
    shields: Bits<S>,
    moves: Bits<S>,
    captures: Bits<S>,
}

impl<'a, S: Simd> Sieve<'a, S> {
    #[inline(always)]
    fn new(boards: &Boards<S>, lists: &'a mut Lists) -> Self {
        let ([white, black], king, empty) = (boards.by_color, boards.king(Black), !boards.occupied());
        let (mut slider_posts, mut shields) = ([king.zero(); 2], king.zero());
        for_each_axis!(axis, direction => {
            let seen = king.ray(empty, direction);
            slider_posts[usize::from(axis.is_diagonal())] |= seen;
            shields |= seen & (boards.sliders(axis) & white).ray(empty, -direction);
        });
        Self { lists, black, king, slider_posts, shields, moves: king.zero(), captures: king.zero() }
    }

    #[inline(always)]
    fn count(&mut self, targets: Bits<S>) {
        self.moves += targets.len();
        self.captures += (targets & self.black).len();
    }
}

impl<S: Simd> MoveVisitor<S> for Sieve<'_, S> {
    #[inline(always)]
    fn piece(&mut self, PieceMoves { role, from, targets, .. }: PieceMoves<S>) {
        let [straight, diagonal] = self.slider_posts;
        let posts = match role {
            Role::Knight => self.king.knight_attacks(),
            Role::Bishop => diagonal,
            Role::Rook => straight,
            Role::Queen => straight | diagonal,
            Role::Pawn | Role::King => from.zero(),
        };
        self.count(targets);
        self.lists.add_piece(0, from, targets & (posts | targets.only_if(from.meets(self.shields))));
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bits<S>) {
        self.count(targets);
        self.lists.add_pawns(0, step, targets & (self.king.pawn_attacks(Black) | self.shields.shifted(step)));
    }

    #[inline(always)]
    fn special(&mut self, _: &Boards<S>, _: Mask<S>) {}
}

/// Writes the columns of [`Stats`](super::Stats) for the moves of each position.
pub(super) fn classify(
    level: SimdLevel,
    children: &mut Children,
    positions: &[Snapshot],
    rows: &mut [[u32; COLUMNS]],
) {
    let mut done = 0;
    while done < positions.len() {
        let (positions, rows) = (&positions[done..], &mut rows[done..]);
        dispatch!(level.token(), simd => {
            sift(simd, children, positions, rows);
            add_notable(simd, children, positions, rows);
        });
        done += children.parents();
    }
}

/// Counts the plain moves of the first positions, and makes their notable ones.
#[simd]
fn sift<S: Simd>(simd: S, children: &mut Children, positions: &[Snapshot], rows: &mut [[u32; COLUMNS]]) {
    children.clear();
    for (positions, rows) in positions.chunks(Bits::<S>::LANES).zip(rows.chunks_mut(Bits::<S>::LANES)) {
        let boards = Snapshot::boards(simd, positions);
        let legality = boards.legality(White);
        let mut sieve = Sieve::new(&boards, &mut children.lists);
        boards.visit_moves(&legality, &mut sieve);
        let (moves, captures) = (lanes(sieve.moves), lanes(sieve.captures));
        for (row, (moves, captures)) in rows.iter_mut().zip(moves.into_iter().zip(captures)) {
            *row = [moves as u32, captures as u32, 0, 0, 0, 0, 0, 0, 0];
        }
        children.lists.add_special(&boards, &legality, !boards.occupied().zero());
        children.take_lists(positions);
        if children.has_enough() {
            break;
        }
    }
    children.play();
}

#[simd]
fn add_notable<S: Simd>(simd: S, children: &Children, positions: &[Snapshot], rows: &mut [[u32; COLUMNS]]) {
    let (mut checkers, mut replies) = ([0; MAX_LANES], [0; MAX_LANES]);
    for ((family, row), parent) in children.families().zip(rows).zip(positions) {
        let [nodes, captures, en_passant, castles, promotions, checks, discovered, double, mates] = row;
        for slot in family {
            let lane = slot % Bits::<S>::LANES;
            if lane == 0 {
                let boards = children.boards(simd, slot);
                (checkers, replies) = (lanes(checkers_of(&boards)), lanes(boards.count_moves(White)));
            }
            let Some(mv) = Move::from_bits(children.moves()[slot]) else { continue };
            let mut arrived = mv.to();
            if !mv.is_plain() {
                *nodes += 1;
                *captures += u32::from(mv.is_en_passant() | parent.waiting_side().contains(mv.to()));
                *en_passant += u32::from(mv.is_en_passant());
                *castles += u32::from(mv.is_castling());
                *promotions += u32::from(mv.promoted_role().is_some());
                if mv.is_castling() {
                    arrived = mv.castling_targets().1;
                }
            }
            let checkers = Bitboard(checkers[lane]).flipped();
            *checks += u32::from(checkers.any());
            *discovered += u32::from(!checkers.several() & (checkers - arrived).any());
            *double += u32::from(checkers.several());
            *mates += u32::from(checkers.any() & (replies[lane] == 0));
        }
    }
}

#[inline(always)]
fn checkers_of<S: Simd>(boards: &Boards<S>) -> Bits<S> {
    let king = boards.king(White);
    let mut checkers = king.pawn_attacks(White) & boards.pawns | king.knight_attacks() & boards.knights;
    for_each_axis!(axis, direction => {
        checkers |= king.ray(!boards.occupied(), direction) & boards.sliders(axis);
    });
    checkers & boards.by_color[Black]
}

#[inline(always)]
fn lanes<S: Simd>(bits: Bits<S>) -> [u64; MAX_LANES] {
    let mut lanes = [0; MAX_LANES];
    bits.store(&mut lanes);
    lanes
}
