"""The conveniences of moves, pieces, sets of squares and lists of moves."""

from __future__ import annotations

from collections.abc import Iterator, MutableSet
from typing import Any

from . import _core
from ._extend import extend
from ._names import Bitboard, IntoSquareSet, Square


def _reduced(value: object, base: type, arguments: tuple[object, ...]) -> tuple[object, ...]:
    """How to pickle or copy a value, without calling the constructor of a subclass."""
    if type(value) is base:
        return base, arguments
    return _rebuilt, (type(value), base, arguments), getattr(value, "__dict__", None) or None


def _rebuilt(kind: Any, base: Any, arguments: tuple[object, ...]) -> object:
    value = kind.__new__(kind)
    base.__init__(value, *arguments)
    return value


@extend
class Move(_core.Move):
    __match_args__ = ("from_square", "to_square", "promotion", "drop")

    def __reduce__(self) -> tuple[Any, ...]:
        return _reduced(self, Move, (self.from_square, self.to_square, self.promotion, self.drop))


@extend
class Piece(_core.Piece):
    __match_args__ = ("piece_type", "color")

    def __reduce__(self) -> tuple[Any, ...]:
        return _reduced(self, Piece, (self.piece_type, self.color))

    def _repr_svg_(self) -> str:
        from . import svg

        return svg.piece(self, size=45)


@extend
class SquareSet(_core.SquareSet):
    @classmethod
    def from_square(cls, square: Square) -> SquareSet:
        """The set of one square."""
        return cls([square])

    @classmethod
    def ray(cls, a: Square, b: Square) -> SquareSet:
        """The whole rank, file or diagonal through two squares, if there is one."""
        return cls(_core.ray(a, b))

    @classmethod
    def between(cls, a: Square, b: Square) -> SquareSet:
        """The squares between two squares on a rank, file or diagonal."""
        return cls(_core.between(a, b))

    def update(self, *others: IntoSquareSet) -> None:
        """Adds the squares of other sets."""
        for other in others:
            self.mask = self.union(other).mask

    def intersection_update(self, *others: IntoSquareSet) -> None:
        """Keeps only the squares that all the other sets have."""
        for other in others:
            self.mask = self.intersection(other).mask

    def difference_update(self, other: IntoSquareSet) -> None:
        """Removes the squares of another set."""
        self.mask = self.difference(other).mask

    def symmetric_difference_update(self, other: IntoSquareSet) -> None:
        """Keeps the squares that just one of the two sets has."""
        self.mask = self.symmetric_difference(other).mask

    def clear(self) -> None:
        """Removes all squares."""
        self.mask = 0

    def carry_rippler(self) -> Iterator[Bitboard]:
        """The mask of each subset, in rising order."""
        whole, subset = self.mask, 0
        yield subset
        while subset != whole:
            subset = (subset | ~whole) + 1 & whole
            yield subset

    def __reduce__(self) -> tuple[Any, ...]:
        return _reduced(self, SquareSet, (self.mask,))

    def __repr__(self) -> str:
        return f"SquareSet(0x{self.mask:019_X})"

    def __str__(self) -> str:
        marks = ["1" if is_member else "." for is_member in self.tolist()]
        return "\n".join(" ".join(marks[start : start + 8]) for start in range(56, -1, -8))

    def _repr_svg_(self) -> str:
        from . import svg

        return svg.board(squares=self, size=390)


MutableSet.register(SquareSet)


def _listing(moves: _core.LegalMoveGenerator | _core.PseudoLegalMoveGenerator) -> str:
    board = moves.board
    names = ", ".join(board.san(move) if board.is_legal(move) else board.uci(move) for move in moves)
    return f"<{type(moves).__name__} at {id(moves):#x} ({names})>"


@extend
class LegalMoveGenerator(_core.LegalMoveGenerator):
    __repr__ = _listing


@extend
class PseudoLegalMoveGenerator(_core.PseudoLegalMoveGenerator):
    __repr__ = _listing
