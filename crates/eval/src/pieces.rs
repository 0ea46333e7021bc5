//! Knights, bishops, rooks and queens: worth, placement and mobility.

use schlagwerk_position::{Bitboard, Color, Piece, Role, Square, attacks};

use crate::{
    Term,
    geometry::{ahead_of, beside, distance, files_of},
    ledger::Ledger,
    survey::Survey,
    threats::Targets,
    weights::*,
};

/// The squares on one side's fourth to sixth ranks, for White.
const OUTPOST_RANKS: Bitboard = Bitboard(0xff_ffff << 24);

impl<L: Ledger> Survey<'_, L> {
    #[inline(always)]
    pub(crate) fn credit_pieces(&mut self, color: Color) {
        let targets = self.targets(color);
        self.credit_role(color, Role::Knight, &KNIGHT_SQUARE, &KNIGHT_MOBILITY, &targets);
        self.credit_role(color, Role::Bishop, &BISHOP_SQUARE, &BISHOP_MOBILITY, &targets);
        self.credit_role(color, Role::Rook, &ROOK_SQUARE, &ROOK_MOBILITY, &targets);
        self.credit_role(color, Role::Queen, &QUEEN_SQUARE, &QUEEN_MOBILITY, &targets);
        self.credit_posts(color);
        let king = self.sides[color].king;
        self.credit_hits(color, Role::King, king, attacks::king(king), &targets);
    }

    #[inline(always)]
    fn credit_role(
        &mut self,
        color: Color,
        role: Role,
        placement: &Term,
        mobility: &Term,
        targets: &Targets,
    ) {
        let (us, them) = (self.sides[color], self.sides[!color]);
        let stuck_pawns = us.pawns & self.board.occupied().forward(!color);
        let safe_squares = !(them.attacks_by[Role::Pawn] | stuck_pawns | us.king);
        for square in self.board.pieces(color, role) {
            let attacks = attacks::of(Piece::new(color, role), square, self.board.occupied());
            self.sides[color].add_attacks(role, attacks);
            self.sides[color].besiegers += usize::from((attacks & them.king_zone).any());

            self.ledger.credit(color, square, &WORTH, role.index());

            self.ledger.credit(color, square, placement, us.view(square));
            self.ledger.credit(color, square, mobility, (attacks & safe_squares).len());
            self.credit_hits(color, role, square, attacks, targets);
            match role {
                Role::Knight => {
                    self.ledger.credit(color, square, &KNIGHT_TO_ENEMY_KING, distance(them.king, square))
                }
                Role::Bishop => self.credit_bishop(color, square),
                Role::Queen => {
                    self.ledger.credit(color, square, &QUEEN_TO_ENEMY_KING, distance(them.king, square))
                }
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn credit_bishop(&mut self, color: Color, square: Square) {
        let shade = Bitboard::DARK_SQUARES ^ Bitboard::FULL.only_if(!Bitboard::DARK_SQUARES.contains(square));
        let has_partner = (self.board.pieces(color, Role::Bishop) - shade).any();
        self.ledger.credit_if(color, square, &BISHOP_PAIR, 0, has_partner);
        self.ledger.credit_times(color, square, &BISHOP_PAWNS, 0, (self.sides[color].pawns & shade).len());
    }

    /// The squares that the pawns make good: outposts, shields and open files.
    #[inline(always)]
    fn credit_posts(&mut self, color: Color) {
        let (us, them, board) = (&self.sides[color], &self.sides[!color], self.board);
        let ever_attacked = beside(ahead_of(!color, them.pawns));
        let outposts = (OUTPOST_RANKS.relative_to(color) & us.attacks_by[Role::Pawn]) - ever_attacked;
        let (knights, bishops) = (board.pieces(color, Role::Knight), board.pieces(color, Role::Bishop));
        self.ledger.credit_each(color, knights & outposts, &OUTPOST, 0);
        self.ledger.credit_each(color, bishops & outposts, &OUTPOST, 1);
        let behind_pawns = board.by_role(Role::Pawn).forward(!color);
        self.ledger.credit_each(color, (knights | bishops) & behind_pawns, &BEHIND_PAWN, 0);

        let unobstructed = board.pieces(color, Role::Rook) - files_of(us.pawns);
        self.ledger.credit_each(color, unobstructed, &ROOK_FILE, 0);
        self.ledger.credit_each(color, unobstructed - files_of(them.pawns), &ROOK_FILE, 1);
    }
}
