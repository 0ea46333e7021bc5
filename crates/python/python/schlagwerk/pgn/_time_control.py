"""The ``TimeControl`` tag."""

from __future__ import annotations

import dataclasses
import decimal
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import Self

_PERIOD = re.compile(r"(?:([1-9]\d*)/)?(\d+)(?:\+(\d+(?:\.\d+)?)([dD]?))?", re.ASCII)


@dataclasses.dataclass
class TimeControlPart:
    """Seconds for some moves, or with ``moves=None`` for the rest of the game."""

    moves: int | None = None
    time: int = 0
    increment: float = 0
    delay: float = 0


@dataclasses.dataclass
class TimeControl:
    """The periods of a game; none if there is no limit."""

    parts: list[TimeControlPart] = dataclasses.field(default_factory=list)

    @classmethod
    def from_pgn(cls, pgn: str) -> Self:
        """Reads a text such as ``40/7200:3600+30``, or raises ``ValueError``."""
        parts = [] if pgn == "-" else list(map(_read_period, pgn.split(":")))
        if any(part.moves is None for part in parts[:-1]):
            raise ValueError(f"only the last period of a time control is for the rest of the game: {pgn!r}")
        return cls(parts)

    def pgn(self) -> str:
        """The tag's value. It raises ``ValueError`` if PGN cannot say it."""
        text = ":".join(map(_write_period, self.parts)) or "-"
        if self.from_pgn(text).parts != list(self.parts):
            raise ValueError(f"PGN cannot express {self!r}")
        return text

    def __str__(self) -> str:
        return self.pgn()


def _read_period(text: str) -> TimeControlPart:
    match = _PERIOD.fullmatch(text)
    if match is None or float(match[3] or 0) == float("inf"):
        raise ValueError(f"invalid time control: {text!r}")
    moves, time, bonus, is_delay = match.groups()
    seconds = float(bonus) if bonus else 0
    return TimeControlPart(int(moves) if moves else None, int(time), *((0, seconds) if is_delay else (seconds, 0)))


def _plain(number: float) -> str:
    return f"{decimal.Decimal(str(number)):f}".removesuffix(".0")


def _write_period(part: TimeControlPart) -> str:
    bonus = f"+{_plain(part.delay)}d" if part.delay else f"+{_plain(part.increment)}" if part.increment else ""
    return f"{'' if part.moves is None else f'{part.moves}/'}{_plain(part.time)}{bonus}"
