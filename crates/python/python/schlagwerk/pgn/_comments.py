"""The commands in comments: clocks, evaluations and arrows."""

from __future__ import annotations

import dataclasses
import importlib
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

from .._names import SQUARE_NAMES, WHITE, Color, Square, parse_square

if TYPE_CHECKING:
    from typing_extensions import Self

PovScore: TypeAlias = Any
"""That of python-chess's ``engine`` module."""

_TIME = r"\s(\d+):(\d+):(\d+(?:\.\d*)?)\]"
_ARROW = "[RGYB](?:[a-h][1-8]){1,2}"
CLOCK = re.compile(r"\[%clk" + _TIME)
ELAPSED = re.compile(r"\[%emt" + _TIME)
EVALUATION = re.compile(r"\[%eval\s(?:#([+-]?\d+)|([+-]?(?:\d{0,10}\.\d{1,2}|\d{1,10}\.?)))(?:,(\d+))?\]")
ARROWS = re.compile(rf"\[%c[sa]l\s({_ARROW}(?:,{_ARROW})*)\]")
_ANY_COMMAND = "|".join(command.pattern for command in (CLOCK, ELAPSED, EVALUATION, ARROWS))
_COLORS = {"R": "red", "G": "green", "Y": "yellow", "B": "blue"}


@dataclasses.dataclass(unsafe_hash=True, repr=False)
class Arrow:
    """An arrow, or a circle if its ends are one square."""

    tail: Square
    head: Square
    color: str = dataclasses.field(default="green", kw_only=True)

    @classmethod
    def from_pgn(cls, pgn: str) -> Arrow:
        """Reads a text such as ``Ga1`` or ``Ya2h2``. Without a colour's letter it is green."""
        squares = pgn[1:] if pgn[:1] in _COLORS else pgn
        tail, head = parse_square(squares[:2]), parse_square(squares[2:] or squares)
        return cls(tail, head, color=_COLORS.get(pgn[0], "green"))

    def pgn(self) -> str:
        """The arrow as a comment has it. A colour that PGN lacks is written as green."""
        letter = self.color[0].upper() if self.color in _COLORS.values() else "G"
        return letter + SQUARE_NAMES[self.tail] + (SQUARE_NAMES[self.head] if self.head != self.tail else "")

    def __str__(self) -> str:
        return self.pgn()

    def __repr__(self) -> str:
        return f"Arrow({SQUARE_NAMES[self.tail].upper()}, {SQUARE_NAMES[self.head].upper()}, color={self.color!r})"


def unbraced(text: str) -> str:
    """A text that can stand between braces."""
    return text.replace("{", "").replace("}", "")


def last(command: re.Pattern[str], comments: Iterable[str]) -> re.Match[str] | None:
    """The last occurrence of a command."""
    found = None
    for comment in comments:
        start = 0
        while match := command.search(comment, start):
            found, start = match, match.end()
    return found


def read_seconds(match: re.Match[str] | None) -> float | None:
    """The time of a clock command."""
    return None if match is None else 3600 * int(match[1]) + 60 * int(match[2]) + float(match[3])


def write_seconds(name: str, seconds: float | None) -> str:
    """A clock command, to the millisecond."""
    if seconds is None:
        return ""
    minutes, rest = divmod(round(max(0, seconds), 3), 60)
    return f"[%{name} {int(minutes // 60)}:{int(minutes % 60):02}:{f'{rest:06.3f}'.rstrip('0').rstrip('.')}]"


def read_score(match: re.Match[str] | None, turn: Color | None) -> PovScore | None:
    """The score of an evaluation command, from the view of the side to move, or else White's."""
    if match is None:
        return None
    engine = importlib.import_module("schlagwerk.engine")
    if match[1] and int(match[1]) == 0:
        return None if turn is None else engine.PovScore(engine.Mate(0), turn)
    score = engine.Mate(int(match[1])) if match[1] else engine.Cp(round(100 * float(match[2])))
    return engine.PovScore(score, WHITE) if turn is None or turn else engine.PovScore(-score, turn)


