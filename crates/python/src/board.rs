//! The base of `Board`, and its legal moves.

use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyIterator, PyList, PyString},
};
use schlagwerk_position::{
    self as chess, Color, FenStyle, Game, MoveError, Outcome, Piece, Position, Square, UciMove, Variant,
};

use crate::{
    convert::{move_error, piece_type, to_color, to_game, to_role, to_square, value_error},
    moves::Move,
};

const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A position and the moves that led to it.
#[pyclass(subclass, module = "schlagwerk._core")]
pub(crate) struct Board {
    /// Boxed, since Python does not align objects to a cache line.
    pub(crate) game: Box<Game>,
}

impl Board {
    fn position(&self) -> &Position {
        self.game.position()
    }

    /// A piece's FEN letter, or a dot.
    fn letter(&self, square: Square) -> char {
        self.position().piece_at(square).map_or('.', Piece::char)
    }

    fn export(&self, py: Python<'_>, mv: chess::Move) -> PyResult<Py<Move>> {
        Move::shared(py, mv.uci(self.game.variant()))
    }

    fn playable(&self, Move(mv): Move) -> PyResult<chess::Move> {
        self.position()
            .find_move_or_pass(mv)
            .ok_or_else(|| move_error(MoveError::illegal(mv), self.position()))
    }

