"""What the search asks of a model."""

from typing import Protocol

import numpy as np

from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.networks.network import Network, action_logits
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.game import read, rules

_HASH_FACTORS = np.random.SeedSequence(0).generate_state(rules.VIEW_SIZE, np.uint64).view(np.int64) | 1
_SIGNS = np.array([[rules.sign(seat, mover) for mover in range(4)] for seat in range(4)], np.float32)


class Evaluator(Protocol):
    """Logits are for the seat on turn, by real action, and -inf if illegal."""

    def logits(self, views: Ints) -> Floats: ...

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        """The same in these rows of `worlds`, many of which may look alike to their movers."""

    def values(self, worlds: Ints, rows: Ints, seats: Ints) -> Floats:
        """The result that each row's seat can expect, from -1 to 1. This may use the hidden cards."""


class NetworkEvaluator:
    """A checkpoint's actor and critic."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._actor, self._encoding = Network(checkpoint.actor), checkpoint.encoding
        self._playout_actor, self._critic = _OnceEach(checkpoint.actor), _OnceEach(checkpoint.critic)

    def logits(self, views: Ints) -> Floats:
        return action_logits(self._actor, self._encoding, views, np.arange(len(views)))

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        return action_logits(self._playout_actor, self._encoding, worlds, rows)

    def values(self, worlds: Ints, rows: Ints, seats: Ints) -> Floats:
        words = self._encoding.encode_movers(worlds, rows, True)[0][:, : self._critic.words]
        for_movers = self._critic(words)[:, 0].clip(-1, 1)
        values: Floats = for_movers * _SIGNS[seats, read.turns(worlds)[rows]]
        return values


class _OnceEach(Network):
    """Equal observations are run once."""

    def __call__(self, words: Ints) -> Floats:
        firsts, places = distinct(words)
        return super().__call__(words[firsts]).take(places, axis=0)


def distinct(rows: Ints) -> tuple[Ints, Ints]:
    """The first of each set of equal rows, and each row's place among those.

    Late in a hand, a seat sees the same in many worlds. Sorting 64-bit hashes is cheaper than rows.
    """
    _, firsts, places = np.unique(
        rows @ _HASH_FACTORS[: rows.shape[1]], return_index=True, return_inverse=True
    )
    return firsts, places
