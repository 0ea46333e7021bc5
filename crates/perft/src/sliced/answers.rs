//! The moves that White might answer with, whichever move Black makes first.
//!
//! They are more than White's legal moves, since Black's move may open a line or offer a capture. Here the rook
//! on a1 has these answers:
//!
//! ```text
//! 3  .  .  .  .  .      b1, c1  open now
//! 2  P  .  .  .  .      d1      open once the knight has left
//! 1  R  .  n  .  K      a2      open once the knight has taken the pawn
//!    a  b  c  d  e
//! ```

use schlagwerk_lanes::unrolled;
use schlagwerk_position::{
    Bitboard,
    Color::{Black, White},
    Move, Rank, Role, Square, attacks,
};

use super::army::{Army, Kind, castling_room};

/// An answer's traits are a byte, whose binary digits are the [`Kind`]s of the piece that arrives and these
/// three. This one marks a pawn's capture, other than en passant.
pub(super) const MUST_TAKE: usize = 5;
pub(super) const DOUBLE_PUSH: usize = 6;
pub(super) const EN_PASSANT: usize = 7;

/// Receives the answers, a set at a time.
pub(super) trait AnswerSink {
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);

    /// Moves of pawns, each from `step` squares before its target.
    fn pawns(&mut self, step: u8, targets: Bitboard, traits: u8);

    fn castling(&mut self, castling: Move);
}

/// Gives the sink, once each, all moves that are legal after some move of Black's, and some others.
#[inline(always)]
pub(super) fn find_answers(white: &Army, black: &Army, prospects: Prospects, sink: &mut impl AnswerSink) {
    let (occupied, Prospects { origins, targets, double_pushes }) = (white.all | black.all, prospects);
    // A piece of one's own is a target once Black has taken it.
    let open = (!white.all | targets) - white.of(Kind::King);

    sink.piece(Role::King, white.king(), attacks::king(white.king()) & open);
    for from in white.of(Kind::Knight) {
        sink.piece(Role::Knight, from, attacks::knight(from) & open);
    }
    let (diagonal, straight) = (white.of(Kind::Diagonal), white.of(Kind::Straight));
    for from in diagonal - straight {
        sink.piece(Role::Bishop, from, x_ray(Kind::Diagonal, from, occupied, origins) & open);
    }
    for from in straight - diagonal {
        sink.piece(Role::Rook, from, x_ray(Kind::Straight, from, occupied, origins) & open);
    }
    for from in diagonal & straight {
        let reach =
            x_ray(Kind::Diagonal, from, occupied, origins) | x_ray(Kind::Straight, from, occupied, origins);
        sink.piece(Role::Queen, from, reach & open);
    }

    let (ahead, pawn) = (white.of(Kind::Pawn).forward(White), Kind::bits(Role::Pawn));
    let (passable, victims) = (!occupied | origins, ((black.all | targets) & open) - black.of(Kind::King));
    let pushes = ahead & passable;
    sink.pawns(16, (pushes & Rank::Third).forward(White) & passable, pawn | 1 << DOUBLE_PUSH);
    unrolled!((step, targets, traits) in [
        (8, pushes, 0),
        (7, ahead.west() & victims, 1 << MUST_TAKE),
        (9, ahead.east() & victims, 1 << MUST_TAKE)
    ] => {
        sink.pawns(step, targets - Rank::Eighth, pawn | traits);
        if (targets & Rank::Eighth).any() {
            for role in Role::PROMOTIONS {
                sink.pawns(step, targets & Rank::Eighth, Kind::bits(role) | traits);
            }
        }
    });
    let skipped = double_pushes.forward(White);
    if ((ahead.west() | ahead.east()) & skipped).any() {
        for (step, attacked) in [(7, ahead.west()), (9, ahead.east())] {
            sink.pawns(step, attacked & skipped, pawn | 1 << EN_PASSANT);
        }
    }
    for rook in white.castling_rooks {
        let castling = Move::castling(white.king(), rook);
        if (castling_room(castling) - passable).is_empty() {
            sink.castling(castling);
        }
    }
}

/// What a slider attacks if, on each ray, a first blocker among `leaving` is gone.
#[inline(always)]
fn x_ray(kind: Kind, from: Square, occupied: Bitboard, leaving: Bitboard) -> Bitboard {
    kind.slides(from, occupied - (kind.slides(from, occupied) & leaving))
}

/// At least the squares that Black's next move may leave and enter.
pub(super) struct Prospects {
    origins: Bitboard,
    targets: Bitboard,
    double_pushes: Bitboard,
}

impl Prospects {
    #[inline(always)]
    pub(super) fn of_move(from: Square, to: Square) -> Self {
        Self { origins: from.into(), targets: to.into(), double_pushes: Bitboard::EMPTY }
    }

    /// For all moves but en passant.
    #[inline(always)]
    pub(super) fn new(black: &Army, white: Bitboard) -> Self {
        let (occupied, pawns) = (black.all | white, black.of(Kind::Pawn));
        let pushes = pawns.forward(Black) - occupied;
        let double_pushes = (pushes & Rank::Sixth).forward(Black) - occupied;
        let mut targets =
            pushes | double_pushes | attacks::pawns(Black, pawns) & white | attacks::king(black.king());
        for from in black.of(Kind::Knight) {
            targets |= attacks::knight(from);
        }
        unrolled!(kind in [Kind::Diagonal, Kind::Straight] => {
            for from in black.of(kind) {
                targets |= kind.slides(from, occupied);
            }
        });
        // In Chess960 a castling rook may land where neither it nor the king attacks.
        if black.castling_rooks.any() {
            targets |= Bitboard::from(Square::D8) | Square::F8;
        }
        let origins = (black.all - pawns) | pushes.forward(White) | attacks::pawns(White, white) & pawns;
        Self { origins, targets, double_pushes }
    }
}
