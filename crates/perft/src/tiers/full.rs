//! The full tier: moves that are made, and whose replies are all counted afresh.
//!
//! It is exact for any move. [`Upsets`] finds the moves that need it because they may give check, make or
//! break a pin, allow en passant or bear on a promotion. After any other move Black is not in check and the
//! same pieces are pinned along the same lines, which is what the other tiers rest on.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use schlagwerk_lanes::{Batch, Bits, Boards, for_each_axis, specialised};
use schlagwerk_position::{
    Color::{Black, White},
    Rank, Role,
};

use super::queue::{Moves, Queue};

/// The squares where a move of White's may change more than how far Black's pieces go.
pub(super) struct Upsets<S: Simd> {
    /// Leaving these discovers a check, makes a pin or ends one.
    origins: Bits<S>,
    /// Entering these ends a pin.
    targets: Bits<S>,
    /// From these a rook, or a bishop, checks or pins.
    slider_posts: [Bits<S>; 2],
    king: Bits<S>,
    /// A double push to these may be taken en passant.
    beside_pawns: Bits<S>,
}

impl<S: Simd> Upsets<S> {
    #[inline(always)]
    pub(super) fn new(boards: &Boards<S>) -> Self {
        let ([white, black], king, empty) = (boards.by_color, boards.king(Black), !boards.occupied());
        let pawns = boards.pawns & black;
        // The moves of a pawn about to promote count four times, which the tally does not provide for.
        let promoting = pawns & Rank::Second;
        let promotion_squares = promoting | promoting.step(Black.forward()) | promoting.pawn_attacks(Black);
        let (mut origins, mut targets) = (promotion_squares, promotion_squares);
        let mut slider_posts = [king.zero(); 2];
        for_each_axis!(axis, direction => {
            let to_first_blocker = king.ray(empty, direction);
            let to_second_blocker = (king | to_first_blocker).ray(empty, direction);
            let attacked = (boards.sliders(axis) & white).ray(empty, -direction);
            let lone_blocker = to_first_blocker & attacked;
            // With a black piece among the two blockers, a white one is a pinner or all that prevents a pin.
            let bears_on_pin = to_second_blocker.meets(attacked) & to_second_blocker.meets(black);
            origins |= lone_blocker | to_second_blocker.only_if(bears_on_pin);
            targets |= to_second_blocker.only_if(lone_blocker.meets(black));
            slider_posts[usize::from(axis.is_diagonal())] |= to_first_blocker | to_second_blocker.only_if(to_first_blocker.meets(black));
        });
        Self { origins, targets, slider_posts, king, beside_pawns: pawns.step(1) | pawns.step(-1) }
    }

    /// The targets that put a move of this piece in the full tier.
    #[inline(always)]
    pub(super) fn by_piece(&self, role: Role, from: Bits<S>) -> Bits<S> {
        let [straight, diagonal] = self.slider_posts;
        let posts = match role {
            Role::Knight => self.king.knight_attacks(),
            Role::Bishop => diagonal,
            Role::Rook => straight,
            Role::Queen => straight | diagonal,
            Role::Pawn | Role::King => from.zero(),
        };
        self.targets | posts | from.constant(!0).only_if(from.meets(self.origins))
    }

    /// The targets that put a pawn's move by `step` in the full tier.
    #[inline(always)]
    pub(super) fn by_pawns(&self, step: i32) -> Bits<S> {
        let upsets = self.targets | self.king.pawn_attacks(Black) | self.origins.shifted(step);
        if step == 2 * White.forward() { upsets | self.beside_pawns } else { upsets }
    }
}

/// Empties the queue, and returns the replies to its moves.
#[simd]
pub(super) fn count<S: Simd>(simd: S, parents: &Batch, queue: &mut Queue) -> Bits<S> {
    let (len, moves) = queue.unfold(simd);
    let mut replies = Bits::splat(simd, 0);
    for first in (0..len).step_by(Bits::<S>::LANES) {
        let Moves { slots, from, to } = Moves::load(simd, &moves[first..]);
        let boards = parents.gather(slots);
        replies +=
            specialised!(boards => boards.after(White, from, to).count_moves(Black)).first_lanes(len - first);
    }
    replies
}
