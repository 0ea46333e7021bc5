"""Packed moves: from the lowest bit, each move's piece, target and promotion as indices, and then a 1."""

from collections.abc import Iterable

from ._core import Board, IllegalMoveError, scan_forward
from ._names import PAWN, PIECE_TYPES, Square
from ._values import Move


def _start(board: Board) -> Board:
    """A copy on which castling is written as king-takes-rook."""
    start = board.copy(stack=False)
    start.castling_rights, start.chess960 = board.clean_castling_rights(), True
    return start


def _origins(board: Board) -> list[Square]:
    return list(scan_forward(board.occupied_co[board.turn]))


def _targets(board: Board, origin: Square) -> list[Square]:
    targets = {move.to_square for move in board.generate_pseudo_legal_moves(1 << origin)}
    if origin == board.king(board.turn):
        targets.update(scan_forward(board.castling_rights & board.occupied_co[board.turn]))
    return sorted(targets)


def _width(choices: int) -> int:
    return max(0, choices - 1).bit_length()


def write(board: Board, variation: Iterable[Move]) -> bytes:
    """The bytes of a line of legal moves."""
    board, digits = _start(board), []
    for given in variation:
        move = board.parse_uci(given.uci())
        if not move:
            raise IllegalMoveError("a null move cannot be packed")
        steps = [(_origins(board), move.from_square), (_targets(board, move.from_square), move.to_square)]
        for choices, choice in steps + ([(PIECE_TYPES, move.promotion)] if move.promotion else []):
            digits += [str(choices.index(choice) >> bit & 1) for bit in range(_width(len(choices)))]
        board.push(move)
    return int("1" + "".join(reversed(digits)), 2).to_bytes(len(digits) // 8 + 1, "little")


def read(board: Board, packed: bytes) -> list[Move]:
    """The line of legal moves, with castling written in the board's mode."""
    if not packed or not packed[-1]:
        raise ValueError("packed moves end with a 1")
    digits = list(f"{int.from_bytes(packed, 'little'):b}"[1:])

    def choose(choices: list[int]) -> int:
        width = _width(len(choices))
        if width > len(digits):
            raise ValueError("the packed moves are cut short")
        index = sum(int(digits.pop()) << bit for bit in range(width))
        if index >= len(choices):
            raise IllegalMoveError(f"the packed moves have no move in {board.fen()}")
        return choices[index]

    board, chess960, moves = _start(board), board.chess960, []
    while digits:
        origin = choose(_origins(board))
        target = choose(_targets(board, origin))
        promotes = board.piece_type_at(origin) == PAWN and target // 8 in (0, 7)
        move = board.find_move(origin, target, choose(PIECE_TYPES) if promotes else None)
        moves.append(Move.from_uci(board.uci(move, chess960=chess960)))
        board.push(move)
    return moves
