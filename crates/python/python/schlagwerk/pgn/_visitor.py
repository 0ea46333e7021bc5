"""What is told of a game, in the order of its text."""

from __future__ import annotations

import abc
import enum
from typing import Any, Generic, TypeVar

from .._board import Board
from .._values import Move
from ._headers import Headers

Result = TypeVar("Result", covariant=True)


class SkipType(enum.Enum):
    """The answer with which a visitor declines a game, a variation or a move."""

    SKIP = None


SKIP = SkipType.SKIP


class BaseVisitor(abc.ABC, Generic[Result]):
    """For ``read_game`` and ``accept``. A visitor must leave each board as it found it."""

    def begin_game(self) -> SkipType | None:
        """A game begins."""

    def begin_headers(self) -> Headers | None:
        """Its tags begin. A visitor that collects them may return its collection."""

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """A tag."""

    def end_headers(self) -> SkipType | None:
        """The tags are over."""

    def begin_parse_san(self, board: Board, san: str) -> SkipType | None:
        """The reader is about to read a move."""

    def visit_move(self, board: Board, move: Move) -> None:
        """A move, and the board before it."""

    def visit_board(self, board: Board) -> None:
        """The board at the start, and after each move."""

    def visit_comment(self, comment: Any) -> None:
        """One comment from the reader, or a node's list of them."""

    def visit_nag(self, nag: int) -> None:
        """A numeric annotation glyph."""

    def begin_variation(self) -> SkipType | None:
        """An alternative to the last move begins."""

    def end_variation(self) -> None:
        """It ends, even if it was skipped."""

    def visit_result(self, result: str) -> None:
        """The game's result."""

    def end_game(self) -> None:
        """The game ends."""

    @abc.abstractmethod
    def result(self) -> Result:
        """What ``read_game`` or ``accept`` returns."""

    def handle_error(self, error: Exception) -> None:
        """A move or a tag is wrong. Unless this raises, the rest of that line is passed over."""
        raise error
