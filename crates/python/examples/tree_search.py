"""Monte Carlo tree search of several positions at once: python tree_search.py FEN...

Each round adds one node to every tree, so that a network would see a whole batch. Counting material stands in for it.
"""

import sys

import numpy as np
from numpy.typing import NDArray

from schlagwerk.batch import Ending, Games

ROUNDS, EXPLORATION, MOST_MOVES = 800, 2.0, 218


def evaluate(games: Games) -> NDArray[np.float64]:
    """From -1 to 1, for the side to move."""
    men = games.planes()[..., :12].sum(axis=(1, 2))
    guess = np.tanh((men[:, :6] - men[:, 6:]) @ [1, 3, 3, 5, 9, 0] / 10)
    return np.where(games.endings == Ending.CHECKMATE, -1.0, np.where(games.over, 0.0, guess))


roots = Games(sys.argv[1:], restart=False)
trees = len(roots)
# The nodes of round r are r * trees and those after it. Each array has a row for a node, and a column for a move.
nodes = roots[np.tile(np.arange(trees), ROUNDS + 1)]
actions, children = np.full((2, len(nodes), MOST_MOVES), -1)
visits, totals = np.zeros((2, len(nodes), MOST_MOVES))
roots.legal_actions(out=actions[:trees])

for first in range(trees, len(nodes), trees):
    paths = []
    for node in range(trees):
        path = []
        while node >= 0 and (count := (actions[node] >= 0).sum()):
            tried = visits[node, :count]
            bonus = EXPLORATION / count * np.sqrt(1 + tried.sum()) / (1 + tried)
            move = np.argmax(np.where(tried > 0, totals[node, :count] / np.maximum(tried, 1), 1) + bonus)
            path.append((node, move))
            node = children[node, move]
        paths.append(path or [(node, np.intp(0))])

    parents, moves = np.array([path[-1] for path in paths]).T
    leaves = nodes[parents]
    leaves.step(actions[parents, moves])
    new = np.arange(first, first + trees)
    nodes[new], children[parents, moves] = leaves, new
    leaves.legal_actions(out=actions[first : first + trees])
    actions[new[leaves.over]] = -1

    for path, value in zip(paths, evaluate(leaves), strict=True):
        for node, move in reversed(path):
            value = -value
            visits[node, move] += 1
            totals[node, move] += value

for best, fen in zip(roots.to_moves(actions[range(trees), visits[:trees].argmax(axis=1)]), roots.fens(), strict=True):
    print(best, fen)
