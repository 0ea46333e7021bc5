"""Syzygy tablebases, under python-chess's names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator

from . import _core
from ._base_board import BaseBoard
from ._board import Board
from ._core import MissingTableError as MissingTableError
from ._names import PIECE_SYMBOLS

TBPIECES = 7
_ORDER = "KQRBNP"


def normalize_tablename(name: str, *, mirror: bool = False) -> str:
    """An ending's name as its files have it, with the stronger side first, or with ``mirror`` last."""
    sides = [sorted(map(_ORDER.index, side)) for side in name.split("v", 1)]
    sides.sort(key=lambda side: (-len(side), side), reverse=mirror)
    return "v".join("".join(_ORDER[index] for index in side) for side in sides)


def is_tablename(name: str, *, piece_count: int | None = TBPIECES, normalized: bool = True) -> bool:
    """Whether a table can have this name."""
    return (
        re.fullmatch("K[QRBNP]*vK[QRBNP]*", name) is not None
        and name != "KvK"
        and (piece_count is None or len(name) - 1 <= piece_count)
        and (not normalized or name == normalize_tablename(name))
    )


def tablenames(*, piece_count: int = 6) -> Iterator[str]:
    """The names of all tables with at most this many men."""
    pawns = range(piece_count - 1)
    return all_dependencies(
        f"K{'P' * white}vK{'P' * black}" for white, black in zip(pawns, reversed(pawns), strict=True)
    )


def dependencies(target: str) -> Iterator[str]:
    """The tables that one capture or promotion leads to."""
    names = [
        normalize_tablename(target[:place] + becomes + target[place + 1 :])
        for place, letter in enumerate(target)
        if letter not in "Kv"
        for becomes in ["", *("QRBN" if letter == "P" else "")]
    ]
    return (name for name in dict.fromkeys(names) if name != "KvK")


def all_dependencies(targets: Iterable[str]) -> Iterator[str]:
    """The tables, and all that they lead to."""
    seen, waiting = {"KvK"}, list(map(normalize_tablename, targets))
    while waiting:
        name = waiting.pop()
        if name not in seen:
            seen.add(name)
            waiting.extend(dependencies(name))
            yield name


def calc_key(board: BaseBoard, *, mirror: bool = False) -> str:
    """White's pieces and Black's, as in ``KRvK``; with ``mirror``, Black's first."""
    return "v".join(
        "".join(letter * len(board.pieces(PIECE_SYMBOLS.index(letter.lower()), color)) for letter in _ORDER)
        for color in (not mirror, mirror)
    )


class Tablebase:
    """A set of tables. They are mapped into memory and hold no file open, so ``max_fds`` has nothing to limit."""

    def __init__(self, *, max_fds: int | None = 128, VariantBoard: type[Board] = Board) -> None:
        if VariantBoard.uci_variant != "chess":
            raise ValueError("schlagwerk has tablebases for standard chess only")
        self._tables = _core.Tables()

    def add_directory(self, directory: str | os.PathLike[str], *, load_wdl: bool = True, load_dtz: bool = True) -> int:
        """Adds the tables in a folder, and returns the number of their files."""
        paths = (os.path.join(directory, name) for name in os.listdir(directory))
        return sum(self.add_file(path, load_wdl=load_wdl, load_dtz=load_dtz) for path in paths)

    def add_file(self, path: str | os.PathLike[str], *, load_wdl: bool = True, load_dtz: bool = True) -> int:
        """Adds a file and returns 1, if it is a table of a kind that is wanted."""
        is_wanted = {".rtbw": load_wdl, ".rtbz": load_dtz}.get(os.path.splitext(path)[1], False)
        return int(is_wanted and os.path.isfile(path) and self._tables.add_file(os.path.abspath(path)))

    def probe_wdl(self, board: Board) -> int:
        """From -2 for a loss to 2 for a win, if the halfmove clock were zero; the 50-move rule makes ±1 a draw.

        It raises ``KeyError`` for a position that the tables lack.
        """
        return self._tables.wdl(board)

    def probe_dtz(self, board: Board) -> int:
        """The plies to the next capture or pawn move with best play, negative for the loser and 0 in a draw.

        It raises ``KeyError`` for a position that the tables lack.
        """
        return self._tables.dtz(board)

    def get_wdl(self, board: Board, default: int | None = None) -> int | None:
        """``probe_wdl``, or the default."""
        try:
            return self.probe_wdl(board)
        except KeyError:
            return default

    def get_dtz(self, board: Board, default: int | None = None) -> int | None:
        """``probe_dtz``, or the default."""
        try:
            return self.probe_dtz(board)
        except KeyError:
            return default

    def close(self) -> None:
        """Lets go of all tables."""
        self._tables = _core.Tables()

    def __enter__(self) -> Tablebase:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_tablebase(
    directory: str | os.PathLike[str],
    *,
    load_wdl: bool = True,
    load_dtz: bool = True,
    max_fds: int | None = 128,
    VariantBoard: type[Board] = Board,
) -> Tablebase:
    """The tables in a folder."""
    tablebase = Tablebase(max_fds=max_fds, VariantBoard=VariantBoard)
    tablebase.add_directory(directory, load_wdl=load_wdl, load_dtz=load_dtz)
    return tablebase
