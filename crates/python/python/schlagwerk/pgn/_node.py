"""The tree of a game's moves."""

from __future__ import annotations

import abc
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar, cast

from .._board import Board
from .._values import Move
from . import _walk
from ._annotated import Annotated, as_list
from ._exporters import StringExporter
from ._visitor import BaseVisitor, Result

if TYPE_CHECKING:
    from ._game import Game

_Item = TypeVar("_Item")
_Choice: TypeAlias = "int | Move | GameNode"


class GameNode(Annotated):
    """A position in a game. A variation is chosen by its index, its move or its node."""

    variations: list[ChildNode]
    """The nodes that follow, the main line first."""

    def __init__(self, *, comment: str | list[str] = "", nags: Iterable[int] = ()) -> None:
        self.variations = []
        self._comments, self._nags = as_list(comment) or None, set(nags) or None

    @property
    def parent(self) -> GameNode | None:
        """The node before this one."""
        return None

    @property
    def move(self) -> Move | None:
        """The move that leads here."""
        return None

    @abc.abstractmethod
    def board(self) -> Board:
        """A new board with this position, and the moves that lead to it."""

    @abc.abstractmethod
    def accept(self, visitor: BaseVisitor[Result]) -> Result:
        """Tells a visitor of this node and of all that follows it."""

    def _path(self) -> tuple[GameNode, list[ChildNode]]:
        """The root, and the nodes from this one back to it."""
        node, path = self, []
        while isinstance(node, ChildNode):
            path.append(node)
            node = node._parent
        return node, path

    def root(self) -> GameNode:
        """The first node."""
        return self._path()[0]

    def game(self) -> Game:
        """The first node."""
        return cast("Game", self.root())

    def end(self) -> GameNode:
        """The last node of the main line from here."""
        return [self, *self.mainline()][-1]

    def is_end(self) -> bool:
        """Whether no move follows."""
        return not self.variations

    def is_main_variation(self) -> bool:
        """Whether this is its parent's first variation, or the root."""
        return self.parent is None or self.parent.variations[:1] in ([self], [])

    def starts_variation(self) -> bool:
        """Whether this is an alternative to its parent's main move."""
        return not self.is_main_variation()

    def is_mainline(self) -> bool:
        """Whether this is in the game's main line."""
        return all(node.is_main_variation() for node in self._path()[1])

    def __getitem__(self, move: _Choice) -> ChildNode:
        if hasattr(move, "__index__"):
            return self.variations[move]
        for node in self.variations:
            if node is move or node.move == move:
                return node
        raise KeyError(move)

    def __contains__(self, move: _Choice) -> bool:
        try:
            self[move]
        except LookupError:
            return False
        return True

    def variation(self, move: _Choice) -> ChildNode:
        """One of the variations."""
        return self[move]

    def has_variation(self, move: _Choice) -> bool:
        """Whether there is such a variation."""
        return move in self

    def _reorder(self, move: _Choice, place: Callable[[int], int]) -> None:
        index = self.variations.index(self[move])
        self.variations.insert(max(0, place(index)), self.variations.pop(index))

    def promote_to_main(self, move: _Choice) -> None:
        """Makes a variation the first."""
        self._reorder(move, lambda _: 0)

    def promote(self, move: _Choice) -> None:
        """Moves a variation up by one."""
        self._reorder(move, lambda index: index - 1)

    def demote(self, move: _Choice) -> None:
        """Moves a variation down by one."""
        self._reorder(move, lambda index: index + 1)

    def remove_variation(self, move: _Choice) -> None:
        """Removes a variation."""
        self.variations.remove(self[move])

    def add_variation(
        self,
        move: Move,
        *,
        comment: str | list[str] = "",
        starting_comment: str | list[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> ChildNode:
        """Adds a move as the last variation, and returns its node."""
        return ChildNode(
            self, move, comment=comment, starting_comment=starting_comment, nags=nags, starting_nags=starting_nags
        )

    def add_main_variation(self, move: Move, *, comment: str = "", nags: Iterable[int] = ()) -> ChildNode:
        """Adds a move as the first variation, and returns its node."""
        node = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(node)
        return node

    def add_line(
        self,
        moves: Iterable[Move],
        *,
        comment: str | list[str] = "",
        starting_comment: str | list[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds a line of moves with annotations before and after it, and returns its last node."""
        node = self
        for move in moves:
            node = node.add_variation(move, starting_comment=starting_comment, starting_nags=starting_nags)
            starting_comment, starting_nags = "", ()
        node.comments.extend(as_list(comment))
        node.nags.update(nags)
        return node

    def next(self) -> ChildNode | None:
        """The next node of the main line."""
        return self.variations[0] if self.variations else None

    def mainline(self) -> Mainline[ChildNode]:
        """The nodes of the main line after this one."""
        return Mainline(self, lambda node: node)

    def mainline_moves(self) -> Mainline[Move]:
        """The moves of the main line after this node."""
        return Mainline(self, attrgetter("_move"))

    def accept_subgame(self, visitor: BaseVisitor[Result]) -> Result:
        """Tells a visitor of a game that begins at this node."""
        game, board = self.game(), self.board()
        headers = game.headers.copy()
        headers._describe(board)
        return _walk.visit_game(self, headers, lambda: board, visitor)

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))


class ChildNode(GameNode):
    """A move and the position after it. A new one joins its parent's variations."""

    _starting_comments: list[str] | None = None
    _starting_nags: set[int] | None = None

    def __init__(
        self,
        parent: GameNode,
        move: Move,
        *,
        comment: str | list[str] = "",
        starting_comment: str | list[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> None:
        super().__init__(comment=comment, nags=nags)
        self._parent, self._move = parent, move
        self._starting_comments, self._starting_nags = as_list(starting_comment) or None, set(starting_nags) or None
        parent.variations.append(self)

    if TYPE_CHECKING:
        parent: GameNode
        move: Move
    else:
        parent = property(attrgetter("_parent"), doc=GameNode.parent.__doc__)
        move = property(attrgetter("_move"), doc=GameNode.move.__doc__)

    @property
    def starting_comments(self) -> list[str]:
        """The comments before the move. PGN keeps them apart only at the start of a variation."""
        if self._starting_comments is None:
            self._starting_comments = []
        return self._starting_comments

    @starting_comments.setter
    def starting_comments(self, comments: list[str]) -> None:
        self._starting_comments = comments

    @property
    def starting_nags(self) -> set[int]:
        """The glyphs before the move. PGN keeps them apart only at the start of a variation."""
        if self._starting_nags is None:
            self._starting_nags = set()
        return self._starting_nags

    @starting_nags.setter
    def starting_nags(self, nags: set[int]) -> None:
        self._starting_nags = nags

    def board(self) -> Board:
        root, path = self._path()
        board = root.board()
        for node in reversed(path):
            board.push(node._move)
        return board

    def ply(self) -> int:
        root, path = self._path()
        return root.ply() + len(path)

    def san(self) -> str:
        """The move in standard algebraic notation."""
        return self.parent.board().san(self.move)

    def uci(self, *, chess960: bool | None = None) -> str:
        """The move in UCI notation."""
        return self.parent.board().uci(self.move, chess960=chess960)

    def end(self) -> ChildNode:
        return cast(ChildNode, super().end())

    def accept(self, visitor: BaseVisitor[Result]) -> Result:
        _walk.visit_line([self], self.parent.board(), visitor)
        return visitor.result()

    def __repr__(self) -> str:
        try:
            board = self.parent.board()
            summary = f"{board.fullmove_number}{'.' if board.turn else '...'} {board.san(self.move)} ..."
        except ValueError:
            summary = f"dangling: {self.move}"
        return f"<{type(self).__name__} at {id(self):#x} ({summary})>"


class Mainline(Generic[_Item]):
    """The main line after a node, as ``f`` gives each of its nodes."""

    def __init__(self, start: GameNode, f: Callable[[ChildNode], _Item]) -> None:
        self.start, self.f = start, f

    def _nodes(self) -> Iterator[ChildNode]:
        following = self.start.variations
        while following:
            node = following[0]
            yield node
            following = node.variations

    def __bool__(self) -> bool:
        return bool(self.start.variations)

    def __iter__(self) -> Iterator[_Item]:
        return map(self.f, self._nodes())

    def __reversed__(self) -> Iterator[_Item]:
        return map(self.f, reversed(list(self._nodes())))

    def accept(self, visitor: BaseVisitor[Result]) -> Result:
        """Tells a visitor of the line, without its variations."""
        board = self.start.board()
        for node in self._nodes():
            _walk.visit_move(node, board, visitor)
            board.push(node.move)
        return visitor.result()

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))

    def __repr__(self) -> str:
        return f"<Mainline at {id(self):#x} ({self.accept(StringExporter(columns=None, comments=False))})>"
