"""`schlagwerk.batch.Games`, held to a twin on python-chess."""

import copy
import multiprocessing
import random
import subprocess
import sys
from pathlib import Path
from typing import Any

import batch_twin as twin
import chess
import numpy as np
import pytest

import schlagwerk
from schlagwerk.batch import Encoding, Ending, Games, to_action, to_move

ENCODINGS = ["alphazero", "pgx", "lc0"]
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1"
MATED = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1"
STANDARD = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "n1n1k3/1P4P1/8/8/8/8/1p4p1/4KN1N b - - 0 1",
    "4k3/2p5/8/3P4/3pP3/8/8/4K3 b - e3 0 9",
    "7k/5Q2/8/6K1/8/8/8/8 w - - 94 80",
    "8/8/8/3kn3/3N2K1/8/8/8 w - - 0 1",
]
CHESS960 = ["1r4kr/pp4pp/8/8/8/8/PP4PP/RK5R w HAhb - 0 1", "r3k2r/8/8/8/8/8/8/R3K2R b HAha - 0 1"]


def random_actions(games: Games, rng: np.random.Generator) -> Any:
    actions, counts = games.legal_actions()
    return actions[np.arange(len(games)), rng.integers(counts)]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_games_equal_the_twin(encoding: Encoding) -> None:
    starts = [(fen, False) for fen in STANDARD] + [(fen, True) for fen in CHESS960]
    games = Games([schlagwerk.Board(fen, chess960=mode) for fen, mode in starts], encoding=encoding, max_plies=60)
    twins, rng, endings = [twin.Game(*start) for start in starts], random.Random(1), set()
    for _ in range(200):
        planes, masks, (lists, counts) = games.planes(), games.masks(), games.legal_actions()
        for index, game in enumerate(twins):
            legal = sorted(twin.action(game.board, move, encoding) for move in game.board.legal_moves)
            assert np.flatnonzero(masks[index]).tolist() == legal == sorted(lists[index, : counts[index]])
            assert (lists[index, counts[index] :] == -1).all()
            assert np.array_equal(planes[index], game.planes(encoding)), game.board
        assert games.turns.tolist() == [game.board.turn for game in twins]

        moves = [twin.lively_move(game.board, rng) for game in twins]
        actions = [twin.action(game.board, move, encoding) for game, move in zip(twins, moves, strict=True)]
        assert games.to_actions(map(str, moves)).tolist() == actions
        assert list(map(str, games.to_moves(actions))) == list(map(str, moves))
        rewards, done = games.step(actions)
        for index, game in enumerate(twins):
            game.push(moves[index])
            ending = game.ending() or (Ending.PLY_LIMIT if len(game.board.move_stack) == 60 else Ending.NONE)
            assert (games.endings[index], games.truncated[index]) == (ending, ending == Ending.PLY_LIMIT)
            assert (rewards[index], done[index]) == (game.board.is_checkmate(), ending != Ending.NONE)
            twins[index] = twin.Game(*starts[index]) if ending else game
            endings.add(ending)
    assert endings == set(Ending)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_boards_moves_are_its_past(encoding: Encoding) -> None:
    board, game = schlagwerk.Board(), twin.Game(chess.STARTING_FEN)
    for san in ["e4", "Nf6", "Nf3", "Ng8", "Ng1", "Nf6", "Nf3", "Ng8"]:
        board.push_san(san)
        game.push(game.board.parse_san(san))
        assert np.array_equal(Games([board], encoding=encoding).planes()[0], game.planes(encoding))
    games = Games([board], encoding=encoding)
    games.step(games.to_actions(["Ng1"]))
    assert (games.endings[0], games.plies[0]) == (Ending.REPETITION, 8)


def test_single_moves_convert() -> None:
    fen = "4k3/8/8/8/8/8/p7/4K3 b - - 0 1"
    assert [to_action(fen, f"a2a1{piece}") for piece in "qnbr"] == [442, 505, 506, 507]
    assert [to_move(fen, action, "lc0").uci() for action in (1401, 1792)] == ["a2a1n", "a2a1q"]
    with pytest.raises(ValueError, match="a pass has no action"):
        to_action(fen, "0000")


@pytest.mark.parametrize("action", [0, -1, 4672, 2**40])
def test_an_illegal_action_names_its_game_and_changes_none(action: int) -> None:
    games = Games(3)
    with pytest.raises(schlagwerk.IllegalMoveError, match=f"game 2: action {action} "):
        games.step([2421, 2421, action])
    assert games.fens() == [chess.STARTING_FEN] * 3


