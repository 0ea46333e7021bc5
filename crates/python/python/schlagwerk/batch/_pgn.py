"""PGN files as batches of arrays."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal

from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import MASK_TYPES, PLANE_TYPES, Encoding, check_positive, one_of, written

Path = str | os.PathLike[str]
Arrays = dict[str, NDArray[Any]]

_ROW_SHAPES: dict[str, tuple[int, ...]] = {
    "boards": (8, 8),
    "turns": (),
    "castling": (4,),
    "en_passant": (),
    "halfmove_clocks": (),
    "keys": (),
    "moves": (3,),
    "actions": (),
    "results": (),
    "values": (),
    "ratings": (2,),
    "clocks": (),
    "evaluations": (),
    "plies": (),
    "games": (),
}
DEFAULT_FIELDS = tuple(_ROW_SHAPES)
FIELDS = (*DEFAULT_FIELDS, "planes", "masks")

_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_MOST_WARNINGS = 10


class PgnWarning(UserWarning):
    """A game, or text that may have been one, was left out."""


def read_pgn(
    paths: Path | Iterable[Path],
    batch_size: int = 1024,
    *,
    fields: Iterable[str] = DEFAULT_FIELDS,
    encoding: Encoding = "alphazero",
    dtype: DTypeLike | None = None,
    shard: tuple[int, int] = (0, 1),
    errors: Literal["warn", "raise", "ignore"] = "warn",
    chess960: bool | None = None,
    threads: int | None = None,
    player: str | Iterable[str] = (),
    white: str | None = None,
    black: str | None = None,
    min_rating: int | None = None,
    max_rating: int | None = None,
    result: str | Iterable[str] = (),
    time_control: str | Iterable[str] = (),
    tags: Mapping[str, str] | None = None,
) -> Iterator[Arrays]:
    """Yields a dictionary of arrays for each `batch_size` moves of the files' main lines; the last may be shorter.

    The files may be compressed with zstd, gzip or bzip2. `fields` are some of `FIELDS`, and `dtype` is that of the
    planes. `shard=(index, count)` takes one of several workers' share of the games. A bad game is left out whole, with
    a `PgnWarning` unless `errors` says otherwise. `chess960` is for games with no Variant tag. The arguments from
    `player` on select games, as the options of `schlagwerk pgn` do.
    """
    files = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    names = _among(FIELDS, "field", fields)
    _among(("warn", "raise", "ignore"), "way with errors", errors)
    check_positive(batch_size=batch_size, threads=threads)
    plane_type = one_of(PLANE_TYPES, dtype)
    plane_shape, action_count = _native.shapes(encoding)
    loader = _native.Loader(
        {
            "batch_size": batch_size,
            "encoding": encoding,
            "planes": "planes" in names,
            "shard": tuple(shard),
            "chess960": chess960,
            "threads": threads,
            "players": _listed(player),
            "white": white,
            "black": black,
            "min_rating": min_rating,
            "max_rating": max_rating,
            "results": _among(_RESULTS, "result", result),
            "time_controls": _listed(time_control),
            "tags": list((tags or {}).items()),
        }
    )
    # A wrong name is better found now than hours from now.
    for path in files:
        os.stat(os.fspath(path))

    def array(field: str, rows: int) -> NDArray[Any]:
        if field == "planes":
            return written(loader.write_planes, (rows, *plane_shape), PLANE_TYPES, plane_type, None)
        if field == "masks":
            return written(loader.write_masks, (rows, action_count), MASK_TYPES, None, None)
        return loader.column(field).reshape(rows, *_ROW_SHAPES[field])

    def take() -> Arrays:
        rows = loader.rows()
        arrays = {field: array(field, rows) for field in names}
        loader.clear()
        return arrays

    return _batches(loader, files, errors, take)


def _batches(loader: _native.Loader, files: list[Path], errors: str, take: Callable[[], Arrays]) -> Iterator[Arrays]:
    problems = 0
    for path in files:
        loader.open(path)
        while (event := loader.advance())[0] != "end":
            kind, message = event
            if kind == "full":
                yield take()
            elif kind == "game" and errors == "raise":
                raise ValueError(message)
            elif errors != "ignore" and (problems := problems + 1) <= _MOST_WARNINGS:
                warnings.warn(message + ("; the game is left out" if kind == "game" else ""), PgnWarning, stacklevel=2)
    if problems > _MOST_WARNINGS:
        warnings.warn(f"{problems - _MOST_WARNINGS} more games or other texts were left out", PgnWarning, stacklevel=2)
    if loader.rows():
        yield take()


def _listed(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _among(known: tuple[str, ...], what: str, given: str | Iterable[str]) -> list[str]:
    texts = _listed(given)
    for text in texts:
        if text not in known:
            raise ValueError(f"unknown {what} {text!r}: expected one of {', '.join(known)}")
    return texts
