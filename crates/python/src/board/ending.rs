//! Whether and how the game is over.

use pyo3::{intern, prelude::*, sync::PyOnceLock, types::IntoPyDict};
use schlagwerk_position::Color;

use super::{Access, Board, is_subclassed};
use crate::{
    convert::{Flag, Side},
    rules::Termination,
};

fn termination(board: &Bound<'_, Board>, claim_draw: bool) -> Option<Termination> {
    let contents = board.settled();
    contents.state.termination(&contents.history, claim_draw)
}

/// Calls `outcome`, which a subclass may have replaced.
fn own_outcome<'py>(board: &Bound<'py, Board>, claim_draw: Flag) -> PyResult<Bound<'py, PyAny>> {
    if !is_subclassed(board) {
        return Board::outcome(board, claim_draw);
    }
    let py = board.py();
    board.call_method(
        intern!(py, "outcome"),
        (),
        Some(&[(intern!(py, "claim_draw"), claim_draw.0)].into_py_dict(py)?),
    )
}

#[pymethods]
impl Board {
    /// How the game has ended, if it has. With `claim_draw`, draws that can be claimed count.
    #[pyo3(signature = (*, claim_draw = Flag(false)))]
    fn outcome<'py>(slf: &Bound<'py, Self>, claim_draw: Flag) -> PyResult<Bound<'py, PyAny>> {
        static NUMBERED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = slf.py();
        let Some(termination) = termination(slf, claim_draw.0) else { return Ok(py.None().into_bound(py)) };
        let winner =
            (termination == Termination::Checkmate).then(|| slf.contents().state.turn() == Color::Black);
        NUMBERED.import(py, "schlagwerk._verdicts", "_numbered_outcome")?.call1((termination as u8, winner))
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = Flag(false)))]
    fn is_game_over(slf: &Bound<'_, Self>, claim_draw: Flag) -> PyResult<bool> {
        if is_subclassed(slf) {
            return Ok(!own_outcome(slf, claim_draw)?.is_none());
        }
        Ok(termination(slf, claim_draw.0).is_some())
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on.
    #[pyo3(signature = (*, claim_draw = Flag(false)))]
    fn result<'py>(slf: &Bound<'py, Self>, claim_draw: Flag) -> PyResult<Bound<'py, PyAny>> {
        let (py, outcome) = (slf.py(), own_outcome(slf, claim_draw)?);
        if outcome.is_none() {
            Ok(intern!(py, "*").clone().into_any())
        } else {
            outcome.call_method0(intern!(py, "result"))
        }
    }

    /// Whether the side to move is mated.
    fn is_checkmate(slf: &Bound<'_, Self>) -> bool {
        slf.settled().state.is_checkmate()
    }

    /// Whether the side to move has no move, and is not in check.
    fn is_stalemate(slf: &Bound<'_, Self>) -> bool {
        let state = &slf.settled().state;
        state.checkers().is_empty() && !state.has_legal_moves()
    }

    /// Whether neither side has the pieces to mate.
    fn is_insufficient_material(slf: &Bound<'_, Self>) -> bool {
        slf.contents().state.is_insufficient_material()
    }

    /// Whether a side lacks the pieces to mate, however the other helps.
    fn has_insufficient_material(slf: &Bound<'_, Self>, color: Side) -> bool {
        slf.contents().state.has_insufficient_material(color.0)
    }

    /// Whether the 50-move rule applies now.
    fn is_fifty_moves(slf: &Bound<'_, Self>) -> bool {
        slf.settled().state.has_run_for(100)
    }

    /// Whether the 75-move rule ends the game.
    fn is_seventyfive_moves(slf: &Bound<'_, Self>) -> bool {
        slf.settled().state.has_run_for(150)
    }

    /// Whether the position has occurred this often.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(slf: &Bound<'_, Self>, count: i64) -> bool {
        let contents = slf.settled();
        contents.state.occurrences(&contents.history) as i64 >= count
    }

    /// Whether the position has occurred five times.
    fn is_fivefold_repetition(slf: &Bound<'_, Self>) -> bool {
        Self::is_repetition(slf, 5)
    }

    /// Whether the 50-move rule applies now, or would after some move.
    fn can_claim_fifty_moves(slf: &Bound<'_, Self>) -> bool {
        slf.settled().state.can_claim_fifty_moves()
    }

    /// Whether the position has occurred three times, or one would have after some move.
    fn can_claim_threefold_repetition(slf: &Bound<'_, Self>) -> bool {
        let contents = slf.settled();
        contents.state.can_claim_threefold_repetition(&contents.history)
    }

    /// Whether either kind of draw can be claimed.
    fn can_claim_draw(slf: &Bound<'_, Self>) -> bool {
        Self::can_claim_fifty_moves(slf) || Self::can_claim_threefold_repetition(slf)
    }
}
