"""What a node of a game says beside its move."""

from __future__ import annotations

import abc
import re
from collections.abc import Iterable

from .._names import Color, Square
from . import _comments
from ._comments import Arrow, PovScore


def as_list(comment: str | Iterable[str]) -> list[str]:
    """One comment or several, as a new list."""
    return list(comment) if not isinstance(comment, str) else [comment] if comment else []


class Annotated(abc.ABC):
    """Comments and glyphs. Most nodes have none, so their containers are made when they are asked for."""

    _comments: list[str] | None = None
    _nags: set[int] | None = None

    @property
    def comments(self) -> list[str]:
        """The comments after the move."""
        if self._comments is None:
            self._comments = []
        return self._comments

    @comments.setter
    def comments(self, comments: list[str]) -> None:
        self._comments = comments

    @property
    def nags(self) -> set[int]:
        """The numeric annotation glyphs after the move."""
        if self._nags is None:
            self._nags = set()
        return self._nags

    @nags.setter
    def nags(self, nags: set[int]) -> None:
        self._nags = nags

    @abc.abstractmethod
    def ply(self) -> int:
        """The half-moves up to here, by the move number."""

    def turn(self) -> Color:
        """The side to move here."""
        return self.ply() % 2 == 0

    def _last(self, command: re.Pattern[str]) -> re.Match[str] | None:
        return _comments.last(command, self._comments or ())

    def _replace(self, command: re.Pattern[str], new: str) -> None:
        self.comments[:] = _comments.replaced(command, self.comments, new)

    def eval(self) -> PovScore | None:
        """The score of the last ``[%eval]``. It needs python-chess's ``engine`` module."""
        match = self._last(_comments.EVALUATION)
        return None if match is None else _comments.read_score(match, self.turn())

    def eval_depth(self) -> int | None:
        """The depth of the last ``[%eval]``."""
        return _comments.read_depth(self._last(_comments.EVALUATION))

    def set_eval(self, score: PovScore | None, depth: int | None = None) -> None:
        """Replaces, adds or removes the ``[%eval]``."""
        # `#0` says that the side to move is mated, and nothing says the opposite.
        if score is not None and score.white().mate() == 0 and score.pov(self.turn()).score(mate_score=1) > 0:
            score = None
        self._replace(_comments.EVALUATION, _comments.write_score(score, depth))

    def arrows(self) -> list[Arrow]:
        """The arrows of all ``[%csl]`` and ``[%cal]``."""
        return _comments.read_arrows(self._comments or ())

    def set_arrows(self, arrows: Iterable[Arrow | tuple[Square, Square]]) -> None:
        """Replaces all arrows."""
        commands = "".join(_comments.write_arrows(arrows))
        self._replace(_comments.ARROWS, "")
        self.comments[:0] = as_list(commands)

    def clock(self) -> float | None:
        """The seconds that the mover has left, by the last ``[%clk]``."""
        return _comments.read_seconds(self._last(_comments.CLOCK))

    def set_clock(self, seconds: float | None) -> None:
        """Replaces, adds or removes the ``[%clk]``."""
        self._replace(_comments.CLOCK, _comments.write_seconds("clk", seconds))

    def emt(self) -> float | None:
        """The seconds that the move took, by the last ``[%emt]``."""
        return _comments.read_seconds(self._last(_comments.ELAPSED))

    def set_emt(self, seconds: float | None) -> None:
        """Replaces, adds or removes the ``[%emt]``."""
        self._replace(_comments.ELAPSED, _comments.write_seconds("emt", seconds))
