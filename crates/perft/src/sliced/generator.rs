//! Black's legal moves in all lanes at once: for each move, the row of lanes that have it.

use fearless_simd::prelude::*;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::{
    Bitboard,
    Color::{Black, White},
    Move, Rank, Role, Square, attacks,
};

use super::{
    army::{Kind, castling_room, king_path},
    plane::Plane,
    planes::Planes,
    rays::for_each_direction,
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

/// Working space.
pub(super) struct Scratch<S: Simd> {
    /// The lanes in which the black piece on a square may move.
    pub(super) movable: Plane<S>,
    /// The lanes in which a piece that enters a square ends a check. Empty between uses.
    pub(super) evasions: Plane<S>,
    pub(super) pinned: Plane<S>,
}

impl<S: Simd> Scratch<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { movable: Plane::new(simd), evasions: Plane::new(simd), pinned: Plane::new(simd) }
    }
}

/// The lanes with a check, and those with more than one.
#[derive(Clone, Copy)]
struct Checks<S: Simd> {
    any: Row<S>,
    several: Row<S>,
    /// The squares that have evasions.
    lines: Bitboard,
}

impl<S: Simd> Checks<S> {
    #[inline(always)]
    fn add(&mut self, lanes: Row<S>) {
        self.several |= self.any & lanes;
        self.any |= lanes;
    }
}

impl<S: Simd> Planes<S> {
    /// Gives the sink all of Black's legal moves in these lanes.
    #[inline(always)]
    pub(super) fn generate(&self, lanes: Row<S>, scratch: &mut Scratch<S>, sink: &mut impl Sink<S>) {
        let (black, king) = (&self.outline.black, self.outline.black.king());
        for to in attacks::king(king) & self.enterable() {
            let attacked = self.attacked(to, Bitboard::EMPTY, self.outline.solid - king);
            sink.add(Move::new(king, to), lanes - self.black[to] - attacked);
        }
        self.castlings(lanes, sink);
        self.en_passant(lanes, sink);

        let checks = self.checks(&mut scratch.evasions);
        for square in black.all {
            scratch.movable[square] = (lanes - checks.several) & self.black[square];
        }
        self.pins(checks.any, scratch, sink);
        self.piece_moves(black.all, self.enterable(), checks.any, scratch, sink);
        for square in checks.lines {
            scratch.evasions[square] = lanes.none();
        }
    }

    /// The squares that have no black piece in some lane.
    #[inline(always)]
    fn enterable(&self) -> Bitboard {
        (!self.outline.black.all | self.outline.contested) - self.outline.black.of(Kind::King)
    }

    #[inline(always)]
    fn checks(&self, evasions: &mut Plane<S>) -> Checks<S> {
        let king = self.outline.black.king();
        let none = self.empty[king].none();
        let mut checks = Checks { any: none, several: none, lines: Bitboard::EMPTY };
        unrolled!(kind in [Kind::Diagonal, Kind::Straight] => {
            let sliders = kind.slides(king, self.outline.solid) & self.outline.white[kind as usize];
            for_each_direction!(direction of kind => {
                if let Some(far) = direction.farthest(king, sliders) {
                    let mut line = self.aimed_at(king, kind, direction, far, Bitboard::EMPTY);
                    checks.add(line);
                    checks.lines |= attacks::between(king, far) | far;
                    let mut at = king;
                    while at != far {
                        at = at.wrapping_offset(direction.step());
                        evasions[at] = line;
                        line &= self.empty[at];
                    }
                }
            });
        });
        unrolled!((kind, origins) in [(Kind::Pawn, attacks::pawn(Black, king)), (Kind::Knight, attacks::knight(king))] => {
            let origins = origins & self.outline.white[kind as usize];
            checks.lines |= origins;
            for from in origins {
                checks.add(self.white(kind, from));
                evasions[from] |= self.white(kind, from);
            }
        });
        checks
    }

