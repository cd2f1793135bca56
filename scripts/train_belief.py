"""Train the network by which Chiamata's Expert guesses who holds each card.

    python scripts/train_belief.py checkpoints/belief-5p.safetensors

It watches tables of Expert's network and of the rule-based players, and learns the cards that they held.
"""

import argparse
from pathlib import Path

import numpy as np
import safetensors.numpy
import torch
from torch.nn import functional

from briscola_env.agents import load
from briscola_env.engine.encode import as_floats, encode_movers
from briscola_env.formats.files import write_atomically
from briscola_env.train import chiamata
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import with_defaults
from briscola_env.train.model import Mlp, choose_precision
from briscola_env.train.optimizer import Optimizer

CONFIG = with_defaults({"variant": "chiamata", "hands_per_round": 1024, "learning_rate": 0.015})
STRANGERS_SHARE = 0.4  # of the hands
KEPT = 0.5  # of the moves, since those of one hand are much alike
MINIBATCHES = 8


def watch(network, rng):
    """For moves of a round of hands: the mover's observation, and the four other hands, as words."""
    games, seen = chiamata.deal(CONFIG, rng), []
    strangers = [chiamata.stranger(rng)[0] for _ in range(4)]
    seated = rng.choice(chiamata.seatings(5, False), len(games)) & (
        rng.random((len(games), 1)) < STRANGERS_SHARE
    )
    roles = seated * rng.integers(1, len(strangers) + 1, (len(games), 1))
    while len(rows := np.flatnonzero(games.turn >= 0)):
        seen.append(encode_movers(games.states, rows, True)[0][rng.random(len(rows)) < KEPT])
        movers = roles[rows, games.turn[rows]]
        for role, agent in enumerate([network, *strangers]):
            if len(own := rows[movers == role]):
                games.play(own, agent.act_rows(games.view_rows(own)))
    words = rng.permutation(np.concatenate(seen))
    return np.ascontiguousarray(words[:, :-5]), np.ascontiguousarray(words[:, -5:-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--network", default="expert:temperature=0.5")
    parser.add_argument("--rounds", type=int, default=150)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    rng, network, dtype = (
        np.random.default_rng(0),
        load(args.network, 0),
        choose_precision("auto", torch.device("cpu")),
    )
    model = Mlp(40 * watch(network, rng)[0].shape[1], CONFIG.width, CONFIG.depth, 4 * 40)
    optimizer = Optimizer(model, CONFIG, dtype, Cluster())
    for done in range(args.rounds):
        for seen, hands in zip(
            *(np.array_split(part, MINIBATCHES) for part in watch(network, rng)), strict=True
        ):
            held = torch.from_numpy(as_floats(hands)).view(-1, 4, 40)
            chances = functional.log_softmax(model.reader(dtype)(seen).view(-1, 4, 40), dim=1)
            loss = -(held * chances).sum() / held.sum()
            loss.backward()
            optimizer.step(min(1, (done + 1) / 5) * (1 - done / args.rounds))
    print(f"log loss a card: {loss:.3f}, where an even guess has about {np.log(4):.3f}")
    arrays = [array.astype(np.float16) for layer in model.export() for array in layer]
    write_atomically(
        args.out, safetensors.numpy.save({str(index): array for index, array in enumerate(arrays)})
    )


if __name__ == "__main__":
    main()
