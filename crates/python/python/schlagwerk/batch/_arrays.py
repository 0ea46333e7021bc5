"""Checking what callers pass, and making the arrays that are written to."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Encoding = Literal["alphazero", "pgx", "lc0"]

PLANE_TYPES = (np.dtype(np.float32), np.dtype(np.uint8))
MASK_TYPES = (np.dtype(np.bool_), *PLANE_TYPES)
ACTION_TYPES = (np.dtype(np.int64),)


def one_of(types: tuple[np.dtype[Any], ...], wanted: DTypeLike | None) -> np.dtype[Any]:
    """The type that is wanted, which is by default the first."""
    dtype = types[0] if wanted is None else np.dtype(wanted)
    if dtype not in types:
        raise TypeError(f"expected {' or '.join(map(str, types))}, not {dtype}")
    return dtype


def written(
    write: Callable[[NDArray[Any]], None],
    shape: tuple[int, ...],
    types: tuple[np.dtype[Any], ...],
    dtype: DTypeLike | None,
    out: NDArray[Any] | None,
) -> NDArray[Any]:
    """`out`, or else a new array, once `write` has filled it."""
    if out is None:
        out = np.empty(shape, one_of(types, dtype))
    elif not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    elif out.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {out.shape}")
    elif not out.flags.carray:
        raise ValueError("out must be writable, aligned and C-contiguous")
    else:
        one_of(types if dtype is None else (one_of(types, dtype),), out.dtype)
    # Rust may not look at a bool that is neither 0 nor 1, as those of a new array can be.
    write(out.view(np.uint8) if out.dtype.kind == "b" else out)
    return out


def as_actions(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.shape != (count,):
        raise ValueError(f"expected an action for each of {count} games, not the shape {array.shape}")
    if array.dtype.kind not in "iu" and count:
        raise TypeError(f"actions must be integers, not {array.dtype}")
    return np.ascontiguousarray(array, np.int64)


def as_indices(which: ArrayLike | slice, count: int) -> NDArray[np.uintp]:
    """What NumPy would pick from so many items, in a time that does not grow with their number."""
    if isinstance(which, slice):
        return np.arange(*which.indices(count)).astype(np.uintp)
    array = np.atleast_1d(which)
    if array.dtype.kind == "b" and array.shape == (count,):
        return np.flatnonzero(array).astype(np.uintp)
    if array.ndim != 1 or (array.dtype.kind not in "iu" and array.size):
        raise IndexError(f"games are picked by integers, a slice, or a bool for each of the {count}")
    if array.size and int(array.min()) < 0:
        if int(array.min()) < -count:
            raise IndexError(f"there is no game {array.min()} among {count}")
        array = np.where(array < 0, array.astype(np.intp) + count, array)
    return array.astype(np.uintp)


def check_positive(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 1:
            raise ValueError(f"{name} must be at least 1, not {number}")
