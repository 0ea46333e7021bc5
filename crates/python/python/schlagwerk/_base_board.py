"""The conveniences of ``BaseBoard``, on top of the calls that the core provides."""

from __future__ import annotations

import copyreg
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _core
from ._extend import extend
from ._names import FILE_NAMES, RANK_NAMES, WHITE, Bitboard, Color

if TYPE_CHECKING:
    from typing_extensions import Self


@functools.cache
def _chess960_numbers() -> dict[str, int]:
    return {BaseBoard.from_chess960_pos(number).board_fen(): number for number in range(960)}


@extend
class BaseBoard(_core.BaseBoard):
    @classmethod
    def empty(cls) -> Self:
        """A board with no pieces."""
        return cls(None)

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> Self:
        """The Chess960 start position with a number from 0 to 959."""
        board = cls.empty()
        board.set_chess960_pos(scharnagl)
        return board

    def chess960_pos(self) -> int | None:
        """The number of the Chess960 start position in which the pieces stand, if any."""
        return _chess960_numbers().get(self.board_fen())

    def transform(self, f: Callable[[Bitboard], Bitboard]) -> Self:
        """A copy, without moves, that a function of masks such as ``flip_vertical`` has moved."""
        board = self.copy()
        board.apply_transform(f)
        return board

    def mirror(self) -> Self:
        """A copy, without moves, with the ranks reversed and the colours swapped."""
        board = self.copy()
        board.apply_mirror()
        return board

    def unicode(
        self, *, invert_color: bool = False, borders: bool = False, empty_square: str = "⭘", orientation: Color = WHITE
    ) -> str:
        """The board in chess symbols, with ``orientation``'s side at the bottom."""
        order = range(8) if orientation else range(7, -1, -1)
        symbols = {at: piece.unicode_symbol(invert_color=invert_color) for at, piece in self.piece_map().items()}
        rows = {rank: [symbols.get(8 * rank + file, empty_square) for file in order] for rank in reversed(order)}
        if not borders:
            return "\n".join(map(" ".join, rows.values()))
        rule = f"  {17 * '-'}\n"
        framed = "".join(f"{rule}{RANK_NAMES[rank]} |{'|'.join(row)}|\n" for rank, row in rows.items())
        return f"{framed}{rule}   {' '.join(FILE_NAMES[file] for file in order)}"

    def _repr_svg_(self) -> str:
        from . import svg

        return svg.board(self, size=400)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.board_fen()!r})"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> dict[str, Any]:
        """The attributes, and among them the board's contents."""
        return {**vars(self), "_contents_v1": self._save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        attributes = dict(state)
        self._restore(*attributes.pop("_contents_v1"))
        vars(self).update(attributes)
