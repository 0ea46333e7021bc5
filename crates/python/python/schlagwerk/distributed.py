"""Deep perft on a Dask cluster. It needs the extra: ``pip install "schlagwerk[distributed]"``."""

from __future__ import annotations

import os
import uuid
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from distributed import Client, Future, as_completed

from . import _core, _worker

__all__ = ["perft"]

_Batch = list[tuple[int, str]]


def _batches(pieces: _Batch, piece_depth: int, threads: int) -> list[_Batch]:
    """Tasks of some seconds, whose subtrees are merged, and shorter towards the end, so that no worker idles."""
    largest = 16 ** max(0, 8 - piece_depth)
    batches, start = [], 0
    while start < len(pieces):
        size = max(1, min(largest, (len(pieces) - start) // (3 * threads)))
        batches.append(pieces[start : start + size])
        start += size
    return batches


class _Run:
    """The tasks of one call."""

    def __init__(
        self, client: Client, job: _core.Job, hash_mib: int | None, progress: Callable[[int], object] | None
    ) -> None:
        self.client, self.job, self.hash_mib, self.progress = client, job, hash_mib, progress
        self.name = uuid.uuid4().hex
        self.tasks: dict[Future[list[int]], _Batch] = {}
        self.left = 0

    def submit(self, threads: dict[str, int]) -> as_completed:
        pending, depth = self.job.pending(), self.job.piece_depth
        self.left = len(pending)
        for order, batch in enumerate(_batches(pending, depth, max(1, sum(threads.values())))):
            arguments = self.name, self.hash_mib, [fen for _, fen in batch], depth
            self.tasks[self.client.submit(_worker.count, *arguments, pure=False, priority=-order)] = batch
        return as_completed(self.tasks, loop=self.client.loop)

    def record(self, task: Future[list[int]], counts: list[int]) -> None:
        for (piece, _), count in zip(self.tasks[task], counts, strict=True):
            self.job.record(piece, count)
        self.left -= len(self.tasks.pop(task))
        # A result that Dask still holds would be counted again if its worker died.
        task.release()
        if self.progress:
            self.progress(self.left)

    async def release(self) -> None:
        for task in self.tasks:
            task.release()
        # Workers that cannot be reached let go by themselves.
        with suppress(OSError):
            await self.client.run(_worker.release, self.name, on_error="ignore")

    def count(self) -> int:
        with closing(self.job):
            try:
                for task in self.submit(self.client.nthreads()):
                    self.record(task, task.result())
            finally:
                if self.client.status == "running":
                    self.client.sync(self.release)
            return self.job.total()

    async def count_asynchronously(self) -> int:
        with closing(self.job):
            try:
                async for task in self.submit(await self.client.nthreads()):
                    self.record(task, await task)
            finally:
                await self.release()
            return self.job.total()


def perft(
    client: Client,
    position: _core.Board | str,
    depth: int,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    hash_mib: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Any:
    """The leaves ``depth`` plies below a position, counted by the client's workers: an ``int``, or with an
    asynchronous client an awaitable one.

    With ``checkpoint``, finished pieces are recorded in that file, on the client's side, and a later call or
    ``schlagwerk perft --checkpoint`` resumes from it. ``hash_mib`` is the memory of each worker process: 0 for
    none, and by default what its ``memory_limit`` leaves, up to 1 GiB. It is freed when the job ends.
    ``progress`` is told how many pieces are left.
    """
    run = _Run(client, _core.Job(position, depth, checkpoint), hash_mib, progress)
    return run.count_asynchronously() if client.asynchronous else run.count()
