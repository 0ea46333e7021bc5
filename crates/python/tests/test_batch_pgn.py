"""`schlagwerk.batch.read_pgn`, held to python-chess."""

import bz2
import gzip
import multiprocessing
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import batch_twin as twin
import chess
import chess.pgn
import numpy as np
import pytest

from schlagwerk.batch import FIELDS, Encoding, PgnWarning, read_pgn

RESULTS = {"1-0": 1, "0-1": -1, "1/2-1/2": 0, "*": np.nan}


def random_game(number: int) -> chess.pgn.Game:
    rng = random.Random(number)
    board = chess.Board.from_chess960_pos(number) if number % 4 == 3 else chess.Board()
    while board.ply() < 10 * number + 1 and not board.is_game_over():
        board.push(twin.lively_move(board, rng))
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=f"Player {number}", Result=list(RESULTS)[number % 4], TimeControl=f"{60 * number}+1")
    game.headers.update(WhiteElo=str(1000 + 100 * number), BlackElo="1500" if number else "?")
    for node in game.mainline():
        node.set_clock(rng.choice([None, rng.randrange(40_000), rng.randrange(400) / 4]))
    return game


GAMES = [random_game(number) for number in range(12)]
TEXT = "".join(f"{game}\n\n" for game in GAMES)


@pytest.fixture
def path(tmp_path: Path) -> Path:
    (tmp_path / "games.pgn").write_text(TEXT)
    return tmp_path / "games.pgn"


def whole(*arguments: Any, **options: Any) -> dict[str, Any]:
    batches = list(read_pgn(*arguments, **options))
    return {field: np.concatenate([batch[field] for batch in batches]) for field in batches[0]}


@pytest.mark.parametrize(("encoding", "threads"), [("alphazero", 1), ("lc0", 3)])
def test_every_field_equals_python_chess(path: Path, encoding: Encoding, threads: int) -> None:
    arrays, row = whole(path, 250, fields=FIELDS, encoding=encoding, threads=threads), 0
    for number, record in enumerate(GAMES):
        game, result = twin.Game(record.board().fen(), record.board().chess960), RESULTS[record.headers["Result"]]
        board = game.board
        wings = (board.has_kingside_castling_rights, board.has_queenside_castling_rights)
        for ply, node in enumerate(record.mainline()):
            codes = [" PNBRQKpnbrqk".index(str(board.piece_at(square) or " ")) for square in chess.SQUARES]
            legal = [twin.action(board, move, encoding) for move in board.legal_moves]
            expected: dict[str, Any] = {
                "boards": np.reshape(codes, (8, 8)),
                "turns": board.turn,
                "castling": [has(side) for side in (chess.WHITE, chess.BLACK) for has in wings],
                "en_passant": board.ep_square if board.has_legal_en_passant() else -1,
                "halfmove_clocks": board.halfmove_clock,
                "moves": [node.move.from_square, node.move.to_square, node.move.promotion or 0],
                "actions": twin.action(board, node.move, encoding),
                "results": result,
                "values": result if board.turn else -result,
                "ratings": [1000 + 100 * number, 1500 if number else 0],
                "clocks": np.nan if node.clock() is None else node.clock(),
                "plies": ply,
                "games": number,
                "planes": game.planes(encoding),
                "masks": np.bincount(legal, minlength=arrays["masks"].shape[1]),
            }
            for field, value in expected.items():
                assert np.array_equal(arrays[field][row], value, equal_nan=True), (field, number, ply)
            game.push(node.move)
            row += 1
    assert {len(array) for array in arrays.values()} == {row}


def test_comments_side_lines_and_passes(path: Path) -> None:
    path.write_text("1. e4 {[%eval 0.25]} (1. d4 {[%eval 9]}) -- 2. d4 {[%eval #-3]} e5 * {[%clk 0:00:01]} 1. c4 *")
    arrays = whole(path)
    assert arrays["plies"].tolist() == [0, 2, 3, 0]
    np.testing.assert_array_equal(arrays["evaluations"], [0.25, -np.inf, np.nan, np.nan])
    assert arrays["keys"][0] == arrays["keys"][3] != arrays["keys"][1]


