"""The conveniences of ``Board``, on top of the calls that the core provides."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from . import _core, _svg
from ._core import Move
from ._names import BLACK, PAWN, WHITE, Color, Piece, PieceType, Square, SquareSet

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

_PIECES = {letter: Piece.from_symbol(letter) for letter in "PNBRQKpnbrqk"}


class Termination(enum.Enum):
    """The rule by which a game is over."""

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    SEVENTYFIVE_MOVES = 4
    FIVEFOLD_REPETITION = 5
    FIFTY_MOVES = 6
    THREEFOLD_REPETITION = 7


@dataclass(frozen=True)
class Outcome:
    """How a game has ended, and who has won."""

    termination: Termination
    winner: Color | None

    def result(self) -> str:
        """``1-0``, ``0-1`` or ``1/2-1/2``."""
        return {WHITE: "1-0", BLACK: "0-1", None: "1/2-1/2"}[self.winner]


@dataclass(frozen=True)
class PieceView:
    """One piece's view of the board, whoever is to move."""

    piece: Piece
    square: Square
    reachable: SquareSet
    """Where its way of moving takes it, if checks are ignored."""
    valid: SquareSet
    """The reachable squares that do not leave its own king in check."""
    friends: SquareSet
    enemies: SquareSet

    def can_enter(self, square: Square) -> bool:
        """Whether a square is empty or holds an enemy."""
        return 0 <= square < 64 and square not in self.friends

    def can_hit(self, square: Square) -> bool:
        """Whether a square holds an enemy."""
        return square in self.enemies


