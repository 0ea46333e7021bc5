"""A fast chess library with python-chess's names: moves, notation, perft, evaluation and search."""

from importlib import import_module
from types import ModuleType

from ._board import STARTING_FEN as STARTING_FEN
from ._board import Board as Board
from ._board import Outcome as Outcome
from ._board import PieceView as PieceView
from ._board import Termination as Termination
from ._core import VERSION
from ._core import AmbiguousMoveError as AmbiguousMoveError
from ._core import IllegalMoveError as IllegalMoveError
from ._core import InvalidMoveError as InvalidMoveError
from ._core import LegalMoves as LegalMoves
from ._core import Move as Move
from ._core import bitboards as bitboards
from ._core import divide as divide
from ._core import evaluate as evaluate
from ._core import legal_move_masks as legal_move_masks
from ._core import move_counts as move_counts
from ._core import perft as perft
from ._core import scores as scores
from ._engine import Breakdown as Breakdown
from ._engine import Engine as Engine
from ._engine import Line as Line
from ._engine import PieceValue as PieceValue
from ._engine import SearchResult as SearchResult
from ._engine import breakdown as breakdown
from ._engine import search as search
from ._names import *  # noqa: F403 - the 64 squares, and the other names of python-chess

__version__ = VERSION


def __getattr__(name: str) -> ModuleType:
    """`schlagwerk.batch` is imported when it is first used, since NumPy is slow to import."""
    if name == "batch":
        return import_module(".batch", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
