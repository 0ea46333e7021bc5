"""Times the module beside python-chess, on positions from seeded random games, and prints the ratios."""

import random
import timeit
from collections.abc import Callable
from types import ModuleType
from typing import Any

import chess

import schlagwerk


def random_fens(count: int) -> list[str]:
    rng, fens = random.Random(1), list[str]()
    while len(fens) < count:
        board = schlagwerk.Board()
        while board.ply() < 100 and board.legal_moves:
            board.push(rng.choice(list(board.legal_moves)))
            fens.append(board.fen())
    return fens[:count]


def walk(board: Any, depth: int) -> None:
    for move in list(board.legal_moves):
        board.push(move)
        if depth > 1:
            walk(board, depth - 1)
        board.pop()


def tasks(module: ModuleType, fens: list[str]) -> dict[str, Callable[[], object]]:
    boards = [module.Board(fen) for fen in fens]
    pairs = [(board, move) for board in boards[::10] for move in board.legal_moves]
    is_ours = module is schlagwerk
    return {
        "list, push and pop": lambda: [walk(board, 2) for board in boards[::100]],  # type: ignore[func-returns-value]
        "write SAN": lambda: [board.san(move) for board, move in pairs],
        "parse FEN": lambda: [module.Board(fen) for fen in fens],
        "write FEN": lambda: [board.fen() for board in boards],
        "count moves": lambda: module.move_counts(boards) if is_ours else [b.legal_moves.count() for b in boards],
    }


def main() -> None:
    fens = random_fens(5000)
    ours, theirs = tasks(schlagwerk, fens), tasks(chess, fens)
    for name in ours:
        our_time, their_time = (min(timeit.repeat(side[name], number=1, repeat=5)) for side in (ours, theirs))
        print(f"{name:20}{1000 * our_time:8.2f} ms against {1000 * their_time:7.1f} ms {their_time / our_time:6.0f}x")


if __name__ == "__main__":
    main()
