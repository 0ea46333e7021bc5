"""The root of a game's tree."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .._board import Board
from . import _walk
from ._headers import Headers
from ._node import GameNode
from ._time_control import TimeControl
from ._visitor import BaseVisitor, Result

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._builders import GameBuilder


class Game(GameNode):
    """The first position, with the game's ``headers`` and the ``errors`` that reading it has met."""

    def __init__(self, headers: Mapping[str, str] | Iterable[tuple[str, str]] | None = None) -> None:
        super().__init__()
        self.headers = Headers(headers)
        self.errors: list[Exception] = []

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """The game of a board's move stack."""
        game = cls()
        game.setup(board.root())
        game.add_line(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    @classmethod
    def without_tag_roster(cls) -> Self:
        """A game with no tags at all."""
        return cls(headers={})

    @classmethod
    def builder(cls) -> GameBuilder[Self]:
        """A visitor that builds a game of this class."""
        from ._builders import GameBuilder

        return GameBuilder(Game=cls)

    def board(self) -> Board:
        return self.headers.board()

    def ply(self) -> int:
        return self.board().ply() if "FEN" in self.headers else 0

    def setup(self, board: Board | str) -> None:
        """Sets the ``FEN``, ``SetUp`` and ``Variant`` tags for a first position."""
        if isinstance(board, str):
            board = Board(board)
            board.chess960 = board.has_chess960_castling_rights()
        self.headers._describe(board)

    def time_control(self) -> TimeControl | None:
        """The ``TimeControl`` tag, if it is known. A wrong one raises ``ValueError``."""
        text = self.headers.get("TimeControl", "")
        return None if text in ("", "?") else TimeControl.from_pgn(text)

    def set_time_control(self, time_control: TimeControl | None) -> None:
        """Sets the ``TimeControl`` tag."""
        self.headers["TimeControl"] = "?" if time_control is None else time_control.pgn()

    def accept(self, visitor: BaseVisitor[Result]) -> Result:
        return _walk.visit_game(self, self.headers, self.board, visitor)

    def __repr__(self) -> str:
        white, black, site = (self.headers.get(name, "?") for name in ("White", "Black", "Site"))
        date, errors = self.headers.get("Date", "????.??.??"), f", {len(self.errors)} errors" if self.errors else ""
        return f"<{type(self).__name__} at {id(self):#x} ({white!r} vs. {black!r}, {date!r} at {site!r}{errors})>"
