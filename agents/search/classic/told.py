"""A search that knows exactly how its opponent plays, to show how far that opponent can be exploited."""

from functools import partial

import numpy as np

from briscola_env.agents.base import Agent
from briscola_env.agents.built_in import BuiltInAgent, as_built_in
from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.search.classic import belief, styles
from briscola_env.agents.search.classic.model import ClassicModel
from briscola_env.agents.search.classic.settings import SEARCH_V1
from briscola_env.agents.search.classic.styles import Weights
from briscola_env.agents.search.evaluator import Evaluator, NetworkEvaluator, distinct
from briscola_env.agents.search.expert import Expert
from briscola_env.agents.versions import with_critic
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.moves import movers_views
from briscola_env.engine.shuffle import Streams
from briscola_env.engine.worlds import public_history
from briscola_env.formats.errors import BriscolaError
from briscola_env.game import read, rules
from briscola_env.game.cards import ALL_CARDS, NUM_ACTIONS
from briscola_env.game.variants import has_partners

# Allowed to each of the target's moves, so that some world fits even if no sampled deal explains them all.
_DOUBT = 1e-4


class ToldExpert(Expert):
    """Its worlds and playouts have `target` in the opponents' seats. It still sees only its own view."""

    def __init__(
        self, name: str, checkpoint: Checkpoint, target: Agent, target_name: str, *, effort: int, seed: int
    ) -> None:
        known = as_built_in(target, target_name)
        if known.can_analyse:
            raise BriscolaError(
                f"{target_name} searches, and a search cannot afford another inside each playout: "
                "attack its network alone, with an effort of 0"
            )
        model = _ToldModel(NetworkEvaluator(checkpoint, with_critic(checkpoint)), known)
        policy = NetworkAgent(name, checkpoint)
        super().__init__(name, policy, {checkpoint.num_players: model}, effort=effort, seed=seed)
        self.draws = known is not target  # a user's agent may answer by the order of the questions


class _ToldModel(ClassicModel):
    def __init__(self, own: Evaluator, target: BuiltInAgent) -> None:
        super().__init__(SEARCH_V1, _ToldEvaluator(own, target))
        self._target = target

    def sample_worlds(self, view: Ints, mover: int, number: int, streams: Streams) -> Ints:
        """All of the opponents' moves weigh the worlds, since each of them rules hands out."""
        seats = range(read.players(view))
        opponents = [seat for seat in seats if rules.side(seat) != rules.side(mover)]
        explain = partial(self._targets_chances, _opponents_last_cards(view, mover))
        explainers: dict[int, belief.Explainer] = dict.fromkeys(opponents, explain)
        if has_partners(len(seats)):
            explainers[rules.partner(mover)] = self._partners_chances
        hands, fits, places = belief.weighed_deals(
            self.settings.belief, view, mover, explainers, number, belief.ALL_MOVES, streams
        )
        deals = belief.pick_evenly({seat: fit[0] for seat, fit in fits.items()}, places, number, streams)
        worlds = belief.complete(view, mover, hands[deals], streams)
        worlds[:, belief.STYLE + np.array(opponents)] = styles.Playing.AS_TOLD
        return worlds

    def _targets_chances(self, last_cards: int, views: Ints, action: int) -> Weights:
        if last_cards:  # from then on the target was shown those that it did not hold itself
            seat = read.turn(views[0])
            rest = last_cards & ~read.played(views[0]) & ~read.hand(views.T, seat)
            rules.set_hands(views, rules.partner(seat), np.asarray(rest))
            views = movers_views(views, np.arange(len(views)))
        return self._target.chances(views)[None, :, action] + _DOUBT

    def _partners_chances(self, views: Ints, action: int) -> Weights:
        by_style = styles.chances_of_action(self.evaluator, self.settings.belief.styles, views, action)
        return by_style[[styles.Playing.EXPERT - styles.Playing.OWN]]


def _opponents_last_cards(view: Ints, mover: int) -> int:
    """If the mover is shown its partner's cards: the six that the other side held when the stock was gone."""
    if not (ours := rules.partners_cards(view, mover)):
        return 0
    ending = [row for row in public_history(view) if rules.stock_size(row) == 0]
    for row in ending[:-1]:
        if rules.side(read.turn(row)) == rules.side(mover):
            ours |= 1 << read.move(view, read.num_moves(row))
    return ALL_CARDS & ~(read.played(ending[0]) | read.hand(view, mover) | ours)


class _ToldEvaluator:
    """In playouts, the logits of a seat that plays as told are the logarithms of the target's chances."""

    def __init__(self, own: Evaluator, target: BuiltInAgent) -> None:
        self._own, self._target = own, target

    def logits(self, views: Ints) -> Floats:
        return self._own.logits(views)

    def values(self, worlds: Ints, rows: Ints, seats: Ints) -> Floats:
        return self._own.values(worlds, rows, seats)

    def playout_logits(self, worlds: Ints, rows: Ints) -> Floats:
        told = worlds[rows, belief.STYLE + read.turns(worlds)[rows]] == styles.Playing.AS_TOLD
        logits = np.empty((len(rows), NUM_ACTIONS), np.float32)
        if not told.all():
            logits[~told] = self._own.playout_logits(worlds, rows[~told])
        if told.any():
            views = movers_views(worlds, rows[told])
            firsts, places = distinct(views)
            with np.errstate(divide="ignore"):
                logits[told] = np.log(self._target.chances(views[firsts]).astype(np.float32))[places]
        return logits
