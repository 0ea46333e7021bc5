"""Lichess's binary FEN: the occupied squares, four bits for each piece, and then the counters and the variant."""

from collections.abc import Iterator

from ._core import Board, scan_forward
from ._names import BLACK, KING, PAWN, ROOK, WHITE, Square
from ._values import Piece

_PASSING_PAWN, _WHITE_CASTLING_ROOK, _BLACK_CASTLING_ROOK, _BLACK_KING_TO_MOVE = range(12, 16)
_STANDARD_VARIANTS = (0, 2, 3)
_MAX_BYTES = 69


def _check_counters(halfmove_clock: int, fullmove_number: int) -> None:
    if not (0 <= halfmove_clock < 2**32 and 1 <= fullmove_number < 2**32):
        raise ValueError(f"a packed board cannot have the counters {halfmove_clock} and {fullmove_number}")


def write(board: Board, ep_square: Square | None, ignore_counters: bool) -> bytes:
    """The bytes of a board, less the zeros at their end."""
    clock, number = (0, 1) if ignore_counters else (board.halfmove_clock, board.fullmove_number)
    _check_counters(clock, number)
    codes = {at: 2 * (piece.piece_type - 1) + (not piece.color) for at, piece in reversed(board.piece_map().items())}
    for rook in scan_forward(board.clean_castling_rights()):
        codes[rook] = _WHITE_CASTLING_ROOK if rook < 8 else _BLACK_CASTLING_ROOK
    black_kings = board.pieces(KING, BLACK)
    if board.turn == BLACK:
        codes.update(dict.fromkeys(black_kings, _BLACK_KING_TO_MOVE))
    if ep_square is not None:
        pawn = ep_square ^ 8
        if ep_square // 8 != (5 if board.turn else 2) or pawn not in board.pieces(PAWN, not board.turn):
            raise ValueError("a packed board cannot have an en passant square that no pawn has skipped")
        codes[pawn] = _PASSING_PAWN

    nibbles = sum(code << 4 * place for place, code in enumerate(codes.values()))
    packed = bytearray(board.occupied.to_bytes(8, "big") + nibbles.to_bytes((len(codes) + 1) // 2, "little"))
    ply = 2 * (number - 1) + (board.turn == BLACK)
    for counter in clock, 0 if ply == 1 and black_kings else ply:
        while counter > 127:
            packed.append(counter & 127 | 128)
            counter >>= 7
        packed.append(counter)
    return bytes(packed).rstrip(b"\0")


def _counter(rest: Iterator[int]) -> int:
    value = 0
    for place, byte in enumerate(rest):
        value |= (byte & 127) << 7 * place
        if byte < 128:
            break
    return value


def read(board: Board, packed: bytes) -> None:
    """Sets the board. Bytes that are missing count as zero."""
    if len(packed) > _MAX_BYTES:
        raise ValueError(f"a packed board has at most {_MAX_BYTES} bytes, not {len(packed)}")
    packed = bytes(packed).ljust(_MAX_BYTES, b"\0")
    squares = list(scan_forward(int.from_bytes(packed[:8], "big")))
    rest = iter(packed[8 + (len(squares) + 1) // 2 :])
    clock, ply, variant = _counter(rest), _counter(rest), next(rest, 0)
    _check_counters(clock, ply // 2 + 1)
    if variant not in _STANDARD_VARIANTS:
        raise ValueError(f"the packed board is of variant {variant}, not of standard chess")

    board.clear()
    board.turn, board.halfmove_clock, board.fullmove_number = ply % 2 == 0, clock, ply // 2 + 1
    for place, square in enumerate(squares):
        code = packed[8 + place // 2] >> 4 * (place % 2) & 15
        if code == _PASSING_PAWN:
            piece, board.ep_square = Piece(PAWN, square < 32), square ^ 8
        elif code == _BLACK_KING_TO_MOVE:
            piece, board.turn = Piece(KING, BLACK), BLACK
        elif code > _PASSING_PAWN:
            piece = Piece(ROOK, WHITE if code == _WHITE_CASTLING_ROOK else BLACK)
            board.castling_rights |= 1 << square
        else:
            piece = Piece(code // 2 + 1, code % 2 == 0)
        board.set_piece_at(square, piece)
