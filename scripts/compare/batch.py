"""`schlagwerk.batch` beside the environments and the PGN reader that engines which learn use."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from schlagwerk.batch import Games, read_pgn

from .report import Table, figure, ratio

SIZES = (1, 16, 256, 16_384)
SECONDS, ROUNDS, PGN_BYTES = 0.15, 3, 60_000_000
RNG = np.random.default_rng(0)

Steps = Iterator[float]
"""The time of each step of some random games, with planes and masks. Choosing the actions is not timed."""


def _choose(masks: Any) -> Any:
    games, actions = np.nonzero(masks)
    counts = np.bincount(games, minlength=len(masks))
    return np.append(actions, 0)[np.cumsum(counts) - counts + RNG.integers(np.maximum(counts, 1))].astype(np.int32)


def _ours(count: int, reuse: bool = False, dtype: Any = None, simd: str = "auto", threads: int = 1) -> Steps:
    games = Games(count, threads=threads, simd=simd)

    def choose() -> Any:
        actions, counts = games.legal_actions()
        return actions[np.arange(count), RNG.integers(counts)]

    # Out of the opening, where the past is empty and all games are alike.
    for _ in range(40):
        games.step(choose())
    planes, masks = games.planes(dtype=dtype), games.masks()
    while True:
        actions, start = choose(), perf_counter()
        games.step(actions)
        planes, masks = games.planes(planes if reuse else None, dtype=dtype), games.masks(masks if reuse else None)
        yield perf_counter() - start


def _open_spiel(count: int) -> Steps:
    game = import_module("pyspiel").load_game("chess")
    # An observer fills an array, which is several times as fast as `observation_tensor`, and so are lists of actions.
    observer = import_module("open_spiel.python.observation").make_observation(game)
    states = [game.new_initial_state() for _ in range(count)]
    legal = [state.legal_actions() for state in states]
    planes, masks = np.ones((count, observer.tensor.size), np.float32), np.ones((count, 4674), bool)
    while True:
        actions, start = [moves[RNG.integers(len(moves))] for moves in legal], perf_counter()
        masks[:] = False
        for index, state in enumerate(states):
            state.apply_action(actions[index])
            if state.is_terminal():
                state = states[index] = game.new_initial_state()
            observer.set_from(state, 0)
            planes[index], legal[index] = observer.tensor, state.legal_actions()
            masks[index].put(legal[index], True)
        yield perf_counter() - start


def _envpool(count: int) -> Steps:
    pool = import_module("envpool").make("Chess-v1", env_type="gymnasium", num_envs=count, num_threads=1)
    info = pool.reset()[-1]
    while True:
        actions, start = _choose(info["legal_action_mask"]), perf_counter()
        info = pool.step(actions)[-1]
        yield perf_counter() - start


def _pgx(count: int) -> Steps:
    jax, game = import_module("jax"), import_module("pgx").make("chess")
    step = jax.jit(jax.vmap(import_module("pgx.experimental").auto_reset(game.step, game.init)))
    keys = jax.random.split(jax.random.key(0), count)
    state = jax.jit(jax.vmap(game.init))(keys)
    while True:
        actions, start = _choose(np.asarray(state.legal_action_mask)), perf_counter()
        state = jax.block_until_ready(step(state, actions, keys))
        yield perf_counter() - start


def _mean(steps: Steps) -> float:
    total, count = 0.0, 0
    while total < SECONDS:
        total, count = total + next(steps), count + 1
    return total / count


def _best(runs: dict[str, Steps]) -> dict[str, float]:
    for steps in runs.values():
        next(steps)
    rounds = [{name: _mean(steps) for name, steps in runs.items()} for _ in range(ROUNDS)]
    return {name: min(each[name] for each in rounds) for name in runs}


def stepping() -> Table:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    peers = {"open_spiel": _open_spiel, "envpool": _envpool, "pgx": _pgx}
    ways: dict[str, dict[str, Any]] = {
        "With `out`": {"reuse": True},
        "`out`, avx2": {"reuse": True, "simd": "avx2"},
        "`out`, bytes": {"reuse": True, "dtype": np.uint8},
    }
    rows = [["Games", "Steps a second", *peers, *ways]]
    for count in SIZES:
        runs = {"ours": _ours(count)} | {name: _ours(count, **way) for name, way in ways.items()}
        times = _best(runs | {name: peer(count) for name, peer in peers.items()})
        rates = {name: figure(float(f"{count / time:.2g}")) for name, time in times.items()}
        ratios = [f"{ratio(times['ours'], times[name])} ({rates[name]})" for name in peers]
        rows.append([f"{count:,}", rates["ours"], *ratios, *(rates[name] for name in ways)])
    os.sched_setaffinity(0, cores)
    return rows


def _timed(call: Callable[[], object]) -> Steps:
    while True:
        start = perf_counter()
        call()
        yield perf_counter() - start


def reading() -> Table:
    peer, arrow = import_module("rust_pgn_reader_python_binding"), import_module("pyarrow")
    text = Path(os.environ["BENCH_PGN"]).read_text()[:PGN_BYTES]
    text = text[: text.rindex("[Event ")]
    rows = [["Games", "Threads", "MB a second", "Ratio"]]

    def add_row(name: str, path: Path, threads: int) -> None:
        games = arrow.chunked_array([re.split(r"(?=\[Event )", path.read_text())[1:]])

        def ours() -> int:
            return sum(len(batch["moves"]) for batch in read_pgn(path, threads=threads))

        def theirs() -> int:
            return int(peer.parse_games(games, num_threads=threads).num_moves)

        assert ours() == theirs()
        times = _best({"ours": _timed(ours), "theirs": _timed(theirs)})
        rows.append([name, str(threads), figure(path.stat().st_size / times["ours"] / 1e6), ratio(*times.values())])

    with tempfile.TemporaryDirectory() as folder:
        for name, games in {"With clocks": text, "Moves alone": re.sub(r"\{[^}]*\} (\d+\.\.\. )?", "", text)}.items():
            (path := Path(folder, "games.pgn")).write_text(games * (PGN_BYTES // len(text)))
            for threads in (1, 2):
                add_row(name, path, threads)
    return rows
