//! Legal moves: each piece's reachable squares, cut down by the cached checkers and pins.

mod generator;
mod list;
mod piece_moves;
mod stage;
mod targets;

use core::mem::MaybeUninit;

use fearless_simd::{Simd, dispatch};
use generator::{Counter, Finder};
use list::ListWriter;
pub use list::{MAX_MOVES, MOVE_SLOTS, MoveList};
pub use piece_moves::{PieceMoves, PieceMovesIter};
pub use stage::Stage;

use crate::{Move, Position, Role, SimdLevel, attacks};

impl Position {
    /// The legal moves, in an order that depends on the position alone.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        self.moves(Stage::All)
    }

    /// The legal moves of one stage.
    ///
    /// ```
    /// use schlagwerk_position::{Position, Stage};
    ///
    /// let position: Position = "4k3/8/8/3p4/4P3/8/8/4K3 w".parse()?;
    /// assert_eq!(position.moves(Stage::Noisy)[0].to_string(), "e4d5");
    /// assert_eq!(position.moves(Stage::Quiet).len(), 6);
    /// # Ok::<(), schlagwerk_position::FenError>(())
    /// ```
    #[inline(never)]
    pub fn moves(&self, stage: Stage) -> MoveList {
        list::built_in_place(move |list| self.fill_moves(stage, list))
    }

    /// Replaces the contents of `list` with the legal moves of one stage.
    #[inline(always)]
    pub fn fill_moves(&self, stage: Stage, list: &mut MoveList) {
        list::refill(list, |slots| self.write_moves(stage, slots));
    }

    /// [`Self::fill_moves`] for callers that have dispatched already: it is inlined into their code.
    #[inline(always)]
    pub fn fill_moves_with<S: Simd>(&self, simd: S, stage: Stage, list: &mut MoveList) {
        list::refill(
            list,
            #[inline(always)]
            |slots| self.write_moves_with(simd, stage, slots),
        );
    }

    /// Writes the legal moves of one stage into a buffer of your own, and returns their number. The slots
    /// after them may be overwritten, and hold no moves.
    #[inline(always)]
    pub fn write_moves(&self, stage: Stage, slots: &mut [MaybeUninit<Move>; MOVE_SLOTS]) -> usize {
        dispatch!(SimdLevel::detect().token(), simd => match stage {
            Stage::All => self.write_moves_with(simd, Stage::All, slots),
            Stage::Quiet => self.write_moves_with(simd, Stage::Quiet, slots),
            noisy => self.write_moves_with(simd, noisy, slots),
        })
    }

    #[inline(always)]
    fn write_moves_with<S: Simd>(
        &self,
        simd: S,
        stage: Stage,
        slots: &mut [MaybeUninit<Move>; MOVE_SLOTS],
    ) -> usize {
        self.generate(stage, ListWriter::new(simd, slots, !stage.has_quiets())).len()
    }

    /// The number of legal moves, without listing them.
    pub fn count_moves(&self) -> usize {
        dispatch!(SimdLevel::detect().token(), _ => self.generate(Stage::All, Counter(0)).0)
    }

    /// Whether there is a legal move. It stops at the first group of pieces that has one.
    #[inline]
    pub fn has_moves(&self) -> bool {
        // Nearly always some free pawn, rook or queen can step forward, or some rook or queen back.
        let (free, turn) = (self.us() - self.pinned(), self.turn());
        let (pawns, straight) = (self.board.by_role(Role::Pawn) & free, self.board.straight_sliders() & free);
        let steps = ((pawns | straight).forward(turn) | straight.forward(!turn)) - self.board.occupied();
        steps.only_if(!self.is_check()).any() || self.finds_move()
    }

    /// In check, and in endings, the king is the likeliest to have a move.
    fn finds_move(&self) -> bool {
        let steps = attacks::king(self.king(self.turn())) - self.us();
        steps.into_iter().any(|to| self.is_safe_step(to)) || self.generate(Stage::All, Finder(false)).0
    }
}
