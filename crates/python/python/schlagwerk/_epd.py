"""EPD operations, with the types that python-chess gives their operands."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ._core import Board
from ._values import Move

Operand: TypeAlias = None | str | int | float | Move | list[Move]

_OF_MOVES = ("pv", "am", "bm")
_OPERATION = re.compile(r'(?:-?[\s;])*([^\s;]+)\s*(?:"((?:\\.|[^"\\])*)"?|([^;]*))', re.DOTALL)
_ESCAPES = {"\\": "\\", '"': '"', "\t": "t", "\r": "r", "\n": "n"}
_ESCAPING = str.maketrans({plain: "\\" + letter for plain, letter in _ESCAPES.items()})
_UNESCAPING = {letter: plain for plain, letter in _ESCAPES.items()}


def _checked(opcode: str) -> str:
    if not opcode[:1].isalpha() or any(map(str.isspace, opcode)):
        raise ValueError(f"an EPD opcode is one word that starts with a letter, not {opcode!r}")
    return opcode


def read(board: Board, line: str) -> dict[str, Operand]:
    """Sets the board, and returns the operations."""
    fields = line.strip().rstrip(";").split(None, 4)
    if len(fields) <= 4:
        board.set_fen(" ".join(fields))
        return {}
    position, operations = " ".join(fields[:4]), dict[str, Operand]()
    context = Board(position, chess960=board.chess960)
    for match in _OPERATION.finditer(fields[4]):
        opcode, quoted, bare = match.groups()
        if quoted is None:
            operations[_checked(opcode)] = _operand(context, opcode, bare.strip())
        else:
            operations[_checked(opcode)] = re.sub(
                r"\\(.)", lambda escape: _UNESCAPING.get(escape[1], escape[1]), quoted
            )
    board.set_fen(f"{position} {operations.get('hmvc', 0)} {operations.get('fmvn', 1)}")
    return operations


def _operand(board: Board, opcode: str, text: str) -> Operand:
    if opcode == "pv":
        line = board.copy()
        return [line.push_san(san) for san in text.split()]
    if opcode in _OF_MOVES:
        return [board.parse_san(san) for san in text.split()]
    if not text:
        return None
    if text[0] not in "+-.0123456789" or text.startswith(("0-0", "--")):
        return board.parse_san(text)
    return _finite(float(text)) if set(text) & set(".eE") else int(text)


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise ValueError(f"an EPD operand is finite, not {number}")
    return number


def write(board: Board, operations: Mapping[str, object]) -> str:
    """The operations, each with its semicolon."""
    return " ".join(
        " ".join([_checked(opcode), *_words(board, opcode, operand)]) + ";" for opcode, operand in operations.items()
    )


def _words(board: Board, opcode: str, operand: Any) -> list[str]:
    if operand is None:
        return []
    if hasattr(operand, "from_square") and not isinstance(operand, Iterable):
        return [board.san(operand)]
    if isinstance(operand, int | float):
        return [str(_finite(operand))]
    if opcode in _OF_MOVES and isinstance(operand, Iterable) and not isinstance(operand, str):
        return list(map(board.copy().san_and_push, operand)) if opcode == "pv" else sorted(map(board.san, operand))
    return [f'"{str(operand).translate(_ESCAPING)}"']
