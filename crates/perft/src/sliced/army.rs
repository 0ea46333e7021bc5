//! One side's pieces in one position.

use schlagwerk_position::{Bitboard, Color, Move, Position, Role, Square, attacks};

/// A way to move. A queen is of two kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Pawn,
    Knight,
    Diagonal,
    Straight,
    King,
}

/// Runs the body for the index of each [`Kind`].
macro_rules! for_each_kind {
    ($kind:ident => $body:block) => {
        schlagwerk_lanes::unrolled!($kind in [0, 1, 2, 3, 4] => $body)
    };
}
pub(super) use for_each_kind;

impl Kind {
    /// The kinds of a role, each as the bit with its index.
    #[inline(always)]
    pub(super) fn bits(role: Role) -> u8 {
        let bit = |kind| 1 << kind as u8;
        match role {
            Role::Pawn => bit(Self::Pawn),
            Role::Knight => bit(Self::Knight),
            Role::Bishop => bit(Self::Diagonal),
            Role::Rook => bit(Self::Straight),
            Role::Queen => bit(Self::Diagonal) | bit(Self::Straight),
            Role::King => bit(Self::King),
        }
    }

    /// What a slider of this kind attacks.
    #[inline(always)]
    pub(super) fn slides(self, from: Square, occupied: Bitboard) -> Bitboard {
        if self == Self::Diagonal { attacks::bishop(from, occupied) } else { attacks::rook(from, occupied) }
    }
}

/// One side's pieces.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Army {
    pub(super) kinds: [Bitboard; 5],
    pub(super) all: Bitboard,
    pub(super) castling_rooks: Bitboard,
}

impl Army {
    #[inline(always)]
    pub(super) fn new(position: &Position, color: Color) -> Self {
        let board = position.board();
        let own = |squares: Bitboard| squares & board.by_color(color);
        Self {
            kinds: [
                own(board.by_role(Role::Pawn)),
                own(board.by_role(Role::Knight)),
                own(board.diagonal_sliders()),
                own(board.straight_sliders()),
                own(board.by_role(Role::King)),
            ],
            all: own(Bitboard::FULL),
            castling_rooks: own(position.castling_rooks()),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, kind: Kind) -> Bitboard {
        self.kinds[kind as usize]
    }

    #[inline(always)]
    pub(super) fn king(&self) -> Square {
        self.of(Kind::King).first_or_a1()
    }

    #[inline(always)]
    pub(super) fn without(mut self, squares: Bitboard) -> Self {
        for_each_kind!(kind => { self.kinds[kind] -= squares });
        Self { all: self.all - squares, castling_rooks: self.castling_rooks - squares, ..self }
    }

    /// The pieces of both armies, unless they have different kings, or different pieces on some square.
    #[inline(always)]
    pub(super) fn union(mut self, other: &Self) -> Option<Self> {
        let mut differences = self.castling_rooks ^ other.castling_rooks;
        for_each_kind!(kind => {
            differences |= self.kinds[kind] ^ other.kinds[kind];
            self.kinds[kind] |= other.kinds[kind];
        });
        let agree = (differences & self.all & other.all).is_empty() && !self.of(Kind::King).several();
        agree.then_some(Self {
            all: self.all | other.all,
            castling_rooks: self.castling_rooks | other.castling_rooks,
            ..self
        })
    }

    /// Whether these pieces, as White's, attack a square. The king is left out.
    #[inline(always)]
    pub(super) fn checks(&self, square: Square, occupied: Bitboard) -> bool {
        (attacks::pawn(Color::Black, square) & self.of(Kind::Pawn)
            | attacks::knight(square) & self.of(Kind::Knight)
            | attacks::bishop(square, occupied) & self.of(Kind::Diagonal)
            | attacks::rook(square, occupied) & self.of(Kind::Straight))
        .any()
    }

    /// The army after any move of its own. A piece that stood on a target is taken to be gone.
    #[inline(always)]
    pub(super) fn after(mut self, mv: Move) -> Self {
        let (left, entered) = squares_of(mv);
        let king_moves = self.of(Kind::King).contains(mv.from());
        self.castling_rooks = (self.castling_rooks - (left | entered)).only_if(!king_moves);
        self.all = (self.all - left) | entered;
        for_each_kind!(kind => {
            let moves = self.kinds[kind].contains(mv.from());
            self.kinds[kind] = (self.kinds[kind] - (left | entered)) | entered.only_if(moves);
        });
        if mv.is_castling() {
            let (king, rook) = mv.castling_targets();
            self.kinds[Kind::King as usize] = king.into();
            self.kinds[Kind::Straight as usize] |= rook;
        } else if let Some(role) = mv.promoted_role() {
            for_each_kind!(kind => {
                self.kinds[kind] = (self.kinds[kind] - entered) | entered.only_if(Kind::bits(role) >> kind & 1 == 1);
            });
        }
        self
    }
}

/// The squares that a move's pieces leave, and those that they enter.
#[inline(always)]
pub(super) fn squares_of(mv: Move) -> (Bitboard, Bitboard) {
    if mv.is_castling() {
        let (king, rook) = mv.castling_targets();
        (Bitboard::from(mv.from()) | mv.to(), Bitboard::from(king) | rook)
    } else {
        (mv.from().into(), mv.to().into())
    }
}

/// The squares that a castling king starts on, crosses and lands on.
#[inline(always)]
pub(super) fn king_path(castling: Move) -> Bitboard {
    let (target, _) = castling.castling_targets();
    attacks::between(castling.from(), target) | castling.from() | target
}

/// The squares that must be empty for a castling.
#[inline(always)]
pub(super) fn castling_room(castling: Move) -> Bitboard {
    let (_, target) = castling.castling_targets();
    (king_path(castling) | attacks::between(castling.to(), target) | target) - castling.from() - castling.to()
}
