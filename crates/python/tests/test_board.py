"""The module against python-chess, and its own additions."""

import copy
import os
import pickle
import signal
import threading
from xml.etree import ElementTree

import chess
import pytest

import schlagwerk

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def test_bad_input_raises_and_changes_nothing():
    board = schlagwerk.Board("7k/8/8/1N3N2/8/8/8/7K w - - 0 1")
    before = board.fen()
    for error, call in [
        (ValueError, lambda: schlagwerk.Board("8/8/8/8/8/8/8 w")),
        (schlagwerk.IllegalMoveError, lambda: board.push(schlagwerk.Move.from_uci("a1a3"))),
        (schlagwerk.AmbiguousMoveError, lambda: board.push_san("Nd4")),
        (schlagwerk.InvalidMoveError, lambda: board.push_uci("zz")),
        (IndexError, board.pop),
        (IndexError, lambda: board.piece_at(64)),
        (ValueError, lambda: schlagwerk.perft(schlagwerk.Board(None), 1)),
        (ValueError, lambda: schlagwerk.perft(board, -1)),
        (TypeError, lambda: schlagwerk.move_counts(before)),
    ]:
        with pytest.raises(error):
            call()
    assert board.fen() == before
    with pytest.raises(ValueError, match="position 1: no black king"):
        schlagwerk.move_counts([board, "8/8/8/8/8/8/8/K7 w"])


def test_a_subclass_that_needs_a_fen_is_copied():
    class Study(schlagwerk.Board):
        def __init__(self, fen):
            self.notes = []

    study = Study("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    assert type(study.copy()) is Study and study.copy() == study


def test_copies_are_independent_and_keep_their_moves():
    board = schlagwerk.Board()
    board.push_san("e4")
    board.push(schlagwerk.Move.null())
    for other in (board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert other == board and other.move_stack == board.move_stack
        other.pop()
        assert other != board and other != other.fen()
    board.chess960 = True
    bare = board.copy(stack=False)
    assert (bare.fen(), bare.chess960, bare.move_stack) == (board.fen(), True, [])
    with pytest.raises(TypeError):
        hash(board)


def test_the_view_of_a_pinned_piece_and_its_picture():
    board = schlagwerk.Board("4r2k/8/8/8/8/8/4N3/4K3 w")
    knight = board.view(schlagwerk.E2)
    assert (len(knight.reachable), len(knight.valid)) == (6, 0)
    assert knight.can_hit(schlagwerk.E8) and not knight.can_enter(schlagwerk.E1)
    picture = ElementTree.fromstring(board.svg(squares=knight.reachable))
    assert sum(element.tag.endswith("circle") for element in picture) == 6


def test_batches_agree_with_python_chess():
    boards = [chess.Board(KIWIPETE)]
    for move in boards[0].legal_moves:
        boards.append(boards[0].copy())
        boards[-1].push(move)
    positions = [schlagwerk.Board(board.fen()) if n % 2 else board.fen() for n, board in enumerate(boards)]
    assert schlagwerk.move_counts(positions).tolist() == [board.legal_moves.count() for board in boards]
    assert schlagwerk.scores(positions).tolist() == list(map(schlagwerk.evaluate, positions))
    for board, mask, sets in zip(
        boards, schlagwerk.legal_move_masks(positions), schlagwerk.bitboards(positions), strict=True
    ):
        assert set(zip(*mask.nonzero(), strict=True)) == {
            (move.from_square, move.to_square) for move in board.legal_moves
        }
        assert sets.tolist() == [board.pieces_mask(kind, color) for color in chess.COLORS for kind in chess.PIECE_TYPES]
    assert schlagwerk.bitboards([]).shape == (0, 12)


def test_perft_breakdown_and_search():
    assert schlagwerk.perft(KIWIPETE, 5) == 193_690_690
    assert schlagwerk.divide(schlagwerk.Board(), 3)["e2e4"] == 600
    breakdown = schlagwerk.breakdown(KIWIPETE)
    pieces = sum(value.value if value.piece.color else -value.value for value in breakdown.pieces)
    assert pieces + sum(breakdown.terms.values()) == breakdown.total == schlagwerk.evaluate(KIWIPETE)
    result = schlagwerk.search("6k1/5ppp/8/8/8/8/8/R3K3 w", depth=4)
    assert (result.move.uci(), result.mate) == ("a1a8", 1)


@pytest.mark.parametrize(
    "call", [lambda: schlagwerk.perft(KIWIPETE, 12, hash_mib=1), lambda: schlagwerk.search(KIWIPETE, depth=99)]
)
def test_long_calls_let_threads_run_and_stop_on_ctrl_c(call):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    signal.signal(signal.SIGINT, previous)


def test_masks_follow_the_boards_castling_notation():
    boards = [schlagwerk.Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1", chess960=flag) for flag in (False, True)]
    assert schlagwerk.legal_move_masks(boards)[:, chess.E1, chess.G1 : chess.A2].tolist() == [[1, 0], [0, 1]]


def test_square_sets_take_any_integer():
    board = schlagwerk.Board()
    assert list(schlagwerk.SquareSet(~board.occupied)) == list(chess.SquareSet(~board.occupied))
    pawns = schlagwerk.SquareSet(schlagwerk.bitboards([board])[0, 0])
    assert list(pawns) == list(range(8, 16)) and schlagwerk.move_counts([board])[0] - 10 in pawns
    assert [square for square in range(-70, 70) if square in pawns] == list(pawns)
