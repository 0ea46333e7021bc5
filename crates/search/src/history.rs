//! What the search learns as it goes: which moves refute, and how far the evaluation is off.

use schlagwerk_position::{Bitboard, Move, Piece, Position, Role};

/// A piece and the square that it goes to, as one index.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival(usize);

const ARRIVALS: usize = 12 * 64;

impl Arrival {
    /// Stands for a pass, or a move before the root: no white pawn arrives on a1.
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) fn new(position: &Position, mv: Move) -> Self {
        Self(position.piece_at(mv.from()).map_or(0, Piece::index) * 64 + mv.to().index())
    }
}

/// What, besides a move itself, its history is kept by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Context {
    /// The last move and the one before it.
    pub(crate) arrivals: [Arrival; 2],
    /// The squares that the opponent attacks; empty until a quiet move is to be judged.
    pub(crate) threats: Bitboard,
}

impl Context {
    pub(crate) const ROOT: Self = Self { arrivals: [Arrival::NONE; 2], threats: Bitboard::EMPTY };

    #[inline(always)]
    pub(crate) fn after(self, arrival: Arrival) -> Self {
        Self { arrivals: [arrival, self.arrivals[0]], ..Self::ROOT }
    }
}

const LIMIT: i32 = 16_000;
const CORRECTION_SLOTS: usize = 1 << 13;

/// Moves a statistic towards the limit, ever more slowly as it nears it.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    /// By whether origin and target are threatened, and by side, origin and target.
    quiets: Vec<i16>,
    /// By an earlier move's arrival, and this move's.
    continuations: Vec<[i16; ARRIVALS]>,
    /// By arrival and victim.
    captures: Vec<[i16; 6]>,
    /// By side and pawns, by side and material, and by the last move.
    corrections: [Vec<i16>; 3],
}

impl Default for History {
    fn default() -> Self {
        Self {
            quiets: vec![0; 4 * 2 * 64 * 64],
            continuations: vec![[0; ARRIVALS]; ARRIVALS],
            captures: vec![[0; 6]; ARRIVALS],
            corrections: [2 * CORRECTION_SLOTS, 2 * CORRECTION_SLOTS, ARRIVALS].map(|len| vec![0; len]),
        }
    }
}

#[inline(always)]
fn quiet_slot(position: &Position, Context { threats, .. }: Context, mv: Move) -> usize {
    let danger = 2 * usize::from(threats.contains(mv.from())) + usize::from(threats.contains(mv.to()));
    danger << 13 | position.turn().index() << 12 | usize::from(mv.bits() & 0xfff)
}

#[inline(always)]
fn correction_slots(position: &Position, context: Context) -> [usize; 3] {
    let by_side = |key: u64| key as usize % CORRECTION_SLOTS * 2 + position.turn().index();
    [by_side(position.pawn_key()), by_side(position.material_key()), context.arrivals[0].0]
}

impl History {
    pub(crate) fn clear(&mut self) {
        self.continuations.as_flattened_mut().fill(0);
        self.captures.as_flattened_mut().fill(0);
        self.corrections.iter_mut().chain([&mut self.quiets]).for_each(|table| table.fill(0));
    }
    /// How good a quiet move has been, within three times the limit.
    #[inline(always)]
    pub(crate) fn quiet(&self, position: &Position, context: Context, mv: Move) -> i32 {
        let arrival = Arrival::new(position, mv).0;
        let [after_last, after_own] =
            context.arrivals.map(|earlier| i32::from(self.continuations[earlier.0][arrival]));
        i32::from(self.quiets[quiet_slot(position, context, mv)]) + after_last + after_own
    }

    #[inline(always)]
    pub(crate) fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.captures[Arrival::new(position, mv).0][position.captured_role(mv).unwrap_or(Role::King)].into()
    }

    /// Rewards a move, or with a negative bonus marks it down.
    #[inline(always)]
    pub(crate) fn reward(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        let arrival = Arrival::new(position, mv).0;
        if position.is_noisy(mv) {
            return nudge(
                &mut self.captures[arrival][position.captured_role(mv).unwrap_or(Role::King)],
                bonus,
            );
        }
        nudge(&mut self.quiets[quiet_slot(position, context, mv)], bonus);
        for earlier in context.arrivals {
            nudge(&mut self.continuations[earlier.0][arrival], bonus);
        }
    }

    /// The centipawns by which searches of like positions have differed from their evaluation.
    #[inline(always)]
    pub(crate) fn correction(&self, position: &Position, context: Context) -> i32 {
        let [pawns, material, last] = correction_slots(position, context);
        let of = |table: usize, slot: usize| i32::from(self.corrections[table][slot]);
        (3 * of(0, pawns) + 2 * of(1, material) + 2 * of(2, last)) / 640
    }

    pub(crate) fn learn_correction(&mut self, position: &Position, context: Context, depth: i32, error: i32) {
        let bonus = (2 * error * depth).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.corrections.iter_mut().zip(correction_slots(position, context)) {
            nudge(&mut table[slot], bonus);
        }
    }
}
