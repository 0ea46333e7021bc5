"""Many games, stepped by one call."""

from __future__ import annotations

import enum
import secrets
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .. import Board, Move
from . import _native
from ._arrays import ACTION_TYPES, MASK_TYPES, PLANE_TYPES, Encoding, as_actions, as_indices, check_positive, written


class Ending(enum.IntEnum):
    """The values of `Games.endings`."""

    NONE = 0
    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    FIFTY_MOVES = 4
    REPETITION = 5
    PLY_LIMIT = 6


class Games:
    """Many games, of which each call steps or encodes all.

    `starts` is a number of games, or a `Board` or FEN for each; a board's moves are the game's past. With a number and
    `chess960`, each game draws a new position from `seed` whenever it starts. A game that ends starts again in the same
    step, unless `restart` is false. `max_plies` cuts games off, and `threads` is by default one for each core.

    >>> games = Games(2)
    >>> rewards, done = games.step(games.to_actions(["e4", "g1f3"]))
    >>> games.planes().shape, games.masks().sum(axis=1).tolist()
    ((2, 8, 8, 119), [20, 20])
    """

    plane_shape: tuple[int, ...]
    """The shape of one game's planes."""
    action_count: int
    """The length of one game's mask."""

    def __init__(
        self,
        starts: int | Iterable[Board | str],
        *,
        encoding: Encoding = "alphazero",
        chess960: bool = False,
        seed: int | None = None,
        max_plies: int | None = None,
        restart: bool = True,
        threads: int | None = None,
        simd: str = "auto",
    ) -> None:
        check_positive(max_plies=max_plies, threads=threads)
        if isinstance(starts, str | Board):
            raise TypeError("expected a number of games or many positions, not one position")
        if isinstance(starts, int | np.integer):
            if starts < 0:
                raise ValueError(f"there cannot be {starts} games")
        elif chess960:
            starts = (Board(start, chess960=True) if isinstance(start, str) else start for start in starts)
        seed = secrets.randbits(64) if seed is None else int(seed) % 2**64
        self._games = _native.Games(starts, seed if chess960 else None, encoding, max_plies, restart, threads, simd)
        plane_shape, self.action_count = _native.shapes(encoding)
        self.plane_shape = tuple(plane_shape)

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        return f"<Games: {len(self)}>"

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays an action in each game that is not `over`, and returns `rewards, done`.

        A reward is for the side that has just moved: 1 for giving mate, and otherwise 0. An illegal action raises
        `IllegalMoveError`, which names the game, and no game changes.
        """
        return self._games.step(as_actions(actions, len(self._games)))

    def planes(self, out: NDArray[Any] | None = None, *, dtype: DTypeLike | None = None) -> NDArray[Any]:
        """The networks' input, of shape `(n, *plane_shape)`: `float32` or `uint8`."""
        return written(self._games.write_planes, (len(self._games), *self.plane_shape), PLANE_TYPES, dtype, out)

    def masks(self, out: NDArray[Any] | None = None, *, dtype: DTypeLike | None = None) -> NDArray[Any]:
        """Which actions are legal, of shape `(n, action_count)`: `bool`, `uint8` or `float32`."""
        return written(self._games.write_masks, (len(self._games), self.action_count), MASK_TYPES, dtype, out)

    def legal_actions(self, out: NDArray[np.int64] | None = None) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """`actions, counts`: each game's row begins with its legal actions, and is filled up with -1.

        The rows are as long as the longest list, or as those of `out`; 218 is enough for any game.
        """
        counts = self._games.move_counts()
        width = int(counts.max(initial=1)) if out is None else np.shape(out)[-1]
        return written(self._games.write_legal_actions, (len(counts), width), ACTION_TYPES, None, out), counts

    @property
    def endings(self) -> NDArray[np.uint8]:
        """For each game that the last step found `done`, the `Ending` that says why; for the others 0."""
        return self._games.endings()

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """Which games were `done` only because of `max_plies`."""
        return np.equal(self.endings, Ending.PLY_LIMIT.value)

    @property
    def over(self) -> NDArray[np.bool_]:
        """Which games have ended and not started again. Steps ignore their actions."""
        return self._games.over()

    @property
    def turns(self) -> NDArray[np.bool_]:
        """Whether White is to move."""
        return self._games.turns()

    @property
    def plies(self) -> NDArray[np.int64]:
        """The number of moves that each game has had."""
        return self._games.plies()

    @property
    def keys(self) -> NDArray[np.uint64]:
        """The positions' Zobrist keys."""
        return self._games.keys()

    def fens(self) -> list[str]:
        return [fen for fen, _ in self._games.fens()]

    def boards(self) -> list[Board]:
        """The positions, without their moves."""
        return [Board(fen, chess960=chess960) for fen, chess960 in self._games.fens()]

    def to_moves(self, actions: ArrayLike) -> list[Move]:
        """The move that each game's action stands for; the null move for a game that is `over`."""
        return [Move.from_uci(uci or "0000") for uci in self._games.to_moves(as_actions(actions, len(self)))]

    def to_actions(self, moves: Iterable[Move | str]) -> NDArray[np.int64]:
        """The action of a legal move in each game. A text is in UCI notation or SAN."""
        texts = [str(move) for move in moves]
        if len(texts) != len(self):
            raise ValueError(f"expected a move for each of {len(self)} games, not {len(texts)}")
        return np.array(self._games.to_actions(texts), np.int64)

    def reset(self, which: ArrayLike | slice = slice(None)) -> None:
        """Starts some games again; by default all."""
        self._games.restart(as_indices(which, len(self)))

    def __getitem__(self, which: ArrayLike | slice) -> Games:
        """Copies of some games, picked as NumPy picks rows. They keep their pasts, starts and options."""
        picked = object.__new__(type(self))
        vars(picked).update(vars(self), _games=self._games.gather(as_indices(which, len(self))))
        return picked

    def __setitem__(self, which: ArrayLike | slice, games: Games) -> None:
        """Replaces some games with copies of as many others."""
        if not isinstance(games, Games):
            raise TypeError(f"expected Games, not {type(games).__name__}")
        self._games.scatter(as_indices(which, len(self)), (games.copy() if games is self else games)._games)

    def copy(self) -> Games:
        return self[:]

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Games:
        return self.copy()


def to_action(board: Board | str, move: Move | str, encoding: Encoding = "alphazero") -> int:
    """The action of one legal move."""
    return int(Games([board], encoding=encoding).to_actions([move])[0])


def to_move(board: Board | str, action: int, encoding: Encoding = "alphazero") -> Move:
    """The legal move that one action stands for."""
    return Games([board], encoding=encoding).to_moves([action])[0]
