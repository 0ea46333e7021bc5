"""The Python module beside python-chess."""

import copy
import io
import timeit
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import chess
import chess.pgn

import schlagwerk

from .games import long_game, random_fens
from .report import Table, duration, ratio

ROUNDS = 10


def _walk(board: Any, depth: int) -> None:
    for move in list(board.legal_moves):
        board.push(move)
        if depth > 1:
            _walk(board, depth - 1)
        board.pop()


def _replay(module: ModuleType, moves: list[str]) -> Any:
    board = module.Board()
    for move in moves:
        board.push_uci(move)
    return board


def _read(module: ModuleType, text: str) -> None:
    game = module.pgn.read_game(io.StringIO(text))
    board = game.board()
    for move in game.mainline_moves():
        board.push(move)


def _tasks(module: ModuleType) -> dict[str, tuple[Callable[..., object], list[tuple[Any, ...]]]]:
    """Each task's call, and the arguments to time it on."""
    fens, game, board_class = random_fens(2000), long_game(3000), module.Board
    boards = [board_class(fen) for fen in fens]
    each, moves = (
        [(board,) for board in boards],
        [(board, move) for board in boards[::20] for move in board.legal_moves],
    )
    count_all = getattr(module, "move_counts", lambda boards: [board.legal_moves.count() for board in boards])
    played = _replay(module, game[:80])
    return {
        "List, push and pop, two plies": (partial(_walk, depth=2), each[::100]),
        "List moves": (lambda board: list(board.legal_moves), each),
        "Count the moves of 2,000 boards": (count_all, [(boards,)]),
        "Write SAN": (board_class.san, moves),
        "Parse SAN": (board_class.parse_san, [(board, board.san(move)) for board, move in moves]),
        "Parse FEN": (board_class, [(fen,) for fen in fens]),
        "Write FEN": (board_class.fen, each),
        "`outcome`": (board_class.outcome, each),
        "`piece_at`": (lambda board: board.piece_at(module.E1), each),
        "`piece_map`": (board_class.piece_map, each),
        "`attackers`": (lambda board: list(board.attackers(module.WHITE, module.E4)), each),
        "`in pieces`": (lambda board: module.E4 in board.pieces(module.PAWN, module.WHITE), each),
        "`list(pieces)`": (lambda board: list(board.pieces(module.PAWN, module.WHITE)), each),
        "Parse and write UCI": (lambda text: module.Move.from_uci(text).uci(), [(text,) for text in game]),
        "`==`": (lambda board: board == boards[0], each),
        "`str`": (str, each[::10]),
        "`copy`": (board_class.copy, each),
        "`mirror`": (board_class.mirror, each),
        "Claim a draw after 80 plies": (partial(board_class.is_game_over, claim_draw=True), [(played,)] * 20),
        "`move_stack[-1]` after them": (lambda board: board.move_stack[-1], [(played,)] * 2000),
        "`deepcopy` after them": (copy.deepcopy, [(played,)] * 200),
        "`read_game`, and play its 80 plies": (
            partial(_read, module),
            [(str(module.pgn.Game.from_board(played)),)] * 5,
        ),
        "Replay 3,000 plies": (partial(_replay, module), [(game,)]),
        "`copy` after 3,000 plies": (board_class.copy, [(_replay(module, game),)]),
        "`copy(stack=False)` after them": (partial(board_class.copy, stack=False), [(_replay(module, game),)] * 20),
    }


def _time(call: Callable[..., object], inputs: list[tuple[Any, ...]]) -> float:
    def run() -> None:
        for arguments in inputs:
            call(*arguments)

    return min(timeit.repeat(run, number=1, repeat=2)) / len(inputs)


def table() -> Table:
    ours, theirs = _tasks(schlagwerk), _tasks(chess)
    rounds = [{name: (_time(*ours[name]), _time(*theirs[name])) for name in ours} for _ in range(ROUNDS)]
    times = {name: [min(each[name][side] for each in rounds) for side in (0, 1)] for name in ours}
    return [["Call", "Time", "Ratio"], *([name, duration(pair[0]), ratio(*pair)] for name, pair in times.items())]
