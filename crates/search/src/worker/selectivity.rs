//! The techniques that make the search uneven: what is pruned, reduced and extended.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    sync::LazyLock,
};

use fearless_simd::Simd;
use schlagwerk_eval::Evaluator;
use schlagwerk_position::{Move, Role, Stage};

use super::{Worker, node::Node};
use crate::{Bound, Parameters, history::Arrival, picker::Picker, score::is_decisive};

/// Reductions are worked out in fractions of a ply.
const PLY: i32 = 1024;

/// A lead that leaves nothing to look for but the mate.
const HOPELESS: i32 = 1500;

/// 32 times the natural logarithms, so that a product of two is in fractions of a ply.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()).round() as i32));

/// The later a move comes and the deeper the search, the less depth it gets.
#[inline]
fn base_reduction(parameters: &Parameters, depth: i32, number: usize) -> i32 {
    let logarithms = &*LOGARITHMS;
    let product = logarithms[depth.clamp(0, 63) as usize] * logarithms[number.min(63)];
    parameters.reduction_base + product * parameters.reduction_slope / PLY
}

/// A move about to be searched.
pub(super) struct Candidate {
    mv: Move,
    /// Its place in the order, from 1.
    number: usize,
    is_quiet: bool,
    history: i32,
    base_reduction: i32,
    pub(super) extension: i32,
}

impl Node {
    /// Internal iterative reduction (IIR): an important node with no move from the table is badly ordered, and is
    /// better searched shallowly now and properly next time.
    pub(super) fn lacks_guidance(&self) -> bool {
        self.depth >= 4
            && (self.is_principal || self.expects_cutoff)
            && self.excluded.is_none()
            && self.table_move().is_none()
    }
}

