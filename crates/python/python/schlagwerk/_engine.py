"""The evaluation's breakdown, and search."""

import os
import threading
from dataclasses import dataclass

from . import _core
from ._board import Board
from ._names import Square
from ._values import Move, Piece


@dataclass(frozen=True)
class PieceValue:
    """What one piece is worth where it stands, in centipawns from its owner's view."""

    square: Square
    piece: Piece
    value: int
    """The sum of the parts that follow."""
    base: int
    placement: int
    mobility: int
    threats: int
    forks: int
    structure: int
    safety: int


@dataclass(frozen=True)
class Breakdown:
    """A score from White's view: White's pieces, less Black's, plus the terms."""

    total: int
    terms: dict[str, int]
    pieces: list[PieceValue]


def breakdown(position: Board | str) -> Breakdown:
    """The static evaluation, piece by piece."""
    total, terms, pieces = _core.breakdown(position)
    values = [
        PieceValue(square, Piece.from_symbol(letter), sum(dict(parts).values()), **dict(parts))
        for square, letter, parts in pieces
    ]
    return Breakdown(total, dict(terms), values)


@dataclass(frozen=True)
class Line:
    """A principal variation, with its score for the side to move: centipawns or else moves to mate."""

    score: int | None
    mate: int | None
    pv: list[Move]


@dataclass(frozen=True)
class SearchResult(Line):
    """The best line, and what else a search has found."""

    move: Move | None
    """The best move; ``None`` only if none is legal."""
    depth: int
    nodes: int
    lines: list[Line]


class Engine:
    """A hash table and threads, kept from one search to the next. Searches from several threads take turns.

    It plays by the built-in network, by the one in the file ``network``, or with ``evaluation="pieces"`` by the
    per-piece evaluation.
    """

    def __init__(
        self,
        *,
        hash_mib: int = 16,
        threads: int = 1,
        evaluation: str = "network",
        network: str | os.PathLike[str] | None = None,
    ) -> None:
        self._searcher = _core.Searcher(hash_mib, threads, evaluation, network)
        self._turn = threading.Lock()

    def search(
        self,
        position: Board | str,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int = 1,
    ) -> SearchResult:
        """Searches until a limit is met, or for one second if none is given. ``time`` is in seconds."""
        if depth is None and nodes is None and time is None:
            time = 1.0
        with self._turn:
            depth, nodes, found = self._searcher.search(position, depth, nodes, time, lines)
        score, mate, pv = found[0]
        return SearchResult(score, mate, pv, pv[0] if pv else None, depth, nodes, [Line(*line) for line in found])


def search(
    position: Board | str, *, depth: int | None = None, nodes: int | None = None, time: float | None = None
) -> SearchResult:
    """One search by a new ``Engine``."""
    return Engine().search(position, depth=depth, nodes=nodes, time=time)
