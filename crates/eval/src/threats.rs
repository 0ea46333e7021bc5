//! What each man can hit, and which men hang.

use std::ops::Range;

use schlagwerk_position::{Bitboard, Color, Role, Square, attacks};

use crate::{
    ledger::{Aims, Ledger},
    survey::Survey,
    weights::*,
};

/// The kinds of victim that threats are weighted by.
const VICTIM_KINDS: usize = 5;

const CENTRAL_SQUARES: Bitboard = Bitboard(0x18_1800_0000);

/// The sets that a piece's attacks are counted against: each kind of victim, all men, all pieces, and the
/// centre.
pub(crate) type Targets = [Bitboard; 8];

impl<L: Ledger> Survey<'_, L> {
    /// What the men of `color` aim at.
    #[inline(always)]
    pub(crate) fn targets(&self, color: Color) -> Targets {
        let (them, men) = (&self.sides[!color], self.board.by_color(!color));
        let of = |role| self.board.by_role(role) & men;
        [
            them.pawns & them.attacks_by[Role::Pawn],
            them.pawns - them.attacks_by[Role::Pawn],
            of(Role::Knight) | of(Role::Bishop),
            of(Role::Rook),
            of(Role::Queen) | of(Role::King),
            men,
            men - them.pawns,
            CENTRAL_SQUARES,
        ]
    }

    #[inline(always)]
    pub(crate) fn credit_hits(
        &mut self,
        color: Color,
        role: Role,
        square: Square,
        attacks: Bitboard,
        targets: &Targets,
    ) {
        let (role, threats) = (role.index(), role.index() * VICTIM_KINDS);
        let weights = [
            (&THREAT, threats),
            (&THREAT, threats + 1),
            (&THREAT, threats + 2),
            (&THREAT, threats + 3),
            (&THREAT, threats + 4),
            (&FORK, role),
            (&PIECE_FORK, role),
            (&CENTRE, role - 1),
        ];
        // A fork begins with the second hit.
        let aims = Aims { squares: *targets, weights, free: [0, 0, 0, 0, 0, 1, 1, 0] };
        self.ledger.credit_aims(color, square, attacks, aims);
    }

    /// The hits of pawns on pawns, which are part of the skeleton.
    #[inline(always)]
    pub(crate) fn credit_levers(&mut self, color: Color) {
        let (pawns, targets) = (self.sides[color].pawns, self.targets(color));
        self.credit_pawn_hits(color, &targets, 0..2);
        self.ledger.credit_each(color, pawns & forking(color, self.sides[!color].pawns), &FORK, 0);
    }

    /// The hits of pawns on pieces, now and after a push.
    #[inline(always)]
    pub(crate) fn credit_pawn_threats(&mut self, color: Color) {
        let (us, them, targets) = (&self.sides[color], &self.sides[!color], self.targets(color));
        let [.., men, pieces, _] = targets;
        let safe = (us.attacks | !them.attacks) - them.attacks_by[Role::Pawn] - self.board.occupied();
        let pushers = us.pawns & (safe & attacks::pawns(!color, pieces)).forward(!color);
        self.ledger.credit_each(color, pushers, &PUSH_THREAT, 0);
        if (us.attacks_by[Role::Pawn] & pieces).any() {
            let (pawns, forks) = (us.pawns, forking(color, men) - forking(color, them.pawns));
            self.credit_pawn_hits(color, &targets, 2..VICTIM_KINDS);
            self.ledger.credit_each(color, pawns & forks, &FORK, 0);
            self.ledger.credit_each(color, pawns & forking(color, pieces), &PIECE_FORK, 0);
        }
    }

    #[inline(always)]
    fn credit_pawn_hits(&mut self, color: Color, targets: &Targets, kinds: Range<usize>) {
        for kind in kinds {
            let behind = targets[kind].forward(!color);
            for hitters in [behind.east(), behind.west()] {
                self.ledger.credit_each(color, self.sides[color].pawns & hitters, &THREAT, kind);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn credit_hanging(&mut self, color: Color) {
        let (us, them) = (&self.sides[color], &self.sides[!color]);
        let men = self.board.by_color(color) - us.king;
        let hanging = (men & them.attacks) - us.attacks;
        let outnumbered = (men & them.attacks_twice) - us.attacks_twice - us.attacks_by[Role::Pawn];
        for (term, squares) in [(&HANGING, hanging), (&OUTNUMBERED, outnumbered)] {
            self.ledger.credit_each(color, squares & us.pawns, term, 0);
            self.ledger.credit_each(color, squares - us.pawns, term, 1);
        }
    }
}

/// The squares from which a pawn of `color` would hit two of the victims.
#[inline(always)]
fn forking(color: Color, victims: Bitboard) -> Bitboard {
    (victims.east() & victims.west()).forward(!color)
}
