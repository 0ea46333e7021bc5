//! Legal and pseudo-legal moves, in python-chess's order: seeded programs and searches depend on it.

use schlagwerk_position::{Bitboard, Move, Piece, Position, Rank, Role, Square, attacks};

use super::{Action, State, attack::checkers_of, descending};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kinds {
    All,
    Captures,
    EnPassant,
    Castling,
}

/// Which moves are wanted. Castling counts as going to the rook's square.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
    pub(crate) legal: bool,
    pub(crate) kinds: Kinds,
    pub(crate) from: Bitboard,
    pub(crate) to: Bitboard,
}

impl Selection {
    pub(crate) const LEGAL: Self =
        Self { legal: true, kinds: Kinds::All, from: Bitboard::FULL, to: Bitboard::FULL };
}

/// Moves by their origin, in no order yet.
struct Table {
    /// The pieces whose `targets` are filled in.
    movers: Bitboard,
    targets: [Bitboard; 64],
    castling_partners: Bitboard,
    ep_capturers: Bitboard,
}

impl Table {
    const EMPTY: Self = Self {
        movers: Bitboard::EMPTY,
        targets: [Bitboard::EMPTY; 64],
        castling_partners: Bitboard::EMPTY,
        ep_capturers: Bitboard::EMPTY,
    };

    #[inline(always)]
    fn add_legal(&mut self, position: &Position) {
        let (us, ep_square) = (position.us(), Bitboard::from(position.en_passant()));
        position.for_each_piece_moves(|piece| {
            let passing = (piece.targets & ep_square).only_if(piece.role == Role::Pawn);
            self.movers |= piece.from;
            self.targets[piece.from] = piece.targets - us - passing;
            self.castling_partners |= piece.targets & us;
            self.ep_capturers |= Bitboard::from(piece.from).only_if(passing.any());
        });
    }
}

impl State {
    /// Where a piece of the side to move goes if checks are ignored, without castling and en passant.
    fn reach(&self, from: Square) -> Bitboard {
        let (turn, occupied) = (self.turn(), self.board().occupied());
        match self.role_at(from) {
            Some(Role::Pawn) => {
                let pushed = Bitboard::from(from).forward(turn) - occupied;
                let may_go_on = (Bitboard::rank(Rank::Second) | Rank::Third).relative_to(turn);
                pushed
                    | ((pushed & may_go_on).forward(turn) - occupied)
                    | attacks::pawn(turn, from) & self.them()
            }
            Some(role) => attacks::of(Piece::new(turn, role), from, occupied) - self.us(),
            None => Bitboard::EMPTY,
        }
    }

    /// The pawns that can take en passant if checks are ignored.
    pub(crate) fn ep_capturers(&self) -> Bitboard {
        let free = self.fields.ep_square.filter(|&square| !self.board().occupied().contains(square));
        let ready = self.ours(Role::Pawn) & Rank::Fifth.relative_to(self.turn());
        free.map_or(Bitboard::EMPTY, |square| attacks::pawn(!self.turn(), square) & ready)
    }

    /// The en passant square, if a capture there is legal.
    pub(crate) fn legal_ep_square(&self) -> Option<Square> {
        if let Some(position) = self.position() {
            return position.en_passant();
        }
        let can_take = |&to: &Square| {
            self.ep_capturers().into_iter().any(|from| !self.is_into_check(Action::new(from, to)))
        };
        self.fields.ep_square.filter(can_take)
    }

    /// Whether a king of the mover is attacked after a trial of the move.
    pub(crate) fn is_into_check(&self, action: Action) -> bool {
        self.after(action).is_some_and(|next| checkers_of(next.board(), self.turn()).any())
    }

    /// The engine core's form of a legal move, on a board that is known to be valid.
    #[inline(always)]
    pub(crate) fn legal_move(&self, action: Action) -> Option<(&Position, Move)> {
        let position = self.position().filter(|_| action.drop.is_none())?;
        let mv = position.find_move(action.uci())?;
        (!self.fields.chess960 || mv.to() == action.to).then_some((position, mv))
    }

    pub(crate) fn is_legal(&self, action: Action) -> bool {
        match self.position() {
            Some(_) => self.legal_move(action).is_some(),
            None => self.is_pseudo_legal(action) && !self.is_into_check(action),
        }
    }

