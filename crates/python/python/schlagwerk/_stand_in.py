"""Taking python-chess's place for the packages that import it."""

import importlib
import sys

_SUBMODULES = ("pgn", "polyglot", "svg", "syzygy")


def stand_in() -> None:
    """Makes ``import chess`` give this package from now on. Call it before anything has imported python-chess."""
    package = sys.modules["schlagwerk"]
    if sys.modules.setdefault("chess", package) is not package:
        raise RuntimeError("python-chess is imported already: call schlagwerk.stand_in() first")
    for name in _SUBMODULES:
        sys.modules[f"chess.{name}"] = importlib.import_module(f"schlagwerk.{name}")
