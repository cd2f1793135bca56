"""What the search asks of a model."""

from typing import Protocol

import numpy as np

from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.networks.network import Network, action_logits
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.encode import encode_movers
from briscola_env.game import rules

_HASH_FACTORS = np.random.SeedSequence(0).generate_state(rules.VIEW_SIZE, np.uint64).view(np.int64) | 1


class Evaluator(Protocol):
    """Rows in; logits or values out, for the seat on turn. Logits are by real action, and -inf if illegal."""

    def logits(self, views: Ints) -> Floats: ...

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        """The same in these rows of `worlds`, many of which may look alike to their movers."""

    def values(self, worlds: Ints, rows: Ints) -> Floats:
        """The result that the mover's side can expect, from -1 to 1. This may use the hidden cards."""


class NetworkEvaluator:
    """A checkpoint's actor and critic."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._actor = Network(checkpoint.actor)
        self._playout_actor, self._critic = _OnceEach(checkpoint.actor), _OnceEach(checkpoint.critic)

    def logits(self, views: Ints) -> Floats:
        return action_logits(self._actor, views, np.arange(len(views)))

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        return action_logits(self._playout_actor, worlds, rows)

    def values(self, worlds: Ints, rows: Ints) -> Floats:
        words = encode_movers(worlds, rows, True)[0][:, : self._critic.words]
        values: Floats = self._critic(words)[:, 0].clip(-1, 1)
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
