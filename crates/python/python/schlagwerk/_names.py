"""Colours, pieces and squares, as python-chess names and numbers them."""

from __future__ import annotations

import dataclasses as _dataclasses
import operator as _operator
import typing as _typing
from collections import abc as _abc

Color: _typing.TypeAlias = bool
PieceType: _typing.TypeAlias = int
Square: _typing.TypeAlias = int

WHITE, BLACK = True, False
COLORS = [WHITE, BLACK]
COLOR_NAMES = ["black", "white"]

PIECE_TYPES = range(1, 7)
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES
PIECE_SYMBOLS = [None, "p", "n", "b", "r", "q", "k"]
PIECE_NAMES = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]

FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARES = range(64)
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]
BB_SQUARES = [1 << index for index in SQUARES]

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)


def square(file_index: int, rank_index: int) -> Square:
    """The square in a column and a row, both counted from 0 at a1."""
    if not (0 <= file_index < 8 and 0 <= rank_index < 8):
        raise ValueError(f"file {file_index} and rank {rank_index} are off the board")
    return 8 * rank_index + file_index


def parse_square(name: str) -> Square:
    """The square with a name such as ``e4``."""
    return SQUARE_NAMES.index(name)


def square_name(square: Square) -> str:
    """A square's name, such as ``e4``."""
    return SQUARE_NAMES[square]


def square_file(square: Square) -> int:
    """A square's column, 0 being the a-file."""
    return square % 8


def square_rank(square: Square) -> int:
    """A square's row, 0 being rank 1."""
    return square // 8


def square_mirror(square: Square) -> Square:
    """The square with the ranks reversed."""
    return square ^ 56


def square_distance(a: Square, b: Square) -> int:
    """The king steps between two squares."""
    return max(abs(square_file(a) - square_file(b)), abs(square_rank(a) - square_rank(b)))


def piece_symbol(piece_type: PieceType) -> str:
    """A piece type's lower-case letter."""
    return str(PIECE_SYMBOLS[piece_type])


def piece_name(piece_type: PieceType) -> str:
    """A piece type's English name."""
    return str(PIECE_NAMES[piece_type])


@_dataclasses.dataclass(frozen=True)
class Piece:
    """A piece type with a colour."""

    piece_type: PieceType
    color: Color

    @classmethod
    def from_symbol(cls, symbol: str) -> Piece:
        """The piece with a FEN letter."""
        return cls(PIECE_SYMBOLS.index(symbol.lower()), symbol.isupper())

    def symbol(self) -> str:
        """The piece's FEN letter."""
        letter = piece_symbol(self.piece_type)
        return letter.upper() if self.color else letter

    def unicode_symbol(self) -> str:
        """The piece's chess symbol."""
        return ("♙♘♗♖♕♔" if self.color else "♟♞♝♜♛♚")[self.piece_type - 1]

    def __str__(self) -> str:
        return self.symbol()

    def __repr__(self) -> str:
        return f"Piece.from_symbol({self.symbol()!r})"


def _mask_of(squares: _typing.SupportsIndex | _abc.Iterable[Square]) -> int:
    if isinstance(squares, _abc.Iterable):
        return sum(1 << _operator.index(square) for square in set(squares))
    return _operator.index(squares)


_SQUARE_BITS: dict[object, int] = {square: 1 << square for square in SQUARES}


class SquareSet(_abc.Set[Square]):
    """A set of squares that cannot be changed. ``int()`` gives its mask."""

    def __init__(self, squares: int | _abc.Iterable[Square] = 0) -> None:
        # Asking an abstract class is slow, so the usual type is asked for first.
        self.mask = (squares if type(squares) is int else _mask_of(squares)) & (2**64 - 1)

    def __contains__(self, square: object) -> bool:
        return self.mask & _SQUARE_BITS.get(square, 0) != 0

    def __iter__(self) -> _abc.Iterator[Square]:
        rest = self.mask
        while rest:
            lowest = rest & -rest
            yield lowest.bit_length() - 1
            rest ^= lowest

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __int__(self) -> int:
        return self.mask

    def __eq__(self, other: object) -> bool:
        return self.mask == other if isinstance(other, int) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.mask)

    def __repr__(self) -> str:
        return f"SquareSet({self.mask:#018x})"
