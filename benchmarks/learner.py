"""A stand-in for a learner on the vector environment."""

import gymnasium
import numpy as np
from timing import Work

import briscola_env  # noqa: F401 (registers the environments)


def random_play(hands: int, env_id: str = "Briscola-v0") -> Work:
    """A whole hand in each game, its deal included, against `random`. It counts the learner's moves only."""
    env = gymnasium.make_vec(env_id, hands, opponent="random")
    # A random order of preference for each game: drawing anew for each move would cost more than the step.
    preferences = np.random.default_rng(0).integers(1, 128, (hands, env.single_action_space.n), np.int8)

    def one_hand() -> int:
        observations, _ = env.reset()
        moves, live = 0, np.ones(hands, np.bool_)
        while playing := np.count_nonzero(live):
            observations, _, over, *_ = env.step((observations["action_mask"] * preferences).argmax(axis=1))
            moves += playing
            live &= ~over
        return moves

    env.reset(seed=0)
    return one_hand
