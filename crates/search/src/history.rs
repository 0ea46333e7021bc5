//! What the search learns as it goes: which moves refute, and how far the evaluation is off.

use schlagwerk_memory::prefetch;
use schlagwerk_position::{Bitboard, Color, Move, Piece, Position, Role};

/// A piece and the square that it goes to, as one index.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival(u16);

const ARRIVALS: usize = 12 * 64;

impl Arrival {
    /// Stands for a pass, or a move before the root: no white pawn arrives on a1.
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) fn new(position: &Position, mv: Move) -> Self {
        Self((position.piece_at(mv.from()).map_or(0, Piece::index) * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// What, besides a move itself, its history is kept by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Context {
    /// The last move and the one before it.
    pub(crate) arrivals: [Arrival; 2],
    /// The squares that the opponent attacks; empty until the node's moves are picked.
    pub(crate) threats: Bitboard,
}

impl Context {
    pub(crate) const ROOT: Self = Self { arrivals: [Arrival::NONE; 2], threats: Bitboard::EMPTY };

    #[inline(always)]
    pub(crate) fn after(self, arrival: Arrival) -> Self {
        Self { arrivals: [arrival, self.arrivals[0]], ..Self::ROOT }
    }

    /// Whether a move is likely to start an exchange. It misses a slider that attacks through the mover.
    #[inline(always)]
    pub(crate) fn exposes(self, mv: Move) -> bool {
        self.threats.contains(mv.to())
    }
}

const LIMIT: i32 = 16_000;
const CORRECTION_SLOTS: usize = 1 << 13;

/// Moves a statistic towards the limit, ever more slowly as it nears it.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
}

/// A statistic for each of one side's moves, by role and target.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Replies([[i16; 64]; 6]);

#[derive(Clone, Debug)]
pub(crate) struct History {
    /// By side, by origin and target, and by whether those are threatened.
    quiets: Box<[[i16; 4 * 64 * 64]; 2]>,
    /// By an earlier move's arrival, and the side that moves now.
    continuations: Box<[[Replies; 2]; ARRIVALS]>,
    /// By arrival and victim.
    captures: Box<[[i16; 6]; ARRIVALS]>,
    /// By the pawns, by where White's pieces stand, by where Black's do, and by the last move.
    corrections: Box<[[i16; CORRECTION_SLOTS]; 4]>,
}

/// An array that is built on the heap, since it may not fit the stack.
fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

impl Default for History {
    fn default() -> Self {
        Self {
            quiets: boxed([0; _]),
            continuations: boxed([Replies([[0; 64]; 6]); 2]),
            captures: boxed([0; 6]),
            corrections: boxed([0; _]),
        }
    }
}

#[inline(always)]
fn quiet_slot(Context { threats, .. }: Context, mv: Move) -> usize {
    let danger = 2 * usize::from(threats.contains(mv.from())) + usize::from(threats.contains(mv.to()));
    usize::from(mv.bits() & 0xfff) << 2 | danger
}

#[inline(always)]
fn correction_slots(position: &Position, context: Context) -> [usize; 4] {
    let board = position.board();
    let by_side = |key: u64| ((key >> 52) as usize) << 1 | position.turn().index();
    // Multiplying by an odd fraction of the golden ratio stirs every square into the high bits.
    let pieces =
        |color| (board.by_color(color) - board.by_role(Role::Pawn)).0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let last_move = (context.arrivals[0].index() << 1 | position.turn().index()) % CORRECTION_SLOTS;
    [by_side(position.pawn_key()), by_side(pieces(Color::White)), by_side(pieces(Color::Black)), last_move]
}

#[inline(always)]
pub(crate) fn mover(position: &Position, mv: Move) -> Role {
    position.piece_at(mv.from()).map_or(Role::King, Piece::role)
}

impl History {
    pub(crate) fn clear(&mut self) {
        self.quiets.as_flattened_mut().fill(0);
        self.continuations.as_flattened_mut().fill(Replies([[0; 64]; 6]));
        self.captures.as_flattened_mut().fill(0);
        self.corrections.as_flattened_mut().fill(0);
    }

    /// Starts to load what [`Self::quiets`] will need.
    #[inline(always)]
    pub(crate) fn prefetch_quiets(&self, position: &Position, context: Context) {
        for earlier in context.arrivals {
            prefetch(&self.continuations[earlier.index()][position.turn()]);
        }
    }

    /// How good each quiet move by a role has been, within three times the limit.
    #[inline(always)]
    pub(crate) fn quiets(&self, position: &Position, context: Context) -> impl Fn(Role, Move) -> i32 {
        let quiets = &self.quiets[position.turn()];
        let [last, own] = context.arrivals;
        let Replies(after_last) = &self.continuations[last.index()][position.turn()];
        let Replies(after_own) = &self.continuations[own.index()][position.turn()];
        #[inline(always)]
        move |role, mv| {
            i32::from(quiets[quiet_slot(context, mv)])
                + i32::from(after_last[role][mv.to()])
                + i32::from(after_own[role][mv.to()])
        }
    }

    #[inline(always)]
    pub(crate) fn quiet(&self, position: &Position, context: Context, mv: Move) -> i32 {
        self.quiets(position, context)(mover(position, mv), mv)
    }

    #[inline(always)]
    pub(crate) fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.captures[Arrival::new(position, mv).index()][position.captured_role(mv).unwrap_or(Role::King)]
            .into()
    }

    /// Rewards a move, or with a negative bonus marks it down.
    #[inline(always)]
    pub(crate) fn reward(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        if position.is_noisy(mv) {
            let by_victim = &mut self.captures[Arrival::new(position, mv).index()];
            return nudge(&mut by_victim[position.captured_role(mv).unwrap_or(Role::King)], bonus);
        }
        nudge(&mut self.quiets[position.turn()][quiet_slot(context, mv)], bonus);
        for earlier in context.arrivals {
            let Replies(replies) = &mut self.continuations[earlier.index()][position.turn()];
            nudge(&mut replies[mover(position, mv)][mv.to()], bonus);
        }
    }

    /// The centipawns by which searches of like positions have differed from their evaluation.
    #[inline(always)]
    pub(crate) fn correction(&self, position: &Position, context: Context) -> i32 {
        let [pawns, white, black, last] = correction_slots(position, context);
        let of = |table: usize, slot: usize| i32::from(self.corrections[table][slot]);
        (3 * of(0, pawns) + 2 * (of(1, white) + of(2, black) + of(3, last))) / 512
    }

    #[inline(always)]
    pub(crate) fn learn_correction(&mut self, position: &Position, context: Context, depth: i32, error: i32) {
        let bonus = (2 * error * depth).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.corrections.iter_mut().zip(correction_slots(position, context)) {
            nudge(&mut table[slot], bonus);
        }
    }
}
