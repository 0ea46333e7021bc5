"""The encodings again, slowly, on python-chess and from their descriptions."""

import random
from collections.abc import Iterator
from itertools import product

import chess
import numpy as np
from numpy.typing import NDArray

AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
JUMPS = [(east, north) for east, north in product(range(-2, 3), repeat=2) if abs(east * north) == 2]
UNDER = (chess.KNIGHT, chess.BISHOP, chess.ROOK)
PETTINGZOO = [
    *((east * far, north * far, None) for far in range(1, 8) for east, north in AROUND),
    *((*jump, None) for jump in JUMPS),
    *((east, 1, piece) for east in (-1, 0, 1) for piece in UNDER),
]
PGX = [
    *((east, 1, piece) for piece in UNDER[::-1] for east in (0, 1, -1)),
    *((e * far, n * far, None) for e, n in [(0, 1), (1, 0), (1, 1), (1, -1)] for far in range(-7, 8) if far),
    *((east, sign * (3 - abs(east)), None) for east in (-2, -1, 2, 1) for sign in (-1, 1)),
]


def _lc0_moves() -> Iterator[str]:
    for origin in chess.SQUARES:
        board = chess.BaseBoard(None)
        board.set_piece_at(origin, chess.Piece(chess.QUEEN, chess.WHITE))
        yield from (chess.Move(origin, to).uci() for to in board.attacks(origin) | chess.BB_KNIGHT_ATTACKS[origin])
    for origin, to, piece in product("abcdefgh", "abcdefgh", "qrb"):
        if abs(ord(origin) - ord(to)) < 2:
            yield f"{origin}7{to}8{piece}"


LC0 = {uci: number for number, uci in enumerate(_lc0_moves())}


def action(board: chess.Board, move: chess.Move, encoding: str) -> int:
    if encoding == "lc0":
        move = chess.Move.from_uci(board.uci(move, chess960=True))
    origin, to = (
        square if board.turn else chess.square_mirror(square) for square in (move.from_square, move.to_square)
    )
    if encoding == "lc0":
        return LC0[chess.Move(origin, to, move.promotion).uci().removesuffix("n")]
    kind = (to % 8 - origin % 8, to // 8 - origin // 8, move.promotion if move.promotion in UNDER else None)
    return (origin % 8 * 8 + origin // 8) * 73 + (PGX if encoding == "pgx" else PETTINGZOO).index(kind)


class Game:
    """A board, with what the planes show of each position so far."""

    def __init__(self, fen: str, chess960: bool = False) -> None:
        self.board = chess.Board(fen, chess960=chess960)
        self.pieces: list[NDArray[np.uint8]] = []
        self.positions: list[str] = []
        self.pgx_positions: list[str] = []
        self._note()
        earlier = self.board.copy()
        if earlier.has_legal_en_passant() and earlier.ep_square:
            ahead = 8 if earlier.turn else -8
            earlier.set_piece_at(earlier.ep_square + ahead, earlier.remove_piece_at(earlier.ep_square - ahead))
        self.before_start = _pieces(chess.Board(None) if earlier.epd() == chess.Board().epd() else earlier)

    def push(self, move: chess.Move) -> None:
        self.board.push(move)
        self._note()

    def _note(self) -> None:
        self.pieces.append(_pieces(self.board))
        self.positions.append(self.board.epd())
        self.pgx_positions.append(self.board.epd(en_passant="fen"))

    def ending(self) -> int:
        board = self.board
        rules = [board.is_checkmate(), board.is_stalemate(), board.is_insufficient_material()]
        rules += [board.halfmove_clock >= 100, self.positions.count(self.positions[-1]) >= 3]
        return rules.index(True) + 1 if any(rules) else 0

    def planes(self, encoding: str) -> NDArray[np.float32]:
        board, now, is_lc0 = self.board, len(self.pieces) - 1, encoding == "lc0"
        planes = np.zeros((112 if is_lc0 else 119, 8, 8), np.float32)
        for ago, ply in enumerate(range(now, now - 8, -1)):
            first = ago * (13 if is_lc0 else 14)
            if ply >= 0 or is_lc0:
                pieces = self.pieces[ply] if ply >= 0 else self.before_start
                planes[first : first + 12] = pieces if board.turn else np.roll(pieces, 6, axis=0)[:, ::-1]
            if is_lc0:
                planes[first + 12] = ply >= 0 and self.positions[ply] in self.positions[:ply]
            else:
                planes[first + 12 + (ply >= 0 and self.pgx_positions.count(self.pgx_positions[ply]) > 1)] = 1
        wings = (board.has_queenside_castling_rights, board.has_kingside_castling_rights)
        rights = [has(side) for side in (board.turn, not board.turn) for has in wings]
        if is_lc0:
            planes[104:] = np.reshape([*rights, not board.turn, board.halfmove_clock, 0, 1], (8, 1, 1))
            return planes
        clock = np.float32(board.halfmove_clock) * np.float32(0.01)
        planes[112:] = np.reshape([not board.turn, now / 512, *rights, clock], (7, 1, 1))
        return planes[:, ::-1].transpose(1, 2, 0)


def _pieces(board: chess.Board) -> NDArray[np.uint8]:
    sets = [board.pieces_mask(piece, side) for side in (chess.WHITE, chess.BLACK) for piece in chess.PIECE_TYPES]
    return np.unpackbits(np.array(sets, "<u8").view(np.uint8), bitorder="little").reshape(12, 8, 8)


def lively_move(board: chess.Board, rng: random.Random) -> chess.Move:
    """A random move, but more often one that goes back, castles or takes en passant."""
    moves = list(board.legal_moves)
    last = board.move_stack[-2] if len(board.move_stack) > 1 else chess.Move.null()
    back = chess.Move(last.to_square, last.from_square)
    rare = [move for move in moves if move == back or board.is_castling(move) or board.is_en_passant(move)]
    return rng.choice(rare if rare and rng.random() < 0.3 else moves)
