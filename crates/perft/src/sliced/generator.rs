//! Black's legal moves in all lanes at once: for each move, the row of lanes that have it.

use fearless_simd::prelude::*;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::{Bitboard, Color::Black, Move, Rank, Role, Square, attacks};

use super::{
    army::{Kind, castling_room, king_path},
    direction::{Direction, for_each_direction},
    king::Sightings,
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
    #[inline(always)]
    fn add(&mut self, _: Move, lanes: Row<S>) {
        self.push(lanes);
    }
}

impl<S: Simd> Sink<S> for Vec<(Move, Row<S>)> {
    #[inline(always)]
    fn add(&mut self, mv: Move, lanes: Row<S>) {
        if lanes.any() {
            self.push((mv, lanes));
        }
    }
}

impl<S: Simd> Planes<S> {
    /// Gives the sink all of Black's legal moves in these lanes.
    #[inline(always)]
    pub(super) fn generate(&mut self, lanes: Row<S>, sink: &mut impl Sink<S>) {
        let (black, king) = (self.outline.black, self.outline.black.king());
        let (sightings, enterable) = (self.sightings(self.outline.solid), self.enterable());
        for to in attacks::king(king) & enterable {
            sink.add(Move::new(king, to), lanes - self[to].black - self.attacked(to, &sightings));
        }
        self.castlings(lanes, sink);
        self.en_passant(lanes, sink);

        let checks = self.checks(&sightings);
        let (calm, pieces) = (!checks.any, black.all - king);
        for square in pieces {
            self[square].movable = (lanes - checks.several) & self[square].black;
        }
        for square in pieces & enterable {
            let cell = &mut self[square];
            cell.exceptions |= cell.black & calm;
        }
        self.pinned_moves(&sightings, calm, sink);
        self.piece_moves(enterable, calm, sink);
        for square in checks.lines | pieces & enterable {
            self[square].exceptions = lanes.none();
        }
    }

    /// The squares that have no black piece in some lane.
    #[inline(always)]
    fn enterable(&self) -> Bitboard {
        (!self.outline.black.all | self.outline.contested) - self.outline.black.of(Kind::King)
    }

    /// Gives the moves of pinned pieces, and takes those pieces out of the movable ones.
    #[inline(always)]
    fn pinned_moves(&mut self, sightings: &Sightings, calm: Row<S>, sink: &mut impl Sink<S>) {
        let (black, king) = (self.outline.black, self.outline.black.king());
        let shields = attacks::queen(king, self.outline.solid) & black.all;
        for_each_direction!(direction => {
            for shield in shields & direction.ray(king) & sightings.towards(direction) {
                let pinned = self.all_empty(self.aimed_at(shield, direction, sightings), attacks::between(king, shield));
                let pinned = pinned & self[shield].movable;
                self[shield].movable ^= pinned;
                if black.of(direction.kind()).contains(shield) {
                    let enterable = self.enterable();
                    unrolled!(way in [direction, direction.opposite()] => {
                        if way.before(enterable).contains(shield) {
                            self.slide(shield, pinned, way, way.before(enterable) - self.outline.solid, calm, sink);
                        }
                    });
                } else if black.of(Kind::Pawn).contains(shield) {
                    self.pinned_pawn(shield, pinned, direction, calm, sink);
                }
            }
        });
    }

    #[inline(always)]
    fn pinned_pawn(
        &self,
        from: Square,
        lanes: Row<S>,
        direction: Direction,
        calm: Row<S>,
        sink: &mut impl Sink<S>,
    ) {
        match direction {
            Direction::North | Direction::South => {
                let to = Direction::South.next(from);
                if !self.outline.solid.contains(to) {
                    let lanes = lanes & self[to].empty;
                    add_pawn_move(sink, from, to, self.entering(to, lanes, calm));
                    let far = Direction::South.next(to);
                    if from.rank() == Rank::Seventh && !self.outline.solid.contains(far) {
                        sink.add(Move::new(from, far), self.entering(far, lanes & self[far].empty, calm));
                    }
                }
            }
            Direction::SouthWest | Direction::SouthEast => {
                let to = direction.next(from);
                if self.outline.contested.contains(to) {
                    add_pawn_move(sink, from, to, self.entering(to, lanes - self[to].empty, calm));
                }
            }
            _ => {}
        }
    }

