"""python-chess's own ``engine`` module, which works on our boards. It must be installed."""

import importlib
import importlib.machinery
import importlib.util
import sys
from types import ModuleType


def _load() -> ModuleType:
    package = importlib.machinery.PathFinder.find_spec("chess")
    spec = package and importlib.machinery.PathFinder.find_spec("chess.engine", package.submodule_search_locations)
    if spec is None or spec.loader is None:
        raise ImportError("the engine module is python-chess's, which is not installed: pip install chess")
    if sys.modules.get("chess") is not sys.modules["schlagwerk"]:
        return importlib.import_module("chess.engine")
    loaded = sys.modules.get("chess.engine")
    if loaded is not None and loaded.__file__ == spec.origin:
        return loaded
    # While we stand in, `chess.engine` leads to this file, so python-chess's is run by hand.
    sys.modules["chess.engine"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


sys.modules[__name__] = _load()
