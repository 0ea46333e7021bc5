"""Castling modes, passes, forks, stops and memory."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import chess
import pytest

import schlagwerk

MOVED_KING = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w Q - 0 1"
QUEENS = "1q1q1q1k/q1q1q1pp/1q1q1q2/8/8/2Q1Q1Q1/PP1Q1Q1Q/K1Q1Q1Q1 w"


@pytest.mark.parametrize("chess960", [False, True])
def test_a_stale_right_is_read_as_python_chess_reads_it(chess960):
    ours, theirs = (module.Board(MOVED_KING, chess960=chess960) for module in (schlagwerk, chess))
    for board in (ours, ours.copy(stack=False), ours.root(), pickle.loads(pickle.dumps(ours))):
        assert sorted(map(str, board.legal_moves)) == sorted(map(str, theirs.legal_moves))
        assert board.chess960 == chess960
    assert schlagwerk.perft(ours, 1) == theirs.legal_moves.count()


def test_a_bare_fen_is_standard_chess_unless_it_has_file_letters():
    assert "g1a1" not in schlagwerk.divide(MOVED_KING, 1)
    assert "g1a1" in schlagwerk.divide(MOVED_KING.replace(" Q ", " A "), 1)


def test_positions_repeat_across_passes():
    ours, theirs = schlagwerk.Board(), chess.Board()
    for san in ["Nf3", "--", "Ng1", "--"] * 2:
        assert ours.push_san(san).uci() == theirs.push_san(san).uci()
    assert ours.is_repetition() and theirs.is_repetition()
    assert not ours.gives_check(schlagwerk.Move.null())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_forked_worker_counts_after_its_parent_has():
    assert schlagwerk.perft(schlagwerk.STARTING_FEN, 6) == 119_060_324
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(schlagwerk.perft, (schlagwerk.STARTING_FEN, 6)).get(timeout=60) == 119_060_324


def test_ctrl_c_ends_a_count_of_very_wide_plies():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        schlagwerk.perft(QUEENS, 7, method="make", threads=1)
    signal.signal(signal.SIGINT, previous)
    # This is processor time, which the machine's load does not lengthen. Four plies in one go take 30 s.
    assert time.process_time() - start < 5


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
@pytest.mark.parametrize("positions", ["[fen] * 270000", "(fen for _ in range(270000))"])
def test_an_array_that_does_not_fit_is_a_memory_error(positions):
    program = f"""
import resource, numpy, schlagwerk
fen, in_use = schlagwerk.STARTING_FEN, int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (200 << 20),) * 2)
try:
    schlagwerk.legal_move_masks({positions})
except MemoryError:
    print("refused")
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout == b"refused\n"
