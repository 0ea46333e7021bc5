//! Moves in the order most likely to refute, generated no sooner than they are needed.

use arrayvec::ArrayVec;
use schlagwerk_position::{
    Bitboard, EXCHANGE_VALUES, MAX_MOVES, Move, MoveList, Piece, Position, Role, Stage, attacks,
};

use crate::history::{Context, History};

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

/// A move in the low half and its score in the high half, so that the best is the greatest.
type Scored = i32;

#[inline(always)]
fn scored(mv: Move, score: i32) -> Scored {
    score << 16 | i32::from(mv.bits())
}

/// The moves that are ranked together.
const GROUP: usize = 16;

type Unsorted = ArrayVec<Scored, { MAX_MOVES + GROUP }>;

pub(crate) struct Picker {
    step: Step,
    table_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    skips_quiets: bool,
    skips_losing: bool,
    /// This step's moves that are still to come, the best last.
    waiting: ArrayVec<Scored, MAX_MOVES>,
    losing: MoveList,
    losing_tried: usize,
}

impl Picker {
    /// Yields every legal move once. The table's move and the killer may be any bit pattern.
    #[inline(always)]
    pub(crate) fn new(table_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        let killer = killer.filter(|_| killer != table_move);
        Self {
            step: Step::TableMove,
            table_move,
            killer,
            context,
            skips_quiets: false,
            skips_losing: false,
            waiting: ArrayVec::new(),
            losing: MoveList::new(),
            losing_tried: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Leaves only the noisy moves that do not lose material.
    #[inline(always)]
    pub(crate) fn keep_winning_only(&mut self) {
        (self.skips_quiets, self.skips_losing) = (true, true);
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.step == Step::TableMove {
            self.step = Step::ScoreNoisy;
            let is_wanted = |mv| position.is_legal(mv) && (!self.skips_quiets || position.is_noisy(mv));
            if self.table_move.is_some_and(is_wanted) {
                return self.table_move;
            }
        }
        if self.step == Step::ScoreNoisy {
            self.step = Step::WinningNoisy;
            self.score_noisy(position, history);
        }
        if self.step == Step::WinningNoisy {
            while let Some((mv, score)) = self.pop_best() {
                let margin = if self.skips_losing { 0 } else { score.max(0) / 100 };
                let is_free = !self.context.threats.is_empty()
                    && (self.context.threats & (Bitboard::from(mv.from()) | mv.to())).is_empty();
                if (is_free || position.exchange_at_least(mv, -margin))
                    && mv.promoted_role().is_none_or(|role| role == Role::Queen)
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
        self.losing.get(self.losing_tried - 1).copied().filter(|_| !self.skips_losing)
    }

    #[inline(always)]
    pub(crate) fn is_past_winning(&self) -> bool {
        self.step == Step::LosingNoisy
    }

    /// The move that is likely to come next, for prefetching.
    #[inline(always)]
    pub(crate) fn upcoming(&self) -> Option<Move> {
        Move::from_bits(*self.waiting.last()? as u16)
    }

    #[inline(always)]
    fn next_quiet(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.step == Step::Killer {
            self.step = Step::ScoreQuiets;
            self.killer = self.killer.filter(|&mv| position.is_legal(mv) && !position.is_noisy(mv));
            if self.killer.is_some() {
                return self.killer;
            }
        }
        if self.step == Step::ScoreQuiets {
            self.step = Step::Quiets;
            self.score_quiets(position, history);
        }
        while let Some((mv, _)) = self.pop_best() {
            if Some(mv) != self.killer {
                return Some(mv);
            }
        }
        None
    }

    #[inline(always)]
    fn score_noisy(&mut self, position: &Position, history: &History) {
        let mut unsorted = Unsorted::new();
        for &mv in &position.moves(Stage::Noisy) {
            let value = |role: Option<Role>| role.map_or(0, |role| EXCHANGE_VALUES[role]);
            let gain = value(position.captured_role(mv)) + value(mv.promoted_role());
            unsorted.push(scored(mv, 8 * gain + history.noisy(position, mv) / 4));
        }
        self.line_up(&mut unsorted);
    }

    /// By history, by whether a piece steps out of a pawn's attack or into one, and by giving a safe check.
    #[inline(always)]
    fn score_quiets(&mut self, position: &Position, history: &History) {
        let (board, enemy) = (position.board(), !position.turn());
        let guarded = attacks::pawns(enemy, board.pieces(enemy, Role::Pawn));
        let pieces = position.us() - board.by_role(Role::Pawn);
        let king = position.king(enemy);
        let (diagonals, lines) =
            (attacks::bishop(king, board.occupied()), attacks::rook(king, board.occupied()));
        let checks = [
            attacks::pawn(enemy, king),
            attacks::knight(king),
            diagonals,
            lines,
            diagonals | lines,
            Bitboard::EMPTY,
        ];
        let mut unsorted = Unsorted::new();
        for &mv in &position.moves(Stage::Quiet) {
            let escape = i32::from(guarded.contains(mv.from())) - i32::from(guarded.contains(mv.to()));
            let safety = 5000 * escape * i32::from(pieces.contains(mv.from()));
            let role = position.piece_at(mv.from()).map_or(Role::King, Piece::role);
            let check = 3500 * i32::from((checks[role] - guarded).contains(mv.to()));
            unsorted.push(scored(mv, history.quiet(position, self.context, mv) / 2 + safety + check));
        }
        self.line_up(&mut unsorted);
    }

    /// Sorts by counting, for each move, the moves that are worse. No two are equal, and the counting is a
    /// few vector comparisons with no branch to mispredict.
    #[inline(always)]
    fn line_up(&mut self, unsorted: &mut Unsorted) {
        let len = unsorted.len();
        self.waiting.clear();
        self.waiting.try_extend_from_slice(unsorted).expect("both hold any position's moves");
        if len > 1 {
            unsorted.try_extend_from_slice(&[Scored::MAX; GROUP]).expect("there is room for padding");
            let groups = unsorted[..len.next_multiple_of(GROUP)].as_chunks::<GROUP>().0;
            for (number, group) in groups.iter().enumerate() {
                let mut ranks = [0u32; GROUP];
                for &other in &unsorted[..len] {
                    ranks = std::array::from_fn(|lane| ranks[lane] + u32::from(other < group[lane]));
                }
                for (&rank, &entry) in ranks.iter().zip(&unsorted[number * GROUP..len]) {
                    self.waiting[rank as usize] = entry;
                }
            }
        }
    }

    /// Takes out the best move of this step, passing over the table's.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<(Move, i32)> {
        loop {
            let entry = self.waiting.pop()?;
            let mv = Move::from_bits(entry as u16);
            if mv != self.table_move {
                return Some((mv?, entry >> 16));
            }
        }
    }
}
