"""The process's resident memory over a long run of 1,000 games."""

import psutil
from chiamata_speed import batch_play
from learner import random_play
from plain_loop import first_legal_play

if __name__ == "__main__":
    for name, one_hand in {
        "GameBatch": first_legal_play(1000, "float32"),
        "Briscola-v0": random_play(1000),
        "GameBatch, Chiamata": batch_play(1000, "float32", variant="chiamata"),
        "Chiamata-v0": random_play(1000, "Chiamata-v0"),
    }.items():
        moves = 0
        for mark in (200_000, 2_000_000, 10_000_000):
            while moves < mark:
                moves += one_hand()
            print(f"{name}, {moves:10,} moves: {psutil.Process().memory_info().rss / 2**20:.1f} MiB")