    pub(crate) fn is_pseudo_legal(&self, action: Action) -> bool {
        let (mut found, action) = (false, self.in_mode(action, self.fields.chess960));
        let selection = Selection { legal: false, from: action.from.into(), ..Selection::LEGAL };
        self.generate(selection, |other| found |= other == action);
        found
    }

    #[inline]
    pub(crate) fn has_legal_moves(&self) -> bool {
        self.position().map_or_else(|| self.count(Selection::LEGAL) > 0, Position::has_moves)
    }

    pub(crate) fn count(&self, selection: Selection) -> usize {
        let mut count = 0;
        self.generate(selection, |_| count += 1);
        count
    }

    pub(crate) fn any_legal_move(&self, mut test: impl FnMut(Action) -> bool) -> bool {
        let mut found = false;
        self.generate(Selection::LEGAL, |action| found = found || test(action));
        found
    }

    #[inline]
    pub(crate) fn generate(&self, selection: Selection, mut visit: impl FnMut(Action)) {
        let mut table = Table::EMPTY;
        match self.position().filter(|_| selection.legal) {
            Some(position) => table.add_legal(position),
            None => self.add_by_trial(selection, &mut table),
        }
        self.list(&table, selection, &mut visit);
    }

    fn add_by_trial(&self, selection: Selection, table: &mut Table) {
        let passes = |from, to| !selection.legal || !self.is_into_check(Action::new(from, to));
        table.movers = self.us() & selection.from;
        for from in table.movers {
            table.targets[from] = self.reach(from).into_iter().filter(|&to| passes(from, to)).collect();
        }
        table.castling_partners = self.castling_partners();
        if let Some(to) = self.fields.ep_square {
            table.ep_capturers = self.ep_capturers().into_iter().filter(|&from| passes(from, to)).collect();
        }
    }

    /// Pieces (the king first, in check), castling, then the pawns' captures, steps, double steps and en passant.
    #[inline(always)]
    fn list(&self, table: &Table, selection: Selection, visit: &mut impl FnMut(Action)) {
        let Selection { legal, kinds, from: origins, to: wanted } = selection;
        let (turn, movers, kings) = (self.turn(), table.movers & origins, self.ours(Role::King));
        let pawns = movers & self.ours(Role::Pawn);
        let targets = match kinds {
            Kinds::All => wanted,
            Kinds::Captures => wanted & self.them(),
            Kinds::EnPassant | Kinds::Castling => Bitboard::EMPTY,
        };
        let fleeing = (kings & movers).only_if(legal && !kings.several() && self.checkers().any());
        for pieces in [fleeing, movers - pawns - fleeing] {
            for from in descending(pieces) {
                descending(table.targets[from] & targets).for_each(|to| visit(Action::new(from, to)));
            }
        }
        if matches!(kinds, Kinds::All | Kinds::Castling)
            && table.castling_partners.any()
            && let Some(king) = self.castling_king(turn).filter(|&king| origins.contains(king))
        {
            for rook in descending(table.castling_partners & wanted) {
                visit(self.in_mode(Action::new(king, rook), self.fields.chess960));
            }
        }
        let mut visit_pawn = |from, to| {
            if Bitboard::BACK_RANKS.contains(to) {
                for role in Role::PROMOTIONS {
                    visit(Action { promotion: Some(role), ..Action::new(from, to) });
                }
            } else {
                visit(Action::new(from, to));
            }
        };
        let (mut steps, mut double_steps) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for from in descending(pawns) {
            let (all, step) = (table.targets[from] & targets, Bitboard::from(from).forward(turn));
            descending(all & self.them()).for_each(|to| visit_pawn(from, to));
            steps |= all & step;
            double_steps |= all & step.forward(turn);
        }
        for (ends, length) in [(steps, 1), (double_steps, 2)] {
            descending(ends).for_each(|to| visit_pawn(to.wrapping_offset(-length * turn.forward()), to));
        }
        if let Some(to) = self.fields.ep_square.filter(|&to| wanted.contains(to) && kinds != Kinds::Castling)
        {
            descending(table.ep_capturers & origins).for_each(|from| visit(Action::new(from, to)));
        }
    }
}