    fn parsed(&self, py: Python<'_>, mv: Result<chess::Move, MoveError>) -> PyResult<Py<Move>> {
        self.export(py, mv.map_err(|error| move_error(error, self.position()))?)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen = STARTING_FEN, *, chess960 = false))]
    fn new(fen: &str, chess960: bool) -> PyResult<Self> {
        Ok(Self { game: Box::new(to_game(fen, Variant::chess960_if(chess960))?) })
    }

    /// Whether `KQkq` name the outermost rooks, and castling is written as king-takes-rook.
    #[getter]
    fn chess960(&self) -> bool {
        self.game.variant() == Variant::Chess960
    }

    #[setter]
    fn set_chess960(&mut self, chess960: bool) {
        self.game.set_variant(Variant::chess960_if(chess960));
    }

    /// Sets the position, and clears the move stack.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        *self = Self::new(fen, self.chess960())?;
        Ok(())
    }

    /// Sets a Chess960 start position by its number, from 0 to 959.
    fn set_chess960_pos(&mut self, scharnagl: i64) -> PyResult<()> {
        let position = usize::try_from(scharnagl).ok().and_then(Position::chess960);
        let position = position.ok_or_else(|| value_error("a Chess960 number is from 0 to 959"))?;
        *self.game = Game::new(position, Variant::Chess960);
        Ok(())
    }

    /// The position as FEN, or with `shredder` as Shredder-FEN.
    #[pyo3(signature = (*, shredder = false))]
    fn fen<'py>(&self, py: Python<'py>, shredder: bool) -> Bound<'py, PyString> {
        PyString::new(py, &self.position().fen(if shredder { FenStyle::Shredder } else { FenStyle::XFen }))
    }

    /// The legal moves, which follow the board as it changes.
    #[getter]
    fn legal_moves(board: Py<Self>) -> LegalMoves {
        LegalMoves(board)
    }

    /// Plays a legal move, or passes with the null move.
    fn push(&mut self, r#move: Move) -> PyResult<()> {
        self.game.make(self.playable(r#move)?);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    fn pop(&mut self, py: Python<'_>) -> PyResult<Py<Move>> {
        let mv = self.game.undo().ok_or_else(|| PyIndexError::new_err("the move stack is empty"))?;
        self.export(py, mv)
    }

    /// The last move.
    fn peek(&self, py: Python<'_>) -> PyResult<Py<Move>> {
        self.export(
            py,
            self.game.moves().next_back().ok_or_else(|| PyIndexError::new_err("the move stack is empty"))?,
        )
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack(&self, py: Python<'_>) -> PyResult<Vec<Py<Move>>> {
        self.game.moves().map(|mv| self.export(py, mv)).collect()
    }

    /// A legal move in standard algebraic notation.
    fn san<'py>(&self, py: Python<'py>, r#move: Move) -> PyResult<Bound<'py, PyString>> {
        Ok(PyString::new(py, &self.position().san(self.playable(r#move)?)))
    }

    /// Reads a legal move in standard algebraic notation.
    fn parse_san(&self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        self.parsed(py, self.position().parse_move(san))
    }

    /// Reads a legal move in UCI notation.
    fn parse_uci(&self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        self.parsed(py, self.position().parse_uci(uci))
    }

    /// A line of moves with their numbers, such as `1. e4 e5 2. Nf3`.
    fn variation_san(&self, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let mut board = Self { game: Box::new(self.position().clone().into()) };
        for mv in variation.try_iter()? {
            board.push(mv?.extract()?)?;
        }
        Ok(self.position().san_line(board.game.moves()))
    }

    /// Plays a move in standard algebraic notation, and returns it.
    fn push_san(&mut self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        self.parse_san(py, san).and_then(|mv| self.push(*mv.get()).map(|()| mv))
    }

    /// Plays a move in UCI notation, and returns it.
    fn push_uci(&mut self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        self.parse_uci(py, uci).and_then(|mv| self.push(*mv.get()).map(|()| mv))
    }

    fn is_legal(&self, r#move: Move) -> bool {
        self.position().find_move(r#move.0).is_some()
    }

    fn gives_check(&self, r#move: Move) -> PyResult<bool> {
        Ok(self.position().gives_check(self.playable(r#move)?))
    }

    fn is_capture(&self, r#move: Move) -> bool {
        self.position().them().contains(r#move.0.to) && r#move.0 != UciMove::NULL
            || self.is_en_passant(r#move)
    }

    fn is_castling(&self, r#move: Move) -> bool {
        self.position().find_move(r#move.0).is_some_and(chess::Move::is_castling)
    }

    fn is_en_passant(&self, r#move: Move) -> bool {
        self.position().move_between(r#move.0.from, r#move.0.to, None).is_en_passant()
    }

    /// The centipawns that a legal move wins in the exchange on its target square.
    fn exchange_value(&self, r#move: Move) -> PyResult<i32> {
        Ok(self.position().exchange_value(self.playable(r#move)?))
    }

    fn is_check(&self) -> bool {
        self.position().is_check()
    }

    fn is_checkmate(&self) -> bool {
        self.position().is_checkmate()
    }

    fn is_stalemate(&self) -> bool {
        self.position().is_stalemate()
    }

    fn is_insufficient_material(&self) -> bool {
        self.position().is_insufficient_material()
    }

    fn is_fifty_moves(&self) -> bool {
        self.position().is_fifty_moves()
    }

    /// Whether the position has occurred this often.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(&self, count: usize) -> bool {
        self.game.repetitions() >= count
    }

    #[getter]
    fn turn(&self) -> bool {
        self.position().turn() == Color::White
    }

    /// The square of an en passant capture, if one is legal.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.position().en_passant().map(|square| square.index())
    }

    /// The rooks that have the right to castle, as a mask.
    #[getter]
    fn castling_rights(&self) -> u64 {
        self.position().castling_rooks().0
    }

    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().fullmove_number()
    }

    #[getter]
    fn occupied(&self) -> u64 {
        self.position().board().occupied().0
    }

    /// Black's pieces and White's, as masks, so that a colour indexes them.
    #[getter]
    fn occupied_co(&self) -> [u64; 2] {
        [Color::Black, Color::White].map(|color| self.position().board().by_color(color).0)
    }

    /// The Zobrist key. It is not Polyglot's.
    fn key(&self) -> u64 {
        self.position().key()
    }

    fn king(&self, color: bool) -> usize {
        self.position().king(to_color(color)).index()
    }

    fn piece_type_at(&self, square: i64) -> PyResult<Option<usize>> {
        Ok(self.position().piece_at(to_square(square)?).map(|piece| piece_type(piece.role())))
    }

    fn color_at(&self, square: i64) -> PyResult<Option<bool>> {
        Ok(self.position().piece_at(to_square(square)?).map(|piece| piece.color() == Color::White))
    }

    fn pieces_mask(&self, piece_type: usize, color: bool) -> PyResult<u64> {
        Ok(self.position().board().pieces(to_color(color), to_role(piece_type)?).0)
    }

    fn attacks_mask(&self, square: i64) -> PyResult<u64> {
        let (board, square) = (self.position().board(), to_square(square)?);
        Ok(board.piece_at(square).map_or(0, |piece| chess::attacks::of(piece, square, board.occupied()).0))
    }

    fn attackers_mask(&self, color: bool, square: i64) -> PyResult<u64> {
        Ok(self.position().attackers(to_color(color), to_square(square)?).0)
    }

    fn checkers_mask(&self) -> u64 {
        self.position().checkers().0
    }

    fn is_pinned(&self, color: bool, square: i64) -> PyResult<bool> {
        Ok(self.position().pinned_of(to_color(color)).contains(to_square(square)?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.position() == other.position()
    }

    fn _letter_at(&self, square: i64) -> PyResult<char> {
        Ok(self.letter(to_square(square)?))
    }

    /// The letters of all squares, from a1.
    fn _letters(&self) -> String {
        Square::ALL.into_iter().map(|square| self.letter(square)).collect()
    }

    /// The number of python-chess's `Termination`, if a rule has ended the game with no claim.
    fn _termination(&self) -> Option<u8> {
        self.game.outcome().map(|outcome| match outcome {
            Outcome::Checkmate { .. } => 1,
            Outcome::Stalemate => 2,
            Outcome::InsufficientMaterial => 3,
            Outcome::SeventyFiveMoves => 4,
            Outcome::FivefoldRepetition => 5,
            Outcome::FiftyMoves => 6,
            Outcome::ThreefoldRepetition => 7,
        })
    }

    /// A piece's reachable and valid squares.
    fn _view(&self, square: i64) -> PyResult<Option<(u64, u64)>> {
        let piece = self.game.view(to_square(square)?);
        Ok(piece.map(|piece| (piece.reachable().0, piece.valid().0)))
    }

    fn _set_piece(&mut self, square: i64, piece: Option<(usize, bool)>) -> PyResult<()> {
        let (mut setup, square) = (self.position().to_setup(), to_square(square)?);
        match piece {
            Some((piece_type, color)) => {
                setup.board.place(Piece::new(to_color(color), to_role(piece_type)?), square)
            }
            None => setup.board.remove(square),
        };
        setup.variant = Some(self.game.variant());
        *self.game = setup.try_into().map_err(value_error)?;
        Ok(())
    }

    fn _copy_from(&mut self, other: &Self, stack: bool) {
        *self.game = if stack {
            Game::clone(&other.game)
        } else {
            Game::new(other.position().clone(), other.game.variant())
        };
    }

    fn _root_fen(&self) -> String {
        self.game.start().to_string()
    }

    fn _mirrored_fen(&self) -> String {
        self.position().mirrored().to_string()
    }
}

/// The legal moves of a board: they can be iterated, counted and asked for a move.
#[pyclass(frozen, module = "schlagwerk")]
pub(crate) struct LegalMoves(Py<Board>);

#[pymethods]
impl LegalMoves {
    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let board = self.0.try_borrow(py)?;
        let moves = board
            .position()
            .legal_moves()
            .iter()
            .map(|&mv| board.export(py, mv))
            .collect::<PyResult<Vec<_>>>()?;
        PyList::new(py, moves)?.try_iter()
    }

    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.0.try_borrow(py)?.position().count_moves())
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.count(py)
    }

    fn __contains__(&self, py: Python<'_>, r#move: Move) -> PyResult<bool> {
        Ok(self.0.try_borrow(py)?.is_legal(r#move))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let board = self.0.try_borrow(py)?;
        let names: Vec<_> =
            board.position().legal_moves().iter().map(|&mv| board.position().san(mv).to_string()).collect();
        Ok(format!("<LegalMoves ({})>", names.join(", ")))
    }
}
