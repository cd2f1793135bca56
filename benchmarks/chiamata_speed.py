"""What a move of Chiamata costs, beside one of the classic game for four, under random legal play."""

import numpy as np
from aec_env import random_play
from timing import Work, compare

import briscola_env

GAMES, STEPS = 4096, 50
TABLES = {"four players": {"num_players": 4}, "Chiamata": {"variant": "chiamata"}}


def batch_play(size: int, dtype: str, **table: object) -> Work:
    """Each game has a random order of preference. The first legal move would throw every hand in."""
    games = briscola_env.GameBatch(size, seed=0, autoreset=True, **table)
    preferences = np.random.default_rng(0).integers(1, 128, games.action_masks().shape, np.int8)

    def some_steps() -> int:
        for _ in range(STEPS):
            games.step((games.observe(dtype)["action_mask"] * preferences).argmax(1))
        return STEPS * size

    return some_steps


if __name__ == "__main__":
    for dtype in ("uint8", "float32"):
        batches = {
            f"GameBatch, {dtype}, {name}": batch_play(GAMES, dtype, **table) for name, table in TABLES.items()
        }
        compare(batches, "moves")
    compare(
        {f"PettingZoo, {name}": random_play(briscola_env.env(**table)) for name, table in TABLES.items()},
        "moves",
    )
