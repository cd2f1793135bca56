"""Train the network by which Chiamata's Expert guesses who holds each card.

    python scripts/train_belief.py checkpoints/belief-v2-5p.safetensors

It watches many kinds of table from every seat. It learns to name the partner, and to tell the true deal from
one with two cards swapped, which is just what the search's sampler asks of it.
"""

import argparse
from pathlib import Path

import numpy as np
import safetensors.numpy
import torch
from torch.nn import functional

from briscola_env.agents import load
from briscola_env.agents.bots.chiamata import TEMPERAMENTS, HeuristicAgent
from briscola_env.agents.networks.variants import input_sizes
from briscola_env.agents.search.chiamata.belief import IS_PARTNER, OUTPUTS_A_SEAT
from briscola_env.engine.shuffle import new_streams
from briscola_env.formats.files import write_atomically
from briscola_env.train import chiamata, slots
from briscola_env.train.belief import questions
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import with_defaults
from briscola_env.train.model import Mlp, choose_precision
from briscola_env.train.optimizer import Optimizer

CONFIG = with_defaults({"variant": "chiamata", "hands_per_round": 1024, "depth": 3, "learning_rate": 0.012})
KEPT = 0.35  # of the moves, since those of one hand are much alike
MINIBATCHES = 8
PARTNER_WEIGHT = 0.6
# It hedges for tables that are hard to read. Scaling the partner's logits makes its chances true among
# Experts and among `heuristic`, at the price of being too sure among beginners.
PARTNER_SCALE = 1.15
# By a seat's chance of being drawn apart from the rest, the share of such tables.
MIXTURES = {0: 0.86, 0.2: 0.1, 1: 0.04}


def players(expert):
    """Each with its share of the seats."""
    shares = {expert: 0.45, "expert-v1:0": 0.05, "expert-v1:temperature=1.5": 0.02, "heuristic": 0.32}
    shares |= {"standard": 0.05, "easy": 0.03, "standard-v1": 0.02, "greedy": 0.02, "random": 0.01}
    people = {
        HeuristicAgent(temperament): 0.035 / (len(TEMPERAMENTS) - 1)
        for temperament in range(1, len(TEMPERAMENTS))
    }
    return {load(spec, 0): share for spec, share in shares.items()} | people


def watch(shares, rng):
    """`questions` from a round of hands, shuffled."""
    games, asked = chiamata.deal(CONFIG.players, CONFIG.hands_per_round, 0, rng), []
    odds = np.array([*shares.values()])
    seated = rng.choice(len(shares), (len(games), 5), p=odds / odds.sum())
    apart = rng.choice([*MIXTURES], (len(games), 1), p=[*MIXTURES.values()])
    seated = np.where(rng.random(seated.shape) < apart, seated, seated[:, :1])
    while len(rows := slots.in_play(games)):
        kept = rows[rng.random(len(rows)) < KEPT]
        seats = np.where(rng.random(len(kept)) < 0.6, games.turn[kept], rng.integers(5, size=len(kept)))
        asked.append(questions(games.states, kept, seats, new_streams(int(rng.integers(2**32)), 1)))
        movers = seated[rows, games.turn[rows]]
        for place, agent in enumerate(shares):
            if len(own := rows[movers == place]):
                games.play(own, agent.act_rows(games.view_rows(own)))
    parts = [np.concatenate(part) for part in zip(*asked, strict=True)]
    order = rng.permutation(len(parts[0]))
    return [part[order] for part in parts]


def loss_of(outputs, gained, lost, partners):
    gains = outputs.gather(1, gained.flatten(1)) - outputs.gather(1, lost.flatten(1))
    swaps = functional.softplus(gains.view_as(gained).sum(2)).mean()
    guesses = outputs.view(-1, 4, OUTPUTS_A_SEAT)[:, :, IS_PARTNER]
    return swaps, functional.cross_entropy(guesses, partners, ignore_index=-1)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--expert", default="expert:0")
    parser.add_argument("--rounds", type=int, default=800)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    rng, shares = np.random.default_rng(0), players(args.expert)
    dtype = choose_precision("auto", torch.device("cpu"))
    model = Mlp(input_sizes(5)[0], CONFIG.width, CONFIG.depth, 4 * OUTPUTS_A_SEAT)
    optimizer = Optimizer(model, CONFIG, dtype, Cluster())
    for done in range(args.rounds):
        for words, *answers in zip(
            *(np.array_split(part, MINIBATCHES) for part in watch(shares, rng)), strict=True
        ):
            swaps, partner = loss_of(model.reader(dtype)(words), *map(torch.from_numpy, answers))
            (swaps + PARTNER_WEIGHT * partner).backward()
            optimizer.step(min(1, (done + 1) / 5) * (1 - done / args.rounds))
    print(f"log loss: {swaps:.3f} for a swap, where a coin has 0.693, and {partner:.3f} for the partner")
    layers = model.export()
    for array in layers[-1]:
        array[IS_PARTNER::OUTPUTS_A_SEAT] *= PARTNER_SCALE
    arrays = [array.astype(np.float16) for layer in layers for array in layer]
    write_atomically(
        args.out, safetensors.numpy.save({str(index): array for index, array in enumerate(arrays)})
    )


if __name__ == "__main__":
    main()
