"""A network to export, and what the package itself makes of one."""

import functools
from itertools import pairwise

import numpy as np

from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.networks.variants import input_sizes
from briscola_env.engine.asking import as_rows


@functools.cache
def untrained(players, depth=3):
    """Random weights, with which every input matters."""
    rng = np.random.default_rng(players)
    sizes = [input_sizes(players)[0], *[32] * depth, 42]
    actor = [
        (rng.normal(0, inputs**-0.5, (outputs, inputs)).astype("f"), rng.normal(0, 0.1, outputs).astype("f"))
        for inputs, outputs in pairwise(sizes)
    ]
    return Checkpoint(players, actor, [], {}, decisions=123)


def our_probabilities(checkpoint, views):
    logits = NetworkAgent("ours", checkpoint).logits(as_rows(views)).astype(np.float64)
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)