def read_depth(match: re.Match[str] | None) -> int | None:
    """The depth of an evaluation command."""
    return int(match[3]) if match and match[3] else None


def write_score(score: PovScore | None, depth: int | None) -> str:
    """An evaluation command."""
    if score is None:
        return ""
    centipawns = score.white().score()
    value = f"#{score.white().mate()}" if centipawns is None else f"{centipawns / 100:.2f}"
    return f"[%eval {value}{'' if depth is None else f',{max(0, depth)}'}]"


def read_arrows(comments: Iterable[str]) -> list[Arrow]:
    """The arrows of all commands."""
    return [Arrow.from_pgn(text) for each in comments for listed in ARROWS.findall(each) for text in listed.split(",")]


def write_arrows(arrows: Iterable[Arrow | tuple[Square, Square]]) -> list[str]:
    """The command for the circles and that for the other arrows, if there are any."""
    texts = [(Arrow(*arrow) if isinstance(arrow, Iterable) else arrow).pgn() for arrow in arrows]
    lists = {name: ",".join(text for text in texts if len(text) == length) for name, length in [("csl", 3), ("cal", 5)]}
    return [f"[%{name} {listed}]" for name, listed in lists.items() if listed]


def _edited(command: re.Pattern[str], comment: str, new: str) -> str:
    """The comment with ``new`` for its last run of a command. Each other run takes one space with it."""
    text = ""
    runs = list(re.finditer(rf"(?P<before>\s?)(?:{command.pattern})+(?P<after>\s?)", comment))
    for start, run in zip([0, *(run.end() for run in runs)], runs, strict=False):
        before, after = run["before"], run["after"]
        gap = before and after and (before if "][" in run[0] else after)
        text += comment[start : run.start()] + (before + new + after if new and run is runs[-1] else gap)
    return (text + comment[runs[-1].end() :]).strip()


def replaced(command: re.Pattern[str], comments: list[str], new: str) -> list[str]:
    """The comments with ``new`` in place of a command's last occurrence, or after them, and with no other."""
    result = []
    for comment in reversed(comments):
        if command.search(comment):
            comment, new = _edited(command, comment, new), ""
        if comment:
            result.append(comment)
    return result[::-1] + ([new] if new else [])


def _text(comment: str) -> str:
    """The comment with a space or a line break where its commands were."""
    gaps = re.sub(rf"\s*(?:(?:{_ANY_COMMAND})\s*)+", lambda gap: "\n" if "\n" in gap[0] else " ", comment)
    return gaps.strip()


@dataclasses.dataclass
class Comment:
    """A comment's text, and the commands that were in it."""

    text: str = ""
    _: dataclasses.KW_ONLY
    arrows: list[Arrow] = dataclasses.field(default_factory=list)
    eval: PovScore | None = None
    eval_depth: int | None = None
    clock: float | None = None
    emt: float | None = None

    @classmethod
    def from_pgn(cls, comment: str, *, turn: Color | None = None) -> Self:
        """Reads what stands between the braces. ``[%eval #0]`` means nothing without the ``turn``."""
        evaluation = last(EVALUATION, [comment])
        score = read_score(evaluation, turn)
        return cls(
            _text(comment),
            arrows=read_arrows([comment]),
            eval=score,
            eval_depth=None if score is None else read_depth(evaluation),
            clock=read_seconds(last(CLOCK, [comment])),
            emt=read_seconds(last(ELAPSED, [comment])),
        )

    def pgn(self) -> str:
        """The text, and then the commands."""
        times = write_seconds("emt", self.emt), write_seconds("clk", self.clock)
        parts = unbraced(self.text), *write_arrows(self.arrows), write_score(self.eval, self.eval_depth), *times
        return " ".join(filter(None, parts))

    def __str__(self) -> str:
        return self.pgn()
