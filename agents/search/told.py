"""A search that is told exactly how its opponent plays, to show how far that opponent can be exploited."""

from functools import partial

import numpy as np

from briscola_env.agents.base import Agent, choose
from briscola_env.agents.bots.heuristics import RandomAgent
from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.networks.tempered import TemperedAgent
from briscola_env.agents.search import belief, styles
from briscola_env.agents.search.evaluator import Evaluator, distinct
from briscola_env.agents.search.expert import Expert
from briscola_env.agents.search.rounds import ALL_MOVES
from briscola_env.agents.search.styles import Weights
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.moves import movers_views
from briscola_env.formats.errors import BriscolaError
from briscola_env.game import read, rules
from briscola_env.game.cards import NUM_ACTIONS

# Allowed to each of the target's moves, so that some world fits even if no sampled deal explains them all.
_DOUBT = 1e-4


class ToldExpert(Expert):
    """Its worlds and playouts have `target` in the opponents' seats. It still sees only its own view."""

    def __init__(
        self, name: str, checkpoint: Checkpoint, target: Agent, target_name: str, *, effort: int, seed: int
    ) -> None:
        if isinstance(target, Expert):
            raise BriscolaError(
                f"{target_name} searches, and a search cannot afford another inside each playout: "
                "attack its network alone, with an effort of 0"
            )
        super().__init__(name, checkpoint, effort=effort, seed=seed)
        self._target = _Target(target, target_name)
        self._evaluators = {size: _ToldEvaluator(own, self._target) for size, own in self._evaluators.items()}

    def _sample_worlds(self, view: Ints, number: int, moves: int) -> Ints:
        """All of the opponents' moves weigh the worlds, since each of them rules hands out."""
        mover, evaluator = read.turn(view), self._evaluators[read.players(view)]
        seats, streams = range(read.players(view)), self._streams(view)
        opponents = [seat for seat in seats if rules.side(seat) != rules.side(mover)]
        explainers = dict.fromkeys(opponents, self._target.chances_of_action)
        if len(seats) == 4:
            explainers[rules.partner(mover)] = partial(_chances_for_partner, evaluator)
        hands, fits, places = belief.weighed_deals(view, explainers, number, ALL_MOVES, streams)
        deals = belief.pick_evenly({seat: fit[0] for seat, fit in fits.items()}, places, number, streams)
        worlds = belief.complete(view, hands[deals], streams)
        worlds[:, belief.STYLE + np.array(opponents)] = styles.TOLD_STYLE
        return worlds


def _chances_for_partner(evaluator: Evaluator, views: Ints, action: int) -> Weights:
    return styles.chances_of_action(evaluator, views, action)[[styles.EXPERT_STYLE]]


class _Target:
    def __init__(self, agent: Agent, name: str) -> None:
        self._agent, self._name = agent, name

    def chances(self, views: Ints) -> Weights:
        """By view and action. Of an agent that does not give its chances, one answer stands for them."""
        if isinstance(self._agent, TemperedAgent):
            return self._agent.chances(views)
        if isinstance(self._agent, RandomAgent):
            legal = np.array([rules.legal_actions(view) for view in views.tolist()])
            masks = legal[:, None] >> np.arange(NUM_ACTIONS) & 1
            evenly: Weights = masks / masks.sum(axis=1, keepdims=True)
            return evenly
        return np.eye(NUM_ACTIONS)[choose(self._agent, self._name, views)]

    def chances_of_action(self, views: Ints, action: int) -> Weights:
        return self.chances(views)[None, :, action] + _DOUBT


class _ToldEvaluator:
    """In playouts, the seats in the told style get the logarithms of the target's chances as their logits."""

    def __init__(self, own: Evaluator, target: _Target) -> None:
        self._own, self._target = own, target

    def logits(self, views: Ints) -> Floats:
        return self._own.logits(views)

    def values(self, worlds: Ints, rows: Ints) -> Floats:
        return self._own.values(worlds, rows)

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        told = worlds[rows, belief.STYLE + read.turns(worlds)[rows]] == styles.TOLD_STYLE
        logits = np.empty((len(rows), NUM_ACTIONS), np.float32)
        if not told.all():
            logits[~told] = self._own.playout_logits(worlds, rows[~told])
        if told.any():
            views = movers_views(worlds, rows[told])
            firsts, places = distinct(views)
            with np.errstate(divide="ignore"):
                logits[told] = np.log(self._target.chances(views[firsts]).astype(np.float32))[places]
        return logits
