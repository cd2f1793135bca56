"""What the scripts that teach a network share: positions to learn from, and the steps of learning."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from briscola_env.agents.manners import NEVER_RIGHT, odd_actions
from briscola_env.agents.networks.tempered import TemperedAgent
from briscola_env.encoding.variants import observation_layout
from briscola_env.engine.encode import encode_movers
from briscola_env.engine.raw import RawBatch
from briscola_env.game.cards import NUM_ACTIONS, NUM_CARDS
from briscola_env.game.variants import variant_for
from briscola_env.train import classic, slots
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import with_defaults
from briscola_env.train.optimizer import Optimizer

HANDS_A_ROUND = 1024
MINIBATCH = 1024
OTHERS_SHARE = 0.3  # of the moves
IMPOSSIBLE = -1e4  # as a logit
TEMPERATURES = (1, 4)  # a copy learns how little a move is liked, too


class Positions(NamedTuple):
    """Arrays of actions have relabelled suits, as a network's outputs do."""

    games: RawBatch
    words: np.ndarray
    real: np.ndarray
    """The real action that each stands for."""
    legal: np.ndarray
    odd: np.ndarray
    """By position, kind and action."""


def watch(player, players, rng, kept):
    """From a round of hands: every position in which a move may end the contest, and a share of the rest."""
    games = classic.deal(players, HANDS_A_ROUND, exchange_share=0.5, rng=rng)
    movers = (
        TemperedAgent(player, temperature=1, seed=int(rng.integers(2**32))),
        classic.rule_based_player(rng)[0],
    )
    states = []
    while len(rows := slots.in_play(games)):
        views = games.view_rows(rows)
        is_crucial = odd_actions(views)[:, :NEVER_RIGHT].any(axis=(1, 2))
        states.append(games.states[rows[is_crucial | (rng.random(len(rows)) < kept)]])
        by_rule = rng.random(len(rows)) < OTHERS_SHARE
        for mover, own in zip(movers, (~by_rule, by_rule), strict=True):
            if own.any():
                games.play(rows[own], mover.act_rows(views[own]))
    seen = games.take(np.zeros(sum(map(len, states)), np.int64))
    seen.states = rng.permutation(np.concatenate(states))
    return _described(seen)


def _described(games):
    rows, actions = np.arange(len(games)), np.arange(NUM_ACTIONS)
    words, legal, orders = encode_movers(games.states, rows, False)
    real = np.tile(actions, (len(rows), 1))
    real[:, :NUM_CARDS] = 10 * orders.repeat(10, axis=1) + actions[:NUM_CARDS] % 10
    odd = np.take_along_axis(odd_actions(games.view_rows(rows)), real[:, None], axis=2)
    return Positions(games, words, real, legal[:, None] >> actions & 1 == 1, odd)


def proper(positions, kinds):
    """The legal actions that are of none of the first `kinds`. Where all are odd, the earlier kind counts."""
    allowed = positions.legal
    for kind in range(kinds):
        fewer = allowed & ~positions.odd[:, kind]
        allowed = np.where(fewer.any(axis=1, keepdims=True), fewer, allowed)
    return allowed


def demoted(ratings, allowed, gap):
    """The ratings, with every other action at least `gap` below the best of the allowed."""
    best = np.where(allowed, ratings, IMPOSSIBLE).max(axis=1, keepdims=True)
    return np.where(allowed, ratings, np.minimum(ratings, best - gap))


def impropriety(logits, legal, allowed):
    """A loss that vanishes once the allowed actions have all the chance, however they share it."""
    return (
        logits.masked_fill(~legal, IMPOSSIBLE).logsumexp(1)
        - logits.masked_fill(~allowed, IMPOSSIBLE).logsumexp(1)
    ).mean()


def copying_loss(outputs, taught, legal):
    logits = outputs.masked_fill(~legal, IMPOSSIBLE)
    return sum(
        -t * ((taught / t).softmax(1) * (logits / t).log_softmax(1)).sum(1).mean() for t in TEMPERATURES
    )


def forget(actor, pattern):
    """Keep the weights at zero for the fields of the observation whose names begin so."""
    weight = actor.linears[0].weight
    known = torch.ones(weight.shape[1])
    for field, place in observation_layout(actor.players).items():
        known[place] = not re.match(pattern, field)
    weight.data *= known
    weight.register_hook(lambda gradient: gradient * known)


def fit(actor, lesson: Callable[[], tuple], loss_of: Callable[..., torch.Tensor], rounds, learning_rate):
    """`lesson` gives a round's words and other arrays; `loss_of` takes the outputs and rows of those."""
    rates = {"learning_rate": learning_rate, "adam_learning_rate": learning_rate / 5, "weight_decay": 0}
    config = with_defaults({"variant": variant_for(actor.players), "players": actor.players, **rates})
    optimizer, seen = Optimizer(actor, config, torch.float32, Cluster()), 0
    for done in range(rounds):
        words, *arrays = lesson()
        for rows in np.array_split(np.arange(len(words)), len(words) // MINIBATCH):
            outputs = actor.reader(torch.float32)(words[rows])
            loss_of(outputs, *(torch.from_numpy(array[rows]) for array in arrays)).backward()
            optimizer.step(min(1, (done + 1) / 5) * (1 - done / rounds))
        seen += len(words)
    return seen


def command_line(description, rounds):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=int, choices=(2, 4), default=2)
    parser.add_argument("--rounds", type=int, default=rounds)
    parser.add_argument("--out", type=Path, required=True)
    return parser
