"""The arena against the same agents stepped through the PettingZoo environment: two bots, and a user's."""

from timing import Work, compare

import briscola_env
from briscola_env.agents import evaluate, load


class Lowest:
    """It has only `act`, so the arena plays it one hand at a time."""

    def act(self, view):
        return view.hand[0]


def stepped(agent) -> Work:
    env, agents = briscola_env.env(), {"player_0": load(agent), "player_1": load("heuristic")}
    env.reset(seed=0)

    def one_hand() -> int:
        env.reset()
        for seat in env.agent_iter():
            _, _, terminated, _, _ = env.last(observe=False)
            env.step(None if terminated else agents[seat].act(env.view(seat)))
        return 1

    return one_hand


def in_the_arena(agent, hands: int) -> Work:
    return lambda: evaluate(agent, "heuristic", hands=hands).hands


if __name__ == "__main__":
    for name, agent, hands in (("greedy", "greedy", 2000), ("a plain act", Lowest(), 200)):
        compare({f"{name} in the arena": in_the_arena(agent, hands), "stepped": stepped(agent)}, "hands")
