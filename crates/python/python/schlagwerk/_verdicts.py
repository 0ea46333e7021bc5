"""How a game has ended, and what is wrong with a board."""

import dataclasses as _dataclasses
import enum as _enum


class Termination(_enum.Enum):
    """The rule by which a game is over."""

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    SEVENTYFIVE_MOVES = 4
    FIVEFOLD_REPETITION = 5
    FIFTY_MOVES = 6
    THREEFOLD_REPETITION = 7
    VARIANT_WIN = 8
    VARIANT_LOSS = 9
    VARIANT_DRAW = 10


@_dataclasses.dataclass
class Outcome:
    """How a game has ended, and who has won."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        """``1-0``, ``0-1`` or ``1/2-1/2``."""
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"

    def __hash__(self) -> int:
        return hash((self.termination, self.winner))


def _numbered_outcome(termination: int, winner: bool | None) -> Outcome:
    return Outcome(Termination(termination), winner)


class Status(_enum.IntFlag):
    """The reasons why a board cannot have come from a game."""

    VALID = 0
    EMPTY_BOARD = 1
    MISSING_KING = 2
    TOO_MANY_KINGS = 4
    PAWNS_ON_BACKRANK = 8
    INVALID_CASTLING_RIGHTS = 16
    INVALID_EP_SQUARE = 32
    OPPOSITE_CHECK = 64
    IMPOSSIBLE_CHECK = 128
    TOO_MUCH_MATERIAL = 256
    VARIANT = 512


STATUS_VALID = Status.VALID
STATUS_EMPTY_BOARD = Status.EMPTY_BOARD
STATUS_MISSING_KING = Status.MISSING_KING
STATUS_TOO_MANY_KINGS = Status.TOO_MANY_KINGS
STATUS_PAWNS_ON_BACKRANK = Status.PAWNS_ON_BACKRANK
STATUS_INVALID_CASTLING_RIGHTS = Status.INVALID_CASTLING_RIGHTS
STATUS_INVALID_EP_SQUARE = Status.INVALID_EP_SQUARE
STATUS_OPPOSITE_CHECK = Status.OPPOSITE_CHECK
STATUS_IMPOSSIBLE_CHECK = Status.IMPOSSIBLE_CHECK
STATUS_TOO_MUCH_MATERIAL = Status.TOO_MUCH_MATERIAL
STATUS_VARIANT = Status.VARIANT
