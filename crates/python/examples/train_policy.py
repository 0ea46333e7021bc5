"""Learns to guess the moves of a PGN file, with NumPy alone: python train_policy.py games.pgn.zst [EPOCHS]

The network is one linear layer, from the pieces of the last two positions to Lc0's 1,858 moves.
"""

import sys

import numpy as np

from schlagwerk.batch import read_pgn

PLANES, MOVES, RATE = 26, 1858, 0.02

path, epochs = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 3
weights = np.zeros((PLANES * 64, MOVES), np.float32)

for epoch in range(1, epochs + 1):
    tested, guessed, by_chance = 0, 0, 0.0
    for batch in read_pgn(path, 1024, fields=["planes", "masks", "actions", "games"], encoding="lc0"):
        inputs = batch["planes"][:, :PLANES].reshape(-1, PLANES * 64)
        masks, actions = batch["masks"], batch["actions"]
        logits = np.where(masks, inputs @ weights, -np.inf)

        # Every tenth game is never learnt from.
        test = batch["games"] % 10 == 0
        tested += test.sum()
        guessed += (logits[test].argmax(axis=1) == actions[test]).sum()
        by_chance += (1 / masks[test].sum(axis=1)).sum()

        # The gradient of the cross-entropy: the softmax, less one for the move that was played.
        errors = np.exp(logits - logits.max(axis=1, keepdims=True))
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(len(actions)), actions] -= 1
        weights -= RATE * inputs[~test].T @ errors[~test]
    print(f"epoch {epoch}: guessed {guessed / tested:.1%} of unseen moves; chance is {by_chance / tested:.1%}")