    /// Those of `lanes` in which a piece may come to a square: none of its side is there, and no check remains.
    #[inline(always)]
    fn entering(&self, square: Square, lanes: Row<S>, calm: Row<S>) -> Row<S> {
        lanes & (calm ^ self[square].exceptions)
    }

    /// A slider's moves in one direction: one step, and one more from each square that is `onward`.
    #[inline(always)]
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

    /// The moves of the movable pieces, without en passant.
    #[inline(always)]
    fn piece_moves(&self, targets: Bitboard, calm: Row<S>, sink: &mut impl Sink<S>) {
        let (black, solid) = (&self.outline.black, self.outline.solid);
        for from in black.of(Kind::Knight) {
            let lanes = self[from].movable;
            for to in attacks::knight(from) & targets {
                sink.add(Move::new(from, to), self.entering(to, lanes, calm));
            }
        }
        for_each_direction!(direction => {
            let origins = direction.before(targets);
            for from in black.of(direction.kind()) & origins {
                self.slide(from, self[from].movable, direction, origins - solid, calm, sink);
            }
        });
        let ahead = black.of(Kind::Pawn).forward(Black);
        for to in ahead - solid {
            let from = Direction::North.next(to);
            add_pawn_move(sink, from, to, self.entering(to, self[from].movable & self[to].empty, calm));
        }
        for to in ((ahead - solid) & Rank::Sixth).forward(Black) - solid {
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

    #[inline(always)]
    fn castlings(&mut self, lanes: Row<S>, sink: &mut impl Sink<S>) {
        let (king, solid) = (self.outline.black.king(), self.outline.solid);
        for rook in self.outline.black.castling_rooks {
            let castling = Move::castling(king, rook);
            if (castling_room(castling) & solid).is_empty() {
                let lanes = self.all_empty(lanes & self[rook].black, castling_room(castling));
                sink.add(
                    castling,
                    lanes
                        - attacked_after(
                            lanes.token(),
                            self,
                            king_path(castling),
                            [rook; 2],
                            Bitboard::EMPTY,
                        ),
                );
            }
        }
    }

    /// Two pawns leave their squares at once, which pins do not cover, so the king is looked at afresh.
    #[inline(always)]
    fn en_passant(&mut self, lanes: Row<S>, sink: &mut impl Sink<S>) {
        let (black, victims) = (self.outline.black, self.outline.double_pushes);
        for from in (victims.east() | victims.west()) & black.of(Kind::Pawn) {
            for to in attacks::pawn(Black, from) & victims.forward(Black) {
                let lanes = lanes & self[from].black & self.double_pushes[to.file()];
                let vacated = [from, Direction::North.next(to)];
                sink.add(
                    Move::en_passant(from, to),
                    lanes - attacked_after(lanes.token(), self, black.of(Kind::King), vacated, to.into()),
                );
            }
        }
    }
}

/// The lanes in which any of some squares is attacked, once two pawns or black pieces are gone and a square
/// is filled.
#[fearless_simd_macros::simd]
#[inline(never)]
fn attacked_after<S: Simd>(
    simd: S,
    planes: &mut Planes<S>,
    squares: Bitboard,
    vacated: [Square; 2],
    filled: Bitboard,
) -> Row<S> {
    let (none, pawn) = (Row::splat(simd, false), Kind::Pawn as usize);
    let (empty, victim) =
        ([planes[vacated[0]].empty, planes[vacated[1]].empty], planes[vacated[1]].white[pawn]);
    (planes[vacated[0]].empty, planes[vacated[1]].empty, planes[vacated[1]].white[pawn]) =
        (!none, !none, none);
    let sightings = planes.sightings((planes.outline.solid - vacated[0] - vacated[1]) | filled);
    let mut attacked = none;
    for square in squares {
        attacked |= planes.attacked(square, &sightings);
    }
    (planes[vacated[0]].empty, planes[vacated[1]].empty, planes[vacated[1]].white[pawn]) =
        (empty[0], empty[1], victim);
    attacked
}

#[inline(always)]
fn add_pawn_move<S: Simd>(sink: &mut impl Sink<S>, from: Square, to: Square, lanes: Row<S>) {
    if to.rank() == Rank::First {
        for role in Role::PROMOTIONS {
            sink.add(Move::promotion(from, to, role), lanes);
        }
    } else {
        sink.add(Move::new(from, to), lanes);
    }
}
