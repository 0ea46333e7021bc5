"""Polyglot opening books, under python-chess's names."""

from __future__ import annotations

import bisect
import itertools
import os
import random as _random
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from . import _core
from ._base_board import BaseBoard
from ._board import Board
from ._names import COLORS
from ._values import Move

POLYGLOT_RANDOM_ARRAY = _core.polyglot_numbers()


class ZobristHasher:
    """The parts of a key, from any 781 numbers."""

    def __init__(self, array: list[int]) -> None:
        self.array = array

    def hash_board(self, board: BaseBoard) -> int:
        """The part for the pieces."""
        key = 0
        for square, piece in board.piece_map().items():
            key ^= self.array[128 * (piece.piece_type - 1) + 64 * piece.color + square]
        return key

    def hash_castling(self, board: Board) -> int:
        """The part for the castling rights."""
        key, wings = 0, (board.has_kingside_castling_rights, board.has_queenside_castling_rights)
        for index, has_right in enumerate(wing(color) for color in COLORS for wing in wings):
            key ^= self.array[768 + index] * has_right
        return key

    def hash_ep_square(self, board: Board) -> int:
        """The part for the en passant square, which counts if a pawn stands ready to take."""
        square = board.ep_square
        return self.array[772 + square % 8] if square is not None and board.has_pseudo_legal_en_passant() else 0

    def hash_turn(self, board: Board) -> int:
        """The part for the side to move."""
        return self.array[780] * board.turn

    def __call__(self, board: Board) -> int:
        return self.hash_board(board) ^ self.hash_castling(board) ^ self.hash_ep_square(board) ^ self.hash_turn(board)


def zobrist_hash(board: Board, *, _hasher: Callable[[Board], int] = _core.polyglot_key) -> int:
    """The key by which a book finds the position."""
    return _hasher(board)


class Entry(NamedTuple):
    """One move of a book."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move


class MemoryMappedReader:
    """A book, which is also the sequence of its entries. A position is given as a board or as its key."""

    def __init__(self, filename: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> None:
        # An empty device such as /dev/null cannot be mapped.
        self._book = _core.Book(os.fsdecode(filename)) if os.path.getsize(filename) else None
        self._is_closed = False

    def _mapped(self) -> _core.Book | None:
        if self._is_closed:
            raise ValueError("the book is closed")
        return self._book

    def _entries(self, key: int) -> Iterator[Entry]:
        book = self._mapped()
        return map(Entry._make, book.entries(key) if book else ())

    def close(self) -> None:
        """Lets go of the file."""
        self._book, self._is_closed = None, True

    def __enter__(self) -> MemoryMappedReader:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self._mapped() or ())

    def __getitem__(self, index: int) -> Entry:
        book = self._mapped()
        if not book or not -len(book) <= index < len(book):
            raise IndexError(f"the book has no entry {index}")
        return Entry(*book.entry(index % len(book)))

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, entry: Entry) -> bool:
        return any(row[:4] == entry[:4] for row in self._entries(entry.key))

    def bisect_key_left(self, key: int) -> int:
        """The index of the first entry whose key is not less."""
        return bisect.bisect_left(range(len(self)), key, key=lambda index: self[index].key)

    def find_all(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Iterator[Entry]:
        """The position's entries. For a board, only legal moves count, and castling is written in its mode."""
        for entry in self._entries(zobrist_hash(board) if isinstance(board, Board) else int(board)):
            if isinstance(board, Board):
                if not board.is_legal(entry.move):
                    continue
                entry = entry._replace(move=board.parse_uci(entry.move.uci()))
            if entry.weight >= minimum_weight and entry.move not in exclude_moves:
                yield entry

    def _some(self, board: Board | int, minimum_weight: int, exclude_moves: Container[Move]) -> list[Entry]:
        entries = list(self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves))
        if not entries:
            raise IndexError("the book has no move for the position")
        return entries

    def find(self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()) -> Entry:
        """The first of the position's heaviest entries. Without one it raises ``IndexError``."""
        return max(self._some(board, minimum_weight, exclude_moves), key=lambda entry: entry.weight)

    def get(
        self,
        board: Board | int,
        default: Entry | None = None,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
    ) -> Entry | None:
        """``find``, or the default."""
        try:
            return self.find(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        except IndexError:
            return default

    def choice(
        self,
        board: Board | int,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """Any of the position's entries, all being as likely. Without one it raises ``IndexError``."""
        # A draw for each entry takes the same numbers from a seeded generator as python-chess does.
        entries = enumerate(self._some(board, minimum_weight, exclude_moves))
        return [entry for seen, entry in entries if not seen or (random or _random).randint(0, seen) == seen][-1]

    def weighted_choice(
        self, board: Board | int, *, exclude_moves: Container[Move] = (), random: _random.Random | None = None
    ) -> Entry:
        """One of the position's entries, as likely as it is heavy. Without one it raises ``IndexError``."""
        entries = self._some(board, 1, exclude_moves)
        ends = list(itertools.accumulate(entry.weight for entry in entries))
        return entries[bisect.bisect_right(ends, (random or _random).randint(0, ends[-1] - 1))]


def open_reader(path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> MemoryMappedReader:
    """Opens a book."""
    return MemoryMappedReader(path)
