//! The walk over the board, and the attack sets that its parts share.

use schlagwerk_position::{Bitboard, Board, Color, File, Position, Role, Square, attacks};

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
    /// The bits of a square's index that [`Self::view`] flips.
    orientation: usize,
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
            orientation: 56 * color.index() + 7 * usize::from(king.file() < File::E),
        };
        side.add_attacks(Role::Pawn, pawns.forward(color).east());
        side.add_attacks(Role::Pawn, pawns.forward(color).west());
        side.add_attacks(Role::King, attacks::king(king));
        side
    }

    /// A square's index on the board turned so that this side's king starts at the bottom and is on the right.
    #[inline(always)]
    pub(crate) fn view(&self, square: Square) -> usize {
        (square.index() ^ self.orientation) % 64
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

impl<'a, L: Ledger> Survey<'a, L> {
    #[inline(always)]
    pub(crate) fn new(position: &'a Position, ledger: L) -> Self {
        let sides = [Side::new(position, Color::White), Side::new(position, Color::Black)];
        Self { position, board: position.board(), sides, ledger }
    }

    /// Credits everything.
    pub(crate) fn complete(mut self) -> L {
        self.credit_skeleton();
        self.credit_rest();
        self.ledger
    }

    /// Credits what depends on pawns and kings alone, and so can be cached.
    #[inline(always)]
    pub(crate) fn credit_skeleton(&mut self) {
        for_both!(self.credit_pawn_structure());
        for_both!(self.credit_levers());
        for_both!(self.credit_shelter());
    }

    #[inline(always)]
    pub(crate) fn credit_rest(&mut self) {
        for_both!(self.credit_pieces());
        // The attack sets are complete from here on.
        for_both!(self.credit_pawn_threats());
        for_both!(self.credit_hanging());
        for_both!(self.credit_passed_pawns());
        for_both!(self.credit_king_attack());
    }
}
