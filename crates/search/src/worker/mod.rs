//! One thread's search: its state, and the steps that all parts share.

mod learning;
mod node;
mod probe;
mod quiescence;
mod reporting;
mod root;
mod selectivity;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fearless_simd::{Simd, dispatch};
use schlagwerk_eval::Evaluator;
use schlagwerk_position::{Game, Move, Position, Role, SimdLevel};

use crate::{
    Limits, Parameters, Report,
    handicap::Handicap,
    history::{Arrival, Context, History},
    picker::Picker,
    score::{MAX_EVAL, MAX_PLY},
    table::Table,
    tablebase::Knowledge,
    timer::Timer,
};

/// What the threads of one search share.
pub(crate) struct Shared<'a> {
    pub(crate) table: &'a Table,
    pub(crate) limits: &'a Limits,
    pub(crate) timer: Timer,
    pub(crate) lines: usize,
    pub(crate) is_selective: bool,
    pub(crate) parameters: Parameters,
    pub(crate) handicap: Option<&'a Handicap>,
    pub(crate) knowledge: Knowledge<'a>,
    /// Set when the main thread is done.
    pub(crate) has_ended: AtomicBool,
    pub(crate) nodes: AtomicU64,
    pub(crate) tablebase_hits: AtomicU64,
}

/// What one thread keeps from search to search.
#[derive(Clone, Debug)]
pub(crate) struct Memory<E> {
    pub(crate) evaluator: E,
    pub(crate) history: History,
}

/// A thread's part in a search.
pub(crate) enum Duty<'a> {
    /// Judges when to stop, and reports each iteration if anyone listens.
    Lead(Option<&'a mut dyn FnMut(&Report)>),
    /// Fills the table until the leader is done.
    Help,
}

/// What is known at one ply of the current line.
#[derive(Clone, Copy, Debug)]
struct Frame {
    /// The corrected static evaluation; `None` in check.
    eval: Option<i32>,
    context: Context,
    killer: Option<Move>,
    /// How many of the parent's moves have been refuted here.
    refutations: u16,
    /// A move to leave out, while it is tested for being the only good one.
    excluded: Option<Move>,
    /// Set while a null move is verified, so that the node is not pruned again.
    must_move: bool,
}

/// How often, in nodes, the clock and the stop are looked at.
const POLL_INTERVAL: u64 = 1024;

/// Runs one thread's search, compiled for this CPU.
pub(crate) fn run<E: Evaluator>(
    shared: &Shared<'_>,
    memory: &mut Memory<E>,
    game: &Game,
    duty: Duty<'_>,
) -> Report {
    dispatch!(SimdLevel::detect().token(), simd => Worker::new(simd, shared, memory, game).deepen(duty))
}

struct Worker<'a, E, S> {
    simd: S,
    shared: &'a Shared<'a>,
    evaluator: &'a mut E,
    history: &'a mut History,
    game: Game,
    /// One for each value of `ply`, so that no index is checked.
    frames: [Frame; 1 << u8::BITS],
    /// The best line from each ply of the current one.
    lines: Vec<Vec<Move>>,
    /// The plies since the root.
    ply: u8,
    /// The ply at which the current quiescence search began.
    horizon: u8,
    root_depth: i32,
    /// Whether only the mate of a bare king is left, with no pawn to reset the 50-move clock.
    is_basic_mate: bool,
    /// The most men of a position that the tablebase is asked about; 0 if there is none.
    tablebase_men: usize,
    selective_depth: usize,
    nodes: u64,
    /// How many of them are in the shared count.
    reported_nodes: u64,
    next_poll: u64,
    /// Once this is set, no move's score means anything, and none is stored.
    is_aborted: bool,
}

impl<'a, E: Evaluator, S: Simd> Worker<'a, E, S> {
    fn new(simd: S, shared: &'a Shared<'a>, memory: &'a mut Memory<E>, game: &Game) -> Self {
        let frame = Frame {
            eval: None,
            context: Context::ROOT,
            killer: None,
            refutations: 0,
            excluded: None,
            must_move: false,
        };
        let root = game.position();
        memory.evaluator.reset(root);
        Self {
            simd,
            shared,
            evaluator: &mut memory.evaluator,
            history: &mut memory.history,
            game: game.clone(),
            frames: [frame; _],
            lines: vec![Vec::new(); MAX_PLY + 1],
            ply: 0,
            horizon: 0,
            root_depth: 0,
            is_basic_mate: !root.them().several() && root.board().by_role(Role::Pawn).is_empty(),
            tablebase_men: shared.knowledge.tablebase.map_or(0, |tablebase| tablebase.max_men()),
            selective_depth: 0,
            nodes: 0,
            reported_nodes: 0,
            next_poll: 0,
            is_aborted: false,
        }
    }

