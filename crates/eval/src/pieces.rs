//! Knights, bishops, rooks and queens: worth, placement, mobility, threats and forks.

use schlagwerk_position::{Bitboard, Color, Piece, Role, Square, attacks};

use crate::{
    Term,
    ledger::Ledger,
    pawns::ahead_of,
    survey::{Survey, half_board},
    weights::*,
};

/// The kinds of victim that threats are weighted by.
pub(crate) const VICTIM_KINDS: usize = 5;

/// The squares on one side's fourth to sixth ranks, for White.
const OUTPOST_RANKS: Bitboard = Bitboard(0xff_ffff << 24);

impl<L: Ledger> Survey<'_, L> {
    #[inline(always)]
    pub(crate) fn credit_pieces(&mut self, color: Color) {
        self.credit_role(color, Role::Knight, &KNIGHT_SQUARE, &KNIGHT_MOBILITY);
        self.credit_role(color, Role::Bishop, &BISHOP_SQUARE, &BISHOP_MOBILITY);
        self.credit_role(color, Role::Rook, &ROOK_SQUARE, &ROOK_MOBILITY);
        self.credit_role(color, Role::Queen, &QUEEN_SQUARE, &QUEEN_MOBILITY);
        self.credit_minor_posts(color);
        let king = self.sides[color].king;
        self.credit_hits(color, Role::King, king, attacks::king(king));
    }

    #[inline(always)]
    fn credit_role(&mut self, color: Color, role: Role, placement: &Term, mobility: &Term) {
        let (us, them) = (self.sides[color], self.sides[!color]);
        let stuck_pawns = us.pawns & self.board.occupied().forward(!color);
        let safe_squares = !(them.attacks_by[Role::Pawn] | stuck_pawns | us.king);
        let slot = role.index() - 1;
        for square in self.board.pieces(color, role) {
            let attacks = attacks::of(Piece::new(color, role), square, self.board.occupied());
            let zone_attacks = (attacks & them.king_zone).len();
            self.sides[color].add_attacks(role, attacks);
            self.sides[color].besiegers += usize::from(zone_attacks > 0);

            self.ledger.credit(color, square, &WORTH, role.index());
            self.ledger.credit(color, square, placement, half_board(color, square));
            self.ledger.credit(color, square, mobility, (attacks & safe_squares).len());
            self.ledger.credit_times(!color, them.king, &ZONE_ATTACK, slot, zone_attacks);
            self.credit_hits(color, role, square, attacks);
            match role {
                Role::Knight => self.credit_knight(color, square),
                Role::Bishop => self.credit_bishop(color, square),
                Role::Rook => self.credit_rook(color, square),
                _ => self.ledger.credit(color, square, &QUEEN_TO_ENEMY_KING, square.distance(them.king)),
            }
        }
    }

    /// The pieces of `color` by kind of victim.
    #[inline(always)]
    pub(crate) fn victims(&self, color: Color) -> [Bitboard; VICTIM_KINDS] {
        let (side, of) = (&self.sides[color], |role| self.board.pieces(color, role));
        [
            side.pawns & side.attacks_by[Role::Pawn],
            side.pawns - side.attacks_by[Role::Pawn],
            of(Role::Knight) | of(Role::Bishop),
            of(Role::Rook),
            of(Role::Queen) | of(Role::King),
        ]
    }

    #[inline(always)]
    fn credit_hits(&mut self, color: Color, role: Role, square: Square, attacks: Bitboard) {
        for (kind, victims) in self.victims(!color).into_iter().enumerate() {
            self.ledger.credit_times(
                color,
                square,
                &THREAT,
                role.index() * VICTIM_KINDS + kind,
                (attacks & victims).len(),
            );
        }
        let hits = attacks & self.board.by_color(!color);
        self.ledger.credit_if(color, square, &FORK, role.index(), hits.several());
        self.ledger.credit_if(
            color,
            square,
            &PIECE_FORK,
            role.index(),
            (hits - self.sides[!color].pawns).several(),
        );
    }

    #[inline(always)]
    fn credit_knight(&mut self, color: Color, square: Square) {
        self.ledger.credit(color, square, &KNIGHT_TO_OWN_KING, square.distance(self.sides[color].king));
        self.ledger.credit(color, square, &KNIGHT_TO_ENEMY_KING, square.distance(self.sides[!color].king));
    }

    #[inline(always)]
    fn credit_bishop(&mut self, color: Color, square: Square) {
        let shade = Bitboard::DARK_SQUARES ^ Bitboard::FULL.only_if(!Bitboard::DARK_SQUARES.contains(square));
        let pawns = self.sides[color].pawns & shade;
        let has_partner = (self.board.pieces(color, Role::Bishop) - shade).any();
        self.ledger.credit_if(color, square, &BISHOP_PAIR, 0, has_partner);
        self.ledger.credit_times(color, square, &BISHOP_PAWNS, 0, pawns.len());
        self.ledger.credit_times(
            color,
            square,
            &BISHOP_PAWNS,
            1,
            (pawns & self.board.occupied().forward(!color)).len(),
        );
    }

    #[inline(always)]
    fn credit_rook(&mut self, color: Color, square: Square) {
        let has_pawn = |color: Color| usize::from((self.sides[color].pawns & square.file()).any());
        let pawns = 2 * has_pawn(color) + has_pawn(!color);
        self.ledger.credit(color, square, &ROOK_FILE, pawns);
    }

    #[inline(always)]
    fn credit_minor_posts(&mut self, color: Color) {
        let (us, them) = (&self.sides[color], &self.sides[!color]);
        let ever_attacked = ahead_of(!color, them.pawns).east() | ahead_of(!color, them.pawns).west();
        let outposts = (OUTPOST_RANKS.relative_to(color) & us.attacks_by[Role::Pawn]) - ever_attacked;
        let behind_pawns = self.board.by_role(Role::Pawn).forward(!color);
        for (slot, role) in [Role::Knight, Role::Bishop].into_iter().enumerate() {
            let minors = self.board.pieces(color, role);
            self.ledger.credit_each(color, minors & outposts, &OUTPOST, slot);
            self.ledger.credit_each(color, minors & behind_pawns, &BEHIND_PAWN, slot);
        }
    }

    #[inline(always)]
    pub(crate) fn credit_hanging(&mut self, color: Color) {
        let (us, them) = (&self.sides[color], &self.sides[!color]);
        let hanging = (self.board.by_color(color) & them.attacks) - us.attacks - us.king;
        let outnumbered = (self.board.by_color(color) & them.attacks_twice)
            - us.attacks_twice
            - us.attacks_by[Role::Pawn]
            - us.king;
        for (term, squares) in [(&HANGING, hanging), (&OUTNUMBERED, outnumbered)] {
            self.ledger.credit_each(color, squares & us.pawns, term, 0);
            self.ledger.credit_each(color, squares - us.pawns, term, 1);
        }
    }
}
