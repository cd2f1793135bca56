"""The process's resident memory over ten million steps of the vector environment."""

import psutil
from learner import random_play

if __name__ == "__main__":
    one_hand, steps = random_play(1000), 0
    for mark in (100_000, 1_000_000, 5_000_000, 10_000_000):
        while steps < mark:
            steps += one_hand()
        print(f"{steps:10,} steps: {psutil.Process().memory_info().rss / 2**20:.1f} MiB")
