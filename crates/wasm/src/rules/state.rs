//! A board that may hold anything. While it is a valid position, `Position` answers each question.

use schlagwerk_position::{
    Bitboard, Board, Color, FenStyle, Move, Position, Role, San, Setup, Square, UciMove, Variant,
};

use super::draft::{Draft, checkers};

#[derive(Clone)]
pub(super) enum State {
    Valid(Position),
    Invalid(Draft),
}

impl From<Setup> for State {
    fn from(setup: Setup) -> Self {
        let position = setup.clone().validate();
        position.map_or_else(
            |_| {
                // Dropping the rights that do not fit may be all that it takes.
                let draft = Draft::new(setup);
                draft.setup().clone().validate().map_or(Self::Invalid(draft), Self::Valid)
            },
            Self::Valid,
        )
    }
}

impl State {
    pub(super) fn board(&self) -> &Board {
        match self {
            Self::Valid(position) => position.board(),
            Self::Invalid(draft) => &draft.setup().board,
        }
    }

    pub(super) fn turn(&self) -> Color {
        match self {
            Self::Valid(position) => position.turn(),
            Self::Invalid(draft) => draft.setup().turn,
        }
    }

    /// How castling is written: as the rights need it.
    pub(super) fn variant(&self) -> Variant {
        match self {
            Self::Valid(position) => position.variant(),
            Self::Invalid(_) => Variant::Standard,
        }
    }

    pub(super) fn setup(&self) -> Setup {
        match self {
            Self::Valid(position) => Setup { variant: Some(position.variant()), ..position.to_setup() },
            Self::Invalid(draft) => draft.setup().clone(),
        }
    }

    /// Appends the FEN. Rights that only Chess960 has are written as files, so that it means the same in any mode.
    pub(super) fn write_fen(&self, text: &mut String) {
        match self {
            Self::Valid(position) => {
                let is_standard = position.variant() == Variant::Standard;
                text.push_str(&position.fen(if is_standard { FenStyle::XFen } else { FenStyle::Shredder }));
            }
            Self::Invalid(draft) => text.push_str(&draft.fen()),
        }
    }

    pub(super) fn fen(&self) -> String {
        let mut text = String::new();
        self.write_fen(&mut text);
        text
    }

    pub(super) fn with_moves<R>(&self, read: impl FnOnce(&[Move]) -> R) -> R {
        match self {
            Self::Valid(position) => read(&position.legal_moves()),
            Self::Invalid(draft) => read(&draft.moves()),
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        match self {
            Self::Valid(position) => position.has_moves(),
            Self::Invalid(draft) => !draft.moves().is_empty(),
        }
    }

    pub(super) fn is_check(&self) -> bool {
        match self {
            Self::Valid(position) => position.is_check(),
            Self::Invalid(_) => checkers(self.board(), self.turn()).any(),
        }
    }

    /// Plays a legal move or a pass.
    pub(super) fn make(&mut self, mv: Move) {
        match self {
            Self::Valid(position) => _ = position.make(mv),
            Self::Invalid(draft) => *self = draft.after(mv).into(),
        }
    }

    pub(super) fn san(&self, mv: Move) -> San {
        match self {
            Self::Valid(position) => position.san(mv),
            Self::Invalid(draft) => draft.san(mv),
        }
    }

    /// The legal move or the pass that a text names. If `is_strict`, only as SAN spells it, marks apart.
    pub(super) fn parse_move(&self, text: &str, is_strict: bool) -> Option<Move> {
        let is_spelt = |mv: &Move| bare_san(&self.san(*mv)).eq(bare_san(text));
        match self {
            Self::Valid(position) => position.parse_move(text).ok().filter(|mv| !is_strict || is_spelt(mv)),
            Self::Invalid(draft) => {
                let uci = text.replace(['-', 'x', '='], "").parse::<UciMove>().ok().filter(|_| !is_strict);
                let mut moves = draft.moves().into_iter().chain((!self.is_check()).then_some(Move::NULL));
                moves.find(|mv| is_spelt(mv) || Some(mv.uci(Variant::Standard)) == uci)
            }
        }
    }

    /// The legal move between two squares. The `promotion` counts only if a pawn promotes.
    pub(super) fn find_move(&self, from: Square, to: Square, promotion: Option<Role>) -> Option<Move> {
        let promotes = self.board().by_role(Role::Pawn).contains(from) && Bitboard::BACK_RANKS.contains(to);
        let uci = UciMove { from, to, promotion: promotion.filter(|_| promotes) };
        let is_meant = |mv: &Move| mv.uci(self.variant()) == uci;
        match self {
            Self::Valid(position) => position.find_move(uci).filter(is_meant),
            Self::Invalid(draft) => draft.moves().into_iter().find(is_meant),
        }
    }

    pub(super) fn perft(&self, depth: u8) -> u64 {
        let below = |&mv: &Move| {
            let mut next = self.clone();
            next.make(mv);
            next.perft(depth - 1)
        };
        match (self, depth) {
            (_, 0) => 1,
            (Self::Valid(position), 1) => position.count_moves() as u64,
            _ => self.with_moves(|moves| moves.iter().map(below).sum()),
        }
    }
}

/// SAN without what a strict reader does not insist on.
pub(super) fn bare_san(text: &str) -> impl Iterator<Item = u8> {
    text.trim_end_matches(['+', '#', '!', '?']).bytes().filter(|&byte| byte != b'=')
}
