"""A stand-in for a learner on the vector environment."""

import gymnasium
import numpy as np
from timing import Work

import briscola_env  # noqa: F401 (registers the environments)

TRICKS = 20


def random_play(hands: int) -> Work:
    """A whole hand in each game, its deal included, against `random`. It counts the learner's moves only."""
    env = gymnasium.make_vec("Briscola-v0", hands, opponent="random")
    # A random order of preference for each game: drawing anew for each move would cost more than the step.
    preferences = np.random.default_rng(0).integers(1, 128, (hands, 42), np.int8)

    def one_hand() -> int:
        observations, _ = env.reset()
        for _ in range(TRICKS):
            observations, *_ = env.step((observations["action_mask"] * preferences).argmax(axis=1))
        return TRICKS * hands

    env.reset(seed=0)
    return one_hand
