"""Reading, editing and writing PGN, against python-chess."""

import io
import logging
import os
import random

import chess
import chess.engine
import chess.pgn
import pytest

import schlagwerk.pgn

SEEDS = range(int(os.environ.get("SCHLAGWERK_SEEDS", "24")))
MODULES = (schlagwerk.pgn, chess.pgn)
COMMANDS = ["[%clk 0:01:02.5]", "[%emt 1:00:00]", "[%eval -0.5,7]", "[%eval #0]", "[%eval #2]", "[%cal Ra1b2,Gc3]"]
WORDS = [*COMMANDS, "[%clk 3]", "word", "!", " ", " ", "  ", "\n", "\n\n"]
NOISE = [
    "(",
    ")",
    "$7",
    "!?",
    "?",
    "; rest\n",
    "\n",
    "\n% e4\n",
    "\n\n",
    "1-0",
    "*",
    "--",
    "Sf3",
    "Ke8",
    "{}",
    "+-",
    "♘c3",
]
TAG_PARTS = ['"', '"', "\\", "]", "[", " ", "x", '"]', '"] [B "', "\t"]
EVENTS = [name for name in vars(chess.pgn.BaseVisitor) if name.startswith(("begin", "visit", "end", "handle"))]


@pytest.fixture(autouse=True)
def _quiet(caplog):
    caplog.set_level(logging.CRITICAL, "chess.pgn")


def some(rng, parts, most):
    return "".join(rng.choices(parts, k=rng.randint(0, most)))


def line(rng, board, depth=0):
    words = []
    for _ in range(rng.randrange(8)):
        if rng.random() < 0.3:
            words.append(rng.choice(NOISE) if rng.random() < 0.4 else f"{{{some(rng, WORDS, 5)}}}")
        move, before = rng.choice(list(board.legal_moves) or [chess.Move.null()]), board.copy()
        words.append(rng.choice(["", f"{board.fullmove_number}.", "12... "]) + board.san_and_push(move))
        while depth < 2 and rng.random() < 0.2:
            words.append(f"({line(rng, before.copy(), depth + 1)}{rng.choice(['', '', ' {last}', ' $2'])})")
    return " ".join(words)


def games(rng):
    def tags():
        return some(rng, ['[White "A"]\n', '[Result "0-1"]\n', f'[A "{some(rng, TAG_PARTS, 4)}"]\n', "\n"], 4)

    return "\n\n".join(tags() + line(rng, chess.Board()) for _ in range(8))


def recorder(module, rng):
    """A visitor that notes each call, and now and then declines."""

    def method(name):
        def note(self, *arguments):
            self.calls.append([name, *(type(x).__name__ if isinstance(x, Exception) else repr(x) for x in arguments)])
            return (
                module.SKIP if name in ("begin_game", "end_headers", "begin_variation") and rng.random() < 0.1 else None
            )

        return note

    body = {"__init__": lambda self: setattr(self, "calls", []), "result": lambda self: self.calls}
    return type("Recorder", (module.BaseVisitor,), {**body, **{name: method(name) for name in EVENTS}})


def read_all(text, read):
    handle, found = io.StringIO(text), []
    while (game := read(handle)) is not None:
        found.append((game, handle.tell()))
    return found


def tree(node):
    before = getattr(node, "starting_comments", None), getattr(node, "starting_nags", None)
    return str(node.move), node.comments, node.nags, before, [tree(each) for each in node.variations]


@pytest.mark.parametrize("seed", SEEDS)
def test_visitors_are_told_the_same(seed):
    text, told = games(random.Random(seed)), []
    for module in MODULES:
        visitor = recorder(module, random.Random(seed))
        told.append(read_all(text, lambda handle: module.read_game(handle, Visitor=visitor)))  # noqa: B023
    for ours, theirs in zip(*told, strict=True):
        assert ours == theirs, text


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_trees_are_built_and_written(seed):
    text, builder = games(random.Random(seed)), type("Builder", (schlagwerk.pgn.GameBuilder,), {})
    theirs = read_all(text, chess.pgn.read_game)
    assert read_all(text, schlagwerk.pgn.read_headers) == read_all(text, chess.pgn.read_headers)
    for read in (schlagwerk.pgn.read_game, lambda handle: schlagwerk.pgn.read_game(handle, Visitor=builder)):
        for (ours, our_end), (game, end) in zip(read_all(text, read), theirs, strict=True):
            assert (tree(ours), our_end, len(ours.errors)) == (tree(game), end, len(game.errors)), text
            assert list(ours.headers.items()) == list(game.headers.items())
            assert ours.accept(schlagwerk.pgn.StringExporter(columns=30)) == game.accept(
                chess.pgn.StringExporter(columns=30)
            )
            assert (str(ours.mainline()), ours.end().board().fen()) == (str(game.mainline()), game.end().board().fen())


@pytest.mark.parametrize("seed", SEEDS)
def test_commands_in_comments_are_read_and_replaced_alike(seed):
    rng = random.Random(seed)
    score = chess.engine.PovScore(
        rng.choice([chess.engine.Cp(-7), chess.engine.Mate(0), chess.engine.Mate(3)]), seed % 2 == 0
    )
    edits = [
        ("set_clock", 61.25),
        ("set_clock", None),
        ("set_emt", 0),
        ("set_eval", score),
        ("set_arrows", [(1, 1), (2, 9)]),
    ]
    for _ in range(30):
        comments, (name, value) = [some(rng, WORDS, 6) for _ in "ab"], rng.choice(edits)
        answers = []
        for module in MODULES:
            node = module.Game().add_variation(chess.Move(12, 28), comment=comments)
            read = (
                node.clock(),
                node.emt(),
                node.eval(),
                node.eval_depth(),
                node.arrows(),
                module.Comment.from_pgn(comments[0]),
            )
            getattr(node, name)(value)
            answers.append((repr(read), ["".join(comment.split()) for comment in node.comments]))
        assert answers[0] == answers[1], (comments, name, value)