    /// Gives the moves of pinned pieces, and takes those pieces out of the movable ones.
    #[inline(always)]
    fn pins(&self, checked: Row<S>, scratch: &mut Scratch<S>, sink: &mut impl Sink<S>) {
        let (black, king, solid) = (&self.outline.black, self.outline.black.king(), self.outline.solid);
        let mut pinnable = Bitboard::EMPTY;
        unrolled!(kind in [Kind::Diagonal, Kind::Straight] => {
            let shields = kind.slides(king, solid) & black.all;
            let sliders = kind.slides(king, solid - shields) & self.outline.white[kind as usize];
            if sliders.any() {
                for_each_direction!(direction of kind => {
                    if let Some(far) = direction.farthest(king, sliders) {
                        for shield in attacks::between(king, far) & shields {
                            let aimed = self.aimed_at(shield, kind, direction, far, Bitboard::EMPTY);
                            scratch.pinned[shield] = self.all_empty(aimed, attacks::between(king, shield));
                            pinnable |= shield;
                        }
                    }
                });
            }
        });
        for shield in pinnable {
            let (movable, pinned) = (scratch.movable[shield], scratch.pinned[shield]);
            if (movable & pinned).any() {
                scratch.movable[shield] = movable & pinned;
                let line = attacks::line(king, shield) & self.enterable();
                self.piece_moves(shield.into(), line, checked, scratch, sink);
                scratch.movable[shield] = movable - pinned;
            }
        }
    }

    /// The moves of some pieces other than the king to some targets, without en passant.
    #[inline(always)]
    fn piece_moves(
        &self,
        pieces: Bitboard,
        targets: Bitboard,
        checked: Row<S>,
        scratch: &Scratch<S>,
        sink: &mut impl Sink<S>,
    ) {
        let (black, solid) = (&self.outline.black, self.outline.solid);
        let Scratch { movable, evasions, .. } = scratch;
        let calm = !checked;
        for from in black.of(Kind::Knight) & pieces {
            let lanes = movable[from];
            for to in attacks::knight(from) & targets {
                sink.add(Move::new(from, to), (lanes - self.black[to]) & (calm | evasions[to]));
            }
        }
        unrolled!(kind in [Kind::Diagonal, Kind::Straight] => {
            for from in black.of(kind) & pieces {
                let reach = kind.slides(from, solid) & targets;
                for_each_direction!(direction of kind => {
                    let (mut lanes, mut to) = (movable[from], from);
                    for _ in 0..(reach & direction.ray(from)).len() {
                        to = to.wrapping_offset(direction.step());
                        sink.add(Move::new(from, to), (lanes - self.black[to]) & (calm | evasions[to]));
                        lanes &= self.empty[to];
                    }
                });
            }
        });
        let pawns = black.of(Kind::Pawn) & pieces;
        let pushes = (pawns.forward(Black) & targets) - solid;
        for to in pushes {
            let from = to.wrapping_offset(8);
            add_pawn_move(sink, from, to, movable[from] & self.empty[to] & (calm | evasions[to]));
        }
        for to in (pushes & Rank::Sixth).forward(Black) - solid {
            let (from, skipped) = (to.wrapping_offset(16), to.wrapping_offset(8));
            sink.add(
                Move::new(from, to),
                movable[from] & self.empty[skipped] & self.empty[to] & (calm | evasions[to]),
            );
        }
        unrolled!((step, attacked) in [(-9, pawns.forward(Black).west()), (-7, pawns.forward(Black).east())] => {
            for to in attacked & targets & self.outline.contested {
                let from = to.wrapping_offset(-step);
                add_pawn_move(sink, from, to, (movable[from] - self.empty[to] - self.black[to]) & (calm | evasions[to]));
            }
        });
    }

    #[inline(always)]
    fn castlings(&self, lanes: Row<S>, sink: &mut impl Sink<S>) {
        let (king, solid) = (self.outline.black.king(), self.outline.solid);
        for rook in self.outline.black.castling_rooks {
            let castling = Move::castling(king, rook);
            if (castling_room(castling) & solid).is_empty() {
                let mut lanes = self.all_empty(lanes & self.black[rook], castling_room(castling));
                for square in king_path(castling) {
                    lanes -= self.attacked(square, rook.into(), solid - king - rook);
                }
                sink.add(castling, lanes);
            }
        }
    }

    /// Two pawns leave their squares at once, which pins do not cover, so the king is looked at afresh.
    #[inline(always)]
    fn en_passant(&self, lanes: Row<S>, sink: &mut impl Sink<S>) {
        let (black, victims) = (&self.outline.black, self.outline.double_pushes);
        for from in (victims.east() | victims.west()) & black.of(Kind::Pawn) {
            for to in attacks::pawn(Black, from) & victims.forward(Black) {
                let vacated = Bitboard::from(to).forward(White) | from;
                let attacked = self.attacked(black.king(), vacated, (self.outline.solid - vacated) | to);
                sink.add(
                    Move::en_passant(from, to),
                    (lanes & self.black[from] & self.double_pushes[to.file()]) - attacked,
                );
            }
        }
    }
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
