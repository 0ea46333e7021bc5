"""Visitors that collect a game, or a part of it."""

from __future__ import annotations

import dataclasses
import logging
from typing import Any, Literal, TypeVar

from .._board import Board
from .._values import Move
from ._annotated import as_list
from ._game import Game
from ._headers import Headers
from ._node import GameNode
from ._visitor import SKIP, BaseVisitor, SkipType

LOGGER = logging.getLogger("chess.pgn")
"""It has python-chess's name, by which programs silence it."""

_Game = TypeVar("_Game", bound=Game)
_Headers = TypeVar("_Headers", bound=Headers)


@dataclasses.dataclass
class _Line:
    node: GameNode
    """The last so far."""
    opening: tuple[list[str], set[int]] | None = None
    """The comments and glyphs of a variation that has no move yet."""


class GameBuilder(BaseVisitor[_Game]):
    """Builds the tree. Errors are logged, and kept in the game's ``errors``."""

    def __init__(self, *, Game: Any = Game) -> None:
        self.Game = Game

    def begin_game(self) -> None:
        self.game: _Game = self.Game()
        self.variation_stack = [_Line(self.game)]

    def begin_headers(self) -> Headers:
        return self.game.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.game.headers[tagname] = tagvalue

    def visit_move(self, board: Board, move: Move) -> None:
        line = self.variation_stack[-1]
        line.node = node = line.node.add_variation(move)
        if line.opening:
            (node.starting_comments, node.starting_nags), line.opening = line.opening, None

    def visit_comment(self, comment: str | list[str]) -> None:
        line = self.variation_stack[-1]
        (line.opening[0] if line.opening else line.node.comments).extend(as_list(comment))

    def visit_nag(self, nag: int) -> None:
        line = self.variation_stack[-1]
        (line.opening[1] if line.opening else line.node.nags).add(nag)

    def begin_variation(self) -> None:
        parent = self.variation_stack[-1].node.parent
        if parent is None:
            raise ValueError("a variation needs a move before it")
        self.variation_stack.append(_Line(parent, ([], set())))

    def end_variation(self) -> None:
        # What an empty variation says goes to the move before it.
        if opening := self.variation_stack.pop().opening:
            self.variation_stack[-1].node.comments.extend(opening[0])
            self.variation_stack[-1].node.nags.update(opening[1])

    def visit_result(self, result: str) -> None:
        if self.game.headers.get("Result", "*") == "*":
            self.game.headers["Result"] = result

    def handle_error(self, error: Exception) -> None:
        LOGGER.error("%s while parsing %r", error, self.game)
        self.game.errors.append(error)

    def result(self) -> _Game:
        return self.game


class HeadersBuilder(BaseVisitor[_Headers]):
    """Collects the tags, and skips the moves."""

    def __init__(self, *, Headers: Any = Headers) -> None:
        self.Headers = Headers

    def begin_headers(self) -> _Headers:
        self.headers: _Headers = self.Headers({})
        return self.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.headers[tagname] = tagvalue

    def end_headers(self) -> SkipType:
        return SKIP

    def result(self) -> _Headers:
        return self.headers


class BoardBuilder(BaseVisitor[Board]):
    """Gives the last board of the main line, with that line as its move stack."""

    def begin_variation(self) -> SkipType:
        return SKIP

    def visit_board(self, board: Board) -> None:
        self.board = board.copy()

    def result(self) -> Board:
        return self.board


class SkipVisitor(BaseVisitor[Literal[True]]):
    """Skips a game."""

    def begin_game(self) -> SkipType:
        return SKIP

    end_headers = begin_variation = begin_game

    def result(self) -> Literal[True]:
        return True
