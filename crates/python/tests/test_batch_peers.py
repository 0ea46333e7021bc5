"""100,000 positions of whole games beside PettingZoo and pgx. Each test runs only where its peer is installed."""

from collections.abc import Iterator
from typing import Any

import chess
import numpy as np
import pytest

from schlagwerk.batch import Encoding, Ending, Games

POSITIONS, GAMES = 100_000, 100


def whole_games(encoding: Encoding, seed: int) -> Iterator[tuple[Games, Any]]:
    """Random games, with the actions that come next, until the last has ended."""
    games, rng = Games(GAMES, encoding=encoding, max_plies=512, restart=False), np.random.default_rng(seed)
    while not games.over.all():
        lists, counts = games.legal_actions()
        actions = lists[np.arange(GAMES), rng.integers(np.maximum(counts, 1))]
        yield games, actions
        games.step(actions)


def test_masks_and_moves_equal_pettingzoos() -> None:
    peer = pytest.importorskip("pettingzoo.classic.chess.chess_utils")
    compared = 0
    while compared < POSITIONS:
        boards = [chess.Board() for _ in range(GAMES)]
        for games, actions in whole_games("alphazero", compared):
            masks, moves = games.masks(), games.to_moves(actions)
            for index in np.flatnonzero(~games.over):
                board = boards[index]
                assert np.flatnonzero(masks[index]).tolist() == sorted(peer.legal_moves(board)), board
                board.push(peer.action_to_move(board, actions[index], not board.turn))
                assert board.peek().uci() == moves[index].uci()
                compared += 1


def test_planes_masks_and_endings_equal_pgxs() -> None:
    pgx, jax = pytest.importorskip("pgx"), pytest.importorskip("jax")
    # pgx has the start position's hash as a constant, which is right only with the random numbers of JAX 0.4.
    jax.config.update("jax_threefry_partitionable", False)
    peer = pgx.make("chess")
    init, step = jax.jit(jax.vmap(peer.init)), jax.jit(jax.vmap(peer.step))
    compared = 0
    while compared < POSITIONS:
        state, live = init(jax.random.split(jax.random.key(0), GAMES)), np.ones(GAMES, bool)
        for games, actions in whole_games("pgx", compared):
            ours, theirs = games.planes()[live], np.asarray(state.observation)[live]
            assert np.array_equal(ours, theirs), np.unique(np.nonzero(ours != theirs)[-1])
            # pgx misses a repetition whose first position came by a double step.
            sure = live & (games.endings != Ending.REPETITION)
            assert np.array_equal(games.over[sure], np.asarray(state.terminated)[sure])
            live = ~games.over
            assert np.array_equal(games.masks()[live], np.asarray(state.legal_action_mask)[live])
            compared += live.sum()
            state = step(state, np.maximum(actions, 0))
