"""The npm package beside chess.js and chessops."""

import json
import subprocess

from .report import Table, duration, ratio


def table() -> Table:
    times = json.loads(subprocess.check_output(["node", "crates/wasm/npm/bench/compare.ts"]))
    rows = [["Call", "Time", "chess.js", "chessops"]]
    for name, (ours, *peers) in times.items():
        ratios = [ratio(ours, theirs) if theirs else "" for theirs in [*peers, None][:2]]
        rows.append([name, duration(ours), *ratios])
    return rows
