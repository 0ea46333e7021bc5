"""A game's tags."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING

from .._board import Board

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._builders import HeadersBuilder

_UNKNOWN = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
TAG_ROSTER = list(_UNKNOWN)
_NAME = re.compile(r"[A-Za-z0-9][\w+#=:-]*", re.ASCII)
_CHESS960 = ("chess960", "chess 960", "fischerandom", "fischerrandom", "fischer random")
_WILD = ("wild/0", "wild/1", "wild/2", "wild/3", "wild/4", "wild/5", "wild/6", "wild/7", "wild/8", "wild/8a")


class Headers(MutableMapping[str, str]):
    """Tags by name, the Seven Tag Roster first. Without ``data`` it has that roster, with unknown values."""

    def __init__(self, data: Mapping[str, str] | Iterable[tuple[str, str]] | None = None, **kwargs: str) -> None:
        self._tags = dict(_UNKNOWN) if data is None else {}
        if data or kwargs:
            self.update(data or (), **kwargs)

    def is_chess960(self) -> bool:
        """Whether the ``Variant`` tag names Chess960."""
        return self._tags.get("Variant", "").lower() in _CHESS960

    def is_wild(self) -> bool:
        """Whether the ``Variant`` tag names one of the servers' wild start positions."""
        return self._tags.get("Variant", "").lower() in _WILD

    def variant(self) -> type[Board]:
        """The class of the game's board. For a game with other rules it raises ``ValueError``."""
        name = self._tags.get("Variant")
        if name is None or self.is_chess960() or self.is_wild() or name.lower() in map(str.lower, Board.aliases):
            return Board
        raise ValueError(f"unsupported variant: {name}; schlagwerk plays standard chess and Chess960")

    def board(self) -> Board:
        """The board on which the game begins."""
        board = self.variant()(self._tags.get("FEN", Board.starting_fen))
        if self.is_chess960() or "FEN" in self._tags and board.has_chess960_castling_rights():
            board.chess960 = True
        return board

    def _describe(self, board: Board) -> None:
        """Sets or removes the tags that give the first position."""
        fen = board.fen()
        if fen == Board.starting_fen:
            self.pop("FEN", None)
            self.pop("SetUp", None)
        else:
            self.update(FEN=fen, SetUp="1")
        if board.chess960:
            self["Variant"] = "Chess960"
        else:
            self.pop("Variant", None)

    def __setitem__(self, key: str, value: str) -> None:
        if not _NAME.fullmatch(key):
            raise ValueError(f"{key!r} cannot be the name of a tag")
        if isinstance(value, str) and ("\n" in value or "\r" in value):
            raise ValueError(f"the value of the tag {key} has a line break: {value!r}")
        self._tags[key] = value

    def __getitem__(self, key: str) -> str:
        return self._tags[key]

    def __contains__(self, key: object) -> bool:
        return key in self._tags

    def __delitem__(self, key: str) -> None:
        del self._tags[key]

    def __iter__(self) -> Iterator[str]:
        yield from (name for name in _UNKNOWN if name in self._tags)
        yield from (name for name in self._tags if name not in _UNKNOWN)

    def __len__(self) -> int:
        return len(self._tags)

    def copy(self) -> Self:
        """Independent tags."""
        return type(self)(self)

    def __copy__(self) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.items())})"

    @classmethod
    def builder(cls) -> HeadersBuilder[Self]:
        """A visitor that collects tags of this class."""
        from ._builders import HeadersBuilder

        return HeadersBuilder(Headers=cls)