def test_games_that_do_not_restart_stay_until_reset() -> None:
    games = Games([MATE_IN_ONE, MATED, chess.STARTING_FEN], restart=False)
    assert games.over.tolist() == [False, True, False]
    rewards, done = games.step([to_action(MATE_IN_ONE, "Ra8"), -1, 2421])
    assert (rewards.tolist(), done.tolist()) == ([1, 0, 0], [True, True, False])
    rewards, done = games.step([-1, 0, 2421])
    assert (rewards.tolist(), done.tolist(), games.fens()[0]) == ([0, 0, 0], [True, True, False], MATED)
    games.reset(done)
    assert (games.fens()[:2], games.plies.tolist()) == ([MATE_IN_ONE, MATED], [0, 0, 2])


def test_games_are_picked_as_numpy_picks_rows() -> None:
    games, rng = Games(5, chess960=True, seed=3), np.random.default_rng(0)
    for _ in range(10):
        games.step(random_actions(games, rng))
    planes = games.planes()
    picks: list[Any] = [[4, 0, 0], slice(None, None, -2), [-1, 2], [True, False, True, False, False], []]
    for which in picks:
        picked = games[which]
        assert np.array_equal(picked.planes(), planes[which])
        picked.step(random_actions(picked, rng))
    assert np.array_equal(copy.deepcopy(games).planes(), planes)
    games[::-1] = games
    games[0] = games[-1]
    assert np.array_equal(games.planes(), planes[[0, 3, 2, 1, 0]])
    for which in [5, -6, [0.5], [True], [[0]]]:
        with pytest.raises(IndexError):
            games[which]


def test_chess960_draws_its_starts_from_the_seed() -> None:
    games = Games(200, chess960=True, seed=7, max_plies=1)
    first = games.fens()
    assert first == Games(200, chess960=True, seed=7).fens() != Games(200, chess960=True, seed=8).fens()
    games.step(random_actions(games, np.random.default_rng(0)))
    assert len({*first, *games.fens()}) > 300
    assert all(chess.Board(fen, chess960=True).chess960_pos() is not None for fen in games.fens())


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_types_and_threads_change_nothing(encoding: Encoding) -> None:
    games, rng = Games(600, encoding=encoding, threads=3), np.random.default_rng(0)
    alone = Games(600, encoding=encoding, threads=1, simd="baseline")
    for _ in range(12):
        alone.step(actions := random_actions(games, rng).astype(np.int16))
        games.step(actions)
    planes, out = alone.planes(), np.full((600, *games.plane_shape), 9, np.float32)
    assert games.planes(out) is out and np.array_equal(out, planes)
    if encoding != "lc0":
        planes[..., [113, 118]] *= [512, 100]
    assert np.array_equal(games.planes(dtype=np.uint8), planes.round())
    assert np.array_equal(games.masks(np.full((600, games.action_count), 9, np.float32)), alone.masks())


def test_bad_arguments_are_named() -> None:
    games = Games(2)
    for error, cause, call in [
        (ValueError, "shape", lambda: games.planes(np.empty((2, 119, 8, 8), np.float32))),
        (ValueError, "contiguous", lambda: games.masks(np.empty((2, 4672), bool, order="F"))),
        (TypeError, "float32 or uint8", lambda: games.planes(dtype=bool)),
        (ValueError, "game 0 has more", lambda: games.legal_actions(np.empty((2, 19), np.int64))),
        (ValueError, "each of 2 games", lambda: games.step([2421])),
        (TypeError, "integers", lambda: games.step([2421.0, 2421.0])),
        (ValueError, "position 1", lambda: Games([MATED, "no FEN"])),
        (TypeError, "not one position", lambda: Games(MATED)),
        (ValueError, "threads", lambda: Games(1, threads=0)),
        (MemoryError, "cannot allocate", lambda: Games(2**50)),
    ]:
        with pytest.raises(error, match=cause):
            call()


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_survive_a_fork() -> None:
    games = Games(400, threads=2)
    planes = games.planes()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(not np.array_equal(games.planes(), planes)), daemon=True
    )
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_the_package_is_there_without_its_own_import() -> None:
    code = "import sys, schlagwerk; assert 'numpy' not in sys.modules; schlagwerk.batch.Games(1)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_tree_search_example_finds_a_mate_and_a_fork() -> None:
    example = Path(__file__).parents[1] / "examples" / "tree_search.py"
    fens = [MATE_IN_ONE, "q3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1", MATED]
    lines = subprocess.check_output([sys.executable, example, *fens], text=True).splitlines()
    assert [line.split()[0] for line in lines] == ["a1a8", "d5c7", "0000"]