def test_stored_forms_give_the_same(path: Path) -> None:
    keys, data = whole(path)["keys"], TEXT.encode()
    for stored in [gzip.compress(data), bz2.compress(data), TEXT.replace("\n", "\r\n").encode("utf-16")]:
        path.write_bytes(stored)
        assert np.array_equal(whole(path)["keys"], keys)
    path.write_bytes(gzip.compress(data)[:-500])
    for threads in (1, 2):
        with pytest.raises(OSError, match="games.pgn"):
            whole(path, threads=threads)
    path.write_bytes(b"")
    assert not list(read_pgn(path))


def test_batches_run_on_across_files_and_threads(path: Path) -> None:
    keys = whole(path)["keys"]
    path.write_text(TEXT * 40)
    for threads in (1, 4):
        batches = [batch["keys"] for batch in read_pgn([path, str(path)], 777, fields="keys", threads=threads)]
        assert {len(batch) for batch in batches[:-1]} == {777}
        assert np.array_equal(np.concatenate(batches), np.tile(keys, 80))


def test_shards_have_each_game_once(path: Path) -> None:
    path.write_text("".join(f'[WhiteElo "{number}"]\n\n1. e4 *\n\n' for number in range(10_000, 40_000)))
    shards = [whole(path, shard=(index, 3), threads=index + 1)["ratings"][:, 0] for index in range(3)]
    assert sorted(np.concatenate(shards)) == list(range(10_000, 40_000))
    assert min(map(len, shards)) > 9_000


@pytest.mark.parametrize(
    ("selection", "numbers"),
    [
        ({"min_rating": 1300, "max_rating": 1600}, [3, 4, 5, 6]),
        ({"result": ["0-1", "*"], "player": "PLAYER 1"}, [1, 11]),
        ({"time_control": ["bullet", "600+1"]}, [0, 1, 2, 10]),
        ({"tags": {"Variant": "Chess9"}, "white": "7"}, [7]),
    ],
)
def test_games_are_selected_by_their_tags(path: Path, selection: dict[str, Any], numbers: list[int]) -> None:
    assert (np.unique(whole(path, **selection)["ratings"][:, 0]) // 100 - 10).tolist() == numbers


@pytest.mark.filterwarnings("error")
def test_a_bad_game_is_left_out_whole_and_never_in_silence(path: Path) -> None:
    path.write_text('[Event "a"]\n1. e4 *\n' + '[Event "b"]\n1. d4 d5 2. Ke3 *\n' * 12 + '[Event "c"]\n1. c4 *\n')
    with pytest.warns(PgnWarning) as caught:
        assert whole(path)["moves"][:, 1].tolist() == [chess.E4, chess.C4]
    assert "line 4: illegal move 'Ke3'" in str(caught[0].message) and str(caught[-1].message).startswith("2 more")
    assert len(whole(path, errors="ignore")["moves"]) == 2
    with pytest.raises(ValueError, match=r"games\.pgn: line 4"):
        whole(path, errors="raise")


def test_bad_arguments_are_refused_before_any_reading(path: Path) -> None:
    bad: dict[str, Any] = {"fields": "plane", "result": "win", "time_control": "fast", "shard": (2, 2), "batch_size": 0}
    for name, value in bad.items():
        with pytest.raises(ValueError, match=f"{value}|{name}"):
            read_pgn(path, **{name: value})
    with pytest.raises(FileNotFoundError):
        read_pgn([path, path.with_name("missing.pgn")])


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_reads_afresh_but_cannot_go_on(path: Path) -> None:
    path.write_text(TEXT * 200)
    begun = read_pgn(path, threads=2)
    first = next(begun)["keys"]

    def work() -> None:
        assert np.array_equal(next(read_pgn(path, threads=2))["keys"], first)
        with pytest.raises(RuntimeError, match="forked"):
            list(begun)

    child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_the_training_example_learns(path: Path) -> None:
    example = Path(__file__).parents[1] / "examples" / "train_policy.py"
    path.write_text(f"{GAMES[4]}\n\n" * 10)
    output = subprocess.check_output([sys.executable, example, path, "3"], text=True)
    guessed, by_chance = map(float, re.findall(r"([\d.]+)%", output)[-2:])
    assert guessed > 5 * by_chance
