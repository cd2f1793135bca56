"""What a step of the vector environment costs, by the number of hands played at once."""

import statistics

from learner import random_play
from timing import rates

SIZES = (1_000, 10_000, 100_000)

if __name__ == "__main__":
    costs = [1e9 / statistics.median(own) for own in rates(*map(random_play, SIZES), rounds=7)]
    for hands, cost in zip(SIZES, costs, strict=True):
        print(f"{hands:7,} hands: {cost:5.0f} ns a move, {cost / costs[0]:.2f} times the first")
