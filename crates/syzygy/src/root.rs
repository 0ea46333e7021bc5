//! Verdicts under the fifty-move rule, and the moves that an engine may choose from.

use std::cmp::Reverse;

use schlagwerk_position::{Game, Move, Position};

use crate::{
    error::Error,
    probe::{lengthen, zeroes_clock},
    tablebase::Tablebase,
    wdl::{FIFTY_MOVES, Wdl},
};

/// Above any DTZ plus a clock that matters.
const TOP_RANK: i32 = 1 << 20;

/// What best play gives the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The result, with the halfmove clock as it stands. If clock and DTZ add up to exactly 100 and the clock
    /// is not zero, a table's rounding may hide that the fifty-move rule draws.
    pub wdl: Wdl,
    /// The distance to zeroing, as [`Tablebase::dtz`] counts it.
    pub dtz: i32,
}

/// A legal move, and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// What it gives the side that plays it. The move itself counts as one ply.
    pub verdict: Verdict,
    /// Higher is better, and a draw has 0. An engine that always plays some move of the highest rank wins
    /// every won position within the fifty-move rule, and never loses a drawn one.
    pub rank: i32,
}

impl Tablebase {
    /// The result and the distance to zeroing, heeding the position's halfmove clock.
    ///
    /// # Errors
    /// As [`Self::dtz`].
    pub fn verdict(&self, position: &Position) -> Result<Verdict, Error> {
        let dtz = self.dtz(position)?;
        let clock = if position.is_checkmate() { 0 } else { position.halfmove_clock() };
        Ok(Verdict { wdl: Wdl::from_dtz(dtz, clock), dtz })
    }

    /// Every legal move, from the best: the quickest win or the slowest loss comes first. A move that repeats
    /// a position for the third time is a draw.
    ///
    /// # Errors
    /// As [`Self::dtz`].
    pub fn rank_moves(&self, game: &Game) -> Result<Vec<RankedMove>, Error> {
        let position = game.position();
        self.wdl(position)?;
        let must_progress = has_repeated(game.clone());
        let mut game = game.clone();
        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            game.make(mv);
            let after = game.position();
            let (dtz, clock) = if after.is_checkmate() {
                (1, 0)
            } else if zeroes_clock(position, mv) {
                ((-self.wdl(after)?).dtz_of_zeroing_move(), 0)
            } else if game.repetitions() >= 3 {
                (0, 0)
            } else {
                (lengthen(-self.dtz(after)?, 1), position.halfmove_clock().min(FIFTY_MOVES as u32))
            };
            let verdict = Verdict { wdl: Wdl::from_dtz(dtz, clock), dtz };
            moves.push(RankedMove { mv, verdict, rank: rank(dtz, clock as i32, must_progress) });
            game.undo();
        }
        moves.sort_by_cached_key(|ranked| {
            (Reverse(ranked.rank), ranked.verdict.dtz, !position.after(ranked.mv).is_checkmate())
        });
        Ok(moves)
    }
}

/// Far from the fifty-move limit all wins rank alike, as do all losses, which leaves a search free to go by the
/// distance to mate. Near it, only the distance to zeroing counts.
fn rank(dtz: i32, clock: i32, must_progress: bool) -> i32 {
    let clock_at_zeroing = clock + dtz.abs();
    match dtz.signum() {
        // One ply is kept in hand, for the tables' rounding.
        1 if clock_at_zeroing < FIFTY_MOVES && !must_progress => TOP_RANK,
        1 => TOP_RANK - clock_at_zeroing,
        // A winner without tables may take much longer than it need.
        -1 if clock_at_zeroing + dtz.abs() < FIFTY_MOVES => -TOP_RANK,
        -1 => clock_at_zeroing - TOP_RANK,
        _ => 0,
    }
}

/// Whether some position has come twice since the clock was zeroed, so that dawdling risks a third time.
fn has_repeated(mut game: Game) -> bool {
    while game.repetitions() < 2 {
        if game.position().halfmove_clock() == 0 || game.undo().is_none() {
            return false;
        }
    }
    true
}
