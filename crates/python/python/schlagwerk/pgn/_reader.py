"""Reading games from a text file, which is left just after each."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TextIO, overload

from .._core import PgnGame
from ._builders import GameBuilder
from ._game import Game
from ._headers import Headers
from ._node import ChildNode
from ._visitor import SKIP, BaseVisitor, Result

_OTHER_RULES = re.compile("suicide|give ?away|anti|atom|hill|koth|rac[ei]|horde|(three|3).?check|house|^zh$", re.I)


@overload
def read_game(handle: TextIO) -> Game | None: ...
@overload
def read_game(handle: TextIO, *, Visitor: Callable[[], BaseVisitor[Result]]) -> Result | None: ...
def read_game(handle: TextIO, *, Visitor: Any = GameBuilder) -> Any:
    """The next game, or what a visitor makes of it; ``None`` at the end of the file. An empty line ends a game."""
    text = PgnGame.begin(handle)
    if text is None:
        return None
    visitor = Visitor()
    if visitor.begin_game() is SKIP:
        text.skip()
    elif Visitor is GameBuilder:
        text.store_tags(visitor.game.headers._tags)
        _read_moves(text, visitor.game.headers, visitor)
    else:
        collected = visitor.begin_headers()
        for name, value in text.tags:
            visitor.visit_header(name, value)
        if visitor.end_headers() is SKIP:
            text.skip()
        else:
            _read_moves(text, collected if isinstance(collected, Headers) else Headers(text.tags), visitor)
    visitor.end_game()
    return visitor.result()


def _read_moves(text: PgnGame, headers: Headers, visitor: BaseVisitor[Any]) -> None:
    if _OTHER_RULES.search(name := headers.get("Variant", "")):
        # python-chess plays these, so a game without its moves would be a wrong answer.
        text.skip()
        raise ValueError(f"unsupported variant: {name}; schlagwerk plays standard chess and Chess960")
    try:
        headers.variant()
    except ValueError as error:
        visitor.handle_error(error)
        headers = Headers({name: value for name, value in headers.items() if name != "Variant"})
    try:
        board = headers.board()
    except ValueError as error:
        text.skip()
        visitor.handle_error(error)
        return
    if type(visitor) is GameBuilder and visitor.Game is Game:
        results, errors = text.build(board, visitor.game, ChildNode)
        for result in results:
            visitor.visit_result(result)
        for each in errors:
            visitor.handle_error(each)
    else:
        visitor.visit_board(board)
        text.visit(board, visitor, SKIP)


def read_headers(handle: TextIO) -> Headers | None:
    """The next game's tags. Its moves are skipped, which is much faster than reading them."""
    text = PgnGame.begin(handle)
    if text is None:
        return None
    headers = Headers({})
    text.store_tags(headers._tags)
    text.skip()
    return headers


def skip_game(handle: TextIO) -> bool:
    """Passes over the next game, and says whether there was one."""
    return read_headers(handle) is not None
