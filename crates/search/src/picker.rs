//! Moves in the order most likely to refute, generated no sooner than they are needed.

use fearless_simd::Simd;
use schlagwerk_position::{Bitboard, EXCHANGE_VALUES, Move, MoveList, Position, Role, Stage, attacks};

use crate::{
    history::{Context, History, mover},
    queue::Queue,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    TableMove,
    ScoreNoisy,
    WinningNoisy,
    Killer,
    ScoreQuiets,
    Quiets,
    LosingNoisy,
}

pub(crate) struct Picker<S> {
    step: Step,
    table_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    skips_quiets: bool,
    /// This step's moves that are still to come.
    waiting: Queue<S>,
    losing: MoveList,
    losing_tried: usize,
}

impl<S: Simd> Picker<S> {
    /// Yields every legal move once. The table's move and the killer may be any bit pattern.
    #[inline(always)]
    pub(crate) fn new(simd: S, table_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self {
            step: Step::TableMove,
            table_move,
            killer: killer.filter(|_| killer != table_move),
            context,
            skips_quiets: false,
            waiting: Queue::new(simd),
            losing: MoveList::new(),
            losing_tried: 0,
        }
    }

    /// Passes over the quiet moves from now on, except the table's.
    #[inline(always)]
    pub(crate) fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.step == Step::TableMove {
            self.step = Step::ScoreNoisy;
            if let Some(mv) = self.table_move
                && position.is_legal(mv)
            {
                return Some(mv);
            }
        }
        if self.step == Step::ScoreNoisy {
            self.step = Step::WinningNoisy;
            if !self.skips_quiets {
                history.prefetch_quiets(position, self.context);
            }
            queue_noisy(&mut self.waiting, position, history);
        }
        if self.step == Step::WinningNoisy {
            while let Some((mv, score)) = self.waiting.pop() {
                if Some(mv) == self.table_move {
                    continue;
                }
                if (!self.context.exposes(mv) || position.exchange_at_least(mv, -score.max(0) / 100))
                    && !is_underpromotion(mv)
                {
                    return Some(mv);
                }
                self.losing.push(mv);
            }
            self.step = Step::Killer;
        }
        if !self.skips_quiets
            && let Some(mv) = self.next_quiet(position, history)
        {
            return Some(mv);
        }
        self.step = Step::LosingNoisy;
        self.losing_tried += 1;
        self.losing.get(self.losing_tried - 1).copied()
    }

    #[inline(always)]
    pub(crate) fn is_past_winning(&self) -> bool {
        self.step == Step::LosingNoisy
    }

    /// Whether the last move came in the order of history, so that the rest have none better.
    #[inline(always)]
    pub(crate) fn is_past_killer(&self) -> bool {
        self.step == Step::Quiets
    }

    #[inline(always)]
    fn next_quiet(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.step == Step::Killer {
            self.step = Step::ScoreQuiets;
            match self.killer {
                Some(mv) if position.is_legal(mv) && !position.is_noisy(mv) => return Some(mv),
                _ => self.killer = None,
            }
        }
        if self.step == Step::ScoreQuiets {
            self.step = Step::Quiets;
            queue_quiets(&mut self.waiting, position, history, self.context);
        }
        loop {
            let mv = Some(self.waiting.pop()?.0);
            if mv != self.killer && mv != self.table_move {
                return mv;
            }
        }
    }
}

#[inline(always)]
pub(crate) fn is_underpromotion(mv: Move) -> bool {
    mv.promoted_role().is_some_and(|role| role != Role::Queen)
}

/// The material that a move takes or promotes to, with no regard to the reply.
#[inline(always)]
pub(crate) fn material_gain(position: &Position, mv: Move) -> i32 {
    let value = |role: Option<Role>| EXCHANGE_VALUES[role.unwrap_or(Role::King)];
    value(position.captured_role(mv)) + value(mv.promoted_role())
}

/// By gain and history.
#[inline(always)]
pub(crate) fn queue_noisy(queue: &mut Queue<impl Simd>, position: &Position, history: &History) {
    queue.fill(
        position,
        Stage::Noisy,
        #[inline(always)]
        |mv| 8 * material_gain(position, mv) + history.noisy(position, mv) / 4,
    );
}

/// By history, by whether a piece steps into a pawn's attack, and by giving a safe check.
#[inline(always)]
fn queue_quiets(queue: &mut Queue<impl Simd>, position: &Position, history: &History, context: Context) {
    let (board, enemy) = (position.board(), !position.turn());
    let guarded = attacks::pawns(enemy, board.pieces(enemy, Role::Pawn));
    let king = position.king(enemy);
    let (diagonals, lines) = (attacks::bishop(king, board.occupied()), attacks::rook(king, board.occupied()));
    let checks = [
        attacks::pawn(enemy, king),
        attacks::knight(king),
        diagonals,
        lines,
        diagonals | lines,
        Bitboard::EMPTY,
    ]
    .map(|squares| squares - guarded);
    let unsafe_squares = [Bitboard::EMPTY, guarded, guarded, guarded, guarded, Bitboard::EMPTY];
    let quiet_history = history.quiets(position, context);
    queue.fill(
        position,
        Stage::Quiet,
        #[inline(always)]
        |mv| {
            let role = mover(position, mv);
            let is_in = |squares: &[Bitboard; 6]| i32::from(squares[role].contains(mv.to()));
            (quiet_history(role, mv) >> 1) + 4096 * (is_in(&checks) - is_in(&unsafe_squares))
        },
    );
}
