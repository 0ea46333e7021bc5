"""Telling a visitor of a tree, in the order of PGN and without recursion."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .._board import Board
from ._headers import Headers
from ._visitor import SKIP, BaseVisitor, Result

if TYPE_CHECKING:
    from ._node import ChildNode, GameNode


def _visit_annotations(node: GameNode, visitor: BaseVisitor[Any]) -> None:
    if node._nags:
        for nag in sorted(node._nags):
            visitor.visit_nag(nag)
    if node._comments:
        visitor.visit_comment(node._comments)


def visit_move(node: ChildNode, board: Board, visitor: BaseVisitor[Any]) -> None:
    """One node, on the board before its move."""
    if node._starting_comments:
        visitor.visit_comment(node._starting_comments)
    for nag in sorted(node._starting_nags or ()):
        visitor.visit_nag(nag)
    visitor.visit_move(board, node.move)
    board.push(node.move)
    visitor.visit_board(board)
    board.pop()
    _visit_annotations(node, visitor)


def _line(choices: list[ChildNode], board: Board, visitor: BaseVisitor[Any]) -> Iterator[ChildNode]:
    """Goes along the first of the choices, and yields each side line for the caller to go through."""
    plies = 0
    while choices:
        node = choices[0]
        visit_move(node, board, visitor)
        for alternative in choices[1:]:
            if visitor.begin_variation() is not SKIP:
                yield alternative
            visitor.end_variation()
        board.push(node.move)
        choices, plies = node.variations, plies + 1
    for _ in range(plies):
        board.pop()


def visit_line(choices: list[ChildNode], board: Board, visitor: BaseVisitor[Any]) -> None:
    """Some alternative nodes, and all that follows them."""
    lines = [_line(choices, board, visitor)]
    while lines:
        alternative = next(lines[-1], None)
        if alternative is None:
            lines.pop()
        else:
            lines.append(_line([alternative], board, visitor))


def visit_game(root: GameNode, headers: Headers, start: Callable[[], Board], visitor: BaseVisitor[Result]) -> Result:
    """A whole game."""
    if visitor.begin_game() is not SKIP:
        visitor.begin_headers()
        for name, value in headers.items():
            visitor.visit_header(name, value)
        if visitor.end_headers() is not SKIP:
            board = start()
            visitor.visit_board(board.copy())
            if root.parent is None:
                _visit_annotations(root, visitor)
            visit_line(root.variations, board, visitor)
            visitor.visit_result(headers.get("Result", "*"))
    visitor.end_game()
    return visitor.result()
