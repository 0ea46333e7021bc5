//! Black's legal moves in all lanes at once: for each move, the row of lanes that have it.
//!
//! The loops run over Black's pieces and their targets, which are the same in all lanes, and the rows say where
//! the way is clear. For a rook on a8 in four lanes:
//!
//! ```text
//!                       lane  0 1 2 3
//! movable on a8               1 1 1 0    in lane 3 the rook has been taken
//! Ra7 = movable               1 1 1 0
//! empty on a7                 1 0 1 1    in lane 1 a white piece stands there
//! Ra6 = Ra7 & empty on a7     1 0 1 0
//! ```

use fearless_simd::prelude::*;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::{Bitboard, Color::Black, Move, Rank, Role, Square, attacks};

use super::{
    army::{Kind, castling_room, king_path},
    direction::{Direction, for_each_direction},
    king::attacked_after,
    planes::Planes,
    row::Row,
    tally::Pile,
};

/// Receives each move with the lanes where it is legal, which may be none. A pinned piece's move may come
/// twice, with different lanes.
pub(super) trait Sink<S: Simd> {
    fn add(&mut self, mv: Move, lanes: Row<S>);
}

impl<S: Simd> Sink<S> for Pile<'_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn add(&mut self, _: Move, lanes: Row<S>) {
        self.push(lanes);
    }
}

impl<S: Simd> Sink<S> for Vec<(Move, Row<S>)> {
    #[cfg_attr(optimised, inline(always))]
    fn add(&mut self, mv: Move, lanes: Row<S>) {
        if lanes.any() {
            self.push((mv, lanes));
        }
    }
}

impl<S: Simd> Planes<S> {
    /// Gives the sink all of Black's legal moves in these lanes.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn generate(&mut self, lanes: Row<S>, sink: &mut impl Sink<S>) {
        let (black, king) = (self.outline.black, self.outline.black.king());
        let (sightings, enterable) = (self.sightings(self.outline.solid), self.enterable());
        for to in attacks::king(king) & enterable {
            sink.add(Move::new(king, to), lanes - self[to].black - self.attacked(to, &sightings));
        }
        self.castlings(lanes, sink);
        self.en_passant(lanes, sink);

