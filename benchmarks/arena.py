"""The arena against the same bots, heuristic and greedy, stepped through the PettingZoo environment."""

from timing import Work, compare

import briscola_env
from briscola_env.agents import evaluate, load


def stepped() -> Work:
    env, bots = briscola_env.env(), {"player_0": load("heuristic"), "player_1": load("greedy")}
    env.reset(seed=0)

    def one_hand() -> int:
        env.reset()
        for agent in env.agent_iter():
            _, _, terminated, _, _ = env.last()
            env.step(None if terminated else bots[agent].act(env.view(agent)))
        return 1

    return one_hand


def in_the_arena() -> int:
    return evaluate("heuristic", "greedy", hands=2000).hands


if __name__ == "__main__":
    compare({"the arena": in_the_arena, "stepped one by one": stepped()}, "hands")
