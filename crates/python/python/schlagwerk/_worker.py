"""What a Dask worker does for ``schlagwerk.distributed``."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field

from distributed import get_worker

from . import _core

_MIB = 1 << 20
_DEFAULT_MIB = 1024

# Dask starts to spill a worker's data at this share of its limit, and later pauses and kills it.
_SAFE_SHARE = 0.6

# A client that is killed cannot say that its job is over.
_IDLE_SECONDS = 3.0


@dataclass
class _Shared:
    """The memory of one worker process, which its threads and jobs share."""

    counter: _core.Counter
    jobs: set[str] = field(default_factory=set)
    running: int = 0
    expiry: threading.Timer | None = None


_lock = threading.Lock()
_by_size: dict[int | None, _Shared] = {}


def _default_mib() -> int:
    worker = get_worker()
    limit = worker.memory_manager.memory_limit
    if not limit:
        return _DEFAULT_MIB
    spare = int(_SAFE_SHARE * limit - worker.monitor.get_process_memory())
    return max(1, min(_DEFAULT_MIB, spare // _MIB))


def count(job: str, hash_mib: int | None, fens: list[str], depth: int) -> list[int]:
    """The leaves below each position, counted in memory that is kept for the job's next task."""
    with _lock:
        if hash_mib not in _by_size:
            _by_size[hash_mib] = _Shared(_core.Counter(_default_mib() if hash_mib is None else hash_mib))
        shared = _by_size[hash_mib]
        shared.jobs.add(job)
        shared.running += 1
        if shared.expiry:
            shared.expiry.cancel()
    try:
        return shared.counter.count(fens, depth)
    finally:
        with _lock:
            shared.running -= 1
            if not shared.running and shared.jobs:
                shared.expiry = threading.Timer(_IDLE_SECONDS, _expire, [hash_mib])
                shared.expiry.daemon = True
                shared.expiry.start()


def _expire(hash_mib: int | None) -> None:
    with _lock:
        if hash_mib in _by_size and not _by_size[hash_mib].running:
            del _by_size[hash_mib]


def release(job: str) -> None:
    """Ends the counts and frees the memory that only this job uses."""
    with _lock:
        for size, shared in list(_by_size.items()):
            shared.jobs.discard(job)
            if not shared.jobs:
                shared.counter.stop()
                if shared.expiry:
                    shared.expiry.cancel()
                del _by_size[size]
