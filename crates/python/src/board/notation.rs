//! FEN, SAN and UCI.

use std::fmt::Write;

use pyo3::{intern, prelude::*, types::PyString};
use schlagwerk_position::{Color, MoveError};

use super::{Access, Board, is_subclassed};
use crate::{
    convert::{Flag, illegal_move, move_error, value_error},
    moves::{AnyMove, parse_uci},
    rules::{Action, State},
};

fn algebraic(state: &State, action: Action, long: bool) -> PyResult<String> {
    state.algebraic(action, long).ok_or_else(|| illegal_move(action, &state.fen()))
}

impl Board {
    /// Calls `parse_san`, which a subclass may have replaced.
    #[inline]
    pub(crate) fn read_san(slf: &Bound<'_, Self>, san: &str) -> PyResult<Action> {
        if is_subclassed(slf) {
            return Ok(slf.call_method1(intern!(slf.py(), "parse_san"), (san,))?.extract::<AnyMove>()?.0);
        }
        Self::parse_san(slf, san)
    }
}

#[pymethods]
impl Board {
    /// The position as FEN. `en_passant` names that square if the capture is `"legal"`, pseudo-legal (`"xfen"`),
    /// or always (`"fen"`).
    #[pyo3(signature = (*, shredder = Flag(false), en_passant = "legal", promoted = Flag(false)))]
    fn fen(slf: &Bound<'_, Self>, shredder: Flag, en_passant: &str, promoted: Flag) -> String {
        slf.contents().state.fen_with(shredder.0, en_passant.into(), promoted.0)
    }

    fn _epd(slf: &Bound<'_, Self>, shredder: Flag, en_passant: &str, promoted: Flag) -> String {
        slf.contents().state.epd(shredder.0, en_passant.into(), promoted.0)
    }

    /// Sets any position, valid or not, and clears the move stack.
    pub(super) fn set_fen(slf: &Bound<'_, Self>, fen: &str) -> PyResult<()> {
        let state = State::from_fen(fen, slf.contents().state.fields().chess960);
        Self::replace_state(
            slf,
            state.map_err(|fault| value_error(format_args!("invalid fen {fen:?}: {fault}")))?,
        )
    }

    /// Sets the castling rights from that field of a FEN, and clears the move stack.
    fn set_castling_fen(slf: &Bound<'_, Self>, castling_fen: &str) -> PyResult<()> {
        let rights = State::parse_castling(slf.contents().state.board(), castling_fen);
        let rights = rights.map_err(|fault| value_error(format_args!("{fault} {castling_fen:?}")))?;
        slf.rearrange(|_, fields| fields.castling_rights = rights)
    }

    /// A move in standard algebraic notation.
    fn san<'py>(slf: &Bound<'py, Self>, r#move: AnyMove) -> PyResult<Bound<'py, PyString>> {
        let state = &slf.settled().state;
        Ok(match state.legal_move(r#move.0) {
            Some((position, mv)) => PyString::new(slf.py(), &position.san(mv)),
            None => PyString::new(slf.py(), &algebraic(state, r#move.0, false)?),
        })
    }

    /// A move in long algebraic notation.
    fn lan(slf: &Bound<'_, Self>, r#move: AnyMove) -> PyResult<String> {
        algebraic(&slf.settled().state, r#move.0, true)
    }

    /// Plays a move, and returns it in standard algebraic notation.
    fn san_and_push<'py>(slf: &Bound<'py, Self>, r#move: AnyMove) -> PyResult<Bound<'py, PyString>> {
        let san = Self::san(slf, r#move)?;
        Self::play(slf, r#move.0).map(|()| san)
    }

    /// A line of legal moves with their numbers, such as `1. e4 e5 2. Nf3`.
    fn variation_san(slf: &Bound<'_, Self>, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let (mut state, mut text) = (slf.contents().state.clone(), String::new());
        for mv in variation.try_iter()? {
            let AnyMove(action) = mv?.extract()?;
            state.settle();
            if !state.is_legal(action) {
                return Err(illegal_move(action, &state.fen()));
            }
            let (number, san) = (state.fields().fullmove_number, algebraic(&state, action, false)?);
            match state.turn() {
                Color::White => write!(text, "{number}. {san} "),
                Color::Black if text.is_empty() => write!(text, "{number}... {san} "),
                Color::Black => write!(text, "{san} "),
            }
            .expect("a string grows");
            state.play(action);
        }
        text.pop();
        Ok(text)
    }

    /// Reads a legal move, or the null move, in standard algebraic notation.
    fn parse_san(slf: &Bound<'_, Self>, san: &str) -> PyResult<Action> {
        let state = &slf.settled().state;
        state.parse_san(san).map_err(|error| move_error(&error, "san", san, &state.fen()))
    }

    /// Plays a move in standard algebraic notation, and returns it.
    fn push_san(slf: &Bound<'_, Self>, san: &str) -> PyResult<Action> {
        let action = Self::read_san(slf, san)?;
        Self::play(slf, action).map(|()| action)
    }

    /// A move in UCI notation, with castling written for this board's mode or the one given.
    #[pyo3(signature = (r#move, *, chess960 = None))]
    fn uci(slf: &Bound<'_, Self>, r#move: AnyMove, chess960: Option<Flag>) -> String {
        let state = &slf.contents().state;
        let chess960 = chess960.map_or(state.fields().chess960, |flag| flag.0);
        state.in_mode(state.as_king_takes_rook(r#move.0), chess960).to_string()
    }

    /// Reads a legal move, or the null move, in UCI notation. Castling may be written in either way.
    fn parse_uci(slf: &Bound<'_, Self>, uci: &str) -> PyResult<Action> {
        let state = &slf.settled().state;
        let action = state.normalized(parse_uci(uci)?);
        if action == Action::NULL || state.is_legal(action) {
            return Ok(action);
        }
        Err(move_error(&MoveError::Illegal(uci.into()), "uci", uci, &state.fen()))
    }

    /// Plays a move in UCI notation, and returns it.
    fn push_uci(slf: &Bound<'_, Self>, uci: &str) -> PyResult<Action> {
        let action = if is_subclassed(slf) {
            slf.call_method1(intern!(slf.py(), "parse_uci"), (uci,))?.extract::<AnyMove>()?.0
        } else {
            Self::parse_uci(slf, uci)?
        };
        Self::play(slf, action).map(|()| action)
    }
}
