"""Deep perft on a Dask cluster. It needs the extra: ``pip install "schlagwerk[distributed]"``."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from contextlib import closing
from functools import lru_cache

from distributed import Client, as_completed

from . import _core

__all__ = ["perft"]

_counter_lock = threading.Lock()


@lru_cache(maxsize=1)
def _counter(root: str, depth: int, hash_mib: int | None) -> _core.Counter:
    """One table for each worker process, shared by its threads and kept between tasks."""
    return _core.Counter(root, depth, "fast", 1, hash_mib)


def _count(root: str, depth: int, hash_mib: int | None, fens: list[str], piece_depth: int) -> list[int]:
    with _counter_lock:
        counter = _counter(root, depth, hash_mib)
    return counter.count(fens, piece_depth)


def _batches(pieces: list[tuple[int, str]], piece_depth: int, threads: int) -> list[list[tuple[int, str]]]:
    """Tasks long enough to hide Dask's cost for each, and shorter towards the end, so that no worker idles."""
    largest = 1 if piece_depth > 6 else 32 ** (7 - piece_depth)
    batches, start = [], 0
    while start < len(pieces):
        size = max(1, min(largest, (len(pieces) - start) // (3 * threads)))
        batches.append(pieces[start : start + size])
        start += size
    return batches


def perft(
    client: Client,
    position: _core.Board | str,
    depth: int,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    hash_mib: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> int:
    """The leaves ``depth`` plies below a position, counted by the client's workers.

    With ``checkpoint``, finished pieces are recorded in that file, on the client's side, and a later call or
    ``schlagwerk perft --checkpoint`` resumes from it. ``hash_mib`` is the table of each worker process: 0 for
    none, and by default sized to the job, up to 1 GiB. ``progress`` is told how many pieces are left.
    """
    if depth == 0:
        return _core.perft(position, depth)
    root = position if isinstance(position, str) else position.fen(shredder=True)
    with closing(_core.Job(root, depth, checkpoint)) as job:
        pending = job.pending()
        left, threads = len(pending), max(1, sum(client.nthreads().values()))
        tasks = {}
        for order, batch in enumerate(_batches(pending, job.piece_depth, threads)):
            arguments = root, depth, hash_mib, [fen for _, fen in batch], job.piece_depth
            tasks[client.submit(_count, *arguments, pure=False, priority=-order)] = batch
        try:
            for task in as_completed(tasks, loop=client.loop):
                for (piece, _), count in zip(tasks[task], task.result(), strict=True):
                    job.record(piece, count)
                left -= len(tasks.pop(task))
                # A result that Dask still holds would be counted again if its worker died.
                task.release()
                if progress:
                    progress(left)
        finally:
            for task in tasks:
                task.release()
        return job.total()
