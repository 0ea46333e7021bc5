//! Making, copying, comparing and pickling boards.

use pyo3::{
    intern,
    prelude::*,
    types::{PyBool, PyDict, PyTuple},
};
use schlagwerk_position::{self as chess, Bitboard, Color, Position, Square};

use super::{Access, BaseBoard, Board, Contents, is_subclassed};
use crate::{
    convert::{At, Flag, Mask, Side, comparison, value_error},
    moves::AnyMove,
    rules::{Fields, State, board_fen, parse_board},
};

const STARTING_BOARD_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
pub(super) const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The board's FEN, the turn, the castling rights, the en passant square and the counters.
type Snapshot<Turn, Rights, Skipped> = (String, Turn, Rights, Option<Skipped>, i64, i64);

fn snapshot(state: &State) -> Snapshot<bool, u64, usize> {
    let Fields { castling_rights, promoted, halfmove_clock, fullmove_number, turn, ep_square, .. } =
        *state.fields();
    let (pieces, skipped) = (board_fen(state.board(), promoted), ep_square.map(Square::index));
    (pieces, turn == Color::White, castling_rights.0, skipped, halfmove_clock, fullmove_number)
}

fn restored(snapshot: Snapshot<Side, Mask, At>, chess960: bool) -> PyResult<State> {
    let (pieces, Side(turn), Mask(castling_rights), skipped, halfmove_clock, fullmove_number) = snapshot;
    let ((board, promoted), ep_square) = (parse_board(&pieces).map_err(value_error)?, skipped.map(|at| at.0));
    Ok(State::new(
        board,
        Fields { castling_rights, promoted, halfmove_clock, fullmove_number, turn, ep_square, chess960 },
    ))
}

fn chess960_start(scharnagl: i64) -> PyResult<Position> {
    let position = usize::try_from(scharnagl).ok().and_then(Position::chess960);
    position.ok_or_else(|| value_error("a Chess960 number is from 0 to 959"))
}

#[pymethods]
impl BaseBoard {
    /// The arguments are for `__init__`, which a subclass may give others.
    #[new]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(board_fen=STARTING_BOARD_FEN)")]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> Self {
        Self::holding(Contents::empty())
    }

    #[pyo3(signature = (board_fen = Some(STARTING_BOARD_FEN)))]
    fn __init__(slf: &Bound<'_, Self>, board_fen: Option<&str>) -> PyResult<()> {
        board_fen.map_or_else(|| Self::clear_board(slf), |fen| Self::set_board_fen(slf, fen))
    }

    /// Puts the pieces on their first squares.
    fn reset_board(slf: &Bound<'_, Self>) -> PyResult<()> {
        Self::set_board_fen(slf, STARTING_BOARD_FEN)
    }

    /// Removes all pieces.
    fn clear_board(slf: &Bound<'_, Self>) -> PyResult<()> {
        slf.rearrange(|board, fields| (*board, fields.promoted) = (chess::Board::EMPTY, Bitboard::EMPTY))
    }

    /// Places the pieces of a Chess960 start position, by its number from 0 to 959.
    fn set_chess960_pos(slf: &Bound<'_, Self>, scharnagl: i64) -> PyResult<()> {
        let start = chess960_start(scharnagl)?;
        slf.rearrange(|board, fields| (*board, fields.promoted) = (start.board().clone(), Bitboard::EMPTY))
    }

    /// An independent board.
    fn copy<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let copy = slf.get_type().call1((slf.py().None(),))?.cast_into::<Self>()?;
        let state = slf.contents().state.clone();
        copy.contents().state = state;
        Ok(copy)
    }

    /// Two `Board`s are equal if their FENs are; otherwise only the pieces count.
    fn __eq__(slf: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> Py<PyAny> {
        let is_equal = |other: &Bound<'_, Self>| {
            let (ours, theirs) = (&slf.contents().state, &other.contents().state);
            let counters = |state: &State| (state.fields().halfmove_clock, state.fields().fullmove_number);
            ours.board() == theirs.board()
                && (!slf.is_instance_of::<Board>()
                    || !other.is_instance_of::<Board>()
                    || counters(ours) == counters(theirs) && ours.identity() == theirs.identity())
        };
        comparison(slf.py(), other.cast().ok().map(|other| slf.is(other) || is_equal(other)))
    }

    /// The castling mode, the state, and each move with the state before it.
    fn _save<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (state, history) = slf.contents().detached();
        let moves =
            history.latest(usize::MAX).into_iter().map(|entry| (snapshot(&entry.state), entry.action));
        (state.fields().chess960, snapshot(&state), moves.collect::<Vec<_>>()).into_pyobject(slf.py())
    }

    fn _restore(
        slf: &Bound<'_, Self>,
        chess960: bool,
        state: Snapshot<Side, Mask, At>,
        moves: Vec<(Snapshot<Side, Mask, At>, AnyMove)>,
    ) -> PyResult<()> {
        let mut contents = Contents::new(restored(state, chess960)?);
        for (before, AnyMove(action)) in moves {
            contents.history.append(restored(before, chess960)?, action);
        }
        let replaced = std::mem::replace(&mut *slf.contents(), contents);
        drop(replaced);
        Ok(())
    }
}

