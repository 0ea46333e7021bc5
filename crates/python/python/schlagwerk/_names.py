"""Colours, piece types and squares, as python-chess names and numbers them."""

import typing as _typing
from collections import abc as _abc

Color: _typing.TypeAlias = bool
PieceType: _typing.TypeAlias = int
File: _typing.TypeAlias = int
Rank: _typing.TypeAlias = int
Square: _typing.TypeAlias = int
Bitboard: _typing.TypeAlias = int
IntoSquareSet: _typing.TypeAlias = _typing.SupportsInt | _abc.Iterable[Square]
EnPassantSpec: _typing.TypeAlias = _typing.Literal["legal", "fen", "xfen"]

_Value = _typing.TypeVar("_Value")


class ByColor(_typing.Protocol[_Value]):
    """Two values, which a colour indexes."""

    def __getitem__(self, color: Color, /) -> _Value: ...
    def __setitem__(self, color: Color, value: _Value, /) -> None: ...
    def __iter__(self) -> _abc.Iterator[_Value]: ...


STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
STARTING_FEN = f"{STARTING_BOARD_FEN} w KQkq - 0 1"

WHITE, BLACK = COLORS = [True, False]
COLOR_NAMES = ["black", "white"]

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES = list(range(1, 7))
PIECE_SYMBOLS = [None, "p", "n", "b", "r", "q", "k"]
PIECE_NAMES = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]
UNICODE_PIECE_SYMBOLS = dict(zip("RrNnBbQqKkPp", "♖♜♘♞♗♝♕♛♔♚♙♟", strict=True))

FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H = FILES = list(range(8))
RANK_1, RANK_2, RANK_3, RANK_4, RANK_5, RANK_6, RANK_7, RANK_8 = RANKS = list(range(8))
FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARES = list(range(64))
SQUARES_MIRRORED = [index ^ 56 for index in SQUARES]
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]

A1, B1, C1, D1, E1, F1, G1, H1 = range(0, 8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)


def piece_symbol(piece_type: PieceType) -> str:
    """A piece type's lower-case letter."""
    return _typing.cast(str, PIECE_SYMBOLS[piece_type])


def piece_name(piece_type: PieceType) -> str:
    """A piece type's English name."""
    return _typing.cast(str, PIECE_NAMES[piece_type])


def square(file_index: File, rank_index: Rank) -> Square:
    """The square in a column and a row, both counted from 0 at a1."""
    return 8 * rank_index + file_index


def parse_square(name: str) -> Square:
    """The square with a name such as ``e4``."""
    return SQUARE_NAMES.index(name)


def square_name(square: Square) -> str:
    """A square's name, such as ``e4``."""
    return SQUARE_NAMES[square]


def parse_file(name: str) -> File:
    """The column with a letter."""
    return FILE_NAMES.index(name)


def file_name(file: File) -> str:
    """A column's letter."""
    return FILE_NAMES[file]


def parse_rank(name: str) -> Rank:
    """The row with a digit."""
    return RANK_NAMES.index(name)


def rank_name(rank: Rank) -> str:
    """A row's digit."""
    return RANK_NAMES[rank]


def square_file(square: Square) -> File:
    """A square's column, 0 being the a-file."""
    return square % 8


def square_rank(square: Square) -> Rank:
    """A square's row, 0 being rank 1."""
    return square // 8


def square_flip_vertical(square: Square) -> Square:
    """The square with the ranks reversed."""
    return square ^ 56


square_mirror = square_flip_vertical


def square_flip_horizontal(square: Square) -> Square:
    """The square with the files reversed."""
    return square ^ 7


def square_flip_diagonal(square: Square) -> Square:
    """The square reflected in the diagonal from a1 to h8."""
    return square % 8 * 8 + square // 8


def square_flip_anti_diagonal(square: Square) -> Square:
    """The square reflected in the diagonal from a8 to h1."""
    return square_flip_diagonal(square) ^ 63


def square_rotate_90(square: Square) -> Square:
    """The square after a quarter turn of the board, clockwise."""
    return square_flip_diagonal(square) ^ 56


def square_rotate_180(square: Square) -> Square:
    """The square after a half turn of the board."""
    return square ^ 63


def square_rotate_270(square: Square) -> Square:
    """The square after a quarter turn of the board, anticlockwise."""
    return square_flip_diagonal(square) ^ 7
