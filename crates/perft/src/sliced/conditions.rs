//! Makes White's answers before Black's move is known, and says after which moves each is legal.

use fearless_simd::prelude::*;
use schlagwerk_lanes::unrolled;
use schlagwerk_position::{
    Bitboard,
    Color::{Black, White},
    Rank, Square, attacks,
};

use super::{
    answers::{DOUBLE_PUSH, EN_PASSANT, MUST_TAKE},
    army::{Kind, castling_room, for_each_kind, king_path},
    group::Group,
    paths::Paths,
    planes::Planes,
    row::Row,
};

/// The answers that have to do with one square.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    /// Those that a black piece here rules out.
    paths: Row<S>,
    /// Those that end here.
    targets: Row<S>,
    /// Those that are illegal if Black attacks it: the king is here, or castles from or over here.
    guarded: Row<S>,
}

/// What each lane's answer asks of the move before it.
pub(super) struct Conditions<S: Simd> {
    lanes: [Lanes<S>; 64],
    paths: Paths<S>,
    guarded_squares: Bitboard,
    castling: Row<S>,
    /// Where castling puts a rook.
    castled_rooks: Bitboard,
    /// The answers that a black piece must make way for.
    blocked: Row<S>,
    /// The answers with two black pieces in their way.
    hopeless: Row<S>,
    /// The captures by pawns, other than en passant.
    must_take: Row<S>,
    /// The answers that need a black piece to come to their target.
    lack_victim: Row<S>,
    pub(super) en_passant: Row<S>,
}

