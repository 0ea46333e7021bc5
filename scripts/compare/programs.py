"""The command line, UCI and the C example, as whole processes, beside Stockfish."""

import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass

import schlagwerk

from .games import CHESS960, ENDING, MIDDLEGAME, QUEENS, long_game, random_fens
from .report import Table, duration, ratio

MIN_RUNS, MIN_SECONDS = 3, 2
SETUP = "setoption name Use NNUE value false\n"


@dataclass
class Job:
    command: list[str]
    text: str = ""
    awaited: str = ""
    """For UCI, the start of the last answer. The clock then starts once the engine is ready."""

    def run(self) -> float:
        return self._converse() if self.awaited else self._run_whole()

    def _run_whole(self) -> float:
        start = time.perf_counter()
        subprocess.run(self.command, input=self.text, text=True, check=True, capture_output=True)
        return time.perf_counter() - start

    def _converse(self) -> float:
        with subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
            assert engine.stdin and engine.stdout
            for text, awaited in [(f"{SETUP}ucinewgame\nisready", "readyok"), (self.text, self.awaited)]:
                start = time.perf_counter()
                print(text, file=engine.stdin, flush=True)
                next(line for line in engine.stdout if line.startswith(awaited))
            return time.perf_counter() - start


Race = tuple[str, list[Job], list[Job]]
"""A name, and our jobs and the peer's at three sizes."""


def _ours(*arguments: object, text: str = "") -> Job:
    return Job(["schlagwerk", *map(str, arguments)], text)


def _uci(name: str, texts: list[str], awaited: str) -> Race:
    ours, theirs = ([Job([engine], text, awaited) for text in texts] for engine in ("schlagwerk", "stockfish"))
    return f"UCI: {name}", ours, theirs


def _go_perft(fen: str, depth: int) -> str:
    return f"setoption name UCI_Chess960 value {str(fen == CHESS960).lower()}\nposition fen {fen}\ngo perft {depth}\n"


def _perft_races() -> Iterator[Race]:
    kinds = [
        ("a middlegame", MIDDLEGAME, 5),
        ("an ending", ENDING, 6),
        ("Chess960", CHESS960, 5),
        ("queens", QUEENS, 4),
    ]
    for kind, fen, usual in kinds:
        depths = [1, usual - 1, usual]
        yield _uci(f"`go perft` 1, {usual - 1}, {usual} of {kind}", [_go_perft(fen, n) for n in depths], "Nodes")
    depths = [1, 5, 6]
    stockfish = [Job(["stockfish"], _go_perft(MIDDLEGAME, n)) for n in depths]
    yield "`perft` 1, 5, 6 `--divide`", [_ours("perft", n, "--divide", "--fen", MIDDLEGAME) for n in depths], stockfish
    yield "`perft` 1, 5, 6 `--stats`", [_ours("perft", n, "--stats", "--fen", MIDDLEGAME) for n in depths], []
    yield "`perft` 1, 4, 5 `--unique`", [_ours("perft", n, "--unique", "--fen", MIDDLEGAME) for n in (1, 4, 5)], []
    yield "C: making each leaf, at depth 1, 4, 5", [Job(["c-perft", str(n), MIDDLEGAME]) for n in (1, 4, 5)], []
    make = [_ours("perft", n, "--method=make", "--threads=1", "--fen", MIDDLEGAME) for n in (1, 4, 5)]
    yield "The same in Rust: `perft --method make`", make, []


def _other_races() -> Iterator[Race]:
    fens = random_fens(10_000)
    lines = "".join(f"{fen} ;D1 {schlagwerk.perft(fen, 1)} ;D2 {schlagwerk.perft(fen, 2)}\n" for fen in fens)
    suites = [lines.partition("\n")[0], lines * 10, lines * 100]
    yield "`suite` of 1, 10^5, 10^6 lines", [_ours("suite", "-", text=text) for text in suites], []
    yield "`suite --generate` 1, 100, 1,000", [_ours("suite", "--generate", n) for n in (1, 100, 1000)], []
    problems = [f"{fen} dm 1;\n" for fen in fens]
    solve = [_ours("solve", "-", "--depth=1", text="".join(problems[:n])) for n in (1, 100, 1000)]
    yield "`solve --depth 1` of 1, 100, 1,000 lines", solve, []

    game = long_game(10_000)
    games = [" ".join(game[:plies]) for plies in (10, 1000, 10_000)]
    for command in ("moves", "eval"):
        yield f"`{command} --pgn` of 10, 1,000, 10,000 plies", [_ours(command, "--pgn=-", text=g) for g in games], []
    yield _uci(
        "`position` with as many, `go depth 1`", [f"position startpos moves {g}\ngo depth 1" for g in games], "bestmove"
    )

    sizes = [1000, 100_000, 1_000_000]
    for kind, fen in [("a middlegame", MIDDLEGAME), ("an ending", ENDING), ("queens", QUEENS)]:
        yield _uci(
            f"`go nodes` 10^3, 10^5, 10^6 of {kind}", [f"position fen {fen}\ngo nodes {n}" for n in sizes], "bestmove"
        )
    yield "`analyse --nodes` 10^3, 10^5, 10^6", [_ours("analyse", "--nodes", n, "--fen", MIDDLEGAME) for n in sizes], []


def _cell(*jobs: Job) -> str:
    """Our best time, and its ratio to the peer's if there is a peer. Their runs alternate."""
    runs: list[list[float]] = []
    end = time.perf_counter() + MIN_SECONDS
    while len(runs) < MIN_RUNS or time.perf_counter() < end:
        runs.append([job.run() for job in jobs])
    ours, *theirs = map(min, zip(*runs, strict=True))
    return ", ".join([duration(ours), *(ratio(ours, time) for time in theirs)])


def table() -> Table:
    rows = [["Job", "Tiny", "Usual", "Large"]]
    for name, ours, theirs in [*_perft_races(), *_other_races()]:
        rows.append([name, *(map(_cell, ours, theirs) if theirs else map(_cell, ours))])
    return rows
