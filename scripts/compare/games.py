"""Seeded inputs."""

import random

import schlagwerk

MIDDLEGAME = "r1b2rk1/pp2qppp/2n1pn2/2bp4/2P5/P1N1PN2/1PQ2PPP/R1B1KB1R w KQ - 3 9"
ENDING = "8/1r3kp1/5p2/p6p/P1R4P/5PK1/6P1/8 w - - 0 40"
CHESS960 = "rk1nbrqb/pp2pppp/2pn4/3p4/5P2/1N4P1/PPPPP2P/RK1NBRQB w FAfa - 0 4"
QUEENS = "1q1qk1q1/q2q3q/8/8/8/8/Q2Q3Q/1Q1QK1Q1 w - - 0 1"


def long_game(plies: int) -> list[str]:
    """Random moves in UCI notation, with no capture or check that could bring an end."""
    rng, board = random.Random(1), schlagwerk.Board()
    while board.ply() < plies:
        calm = [move for move in board.legal_moves if not board.is_capture(move) and not board.gives_check(move)]
        board.push(rng.choice(calm or list(board.legal_moves)))
    return [move.uci() for move in board.move_stack]


def random_fens(count: int) -> list[str]:
    rng, fens = random.Random(1), list[str]()
    while len(fens) < count:
        board = schlagwerk.Board()
        while board.ply() < 100 and board.legal_moves:
            board.push(rng.choice(list(board.legal_moves)))
            fens.append(board.fen())
    return fens[:count]
