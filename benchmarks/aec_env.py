"""The PettingZoo environment against PettingZoo's leduc_holdem, both under random legal play."""

import random

import pettingzoo
from timing import Work, compare

import briscola_env


def random_play(env: pettingzoo.AECEnv) -> Work:
    rng = random.Random(0)
    env.reset(seed=0)

    def one_episode() -> int:
        env.reset()
        moves = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                legal = observation["action_mask"].nonzero()[0].tolist()
                env.step(legal[int(rng.random() * len(legal))])
                moves += 1
        return moves

    return one_episode


if __name__ == "__main__":
    ours, leduc = briscola_env.env(), pettingzoo.make("aec", "classic/leduc_holdem")
    compare({"briscola_env.env()": random_play(ours), "leduc_holdem": random_play(leduc)}, "moves")
