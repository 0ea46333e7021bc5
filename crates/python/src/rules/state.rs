//! Pieces and rights as they were set, and the valid position that they may make.

use std::hash::{DefaultHasher, Hash, Hasher};

use schlagwerk_position::{
    Bitboard, Board, Color, Piece, Position, Rank, Role, Setup, SetupError, Square, Variant,
};

/// All but the pieces, exactly as it was assigned.
#[derive(Clone, Copy)]
pub(crate) struct Fields {
    pub(crate) castling_rights: Bitboard,
    pub(crate) promoted: Bitboard,
    pub(crate) halfmove_clock: i64,
    pub(crate) fullmove_number: i64,
    pub(crate) turn: Color,
    /// The square that a pawn has skipped, whether or not it can be taken.
    pub(crate) ep_square: Option<Square>,
    pub(crate) chess960: bool,
}

impl Fields {
    pub(crate) const CLEARED: Self = Self {
        castling_rights: Bitboard::EMPTY,
        promoted: Bitboard::EMPTY,
        halfmove_clock: 0,
        fullmove_number: 1,
        turn: Color::White,
        ep_square: None,
        chess960: false,
    };
}

#[derive(Clone)]
pub(super) enum Pieces {
    /// Edited since the last validation.
    Unchecked(Board),
    Invalid(Board),
    Valid(Position),
}

/// Every answer is the same before and after [`State::settle`], which only makes it faster.
#[derive(Clone)]
pub(crate) struct State {
    pub(super) pieces: Pieces,
    pub(super) fields: Fields,
}

impl State {
    pub(crate) const fn new(board: Board, fields: Fields) -> Self {
        Self { pieces: Pieces::Unchecked(board), fields }
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        match &self.pieces {
            Pieces::Unchecked(board) | Pieces::Invalid(board) => board,
            Pieces::Valid(position) => position.board(),
        }
    }

    #[inline(always)]
    pub(crate) fn fields(&self) -> &Fields {
        &self.fields
    }

    /// The position, if the state is known to be one.
    #[inline(always)]
    pub(crate) fn position(&self) -> Option<&Position> {
        match &self.pieces {
            Pieces::Valid(position) => Some(position),
            _ => None,
        }
    }

    pub(crate) fn edit<T>(&mut self, edit: impl FnOnce(&mut Board, &mut Fields) -> T) -> T {
        let mut board = self.board().clone();
        let result = edit(&mut board, &mut self.fields);
        self.pieces = Pieces::Unchecked(board);
        result
    }

    /// Finds out whether an edited state is a valid position.
    #[inline(always)]
    pub(crate) fn settle(&mut self) {
        if matches!(self.pieces, Pieces::Unchecked(_)) {
            self.check();
        }
    }

    #[inline(never)]
    fn check(&mut self) {
        // python-chess lets a pawn take en passant where there is nothing to take.
        let takes_nothing = self.valid_ep_square().is_none() && self.ep_capturers().any();
        self.pieces = match self.setup().validate() {
            Ok(position) if !takes_nothing => Pieces::Valid(position),
            _ => Pieces::Invalid(self.board().clone()),
        };
    }

    /// The position for perft, search and tablebases, without the rights that the board rules out.
    pub(crate) fn validated(&self) -> Result<Position, SetupError> {
        self.position().map_or_else(|| self.setup().validate(), |position| Ok(position.clone()))
    }

    pub(crate) fn setup(&self) -> Setup {
        let counter = |value: i64| value.clamp(0, u32::MAX.into()) as u32;
        Setup {
            board: self.board().clone(),
            turn: self.turn(),
            castling_rooks: self.clean_castling_rights(),
            en_passant: self.valid_ep_square(),
            halfmove_clock: counter(self.fields.halfmove_clock),
            fullmove_number: counter(self.fields.fullmove_number),
            variant: Some(self.variant()),
        }
    }

    /// The en passant square, if a pawn can just have skipped it.
    pub(super) fn valid_ep_square(&self) -> Option<Square> {
        let turn = self.turn();
        self.fields.ep_square.filter(|&square| {
            let skipped = Bitboard::from(square);
            square.rank().relative_to(turn) == Rank::Sixth
                && (skipped.forward(!turn) & self.board().pieces(!turn, Role::Pawn)).any()
                && ((skipped | skipped.forward(turn)) & self.board().occupied()).is_empty()
        })
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Color {
        self.fields.turn
    }

    pub(crate) fn variant(&self) -> Variant {
        Variant::chess960_if(self.fields.chess960)
    }

    pub(super) fn us(&self) -> Bitboard {
        self.board().by_color(self.turn())
    }

    pub(super) fn them(&self) -> Bitboard {
        self.board().by_color(!self.turn())
    }

    pub(super) fn ours(&self, role: Role) -> Bitboard {
        self.board().pieces(self.turn(), role)
    }

    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        self.board().piece_at(square).map(Piece::role)
    }

    /// What makes two positions the same, for a repetition.
    pub(crate) fn identity(&self) -> (&Board, Color, Bitboard, Option<Square>) {
        (self.board(), self.turn(), self.clean_castling_rights(), self.legal_ep_square())
    }

    /// A hash of the [identity](Self::identity) of a settled state.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.position().map_or_else(|| self.hashed_identity(), Position::key)
    }

    #[cold]
    fn hashed_identity(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }
}
