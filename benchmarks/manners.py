"""An agent's score against `heuristic`, and how often in 100 hands a card player would frown at its move.

python benchmarks/manners.py easy standard expert:0 --players 4
"""

import argparse
import sys

import numpy as np

from briscola_env import BriscolaError
from briscola_env.agents import evaluate, load
from briscola_env.agents.base import ArrayAgent
from briscola_env.agents.built_in import as_built_in
from briscola_env.agents.manners import KINDS, odd_actions


class Watched(ArrayAgent):
    """Plays as a built-in agent or a checkpoint does, and counts its odd moves."""

    def __init__(self, spec, seed):
        self.name, self.agent = spec, as_built_in(load(spec, seed), spec)
        self.counts = np.zeros(len(KINDS))

    def act_rows(self, views):
        actions = self.agent.act_rows(views)
        self.counts += odd_actions(views)[np.arange(len(views)), :, actions].sum(axis=0)
        return actions


def manners(spec, players, hands, seed=0, trump_exchange=False):
    """Its result, and for each kind of odd move the count in 100 hands of one seat."""
    agent = Watched(spec, seed)
    result = evaluate(agent, hands=hands, num_players=players, trump_exchange=trump_exchange, seed=seed)
    return result, dict(zip(KINDS, 100 * agent.counts / (hands * players // 2), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agents", nargs="+")
    parser.add_argument("--players", type=int, choices=(2, 4), default=2)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--exchange", action="store_true")
    asked = parser.parse_args()
    try:
        for spec in asked.agents:
            result, rates = manners(spec, asked.players, asked.hands, asked.seed, asked.exchange)
            score = result.scoring.in_words(result.score, result.interval)
            print(
                f"{spec}: {score};",
                "; ".join(f"{kind} {rate:.1f}" for kind, rate in rates.items()),
                flush=True,
            )
    except BriscolaError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
