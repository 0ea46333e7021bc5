//! The king tier: moves after which only the black king's own moves are counted afresh.
//!
//! Those depend on nothing but which squares of the king's zone are occupied and which are attacked. A move
//! changes that only if it leaves or enters the zone, a square from which the piece attacks the zone, or
//! the line between a white slider and the zone. [`KingZone`] marks all of these.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use schlagwerk_lanes::{BATCH, Batch, Bits, Boards, for_each_axis, gather, specialised};
use schlagwerk_position::{
    Color::{Black, White},
    Role,
};

use super::queue::{Moves, Queue};

/// The squares where a move of White's may change the moves of Black's king.
pub(super) struct KingZone<S: Simd> {
    /// The squares that the king would step to or castle over if they were safe.
    zone: Bits<S>,
    /// The squares where any piece matters, just by standing there.
    sensitive: Bits<S>,
    /// From these a rook, or a bishop, attacks the zone.
    slider_posts: [Bits<S>; 2],
}

impl<S: Simd> KingZone<S> {
    /// `rooks` are those that Black could castle with if White's pieces were off the board.
    #[inline(always)]
    pub(super) fn new(boards: &Boards<S>, rooks: Bits<S>) -> Self {
        let ([white, black], empty) = (boards.by_color, !boards.occupied());
        let ring = boards.king(Black).king_attacks();
        let (mut zone, mut sensitive) = (ring & !black, ring | rooks);
        if rooks.any_lane() {
            for castling in boards.castlings(Black, rooks) {
                zone |= castling.king_path.unless(castling.rook.is_empty());
                sensitive |= castling.clear.unless(castling.rook.is_empty());
            }
        }
        let mut slider_posts = [zone.zero(); 2];
        for_each_axis!(axis, direction => {
            let posts = zone.ray(empty, direction);
            sensitive |= posts & (boards.sliders(axis) & white).ray(empty, -direction);
            slider_posts[usize::from(axis.is_diagonal())] |= posts;
        });
        Self { zone, sensitive, slider_posts }
    }

    /// The targets that put a move of this piece in the king tier.
    #[inline(always)]
    pub(super) fn touched_by_piece(&self, role: Role, from: Bits<S>) -> Bits<S> {
        let squares = self.squares_for(role);
        squares | from.constant(!0).only_if(from.meets(squares))
    }

    /// The targets that put a pawn's move by `step` in the king tier.
    #[inline(always)]
    pub(super) fn touched_by_pawns(&self, step: i32) -> Bits<S> {
        let squares = self.squares_for(Role::Pawn);
        squares | squares.shifted(step)
    }

    #[inline(always)]
    fn squares_for(&self, role: Role) -> Bits<S> {
        let [straight, diagonal] = self.slider_posts;
        self.sensitive
            | match role {
                Role::Pawn => self.zone.pawn_attacks(Black),
                Role::Knight => self.zone.knight_attacks(),
                Role::Bishop => diagonal,
                Role::Rook => straight,
                Role::Queen => straight | diagonal,
                Role::King => self.zone.king_attacks(),
            }
    }
}

/// Empties the queue, and returns the king's replies to its moves.
#[simd]
pub(super) fn count<S: Simd>(
    simd: S,
    parents: &Batch,
    castling_rooks: &[u64; BATCH],
    queue: &mut Queue,
) -> Bits<S> {
    let (len, moves) = queue.unfold(simd);
    let mut replies = Bits::splat(simd, 0);
    for first in (0..len).step_by(Bits::<S>::LANES) {
        let Moves { slots, from, to } = Moves::load(simd, &moves[first..]);
        let children = parents.gather(slots).after(White, from, to);
        let rooks = gather(castling_rooks, slots) & !to;
        let danger = specialised!(children => children.attacks(White));
        replies += children.count_king_moves(Black, danger, rooks).first_lanes(len - first);
    }
    replies
}
