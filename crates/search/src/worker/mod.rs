//! One thread's search: its state, and the steps that all parts share.

mod node;
mod quiescence;
mod root;
mod selectivity;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;
use schlagwerk_eval::Evaluator;
use schlagwerk_position::{Game, Move, Position};

use crate::{
    Limits,
    history::{Arrival, Context, History},
    score::{MAX_EVAL, MAX_PLY},
    table::Table,
    timer::Timer,
};

/// What the threads of one search share.
pub(crate) struct Shared<'a> {
    pub(crate) table: &'a Table,
    pub(crate) limits: &'a Limits,
    pub(crate) timer: Timer,
    pub(crate) lines: usize,
    pub(crate) is_selective: bool,
    /// Set when the main thread is done.
    pub(crate) has_ended: AtomicBool,
    pub(crate) nodes: AtomicU64,
}

/// What one thread keeps from search to search.
#[derive(Clone, Debug)]
pub(crate) struct Memory<E> {
    pub(crate) evaluator: E,
    pub(crate) history: History,
}

/// What is known at one ply of the current line.
#[derive(Clone, Debug)]
struct Frame {
    /// The corrected static evaluation; `None` in check.
    eval: Option<i32>,
    context: Context,
    killer: Option<Move>,
    /// A move to leave out, while it is tested for being the only good one.
    excluded: Option<Move>,
    principal_variation: ArrayVec<Move, MAX_PLY>,
}

/// How often, in nodes, the clock and the signals are looked at.
const POLL_INTERVAL: u64 = 1024;

pub(crate) struct Worker<'a, E> {
    shared: &'a Shared<'a>,
    evaluator: &'a mut E,
    history: &'a mut History,
    game: Game,
    frames: Vec<Frame>,
    /// The plies since the root.
    ply: usize,
    root_depth: i32,
    selective_depth: usize,
    nodes: u64,
    /// How many of them are in the shared count.
    reported_nodes: u64,
    next_poll: u64,
    /// Once this is set, no score means anything and none is stored.
    is_aborted: bool,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    pub(crate) fn new(shared: &'a Shared<'a>, memory: &'a mut Memory<E>, game: &Game) -> Self {
        let frame = Frame {
            eval: None,
            context: Context::ROOT,
            killer: None,
            excluded: None,
            principal_variation: ArrayVec::new(),
        };
        memory.evaluator.reset(game.position());
        Self {
            shared,
            evaluator: &mut memory.evaluator,
            history: &mut memory.history,
            game: game.clone(),
            frames: vec![frame; MAX_PLY + 2],
            ply: 0,
            root_depth: 0,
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
    fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.ply]
    }

    #[inline(always)]
    fn context(&self) -> Context {
        self.frames[self.ply].context
    }

    /// Starts to load a move's bucket, which takes longer than all else at a node unless it is begun early.
    #[inline(always)]
    fn prefetch(&self, mv: Option<Move>) {
        if let Some(mv) = mv {
            self.shared.table.prefetch(self.position().key_after(mv));
        }
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) {
        let position = self.game.position();
        self.evaluator.push(&position.changes(mv));
        let arrival = Arrival::new(position, mv);
        self.game.make(mv);
        self.descend(arrival);
    }

    #[inline(always)]
    fn descend(&mut self, arrival: Arrival) {
        let context = self.context().after(arrival);
        self.ply += 1;
        self.nodes += 1;
        self.frame().context = context;
        self.frame().principal_variation.clear();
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
        self.evaluator.evaluate(self.game.position()).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// An evaluation, faded as the 50-move rule nears and corrected by what searches have shown.
    #[inline(always)]
    fn corrected(&self, eval: i32) -> i32 {
        let faded = eval * (256 - self.position().halfmove_clock().min(100) as i32) / 256;
        (faded + self.history.correction(self.position(), self.context())).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline(always)]
    fn is_draw(&self) -> bool {
        let position = self.position();
        self.game.is_repetition(self.ply) || position.is_fifty_moves() || position.is_insufficient_material()
    }

    /// Makes `mv`, and the line below it, this ply's principal variation.
    fn adopt_line(&mut self, mv: Move) {
        let [frame, child] = &mut self.frames[self.ply..self.ply + 2] else { unreachable!("two frames") };
        frame.principal_variation.clear();
        frame.principal_variation.push(mv);
        frame.principal_variation.extend(child.principal_variation.iter().copied());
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
        let is_late = !limits.signals.is_pondering() && timer.is_past_deadline();
        self.is_aborted |= nodes_left == 0
            || has_ended.load(Relaxed)
            || may_be_hurried && (is_late || limits.signals.is_stopped());
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
    }

    /// The nodes of all threads.
    pub(crate) fn all_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}
