"""1,000 worlds of one view, drawn and played to the end: in a `GameBatch`, and one by one through `Game`."""

import numpy as np
from timing import compare

from briscola_env import Game, GameBatch

WORLDS = 1000

rng, game = np.random.default_rng(0), Game(seed=0)
for _ in range(10):
    game.play(game.legal_actions[0])
view = game.view(game.turn)


def in_a_batch() -> int:
    games = GameBatch.from_views([view], WORLDS, seed=rng)
    while not games.over.all():
        games.step(games.action_masks().argmax(1))
    return WORLDS


def one_by_one() -> int:
    for _ in range(WORLDS):
        world = Game.from_view(view, rng)
        while not world.over:
            world.play(world.legal_actions[0])
    return WORLDS


if __name__ == "__main__":
    compare({"GameBatch": in_a_batch, "Game": one_by_one}, "worlds")
