"""What a move costs, by the number of games played at once."""

import functools
import statistics

from learner import random_play
from plain_loop import first_legal_play
from timing import rates

SIZES = (1_000, 10_000, 100_000)
LOOPS = {
    "GameBatch, uint8": functools.partial(first_legal_play, dtype="uint8"),
    "GameBatch, float32": functools.partial(first_legal_play, dtype="float32"),
    "Briscola-v0": random_play,
}

if __name__ == "__main__":
    for name, loop in LOOPS.items():
        costs = [1e9 / statistics.median(own) for own in rates(*map(loop, SIZES), rounds=7)]
        for size, cost in zip(SIZES, costs, strict=True):
            print(f"{name}, {size:7,} games: {cost:4.0f} ns a move, {cost / costs[0]:.2f} times the first")
