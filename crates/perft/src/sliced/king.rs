//! What bears on Black's king: attacks on the squares round it, checks and pins.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::{Bitboard, Color::Black, Square, attacks};

use super::{
    army::Kind,
    direction::{Direction, for_each_direction, sightings},
    planes::Planes,
    row::Row,
};

/// The squares from which some lane may see a white slider, which are all that a look for one need visit.
pub(super) struct Sightings {
    by_direction: [u64; 8],
    solid: Bitboard,
}

/// The lanes in check.
#[derive(Clone, Copy)]
pub(super) struct Checks<S: Simd> {
    pub(super) any: Row<S>,
    pub(super) several: Row<S>,
    /// At least the squares of all checkers, and those between them and the king.
    pub(super) lines: Bitboard,
}

impl Sightings {
    #[cfg_attr(optimised, inline(always))]
    fn towards(&self, direction: Direction) -> Bitboard {
        Bitboard(self.by_direction[direction as usize])
    }
}

impl<S: Simd> Checks<S> {
    #[cfg_attr(optimised, inline(always))]
    fn add(&mut self, lanes: Row<S>) {
        self.several |= self.any & lanes;
        self.any |= lanes;
    }
}

impl<S: Simd> Planes<S> {
    /// The sightings if `solid` squares, other than the king's, block the view.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn sightings(&self, solid: Bitboard) -> Sightings {
        let (white, solid) = (&self.outline.white, solid - self.outline.black.of(Kind::King));
        let (straight, diagonal) = (white[Kind::Straight as usize], white[Kind::Diagonal as usize]);
        Sightings { by_direction: sightings(self.double_pushes[0].token(), straight, diagonal, solid), solid }
    }

    /// The lanes in which a white slider attacks a square from a direction, where there must be a sighting.
    #[cfg_attr(optimised, inline(always))]
    fn aimed_at(&self, square: Square, direction: Direction, sightings: &Sightings) -> Row<S> {
        let (kind, onward) = (direction.kind() as usize, sightings.towards(direction) - sightings.solid);
        let mut at = direction.next(square);
        let (mut aimed, mut open) = (self[at].white[kind], self[at].empty);
        while onward.contains(at) {
            at = direction.next(at);
            aimed |= open & self[at].white[kind];
            open &= self[at].empty;
        }
        aimed
    }

    /// The lanes in which a white pawn, knight or king attacks a square.
    #[cfg_attr(optimised, inline(always))]
    fn leapt_at(&self, square: Square) -> Row<S> {
        let mut attacked = self[square].empty.none();
        unrolled!((kind, origins) in [
            (Kind::Pawn, attacks::pawn(Black, square)),
            (Kind::Knight, attacks::knight(square)),
            (Kind::King, attacks::king(square))
        ] => {
            for from in origins & self.outline.white[kind as usize] {
                attacked |= self[from].white[kind as usize];
            }
        });
        attacked
    }

    /// The lanes in which a white piece attacks a square.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn attacked(&self, square: Square, sightings: &Sightings) -> Row<S> {
        let mut attacked = self.leapt_at(square);
        for_each_direction!(direction => {
            if sightings.towards(direction).contains(square) {
                attacked |= self.aimed_at(square, direction, sightings);
            }
        });
        attacked
    }

    /// Finds the checks, and puts the lanes where a square ends one into its exceptions, which were empty.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn checks(&mut self, sightings: &Sightings) -> Checks<S> {
        let king = self.outline.black.king();
        let none = self[king].empty.none();
        let mut checks = Checks { any: none, several: none, lines: Bitboard::EMPTY };
        for_each_direction!(direction => {
            let onward = sightings.towards(direction) - sightings.solid;
            if onward.contains(king) {
                let (mut line, mut at) = (self.aimed_at(king, direction, sightings), king);
                checks.add(line);
                while onward.contains(at) {
                    at = direction.next(at);
                    checks.lines |= at;
                    self[at].exceptions = line;
                    line &= self[at].empty;
                }
            }
        });
        unrolled!((kind, origins) in [(Kind::Pawn, attacks::pawn(Black, king)), (Kind::Knight, attacks::knight(king))] => {
            let origins = origins & self.outline.white[kind as usize];
            checks.lines |= origins;
            for from in origins {
                let checkers = self[from].white[kind as usize];
                checks.add(checkers);
                self[from].exceptions |= checkers;
            }
        });
        checks
    }

    /// Makes each piece immovable in the lanes where it is pinned, and returns those that may be able to
    /// move along their pin.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn hold_pinned(&mut self, sightings: &Sightings) -> Bitboard {
        let king = self.outline.black.king();
        let (shields, mut held) =
            (attacks::queen(king, self.outline.solid) & self.outline.black.all, Bitboard::EMPTY);
        for_each_direction!(direction => {
            for shield in shields & direction.ray(king) & sightings.towards(direction) {
                let aimed = self.aimed_at(shield, direction, sightings);
                let pinned = self.all_empty(aimed, attacks::between(king, shield));
                self[shield].movable -= pinned;
                let pawns = self.outline.black.of(Kind::Pawn).only_if(matches!(direction, North | South | SouthWest | SouthEast));
                held |= (self.outline.black.of(direction.kind()) | pawns) & shield;
            }
        });
        held
    }
}

/// The lanes in which any of some squares is attacked, once the `filled` squares block and the `vacated` ones
/// are empty. Only the lanes that have a pawn or a black piece on each vacated square are right.
#[simd]
#[inline(never)]
pub(super) fn attacked_after<S: Simd>(
    simd: S,
    planes: &mut Planes<S>,
    squares: Bitboard,
    vacated: Bitboard,
    filled: Bitboard,
) -> Row<S> {
    let (none, pawn) = (Row::splat(simd, false), Kind::Pawn as usize);
    let mut saved = [[none; 2]; 2];
    for (square, saved) in vacated.into_iter().zip(&mut saved) {
        *saved = [planes[square].empty, planes[square].white[pawn]];
        [planes[square].empty, planes[square].white[pawn]] = [!none, none];
    }
    let sightings = planes.sightings((planes.outline.solid - vacated) | filled);
    let mut attacked = none;
    for square in squares {
        attacked |= planes.attacked(square, &sightings);
    }
    for (square, saved) in vacated.into_iter().zip(&saved) {
        [planes[square].empty, planes[square].white[pawn]] = *saved;
    }
    attacked
}
