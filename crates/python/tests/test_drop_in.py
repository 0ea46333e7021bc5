"""What programs written for python-chess rely on, beside the rules."""

import copy
import io
import os
import pathlib
import pickle
import random
import struct
import subprocess
import sys
import threading
import weakref
from xml.etree import ElementTree

import chess
import chess.polyglot
import chess.syzygy
import pytest

import schlagwerk
from schlagwerk import Board, Move, Piece, SquareSet

DATA = os.environ.get("SCHLAGWERK_TEST_DATA")


class Counting(Board):
    def __init__(self, fen=schlagwerk.STARTING_FEN, name="plain"):
        super().__init__(fen)
        self.name, self.pushes = name, 0

    def push(self, move):
        self.pushes += 1
        super().push(move)

    def generate_legal_moves(self, *masks):
        return (move for move in super().generate_legal_moves(*masks) if move.from_square == schlagwerk.G1)


def test_a_subclass_has_its_own_arguments_methods_and_attributes():
    board = Counting(name="mine")
    assert board.legal_moves.count() == len(list(board.legal_moves)) == 2
    board.push_san("e4")
    board.push_uci("e7e5")
    board.san_and_push(Move.from_uci("g1f3"))
    again = pickle.loads(pickle.dumps(board))
    assert (type(again), again.name, again.pushes, again, again.root()) == (Counting, "mine", 3, board, Board())


def test_constants_and_helpers_are_python_chesss():
    rng, lacking = random.Random(0), ("BB_DIAG_", "BB_FILE_MASKS", "BB_FILE_ATT", "BB_RANK_MASKS", "BB_RANK_ATT")
    for name, theirs in vars(chess).items():
        if name.isupper() and isinstance(theirs, int | str | list | dict) and not name.startswith(("_", *lacking)):
            assert getattr(schlagwerk, name) == theirs, name
        elif name.startswith(("flip_", "rotate_", "shift_")) or name in ("lsb", "msb", "popcount"):
            assert all(getattr(schlagwerk, name)(mask) == theirs(mask) for mask in (0, rng.getrandbits(64))), name
        elif name.endswith("_distance") or name in ("ray", "between"):
            assert all(getattr(schlagwerk, name)(a, b) == theirs(a, b) for a in range(64) for b in range(64)), name
        elif name.startswith("square_"):
            assert list(map(getattr(schlagwerk, name), range(64))) == list(map(theirs, range(64))), name


def test_values_of_the_two_modules_are_equal_and_hash_alike():
    for uci in ["e2e4", "a7a8n", "0000", "Q@e4"]:
        ours, theirs = Move.from_uci(uci), chess.Move.from_uci(uci)
        assert ours == theirs and theirs == ours and hash(ours) == hash(theirs) and ours.pack() == theirs.pack()
        assert ours == pickle.loads(pickle.dumps(ours)) == Move.from_packed(ours.pack())
    for symbol in "PNBRQKpnbrqk":
        assert {Piece.from_symbol(symbol)} == {chess.Piece.from_symbol(symbol)}
    assert (Move(12, -4).uci(), None in Board().legal_moves) == ("e2e8", False)


def test_changing_a_value_changes_no_other():
    board = Board()
    moves, pieces, pawns = list(board.legal_moves), board.piece_map(), board.pieces(1, True)
    names = list(map(str, moves))
    for _ in range(200):
        next(iter(board.legal_moves)).promotion = schlagwerk.QUEEN
        board.piece_at(0).color = schlagwerk.BLACK
        board.pieces(1, True).clear()
    assert list(map(str, moves)) == list(map(str, board.legal_moves)) == names
    assert pieces == board.piece_map() == chess.Board().piece_map() and pawns == 0xFF00


@pytest.mark.parametrize("name", ["or", "and", "sub", "xor", "lshift", "rshift", "ior", "iand", "isub", "ixor"])
def test_square_sets_have_their_operators(name):
    other = 9 if name.endswith("shift") else [1, 9, 63]
    ours, theirs = (getattr(~kind(0xF0F0_0302), f"__{name}__")(other) for kind in (SquareSet, chess.SquareSet))
    assert (repr(ours), str(ours), list(reversed(ours))) == (repr(theirs), str(theirs), list(reversed(theirs)))


def test_the_move_stack_is_one_list_that_follows_the_board():
    board = Board()
    board.push_san("e4")
    stack, twin = board.move_stack, copy.deepcopy(board)
    board.push_san("e5")
    assert stack is board.move_stack and len(stack) == 2 and len(twin.move_stack) == 1
    assert stack.pop().uci() == "e7e5" and board.peek().uci() == "e2e4"
    board.remove_piece_at(0)
    assert stack == [] and twin.pop() and twin == Board()


def test_a_copy_has_nothing_of_an_earlier_one():
    board, references = Board(), []
    for turn in range(200):
        twin = board.copy()
        assert twin == board and not any(reference() is twin for reference in references)
        assert not hasattr(twin, "note") and twin.root() == board
        twin.push_san("e4")
        if turn % 7 == 0:
            twin.note = turn
        elif turn % 11 == 0:
            references.append(weakref.ref(twin))