impl Board {
    #[inline(always)]
    fn initializer(contents: Contents) -> PyClassInitializer<Self> {
        PyClassInitializer::from(BaseBoard::holding(contents)).add_subclass(Self)
    }

    /// A board of the same class with other contents.
    #[inline(always)]
    fn sibling<'py>(slf: &Bound<'py, Self>, contents: Contents) -> PyResult<Bound<'py, Self>> {
        if !is_subclassed(slf) {
            return Bound::new(slf.py(), Self::initializer(contents));
        }
        let sibling = slf.get_type().call1((slf.py().None(),))?.cast_into::<Self>()?;
        let replaced = std::mem::replace(&mut *sibling.contents(), contents);
        drop(replaced);
        Ok(sibling)
    }

    /// A copy with the whole move stack, or with at most `limit` moves of it.
    #[inline(always)]
    pub(crate) fn duplicate<'py>(slf: &Bound<'py, Self>, limit: Option<usize>) -> PyResult<Bound<'py, Self>> {
        let list = slf.list().filter(|_| limit != Some(0));
        let list = list
            .map(|list| list.get_slice(list.len().saturating_sub(limit.unwrap_or(usize::MAX)), list.len()));
        let source = slf.contents();
        let history = limit.map_or_else(|| source.history.clone(), |limit| source.history.truncated(limit));
        let contents = Contents { state: source.state.clone(), history, list: list.map(Bound::unbind) };
        drop(source);
        Self::sibling(slf, contents)
    }

    pub(super) fn replace_state(slf: &Bound<'_, Self>, state: State) -> PyResult<()> {
        slf.contents().state = state;
        if is_subclassed(slf) {
            slf.call_method0(intern!(slf.py(), "clear_stack")).map(drop)
        } else {
            slf.clear_stack()
        }
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(fen=STARTING_FEN, *, chess960=False)")]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> PyClassInitializer<Self> {
        Self::initializer(Contents::empty())
    }

    #[pyo3(signature = (fen = Some(STARTING_FEN), *, chess960 = Flag(false)))]
    fn __init__(slf: &Bound<'_, Self>, fen: Option<&str>, chess960: Flag) -> PyResult<()> {
        slf.contents().state.edit(|_, fields| fields.chess960 = chess960.0);
        match (fen, is_subclassed(slf)) {
            (None, false) => Self::clear(slf),
            (Some(fen), false) => Self::set_fen(slf, fen),
            (None, true) => slf.call_method0("clear").map(drop),
            (Some(STARTING_FEN), true) => slf.call_method0("reset").map(drop),
            (Some(fen), true) => slf.call_method1("set_fen", (fen,)).map(drop),
        }
    }

    /// Sets the start position.
    fn reset(slf: &Bound<'_, Self>) -> PyResult<()> {
        Self::set_fen(slf, STARTING_FEN)
    }

    /// Removes all pieces and rights, and gives White the first move.
    fn clear(slf: &Bound<'_, Self>) -> PyResult<()> {
        let chess960 = slf.contents().state.fields().chess960;
        Self::replace_state(slf, State::new(chess::Board::EMPTY, Fields { chess960, ..Fields::CLEARED }))
    }

    /// Sets a Chess960 start position by its number, from 0 to 959.
    fn set_chess960_pos(slf: &Bound<'_, Self>, scharnagl: i64) -> PyResult<()> {
        let start = chess960_start(scharnagl)?;
        let fields = Fields { castling_rights: start.castling_rooks(), chess960: true, ..Fields::CLEARED };
        Self::replace_state(slf, State::new(start.board().clone(), fields))
    }

    /// An independent board. `stack` says whether it has the move stack, or how many moves of it.
    #[pyo3(signature = (*, stack = None), text_signature = "($self, *, stack=True)")]
    fn copy<'py>(slf: &Bound<'py, Self>, stack: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, Self>> {
        let limit = stack.filter(|stack| !stack.is(PyBool::new(slf.py(), true)));
        Self::duplicate(slf, limit.map(|limit| limit.extract()).transpose()?)
    }

    /// The board before the first move of the stack.
    fn root<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let (mut state, mut history) = slf.contents().detached();
        while history.pop(&mut state).is_some() {}
        Self::sibling(slf, Contents::new(state))
    }

    /// Reverses the ranks and swaps the colours, with their rights and the turn.
    fn apply_mirror(slf: &Bound<'_, Self>) -> PyResult<()> {
        BaseBoard::apply_mirror(slf.base())?;
        slf.rearrange(|_, fields| {
            fields.turn = !fields.turn;
            fields.castling_rights = fields.castling_rights.flipped();
            fields.ep_square = fields.ep_square.map(|square| square.relative_to(Color::Black));
        })
    }
}
