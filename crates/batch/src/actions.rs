//! Moves as numbers.

use std::sync::OnceLock;

use schlagwerk_position::{
    Bitboard, Color, File, Move, Piece, Position, Rank, Role, Square, UciMove, Variant,
};

use crate::{Encoding, Value};

/// An encoding's numbers for White's moves, both ways.
pub(crate) struct Numbering {
    /// By the role promoted to (a pawn for none), the origin and the target.
    actions: Vec<[[u16; 64]; 64]>,
    moves: Vec<Option<UciMove>>,
    /// The promotion that shares its number with the plain move between the same squares.
    implied: Role,
    /// In which mode castling is spelt, at the least.
    variant: Variant,
}

const NO_ACTION: u16 = u16::MAX;

impl Numbering {
    fn new(encoding: Encoding) -> Self {
        let (implied, variant) = match encoding {
            Encoding::Lc0 => (Role::Knight, Variant::Chess960),
            _ => (Role::Queen, Variant::Standard),
        };
        let mut actions = vec![[[NO_ACTION; 64]; 64]; Role::NUM];
        let mut moves = vec![None; encoding.actions()];
        for (place, mv) in conceivable_moves(implied).enumerate() {
            let first_of_origin = 73 * (8 * mv.from.file().index() + mv.from.rank().index());
            let action = match encoding {
                Encoding::AlphaZero => first_of_origin + pettingzoo_kind(step(mv), mv.promotion),
                Encoding::Pgx => first_of_origin + pgx_kind(step(mv), mv.promotion),
                Encoding::Lc0 => place,
            };
            actions[mv.promotion.unwrap_or(Role::Pawn).index()][mv.from][mv.to] = action as u16;
            moves[action] = Some(mv);
        }
        actions[implied.index()] = actions[Role::Pawn.index()];
        Self { actions, moves, implied, variant }
    }

    /// The number of a move that some piece can make, and otherwise one that is out of range.
    #[inline(always)]
    pub(crate) fn action(&self, turn: Color, variant: Variant, mv: Move) -> usize {
        let (to, role) = if mv.is_plain() {
            (mv.to(), Role::Pawn)
        } else {
            (mv.uci(variant.max(self.variant)).to, mv.promoted_role().unwrap_or(Role::Pawn))
        };
        self.actions[role.index()][mv.from().relative_to(turn)][to.relative_to(turn)].into()
    }

    #[inline(always)]
    pub(crate) fn legal_move(&self, position: &Position, variant: Variant, action: usize) -> Option<Move> {
        let (turn, white) = (position.turn(), (*self.moves.get(action)?)?);
        let (from, mut to) = (white.from.relative_to(turn), white.to.relative_to(turn));
        let role = position.piece_at(from).map(Piece::role)?;
        if role == Role::King && from.distance(to) == 2 && !position.us().contains(to) {
            to = Square::new(if to > from { File::H } else { File::A }, to.rank());
        }
        let promotes = role == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
        let mv = position.move_between(from, to, white.promotion.or(promotes.then_some(self.implied)));
        // Castling has two spellings, of which only one is its number.
        (position.is_legal(mv) && self.action(turn, variant, mv) == action).then_some(mv)
    }

    #[inline(always)]
    pub(crate) fn write_mask<T: Value>(&self, position: &Position, variant: Variant, mask: &mut [T]) {
        mask.fill(T::ZERO);
        for &mv in position.legal_moves().iter() {
            mask[self.action(position.turn(), variant, mv)] = T::ONE;
        }
    }
}

impl Encoding {
    pub(crate) fn numbering(self) -> &'static Numbering {
        static NUMBERINGS: [OnceLock<Numbering>; Encoding::ALL.len()] = [const { OnceLock::new() }; _];
        NUMBERINGS[self as usize].get_or_init(|| Numbering::new(self))
    }

    /// The number of a move by `turn`; `None` for a pass, or a step that no piece makes. Castling is the king's
    /// step of two squares, but in Chess960 and for Lc0 the king takes its rook.
    pub fn action(self, turn: Color, variant: Variant, mv: Move) -> Option<usize> {
        Some(self.numbering().action(turn, variant, mv)).filter(|&action| action < self.actions())
    }

    /// The legal move with this number, if there is one.
    pub fn legal_move(self, position: &Position, variant: Variant, action: usize) -> Option<Move> {
        self.numbering().legal_move(position, variant, action)
    }
}

/// White's moves in Lc0's order: the steps of queens and knights by origin and target, and then the promotions
/// that need a number of their own.
fn conceivable_moves(implied: Role) -> impl Iterator<Item = UciMove> {
    let pairs =
        Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| UciMove { from, to, promotion: None }));
    let steps = pairs.clone().filter(|&mv| {
        let (east, north) = step(mv);
        mv.from != mv.to && (east.abs() == north.abs() || [0, 2].contains(&(east * north).abs()))
    });
    let promoting = pairs.filter(|&mv| mv.from.rank() == Rank::Seventh && matches!(step(mv), (-1..=1, 1)));
    let roles = Role::PROMOTIONS.into_iter().filter(move |&role| role != implied);
    steps.chain(
        promoting.flat_map(move |mv| roles.clone().map(move |role| UciMove { promotion: Some(role), ..mv })),
    )
}

/// How far a move goes east and north.
fn step(mv: UciMove) -> (i32, i32) {
    (mv.to.file() as i32 - mv.from.file() as i32, mv.to.rank() as i32 - mv.from.rank() as i32)
}

fn place<T: PartialEq>(item: T, list: &[T]) -> Option<usize> {
    list.iter().position(|listed| *listed == item)
}

/// Which of a square's 73 actions a move is: queens' steps by length and direction, jumps, under-promotions.
fn pettingzoo_kind((east, north): (i32, i32), promotion: Option<Role>) -> usize {
    const JUMPS: [(i32, i32); 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
    if let Some(role) = promotion {
        64 + 3 * (east + 1) as usize + role.index() - Role::Knight.index()
    } else if let Some(jump) = place((east, north), &JUMPS) {
        56 + jump
    } else {
        let neighbour = (3 * east.signum() + north.signum() + 4) as usize;
        8 * (east.abs().max(north.abs()) as usize - 1) + neighbour - usize::from(neighbour > 4)
    }
}

/// The same for pgx: under-promotions, queens' steps by line and signed length, jumps.
fn pgx_kind((east, north): (i32, i32), promotion: Option<Role>) -> usize {
    const JUMPS: [(i32, i32); 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (2, -1), (2, 1), (1, -2), (1, 2)];
    if let Some(role) = promotion {
        3 * (Role::Rook.index() - role.index()) + east.rem_euclid(3) as usize
    } else if let Some(jump) = place((east, north), &JUMPS) {
        65 + jump
    } else {
        let (line, length) = match (east, north) {
            (0, _) => (0, north),
            (_, 0) => (1, east),
            _ => (if east == north { 2 } else { 3 }, east),
        };
        9 + 14 * line + (length + 7 - i32::from(length > 0)) as usize
    }
}