def test_a_very_long_game_is_freed():
    board, moves = Board(), list(map(Move.from_uci, ["g1f3", "g8f6", "f3g1", "f6g8"]))
    for move in moves * 50_000:
        board.push(move)
    assert board.is_repetition(50_001) and not board.is_repetition(50_002)


def test_epd_operations_come_back():
    board, (e4, e5) = Board(), map(Move.from_uci, ["e2e4", "e7e5"])
    operations = {"id": 'a "b";\n', "ce": -3, "x": 0.5, "noop": None, "sm": e4, "bm": [e4], "pv": [e4, e5], "hmvc": 7}
    line = board.epd(operations)
    assert line == chess.Board().epd(chess.Board.from_epd(line)[1])
    assert board.set_epd(line) == operations and board.halfmove_clock == 7


def test_search_sees_the_moves_since_the_last_edit():
    board = Board("7k/8/8/8/8/8/q7/6NK w")
    for san in ["Nf3", "Kg8", "Ng1", "Kh8"] * 2:
        board.push_san(san)
    assert schlagwerk.search(board, depth=3).score == 0
    board.turn = schlagwerk.BLACK
    assert schlagwerk.search(board, depth=3).score > 300


def test_an_engine_plays_by_the_evaluation_that_it_is_given():
    def nodes(**options):
        return schlagwerk.Engine(**options).search(Board(), depth=7).nodes

    assert nodes() == nodes(evaluation="Network") != nodes(evaluation="pieces")
    with pytest.raises(ValueError, match="not a Schlagwerk network"):
        nodes(network=__file__)


def test_two_threads_share_an_engine():
    engine, results = schlagwerk.Engine(), []
    threads = [threading.Thread(target=lambda: results.append(engine.search(Board(), depth=6))) for _ in "ab"]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert len(results) == 2


def test_standing_in():
    program = """
import schlagwerk
schlagwerk.stand_in()
import chess, chess.engine, chess.pgn
from chess.polyglot import open_reader
assert chess is schlagwerk and chess.pgn.Game is schlagwerk.pgn.Game and chess.engine.chess is schlagwerk
assert schlagwerk.engine.Cp is chess.engine.Cp
import chess.variant
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stderr.splitlines()[-1].startswith("ImportError: schlagwerk has no chess variants")
    with pytest.raises(RuntimeError):
        schlagwerk.stand_in()


def test_a_game_of_another_variant_is_refused_and_the_next_is_read():
    handle = io.StringIO('[Variant "Atomic"]\n\n1. e4 *\n\n1. d4 *')
    with pytest.raises(ValueError, match="Atomic"):
        schlagwerk.pgn.read_game(handle)
    assert schlagwerk.pgn.read_game(handle).next().san() == "d4"


def test_a_book_gives_python_chesss_entries(tmp_path):
    fen, path = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", tmp_path / "book.bin"
    key = chess.polyglot.zobrist_hash(chess.Board(fen))
    moves = [(4 << 6 | 7, 5), (0 << 6 | 8, 0), (4 << 6 | 60, 9), (7 << 6 | 15, 3), (4 << 6 | 0, 5)]
    path.write_bytes(b"".join(struct.pack(">QHHI", key, move, weight, 1) for move, weight in moves))
    answers = []
    for module in (schlagwerk, chess):
        with module.polyglot.open_reader(path) as book:
            board, rng = module.Board(fen), random.Random(1)
            chosen = [pick(board, random=rng) for pick in (book.choice, book.weighted_choice) * 9]
            hasher = module.polyglot.ZobristHasher(module.polyglot.POLYGLOT_RANDOM_ARRAY)
            answers.append([list(book), list(book.find_all(board)), book.find(key), book.get(1), hasher(board), chosen])
    assert answers[0] == answers[1]


@pytest.mark.skipif(DATA is None, reason="SCHLAGWERK_TEST_DATA is not set")
def test_tablebases_give_python_chesss_values():
    rng, folder = random.Random(0), pathlib.Path(DATA, "syzygy")
    with schlagwerk.syzygy.open_tablebase(folder) as ours, chess.syzygy.open_tablebase(folder) as theirs:
        for _ in range(300):
            board, men = Board(None), ["K", "k", *rng.choices("QRBNPqrbnp", k=rng.choice([1, 2, 2, 6]))]
            board.set_piece_map(dict(zip(rng.sample(range(64), len(men)), map(Piece.from_symbol, men), strict=True)))
            if board.is_valid():
                twin = chess.Board(board.fen())
                assert (ours.get_wdl(board), ours.get_dtz(board)) == (theirs.get_wdl(twin), theirs.get_dtz(twin))


def test_a_users_text_stays_text_in_a_picture():
    text = '"><script>&'
    picture = schlagwerk.svg.board(Board(), fill={0: text}, arrows=[(0, 9), (3, 3)], style=text, borders=True)
    elements = list(ElementTree.fromstring(picture).iter())
    assert sum(text in (element.text, element.get("fill")) for element in elements) == 2
