"""A fast chess library with python-chess's names: moves, notation, perft, evaluation and search."""

from importlib import import_module
from types import ModuleType

from ._base_board import BaseBoard as BaseBoard
from ._board import Board as Board
from ._board import PieceView as PieceView
from ._core import VERSION
from ._core import AmbiguousMoveError as AmbiguousMoveError
from ._core import IllegalMoveError as IllegalMoveError
from ._core import InvalidMoveError as InvalidMoveError
from ._core import between as between
from ._core import bitboards as bitboards
from ._core import divide as divide
from ._core import evaluate as evaluate
from ._core import flip_anti_diagonal as flip_anti_diagonal
from ._core import flip_diagonal as flip_diagonal
from ._core import flip_horizontal as flip_horizontal
from ._core import flip_vertical as flip_vertical
from ._core import legal_move_masks as legal_move_masks
from ._core import move_counts as move_counts
from ._core import perft as perft
from ._core import ray as ray
from ._core import rotate_90 as rotate_90
from ._core import rotate_180 as rotate_180
from ._core import rotate_270 as rotate_270
from ._core import scan_forward as scan_forward
from ._core import scan_reversed as scan_reversed
from ._core import scores as scores
from ._core import square_distance as square_distance
from ._core import square_knight_distance as square_knight_distance
from ._core import square_manhattan_distance as square_manhattan_distance
from ._engine import Breakdown as Breakdown
from ._engine import Engine as Engine
from ._engine import Line as Line
from ._engine import PieceValue as PieceValue
from ._engine import SearchResult as SearchResult
from ._engine import breakdown as breakdown
from ._engine import search as search
from ._masks import *  # noqa: F403
from ._names import *  # noqa: F403 - the 64 squares, and the other names of python-chess
from ._stand_in import stand_in as stand_in
from ._values import LegalMoveGenerator as LegalMoveGenerator
from ._values import Move as Move
from ._values import Piece as Piece
from ._values import PseudoLegalMoveGenerator as PseudoLegalMoveGenerator
from ._values import SquareSet as SquareSet
from ._verdicts import *  # noqa: F403

__version__ = VERSION


def __getattr__(name: str) -> ModuleType:
    """A submodule is imported when it is first used; `batch` needs NumPy, which is slow to import."""
    if name in ("batch", "engine", "pgn", "polyglot", "svg", "syzygy"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
