//! The walk over the board, and the attack sets that its parts share.

use schlagwerk_position::{Bitboard, Board, Color, Position, Role, Square, attacks};

use crate::ledger::Ledger;

/// What is known of one side.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub(crate) king: Square,
    pub(crate) pawns: Bitboard,
    /// The squares round the king, and those one further ahead.
    pub(crate) king_zone: Bitboard,
    pub(crate) attacks_by: [Bitboard; 6],
    pub(crate) attacks: Bitboard,
    pub(crate) attacks_twice: Bitboard,
    /// The knights, bishops, rooks and queens that attack the enemy's king zone.
    pub(crate) besiegers: usize,
}

impl Side {
    #[inline(always)]
    fn new(position: &Position, color: Color) -> Self {
        let (king, pawns) = (position.king(color), position.board().pieces(color, Role::Pawn));
        let mut side = Self {
            king,
            pawns,
            king_zone: attacks::king(king) | attacks::king(king).forward(color),
            attacks_by: [Bitboard::EMPTY; 6],
            attacks: Bitboard::EMPTY,
            attacks_twice: Bitboard::EMPTY,
            besiegers: 0,
        };
        side.add_attacks(Role::Pawn, pawns.forward(color).east());
        side.add_attacks(Role::Pawn, pawns.forward(color).west());
        side.add_attacks(Role::King, attacks::king(king));
        side
    }

    #[inline(always)]
    pub(crate) fn add_attacks(&mut self, role: Role, attacks: Bitboard) {
        self.attacks_twice |= self.attacks & attacks;
        self.attacks |= attacks;
        self.attacks_by[role] |= attacks;
    }
}

/// An evaluation in progress.
pub(crate) struct Survey<'a, L> {
    pub(crate) position: &'a Position,
    pub(crate) board: &'a Board,
    pub(crate) sides: [Side; 2],
    pub(crate) ledger: L,
}

/// Calls a method for White and then for Black, written out so that the colour is a constant in each.
macro_rules! for_both {
    ($survey:ident.$method:ident($($argument:expr),*)) => {
        $survey.$method(Color::White $(, $argument)*);
        $survey.$method(Color::Black $(, $argument)*);
    };
}

/// The index of a square in a table that treats both wings alike: 4 files by 8 ranks, from `color`'s side.
#[inline(always)]
pub(crate) fn half_board(color: Color, square: Square) -> usize {
    let file = square.file().index();
    square.rank().relative_to(color).index() * 4 + file.min(7 - file)
}

impl<'a, L: Ledger> Survey<'a, L> {
    #[inline(always)]
    pub(crate) fn new(position: &'a Position, ledger: L) -> Self {
        let sides = [Side::new(position, Color::White), Side::new(position, Color::Black)];
        Self { position, board: position.board(), sides, ledger }
    }

    /// Credits everything.
    pub(crate) fn complete(mut self) -> L {
        let passed_pawns = self.credit_skeleton();
        self.credit_rest(passed_pawns);
        self.ledger
    }

    /// Credits what depends on pawns and kings alone, and so can be cached. Returns the passed pawns.
    #[inline(always)]
    pub(crate) fn credit_skeleton(&mut self) -> Bitboard {
        let passed_pawns = self.passed_pawns(Color::White) | self.passed_pawns(Color::Black);
        for_both!(self.credit_pawn_structure(passed_pawns));
        for_both!(self.credit_shelter());
        passed_pawns
    }

    #[inline(always)]
    pub(crate) fn credit_rest(&mut self, passed_pawns: Bitboard) {
        for_both!(self.credit_pieces());
        // The attack sets are complete from here on.
        for_both!(self.credit_pawn_threats());
        for_both!(self.credit_hanging());
        for_both!(self.credit_passed_pawns(passed_pawns));
        for_both!(self.credit_king_attack());
    }
}