impl<S: Simd> Conditions<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let none = Row::splat(simd, false);
        Self {
            lanes: [Lanes { paths: none, targets: none, guarded: none }; 64],
            paths: Paths::new(simd),
            guarded_squares: Bitboard::EMPTY,
            castling: none,
            castled_rooks: Bitboard::EMPTY,
            blocked: none,
            hopeless: none,
            must_take: none,
            lack_victim: none,
            en_passant: none,
        }
    }

    /// Makes each lane's answer on the planes of its grandparent, as if Black had passed. Black's moves
    /// enter no squares but `entered`.
    #[inline(always)]
    pub(super) fn make_answers(&mut self, simd: S, group: &Group, entered: Bitboard, planes: &mut Planes<S>) {
        let (none, mut outline) = (Row::splat(simd, false), planes.outline);
        let traits = Row::digits(simd, &group.traits);
        let arrivals: Bitboard = group.arrivals.into_iter().collect();
        let paths = &mut self.paths;
        paths.find(simd, group, traits[Kind::Knight as usize]);
        let skipped = (entered & Rank::Fifth).forward(White);
        for square in outline.black.all | outline.contested | arrivals | entered | skipped {
            (self.lanes[square].paths, self.lanes[square].targets) =
                (paths.needing(square), paths.ending_on(square));
        }
        for &(lane, castling) in &group.castlings {
            for square in castling_room(castling) | castling.to() {
                self.lanes[square].paths |= Row::of(simd, lane..lane + 1);
            }
        }

        let (mut blocked, mut hopeless, mut take_black, mut take_white) = (none, none, none, none);
        for square in outline.black.all {
            let blocked_here = self.lanes[square].paths & planes[square].black;
            hopeless |= blocked & blocked_here;
            blocked |= blocked_here;
            take_black |= self.lanes[square].targets & planes[square].black;
        }
        for square in group.departures {
            let cell = &mut planes[square];
            cell.empty |= self.lanes[square].paths - cell.black;
        }
        for_each_kind!(kind => {
            for square in outline.white[kind] {
                planes[square].white[kind] -= self.lanes[square].paths | self.lanes[square].targets;
            }
            for square in group.arrivals[kind] {
                planes[square].white[kind] |= self.lanes[square].targets & traits[kind];
            }
            outline.white[kind] |= group.arrivals[kind];
        });
        for square in arrivals - outline.black.king() {
            take_white |= self.lanes[square].targets - planes[square].empty - planes[square].black;
            planes[square].black -= self.lanes[square].targets;
            planes[square].empty -= self.lanes[square].targets;
        }
        for square in group.double_pushes {
            planes.double_pushes[square.file()] = self.lanes[square].targets & traits[DOUBLE_PUSH];
        }
        outline.double_pushes = group.double_pushes;
        outline.contested |= arrivals;
        outline.solid -= group.departures;
        planes.outline = outline;

        (self.blocked, self.hopeless) = (blocked, hopeless);
        (self.must_take, self.en_passant) = (traits[MUST_TAKE], traits[EN_PASSANT]);
        self.lack_victim = (self.must_take - take_black) | take_white;
        self.finish_castlings(simd, group, planes);
    }

    /// Puts down the castling rooks, and finds the guarded squares.
    #[inline(always)]
    fn finish_castlings(&mut self, simd: S, group: &Group, planes: &mut Planes<S>) {
        self.guarded_squares = planes.outline.white[Kind::King as usize];
        for &(_, castling) in &group.castlings {
            self.guarded_squares |= king_path(castling);
        }
        for square in self.guarded_squares {
            self.lanes[square].guarded = planes[square].white[Kind::King as usize];
        }
        (self.castling, self.castled_rooks) = (Row::splat(simd, false), Bitboard::EMPTY);
        for &(lane, castling) in &group.castlings {
            let (lane, (_, rook)) = (Row::of(simd, lane..lane + 1), castling.castling_targets());
            self.castling |= lane;
            self.castled_rooks |= rook;
            self.lanes[rook].targets |= lane;
            planes[rook].white[Kind::Straight as usize] |= lane;
            planes[rook].black -= lane;
            planes[rook].empty -= lane;
            for square in king_path(castling) {
                self.lanes[square].guarded |= lane;
            }
        }
    }

    /// The answers that end on a square where Black has a piece, can move one, or can skip with a pawn.
    #[inline(always)]
    pub(super) fn ending_on(&self, square: Square) -> Row<S> {
        self.lanes[square].targets
    }

    /// The answers that their piece cannot make once Black has left and entered these squares.
    #[inline(always)]
    pub(super) fn impossible(&self, left: Bitboard, entered: Bitboard) -> Row<S> {
        let (mut blocked, mut lack_victim) = (self.blocked, self.lack_victim);
        for square in left {
            blocked -= self.lanes[square].paths;
            lack_victim |= self.lanes[square].targets & self.must_take;
        }
        for square in entered {
            blocked |= self.lanes[square].paths;
            lack_victim -= self.lanes[square].targets;
        }
        self.hopeless | blocked | lack_victim
    }

    /// The answers that leave White's king in check, or castle out of or through one. Both moves are made.
    #[inline(always)]
    pub(super) fn exposed(&self, planes: &Planes<S>) -> Row<S> {
        let (black, solid, guarded) = (&planes.outline.black, planes.outline.solid, self.guarded_squares);
        let mut exposed = self.castling.none();
        for to in attacks::king(black.king()) & guarded {
            exposed |= self.lanes[to].guarded;
        }
        for from in attacks::pawns(White, guarded) & black.of(Kind::Pawn) {
            for to in attacks::pawn(Black, from) & guarded {
                exposed |= self.lanes[to].guarded & planes[from].black;
            }
        }
        for from in black.of(Kind::Knight) {
            for to in attacks::knight(from) & guarded {
                exposed |= self.lanes[to].guarded & planes[from].black;
            }
        }
        unrolled!(kind in [Kind::Diagonal, Kind::Straight] => {
            for from in black.of(kind) {
                for to in kind.slides(from, solid) & guarded {
                    exposed |= planes.all_empty(self.lanes[to].guarded & planes[from].black, attacks::between(from, to));
                }
            }
        });
        // In Chess960 the rook may land between the king and a piece that was giving check.
        for from in black.of(Kind::Straight) & Rank::First {
            for to in attacks::rook(from, solid) & self.castled_rooks {
                let lanes = self.castling & self.lanes[to].targets & planes[from].black;
                exposed |= planes.all_empty(lanes, attacks::between(from, to));
            }
        }
        exposed
    }
}
