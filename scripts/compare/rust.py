"""The criterion benchmarks, built plainly and for this CPU."""

import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from .report import Table, duration, figure, ratio

ROUNDS = {"perft": 3, "library": 8}
BRIEFLY = ["--warm-up-time=0.003", "--measurement-time=0.015"]
OURS = "schlagwerk"

Times = dict[str, dict[str, float]]
"""The least seconds for one element, by contest and contestant."""


def _build(bench: str, is_native: bool) -> str:
    command = ["cargo", "bench", "--locked", "--no-default-features", "--no-run", "--message-format=json"]
    flags = "-Ctarget-cpu=native" if is_native else ""
    if is_native:
        command += ["--target-dir", f"{os.environ['CARGO_TARGET_DIR']}/native"]
        cpu = subprocess.check_output(["rustc", "--print=cfg", flags], text=True)
        # AMD's PEXT was microcoded until Zen 3, which brought VAES, and would only slow the peers.
        if "bmi2" in cpu and ("vaes" in cpu or "sse4a" not in cpu):
            command += ["--features", "cozy-chess/pext,gigachess/pext"]
    output = subprocess.check_output([*command, "--bench", bench], env=os.environ | {"RUSTFLAGS": flags}, text=True)
    programs: list[str] = [path for line in output.splitlines() if (path := json.loads(line).get("executable"))]
    return programs[-1]


def _run(program: str, times: Times, *arguments: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"CRITERION_HOME": home}
        run = subprocess.run([program, "--bench", *arguments], env=environment, capture_output=True, text=True)
        if run.returncode:
            sys.exit(run.stderr)
        for path in sorted(Path(home).glob("*/*/new/benchmark.json"), key=os.path.getmtime):
            about, sample = json.loads(path.read_text()), json.loads(path.with_name("sample.json").read_text())
            nanoseconds = min(time / runs for time, runs in zip(sample["times"], sample["iters"], strict=True))
            seconds = nanoseconds / 1e9 / about["throughput"]["Elements"]
            contest, name = times[about["group_id"]], about["function_id"]
            contest[name] = min(seconds, contest.get(name, seconds))


def _measure(bench: str, plain_filter: str, native_filter: str) -> tuple[Times, Times]:
    """The plain and the native build's times. Rounds alternate, so that a busy spell spoils neither."""
    plain_program, native_program = _build(bench, False), _build(bench, True)
    plain: Times = defaultdict(dict)
    native: Times = defaultdict(dict)
    for _ in range(ROUNDS[bench]):
        _run(plain_program, plain, *BRIEFLY, plain_filter)
        _run(native_program, native, *BRIEFLY, native_filter)
    return plain, native


def _fastest_peer(contest: dict[str, float], suffix: str = "") -> tuple[float, str]:
    return min(
        (time, name.removesuffix(suffix)) for name, time in contest.items() if name != OURS and name.endswith(suffix)
    )


def perft() -> Table:
    ours, theirs = _measure("perft", OURS, "chess |shakmaty ")
    levels = [name.split()[-1] for name in next(iter(ours.values())) if " fast " in name]
    best, *lower = levels
    table = [["Position", "Billion leaves a second", "Fastest peer", f"`fast`, {best}", *lower, "`bulk`", "`make`"]]
    for name, times in ours.items():
        (bulk, peer), (make, _) = _fastest_peer(theirs[name], " bulk"), _fastest_peer(theirs[name], " make")
        fast = [times[f"{OURS} fast {level}"] for level in levels]
        ratios = [ratio(time, bulk) for time in [*fast, times[f"{OURS} bulk {best}"]]]
        rate, made = figure(1e-9 / fast[0]), ratio(times[f"{OURS} make {best}"], make)
        table.append([name.removeprefix("perft: "), rate, peer, *ratios, made])
    return table


def library() -> Table:
    builds = _measure("library", ".", ".")
    contests = [name.split(": ") for name, times in builds[0].items() if OURS in times and len(times) > 1]
    calls, kinds = (list(dict.fromkeys(names)) for names in zip(*contests, strict=True))
    table = [["Call", "Time", "Fastest peer", *kinds]]
    for call in calls:
        # The native build has no lower SIMD levels.
        by_kind = [[times for build in builds if (times := build[f"{call}: {kind}"])] for kind in kinds]
        ratios = [", ".join(ratio(times[OURS], _fastest_peer(times)[0]) for times in pair) for pair in by_kind]
        usual = by_kind[0][0]
        table.append([call[0].upper() + call[1:], duration(usual[OURS]), _fastest_peer(usual)[1], *ratios])
    return table
