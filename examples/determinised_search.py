"""A search with no network: deal the hidden cards many times, try each move in every such world, and
play the one that takes the most points when `greedy` plays out the hand."""

import argparse

import numpy as np

from briscola_env import GameBatch
from briscola_env.agents import Agent, evaluate, load


class Search(Agent):
    def __init__(self, worlds=32, seed=None):
        self.worlds, self.rng, self.playout = worlds, np.random.default_rng(seed), load("greedy")

    def act(self, view):
        actions = view.legal_actions
        if len(actions) == 1:
            return actions[0]
        dealt = GameBatch.from_views([view], self.worlds, seed=self.rng, reward="points", relabel_suits=False)
        # Every action meets the same worlds, so that no action is luckier than another.
        games = dealt.take(np.tile(np.arange(self.worlds), len(actions)))
        points = games.step(np.repeat(actions, self.worlds))
        while not games.over.all():
            points += games.step(games.actions_of(self.playout))
        by_action = points[:, view.seat].reshape(len(actions), self.worlds).mean(axis=1)
        return actions[by_action.argmax()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--players", type=int, default=2)
    arguments = parser.parse_args()
    print(evaluate(Search(seed=0), "greedy", hands=arguments.hands, num_players=arguments.players))