    #[inline(always)]
    fn position(&self) -> &Position {
        self.game.position()
    }

    #[inline(always)]
    fn parameters(&self) -> &'a Parameters {
        if cfg!(feature = "tuning") { &self.shared.parameters } else { &Parameters::DEFAULT }
    }

    #[inline(always)]
    fn ply(&self) -> usize {
        self.ply.into()
    }

    #[inline(always)]
    fn frame(&mut self) -> &mut Frame {
        &mut self.frames[usize::from(self.ply)]
    }

    #[inline(always)]
    fn context(&self) -> Context {
        self.frames[self.ply()].context
    }

    #[inline(always)]
    fn picker(&mut self, table_move: Option<Move>, killer: Option<Move>) -> Picker<S> {
        self.frame().context.threats = self.position().threatened_by(!self.position().turn());
        Picker::new(self.simd, table_move, killer, self.context())
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) {
        let position = self.game.position();
        self.evaluator.push_move(position, mv);
        let arrival = Arrival::new(position, mv);
        self.game.make(mv);
        self.descend(arrival);
    }

    #[inline(always)]
    fn descend(&mut self, arrival: Arrival) {
        self.shared.table.prefetch(self.position().key());
        let context = self.context().after(arrival);
        self.ply += 1;
        self.nodes += 1;
        self.frame().context = context;
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.ply -= 1;
        if self.game.undo() != Some(Move::NULL) {
            self.evaluator.pop();
        }
    }

    #[inline(always)]
    fn evaluate(&mut self) -> i32 {
        let mut eval = self.evaluator.evaluate(self.game.position());
        if let Some(handicap) = self.shared.handicap {
            eval = eval.saturating_add(handicap.error(self.position().key()));
        }
        eval.clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// What searches have shown the evaluation to lack. Asking before evaluating hides the cache misses. Against
    /// a bare king one square tells a win from a dead draw, so like positions say nothing.
    #[inline(always)]
    fn correction(&self) -> i32 {
        let position = self.position();
        let has_bare_king = !position.us().several() | !position.them().several();
        if has_bare_king { 0 } else { self.history.correction(position, self.context()) }
    }

    /// An evaluation, faded as the 50-move rule nears, with its correction. In a basic mate the fading would
    /// outweigh real progress: the table's older, less faded scores would lure the search round in circles.
    #[inline(always)]
    fn corrected(&self, eval: i32, correction: i32) -> i32 {
        if self.is_basic_mate {
            return eval;
        }
        let faded = eval * (256 - self.position().halfmove_clock().min(100) as i32) / 256;
        (faded + correction).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline(always)]
    fn is_draw(&self) -> bool {
        let position = self.position();
        self.game.is_repetition(self.ply())
            || position.is_fifty_moves()
            || position.is_insufficient_material()
    }

    /// Makes `mv`, and the line below it, this ply's principal variation.
    fn adopt_line(&mut self, mv: Move) {
        let [line, below, ..] = &mut self.lines[usize::from(self.ply)..] else { unreachable!("two lines") };
        line.clear();
        line.push(mv);
        line.extend_from_slice(below);
    }

    /// Whether the search must end. It is asked before each move is made.
    #[inline(always)]
    fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.is_aborted
    }

    #[cold]
    fn poll(&mut self) {
        let Shared { limits, timer, has_ended, .. } = self.shared;
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.all_nodes());
        // The first iteration is so short that it is worth finishing even with no time left.
        let may_be_hurried = self.root_depth > 1 || self.nodes > 4 * POLL_INTERVAL;
        let is_late = !limits.is_pondering() && timer.is_past_deadline();
        self.is_aborted |= nodes_left == 0
            || has_ended.load(Relaxed)
            || may_be_hurried && (is_late || limits.stop.is_requested());
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
    }

    /// The nodes of all threads.
    pub(crate) fn all_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}
