"""Sets of squares as 64-bit integers, under python-chess's names."""

from . import _core
from ._names import SQUARES as _SQUARES
from ._names import Bitboard as _Bitboard

BB_EMPTY = 0
BB_ALL = 2**64 - 1
BB_SQUARES = [1 << index for index in _SQUARES]

BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[0:8]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[8:16]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[16:24]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[24:32]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[32:40]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[40:48]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[48:56]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[56:64]

BB_FILES = [sum(BB_SQUARES[file::8]) for file in range(8)]
BB_RANKS = [0xFF << 8 * rank for rank in range(8)]
BB_FILE_A, BB_FILE_B, BB_FILE_C, BB_FILE_D, BB_FILE_E, BB_FILE_F, BB_FILE_G, BB_FILE_H = BB_FILES
BB_RANK_1, BB_RANK_2, BB_RANK_3, BB_RANK_4, BB_RANK_5, BB_RANK_6, BB_RANK_7, BB_RANK_8 = BB_RANKS
BB_BACKRANKS = BB_RANK_1 | BB_RANK_8
BB_CORNERS = BB_BACKRANKS & (BB_FILE_A | BB_FILE_H)
BB_CENTER = (BB_RANK_4 | BB_RANK_5) & (BB_FILE_D | BB_FILE_E)
BB_LIGHT_SQUARES = sum(BB_SQUARES[index] for index in _SQUARES if (index + index // 8) % 2)
BB_DARK_SQUARES = BB_ALL ^ BB_LIGHT_SQUARES

BB_KNIGHT_ATTACKS, BB_KING_ATTACKS, *BB_PAWN_ATTACKS = (
    [_core.piece_attacks(_core.Piece.from_symbol(letter), index, 0) for index in _SQUARES] for letter in "NKpP"
)
BB_RAYS = [[_core.ray(a, b) for b in _SQUARES] for a in _SQUARES]

popcount = int.bit_count


def lsb(bb: _Bitboard) -> int:
    """The lowest square of a mask, or -1."""
    return (bb & -bb).bit_length() - 1


def msb(bb: _Bitboard) -> int:
    """The highest square of a mask, or -1."""
    return bb.bit_length() - 1


def shift_down(b: _Bitboard) -> _Bitboard:
    """The squares a rank lower, less those that leave the board."""
    return b >> 8


def shift_2_down(b: _Bitboard) -> _Bitboard:
    """The squares two ranks lower, less those that leave the board."""
    return b >> 16


def shift_up(b: _Bitboard) -> _Bitboard:
    """The squares a rank higher, less those that leave the board."""
    return b << 8 & BB_ALL


def shift_2_up(b: _Bitboard) -> _Bitboard:
    """The squares two ranks higher, less those that leave the board."""
    return b << 16 & BB_ALL


def shift_right(b: _Bitboard) -> _Bitboard:
    """The squares a file to the right, less those that leave the board."""
    return (b & ~BB_FILE_H) << 1 & BB_ALL


def shift_2_right(b: _Bitboard) -> _Bitboard:
    """The squares two files to the right, less those that leave the board."""
    return shift_right(shift_right(b))


def shift_left(b: _Bitboard) -> _Bitboard:
    """The squares a file to the left, less those that leave the board."""
    return (b & ~BB_FILE_A) >> 1


def shift_2_left(b: _Bitboard) -> _Bitboard:
    """The squares two files to the left, less those that leave the board."""
    return shift_left(shift_left(b))


def shift_up_left(b: _Bitboard) -> _Bitboard:
    """The squares a step towards a8, less those that leave the board."""
    return (b & ~BB_FILE_A) << 7 & BB_ALL


def shift_up_right(b: _Bitboard) -> _Bitboard:
    """The squares a step towards h8, less those that leave the board."""
    return (b & ~BB_FILE_H) << 9 & BB_ALL


def shift_down_left(b: _Bitboard) -> _Bitboard:
    """The squares a step towards a1, less those that leave the board."""
    return (b & ~BB_FILE_A) >> 9


def shift_down_right(b: _Bitboard) -> _Bitboard:
    """The squares a step towards h1, less those that leave the board."""
    return (b & ~BB_FILE_H) >> 7
