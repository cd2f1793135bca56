"""What the search asks of the networks."""

from typing import Protocol

import numpy as np

from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.networks.checkpoint import Checkpoint, CustomCheckpoint
from briscola_env.agents.networks.network import Network, action_logits
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.moves import movers_views
from briscola_env.game.variants import GAMES

_LONGEST_ROW = max(game.VIEW_SIZE for game in GAMES.values())
_HASH_FACTORS = np.random.SeedSequence(0).generate_state(_LONGEST_ROW, np.uint64).view(np.int64) | 1


class Evaluator(Protocol):
    """Logits are for the seat on turn, by real action, and -inf if illegal."""

    def logits(self, views: Ints) -> Floats: ...

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        """The same in these rows of `worlds`, many of which may look alike to their movers."""

    def values(self, worlds: Ints, rows: Ints, seats: Ints) -> Floats:
        """The return that each row's seat can expect. This may use the hidden cards."""


class _Critic:
    def __init__(self, checkpoint: Checkpoint | CustomCheckpoint) -> None:
        self._critic, self._values_for = _OnceEach(checkpoint.critic), checkpoint.encoding.values_for

    def values(self, worlds: Ints, rows: Ints, seats: Ints) -> Floats:
        return self._values_for(self._critic, worlds, rows, seats)


class NetworkEvaluator(_Critic):
    """A checkpoint's actor, with its own critic or another's."""

    def __init__(self, checkpoint: Checkpoint, critic: Checkpoint | CustomCheckpoint | None = None) -> None:
        super().__init__(critic or checkpoint)
        self._actor, self._playout_actor = Network(checkpoint.actor), _OnceEach(checkpoint.actor)
        self._encoding = checkpoint.encoding

    def logits(self, views: Ints) -> Floats:
        return action_logits(self._actor, self._encoding, views, np.arange(len(views)))

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        return action_logits(self._playout_actor, self._encoding, worlds, rows)


class PolicyEvaluator(_Critic):
    """Any actor, with a checkpoint's critic."""

    def __init__(self, policy: BuiltInAgent, critic: Checkpoint | CustomCheckpoint) -> None:
        super().__init__(critic)
        self._policy = policy

    def logits(self, views: Ints) -> Floats:
        return self._policy.logits(views)

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        views = movers_views(worlds, rows)
        firsts, places = distinct(views)
        return self._policy.logits(views[firsts]).take(places, axis=0)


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
