"""Make the small network that stands in for Expert's inside its search.

python scripts/distil.py --players 2 --out checkpoints/playout-v2-2p.safetensors
"""

from dataclasses import replace

import numpy as np
import torch
from teaching import IMPOSSIBLE, command_line, copying_loss, demoted, fit, impropriety, proper, watch

from briscola_env.agents.manners import NEVER_RIGHT
from briscola_env.agents.networks.checkpoint import save_checkpoint
from briscola_env.agents.networks.network import Network
from briscola_env.agents.registry import checkpoint_of
from briscola_env.train.model import MlpActor

WIDTH, DEPTH, ROUNDS = 96, 3, 300
FROWN = 12  # how far an improper move's logit is put below the best


def loss_of(outputs, taught, legal, allowed):
    return copying_loss(outputs, taught, legal) + impropriety(outputs, legal, allowed)


def distil(players, rounds):
    rng, teacher = np.random.default_rng(0), checkpoint_of("expert-v1:0", players)
    teach, actor = Network(teacher.actor), MlpActor(players, WIDTH, DEPTH)

    def lesson():
        positions = watch(actor.agent("pupil"), players, rng, kept=0.7)
        allowed = proper(positions, NEVER_RIGHT)
        logits = demoted(teach(positions.words), allowed, FROWN)
        return positions.words, np.where(positions.legal, logits, IMPOSSIBLE), positions.legal, allowed

    seen = fit(actor, lesson, loss_of, rounds, learning_rate=0.02)
    config = {"teacher": "expert-v1", "rounds": rounds}
    return replace(teacher, actor=actor.export(), critic=[], config=config, decisions=seen)


def main():
    asked = command_line(__doc__, ROUNDS).parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    save_checkpoint(distil(asked.players, asked.rounds), asked.out)


if __name__ == "__main__":
    main()