        let checks = self.checks(&sightings);
        let (calm, may_move, pieces) = (!checks.any, lanes - checks.several, black.all - king);
        for square in pieces {
            self[square].movable = may_move & self[square].black;
        }
        for square in pieces & enterable {
            let cell = &mut self[square];
            cell.exceptions |= cell.black & calm;
        }
        for shield in self.hold_pinned(&sightings) {
            let free = self[shield].movable;
            let pinned = (may_move & self[shield].black) - free;
            if pinned.any() {
                self[shield].movable = pinned;
                self.piece_moves(shield.into(), attacks::line(king, shield) & enterable, calm, sink);
                self[shield].movable = free;
            }
        }
        self.piece_moves(pieces, enterable, calm, sink);
        for square in checks.lines | pieces & enterable {
            self[square].exceptions = lanes.none();
        }
    }

    /// The squares that have no black piece in some lane.
    #[cfg_attr(optimised, inline(always))]
    fn enterable(&self) -> Bitboard {
        (!self.outline.black.all | self.outline.contested) - self.outline.black.of(Kind::King)
    }

    /// Those of `lanes` in which a piece may come to a square: none of its side is there, and no check remains.
    #[cfg_attr(optimised, inline(always))]
    fn entering(&self, square: Square, lanes: Row<S>, calm: Row<S>) -> Row<S> {
        lanes & (calm ^ self[square].exceptions)
    }

    /// A slider's moves in one direction: one step, and one more from each square that is `onward`.
    #[cfg_attr(optimised, inline(always))]
    fn slide(
        &self,
        from: Square,
        mut lanes: Row<S>,
        direction: Direction,
        onward: Bitboard,
        calm: Row<S>,
        sink: &mut impl Sink<S>,
    ) {
        let mut to = from;
        loop {
            to = direction.next(to);
            sink.add(Move::new(from, to), self.entering(to, lanes, calm));
            if !onward.contains(to) {
                break;
            }
            lanes &= self[to].empty;
        }
    }

    /// The moves of some pieces to some targets, in the lanes where they are movable. En passant is left out.
    #[cfg_attr(optimised, inline(always))]
    fn piece_moves(&self, pieces: Bitboard, targets: Bitboard, calm: Row<S>, sink: &mut impl Sink<S>) {
        let (black, solid) = (&self.outline.black, self.outline.solid);
        for from in black.of(Kind::Knight) & pieces {
            let lanes = self[from].movable;
            for to in attacks::knight(from) & targets {
                sink.add(Move::new(from, to), self.entering(to, lanes, calm));
            }
        }
        for_each_direction!(direction => {
            let origins = direction.before(targets);
            for from in black.of(direction.kind()) & pieces & origins {
                self.slide(from, self[from].movable, direction, origins - solid, calm, sink);
            }
        });
        let ahead = (black.of(Kind::Pawn) & pieces).forward(Black);
        let pushes = (ahead & targets) - solid;
        for to in pushes {
            let from = Direction::North.next(to);
            add_pawn_move(sink, from, to, self.entering(to, self[from].movable & self[to].empty, calm));
        }
        for to in (pushes & Rank::Sixth).forward(Black) - solid {
            let skipped = Direction::North.next(to);
            let from = Direction::North.next(skipped);
            sink.add(
                Move::new(from, to),
                self.entering(to, self[from].movable & self[skipped].empty & self[to].empty, calm),
            );
        }
        unrolled!((back, attacked) in [(Direction::NorthEast, ahead.west()), (Direction::NorthWest, ahead.east())] => {
            for to in attacked & targets & self.outline.contested {
                let from = back.next(to);
                add_pawn_move(sink, from, to, self.entering(to, self[from].movable - self[to].empty, calm));
            }
        });
    }

    /// In Chess960 the rook may have shielded the king's target, so it is taken off the board first.
    #[cfg_attr(optimised, inline(always))]
    fn castlings(&mut self, lanes: Row<S>, sink: &mut impl Sink<S>) {
        for rook in self.outline.black.castling_rooks {
            let castling = Move::castling(self.outline.black.king(), rook);
            let (room, path) = (castling_room(castling), king_path(castling));
            if (room & self.outline.solid).is_empty() {
                let attacked = attacked_after(lanes.token(), self, path, rook.into(), Bitboard::EMPTY);
                sink.add(castling, self.all_empty(lanes & self[rook].black, room) - attacked);
            }
        }
    }

    /// Two pawns leave their squares at once, which pins do not cover, so the king is looked at afresh.
    #[cfg_attr(optimised, inline(always))]
    fn en_passant(&mut self, lanes: Row<S>, sink: &mut impl Sink<S>) {
        let (black, victims) = (self.outline.black, self.outline.double_pushes);
        for from in (victims.east() | victims.west()) & black.of(Kind::Pawn) {
            for to in attacks::pawn(Black, from) & victims.forward(Black) {
                let (king, vacated) =
                    (black.of(Kind::King), Bitboard::from(from) | Direction::North.next(to));
                let attacked = attacked_after(lanes.token(), self, king, vacated, to.into());
                let lanes = lanes & self[from].black & self.double_pushes[to.file()];
                sink.add(Move::en_passant(from, to), lanes - attacked);
            }
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn add_pawn_move<S: Simd>(sink: &mut impl Sink<S>, from: Square, to: Square, lanes: Row<S>) {
    if to.rank() == Rank::First {
        for role in Role::PROMOTIONS {
            sink.add(Move::promotion(from, to, role), lanes);
        }
    } else {
        sink.add(Move::new(from, to), lanes);
    }
}
