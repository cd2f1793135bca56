"""What Expert gains by seeing its partner's last three cards, against Experts who do not look.

python benchmarks/partners_show.py [DEALS] [SPEC]

Until the stock is gone the rule changes nothing, so Expert's network plays those tricks, once for each
deal. The ending is then played twice, with each side seeing in turn. With no gain the score is 50%.
"""

import sys
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from briscola_env import GameBatch
from briscola_env.agents import Agent, load
from briscola_env.agents.arena.intervals import mean_interval

CARDS_BEFORE_THE_ENDING = 28


def scores(expert: Agent, deals: int, seed: int = 0) -> np.ndarray:
    """For each deal, the mean over its two endings for the side that sees."""
    games, network = (
        GameBatch(deals, 4, partners_show=True, seed=seed, relabel_suits=False),
        load("expert-v1:0"),
    )
    for _ in range(CARDS_BEFORE_THE_ENDING):
        games.step(games.actions_of(network))
    games, seeing = games.take(np.tile(np.arange(deals), 2)), np.repeat([0, 1], deals)
    while not games.over.all():
        views = [
            view if view.seat % 2 == side else replace(view, partner_hand=None)
            for view, side in zip(games.views(), seeing, strict=True)
        ]
        rewards = games.step(expert.act_many(views))
    return (1 + rewards[np.arange(2 * deals), seeing].reshape(2, deals).mean(axis=0)) / 2


def main() -> None:
    deals, spec = int(sys.argv[1]) if sys.argv[1:] else 400, sys.argv[2] if sys.argv[2:] else "expert"
    with threadpool_limits(1):
        by_deal = scores(load(spec, seed=0), deals).astype(float)
    low, high = mean_interval(by_deal)
    print(f"the side that sees scores {by_deal.mean():.1%} ({low:.1%} to {high:.1%}) in {2 * deals:,} hands")


if __name__ == "__main__":
    main()