class Board(_core.Board):
    """A valid position and the moves that led to it. A bad FEN raises ``ValueError``."""

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> Board:
        """The Chess960 start position with a number from 0 to 959."""
        board = cls()
        board.set_chess960_pos(scharnagl)
        return board

    def reset(self) -> None:
        """Sets the start position."""
        self.set_fen(STARTING_FEN)

    def copy(self, *, stack: bool = True) -> Board:
        """An independent board, with the move stack unless ``stack`` is false."""
        board = type(self)(STARTING_FEN)
        board._copy_from(self, stack)
        return board

    def root(self) -> Board:
        """The position before the first move."""
        return type(self)(self._root_fen(), chess960=self.chess960)

    def mirror(self) -> Board:
        """The position with the colours swapped and the ranks reversed."""
        return type(self)(self._mirrored_fen(), chess960=self.chess960)

    def board_fen(self) -> str:
        """The first field of the FEN."""
        return self.fen().partition(" ")[0]

    def epd(self) -> str:
        """The FEN without its counters."""
        return self.fen().rsplit(" ", 2)[0]

    def shredder_fen(self) -> str:
        """The FEN with files for castling rights."""
        return self.fen(shredder=True)

    def ply(self) -> int:
        """The half-moves since the start of the game."""
        return 2 * (self.fullmove_number - 1) + (self.turn == BLACK)

    def piece_at(self, square: Square) -> Piece | None:
        """The piece on a square."""
        return _PIECES.get(self._letter_at(square))

    def piece_map(self) -> dict[Square, Piece]:
        """Each piece by its square."""
        return {square: _PIECES[letter] for square, letter in enumerate(self._letters()) if letter != "."}

    def set_piece_at(self, square: Square, piece: Piece | None) -> None:
        """Places or removes a piece and clears the move stack, if the position stays valid."""
        self._set_piece(square, None if piece is None else (piece.piece_type, piece.color))

    def remove_piece_at(self, square: Square) -> Piece | None:
        """Removes a piece and returns it, if the position stays valid."""
        piece = self.piece_at(square)
        self.set_piece_at(square, None)
        return piece

    def pieces(self, piece_type: PieceType, color: Color) -> SquareSet:
        """One side's pieces of one type."""
        return SquareSet(self.pieces_mask(piece_type, color))

    def attacks(self, square: Square) -> SquareSet:
        """The squares that the piece on a square attacks."""
        return SquareSet(self.attacks_mask(square))

    def attackers(self, color: Color, square: Square) -> SquareSet:
        """One side's pieces that attack a square."""
        return SquareSet(self.attackers_mask(color, square))

    def is_attacked_by(self, color: Color, square: Square) -> bool:
        """Whether a side attacks a square."""
        return bool(self.attackers_mask(color, square))

    def checkers(self) -> SquareSet:
        """The pieces that give check."""
        return SquareSet(self.checkers_mask())

    def view(self, square: Square) -> PieceView | None:
        """The view of the piece on a square."""
        piece, squares = self.piece_at(square), self._view(square)
        if piece is None or squares is None:
            return None
        sides = self.occupied_co[piece.color], self.occupied_co[not piece.color]
        return PieceView(piece, square, *map(SquareSet, squares + sides))

    def has_castling_rights(self, color: Color) -> bool:
        """Whether a side has a right to castle."""
        return bool(self.castling_rights & self.occupied_co[color])

    def has_kingside_castling_rights(self, color: Color) -> bool:
        """Whether a side has a right to castle short."""
        return bool((self.castling_rights & self.occupied_co[color]) >> self.king(color))

    def has_queenside_castling_rights(self, color: Color) -> bool:
        """Whether a side has a right to castle long."""
        return bool((self.castling_rights & self.occupied_co[color]) % (1 << self.king(color)))

    def has_legal_en_passant(self) -> bool:
        """Whether a capture en passant is legal."""
        return self.ep_square is not None

    def is_zeroing(self, move: Move) -> bool:
        """Whether a move is a capture or a pawn's."""
        return bool(move) and (self.piece_type_at(move.from_square) == PAWN or self.is_capture(move))

    def uci(self, move: Move) -> str:
        """A move in UCI notation."""
        return move.uci()

    def san_and_push(self, move: Move) -> str:
        """Plays a move, and returns it in standard algebraic notation."""
        san = self.san(move)
        self.push(move)
        return san

    def is_seventyfive_moves(self) -> bool:
        """Whether the 75-move rule ends the game."""
        return self.halfmove_clock >= 150 and bool(self.legal_moves)

    def is_fivefold_repetition(self) -> bool:
        """Whether the position has occurred five times."""
        return self.is_repetition(5)

    def can_claim_fifty_moves(self) -> bool:
        """Whether the 50-move rule applies now, or would after some move."""
        return self.is_fifty_moves() or self.halfmove_clock >= 99 and not all(map(self.is_zeroing, self.legal_moves))

    def can_claim_threefold_repetition(self) -> bool:
        """Whether the position has occurred three times, or one would have after some move."""
        return self.is_repetition() or any(map(self._repeats, self.legal_moves))

    def can_claim_draw(self) -> bool:
        """Whether either kind of draw can be claimed."""
        return self.can_claim_fifty_moves() or self.can_claim_threefold_repetition()

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """How the game has ended, if it has; with ``claim_draw``, draws that can be claimed count."""
        if number := self._termination():
            termination = Termination(number)
            return Outcome(termination, not self.turn if termination is Termination.CHECKMATE else None)
        if claim_draw and self.can_claim_fifty_moves():
            return Outcome(Termination.FIFTY_MOVES, None)
        if claim_draw and self.can_claim_threefold_repetition():
            return Outcome(Termination.THREEFOLD_REPETITION, None)
        return None

    def is_game_over(self, *, claim_draw: bool = False) -> bool:
        """Whether there is an outcome."""
        return self.outcome(claim_draw=claim_draw) is not None

    def result(self, *, claim_draw: bool = False) -> str:
        """``1-0``, ``0-1``, ``1/2-1/2``, or ``*`` while the game goes on."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def svg(self, *, size: int = 400, orientation: Color = WHITE, squares: Iterable[Square] = ()) -> str:
        """The board as an SVG image, with the last move shaded and ``squares`` marked."""
        last_move = [square for move in self.move_stack[-1:] if move for square in (move.from_square, move.to_square)]
        return _svg.draw(self.piece_map(), size, orientation, shaded=last_move, marked=squares)

    def _repeats(self, move: Move) -> bool:
        self.push(move)
        try:
            return self.is_repetition()
        finally:
            self.pop()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        spaced = " ".join(self._letters())
        return "\n".join([spaced[start : start + 15] for start in range(112, -1, -16)])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r}{', chess960=True' if self.chess960 else ''})"

    def __reduce__(self) -> tuple[Callable[..., Board], tuple[object, ...]]:
        return _replay, (type(self), self._root_fen(), self.chess960, self.move_stack)


def _replay(kind: type[Board], fen: str, chess960: bool, moves: list[Move]) -> Board:
    board = kind(fen, chess960=chess960)
    for move in moves:
        board.push(move)
    return board