impl<E: Evaluator, S: Simd> Worker<'_, E, S> {
    /// Settles a null-window node without trying its moves, if its evaluation is far from the window.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> ControlFlow<i32> {
        // Where even the best defence is hopeless, what matters is a quiet mate, which no evaluation shows.
        let may_hide_mate = node.beta < -HOPELESS && 3 * i32::from(self.ply) < self.root_depth;
        let is_exempt =
            node.is_principal || node.excluded.is_some() || self.frame().must_move || may_hide_mate;
        let Some(eval) = node.eval.filter(|_| !is_exempt && !is_decisive(node.beta)) else {
            return Continue(());
        };
        let better_guess = node
            .entry
            .filter(|entry| !is_decisive(entry.score) && (entry.is_at_least(eval) || entry.is_at_most(eval)));
        let estimate = better_guess.map_or(eval, |entry| entry.score);
        self.reverse_futility(node, estimate)?;
        self.razor(node, estimate)?;
        self.null_move(node, estimate)?;
        self.probable_cut(node, eval)
    }

    /// ProbCut: a capture that beats beta by much in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probable_cut(&mut self, node: &Node, eval: i32) -> ControlFlow<i32> {
        let margin = self.parameters().probable_cut_margin;
        let bar = node.beta + margin;
        if node.depth < 5 || is_decisive(bar) || node.entry.is_some_and(|entry| entry.score < bar) {
            return Continue(());
        }
        for mv in self.position().moves(Stage::Noisy) {
            if !self.position().exchange_at_least(mv, (bar - eval).max(0)) || self.must_abort() {
                continue;
            }
            self.make(mv);
            let mut score = -self.quiesce::<false>(-bar, 1 - bar);
            if score >= bar {
                score = -self.search::<false>(node.depth - 4, -bar, 1 - bar, !node.expects_cutoff);
            }
            self.unmake();
            if score >= bar {
                return Break(if is_decisive(score) { score } else { score - margin });
            }
        }
        Continue(())
    }

    /// Reverse futility pruning (RFP): so far ahead that no reply within the remaining depth is likely to matter.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node, estimate: i32) -> ControlFlow<i32> {
        let plies = node.depth - i32::from(node.is_improving);
        let margin =
            self.parameters().reverse_futility_base + self.parameters().reverse_futility_per_ply * plies;
        if node.depth <= 8 && estimate - margin >= node.beta {
            Break(estimate.midpoint(node.beta))
        } else {
            Continue(())
        }
    }

    /// So far behind that only captures could help.
    #[inline(always)]
    fn razor(&mut self, node: &Node, estimate: i32) -> ControlFlow<i32> {
        let margin = self.parameters().razor_base + self.parameters().razor_per_ply * node.depth;
        if node.depth <= 3 && estimate + margin < node.alpha && node.alpha < HOPELESS {
            let score = self.quiesce::<false>(node.alpha, node.beta);
            if score <= node.alpha {
                return Break(score);
            }
        }
        Continue(())
    }

    /// Null-move pruning (NMP): still ahead after passing. With only pawns, passing may be better than any move, so it is not tried.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, estimate: i32) -> ControlFlow<i32> {
        let position = self.position();
        let follows_pass = self.game.moves().next_back() == Some(Move::NULL);
        // Mating a bare king is all about zugzwang, and so are many mate problems.
        let seeks_mate = !position.them().several() || self.shared.limits.mate.is_some();
        let is_safe = self.has_pieces() && !seeks_mate && !follows_pass;
        if node.depth < 3 || estimate < node.beta || !is_safe || self.must_abort() || !self.game.make_null() {
            return Continue(());
        }

        self.descend(Arrival::NONE);
        let for_lead = (estimate - node.beta) / self.parameters().null_move_lead_per_ply;
        let reduction = 4 + node.depth / 4 + for_lead.min(3);
        let score =
            -self.search::<false>(node.depth - reduction, -node.beta, -node.alpha, !node.expects_cutoff);
        self.unmake();
        match score {
            _ if score < node.beta || node.depth >= 12 && self.is_zugzwang(node, reduction) => Continue(()),
            _ if is_decisive(score) => Break(node.beta),
            _ => Break(score),
        }
    }

    /// Whether the mover has more than king and pawns. If not, its moves are few, and any may be the only one that
    /// holds.
    #[inline(always)]
    pub(super) fn has_pieces(&self) -> bool {
        (self.position().us() - self.position().board().by_role(Role::Pawn)).several()
    }

    /// Whether, though a pass holds, no real move does. Unasked, that would stay hidden at any depth.
    fn is_zugzwang(&mut self, node: &Node, reduction: i32) -> bool {
        self.frame().must_move = true;
        let score =
            self.search::<false>((node.depth - reduction).max(node.depth / 2), node.alpha, node.beta, false);
        self.frame().must_move = false;
        score < node.beta
    }

    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, mv: Move, number: usize) -> Candidate {
        let position = self.position();
        let is_quiet = !position.is_noisy(mv);
        let history = if is_quiet {
            self.history.quiet(position, self.context(), mv)
        } else {
            self.history.noisy(position, mv)
        };
        Candidate {
            mv,
            number,
            is_quiet,
            history,
            base_reduction: base_reduction(self.parameters(), node.depth, number),
            extension: 0,
        }
    }

    /// Futility for a whole node: if it is so far behind that its quiet moves need not even be generated, the
    /// most that they are taken to score.
    #[inline(always)]
    pub(super) fn futile_bound(&self, node: &Node) -> Option<i32> {
        let best_case = node.eval? + self.parameters().node_futility_per_ply * node.depth;
        let is_minor = !node.is_principal && node.excluded.is_none() && node.depth <= 3;
        let is_futile = best_case <= node.alpha && !is_decisive(node.alpha);
        (self.shared.is_selective
            && is_minor
            && is_futile
            && self.has_pieces()
            && self.position().has_moves())
        .then_some(best_case)
    }

    /// Whether to pass over a move: for coming late (LMP), for a bad history, for being futile, or for losing
    /// an exchange (SEE). It may tell the picker to pass over all further quiet moves.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node,
        candidate: &Candidate,
        alpha: i32,
        picker: &mut Picker<S>,
    ) -> bool {
        let (position, parameters, depth) = (self.position(), self.parameters(), node.depth);
        // Only a shorter mate beats a mate, and no margin says anything about that.
        if !self.shared.is_selective || !self.has_pieces() || alpha > 0 && is_decisive(alpha) {
            return false;
        }
        if !candidate.is_quiet {
            return depth <= 8
                && picker.is_past_winning()
                && !position.exchange_at_least(candidate.mv, -parameters.capture_loss_per_ply * depth);
        }
        if candidate.number as i32 >= (4 + depth * depth) >> i32::from(!node.is_improving) {
            picker.skip_quiets();
        }
        let for_history = candidate.history / parameters.history_per_pruning_ply;
        let reduced_depth = (depth - candidate.base_reduction / PLY + for_history).max(0);
        let margin = parameters.futility_base + parameters.futility_per_ply * reduced_depth;
        let is_futile = reduced_depth <= 7 && node.eval.is_some_and(|eval| eval + margin <= alpha);
        if is_futile && !position.gives_check(candidate.mv) {
            picker.skip_quiets();
            return true;
        }
        if depth <= 4 && candidate.history < -parameters.bad_history_per_ply * depth {
            if picker.is_past_killer() {
                picker.skip_quiets();
            }
            return true;
        }
        let greatest_loss = parameters.quiet_loss_per_square_ply * reduced_depth * reduced_depth;
        self.context().exposes(candidate.mv) && !position.exchange_at_least(candidate.mv, -greatest_loss)
    }

    /// Singular extension: the table's move is searched deeper if all others fall well short of it. If
    /// another one reaches beta too, the node is settled.
    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node, mv: Move) -> ControlFlow<i32, i32> {
        let is_deep =
            self.shared.is_selective && node.depth >= 6 && (self.ply() as i32) < 2 * self.root_depth;
        let Some(entry) = node.entry.filter(|entry| is_deep && entry.mv == Some(mv)) else {
            return Continue(0);
        };
        let bar = entry.score - self.parameters().singular_margin * node.depth / 16;
        if entry.depth < node.depth - 3
            || entry.bound == Bound::Upper
            || is_decisive(entry.score)
            || is_decisive(bar - 1)
        {
            return Continue(0);
        }
        self.frame().excluded = Some(mv);
        let others = self.search::<false>((node.depth - 1) / 2, bar - 1, bar, node.expects_cutoff);
        self.frame().excluded = None;
        let is_far_short = others < bar - self.parameters().double_extension_margin;
        match others {
            _ if others < bar => Continue(1 + i32::from(!node.is_principal && is_far_short)),
            _ if bar >= node.beta => Break(bar),
            _ if entry.score >= node.beta || node.expects_cutoff => Continue(-1),
            _ => Continue(0),
        }
    }

    /// Late-move reduction (LMR), in plies, for the move that has just been made.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, candidate: &Candidate) -> i32 {
        if !self.shared.is_selective
            || node.depth < 3
            || candidate.number <= 1 + usize::from(node.is_principal)
        {
            return 0;
        }
        let parameters = self.parameters();
        let flag = |condition: bool, size: i32| i32::from(condition) * size;
        let more = flag(node.expects_cutoff, parameters.cut_node_reduction)
            + flag(!node.is_improving, parameters.worsening_reduction)
            + flag(self.frames[self.ply()].refutations > 3, parameters.refuted_reduction);
        let less = flag(node.was_principal, parameters.principal_relief)
            + flag(self.position().is_check(), parameters.check_relief)
            + flag(!candidate.is_quiet, parameters.capture_relief);
        (candidate.base_reduction + more - less - candidate.history / parameters.history_per_relief) / PLY
    }

    pub(super) fn root_reduction(&self, mv: Move, depth: i32, tried: usize) -> i32 {
        let is_forcing = self.position().is_noisy(mv) || self.position().gives_check(mv);
        if !self.shared.is_selective || tried < 3 || is_forcing {
            0
        } else {
            base_reduction(self.parameters(), depth, tried) / PLY - 1
        }
    }
}
