"""Does a best response to a population play better than self-play beside partners that it never met?

python examples/unfamiliar_partners.py runs/partners [--decisions 20000000 --width 256]

Run it again to go on after Ctrl-C. Needs the extra `train`.
"""

import argparse
from pathlib import Path

import numpy as np

from briscola_env.agents import pool
from briscola_env.agents.arena.intervals import pooled_interval
from briscola_env.train import train

SEEDS = (1, 2, 3)
POPULATION = (1, 1 / 2, 1 / 4, 1 / 16)  # the lengths of its runs, so that its skill varies
ARENA_SEED = 77
ROW = "{:14}{:24}{:24}{}"

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("folder", type=Path)
parser.add_argument("--decisions", type=int, default=2_000_000, help="of each player that is compared")
parser.add_argument("--width", type=int, default=64)
parser.add_argument("--hands-per-round", type=int, default=128)
parser.add_argument("--hands", type=int, default=20_000, help="for each seed beside each partner")
arguments = parser.parse_args()


def trained(name, seed, length=1, **own):
    """The checkpoint of a run. One that is finished already is only read."""
    out, decisions = arguments.folder / f"{name}-{seed}", round(length * arguments.decisions)
    settings = {
        "players": 4,
        "exchange_share": 0,
        "precision": "float32",
        "seed": seed,
        "decisions": decisions,
    }
    settings |= {"width": arguments.width, "hands_per_round": arguments.hands_per_round}
    return train(settings | own, out=out, resume=(out / "state.safetensors").exists())


def best_response(seed):
    population = [trained("member", 10 * seed + place, length) for place, length in enumerate(POPULATION)]
    # It has one seat of the four, so four times the hands give it as many decisions for each update.
    hands = 4 * arguments.hands_per_round
    return trained("response", seed, partner=population, opponent=population, hands_per_round=hands)


responses = [best_response(seed) for seed in SEEDS]
self_players = [trained("self-play", seed) for seed in SEEDS]
held_out = [trained("held-out", 100 + seed) for seed in SEEDS]

print(f"Percent against heuristic, with 95% intervals over {len(SEEDS)} seeds and the deals")
print(ROW.format("partner", "best response", "self-play", "difference"))
table = {"num_players": 4, "hands": arguments.hands, "seed": ARENA_SEED}
partners = {"other seeds": held_out, "heuristic": "heuristic", "standard": "standard-v1", "itself": None}
for name, partner in partners.items():
    both = [pool(agents, "heuristic", partner=partner, **table) for agents in (responses, self_players)]
    first, second = (np.array([result.scores for result in each.results]) for each in both)
    figures = [(each.score, *each.interval) for each in both]
    figures.append(((first - second).mean(), *pooled_interval(first - second, lowest=-1)))
    cells = ("{:.1f} ({:.1f} to {:.1f})".format(*100 * np.array(figure)) for figure in figures)
    print(ROW.format(name, *cells))
