"""Expert: a network, and a search that improves on it."""

from collections.abc import Mapping, Sequence

import numpy as np

from briscola_env.agents import never_right
from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.networks.checkpoint import Checkpoint, wrong_table
from briscola_env.agents.search.analysis import Analysis
from briscola_env.agents.search.model import Model
from briscola_env.agents.search.rounds import Search, run
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import read
from briscola_env.game.options import Options
from briscola_env.game.view import View, as_view, row_of

DEFAULT_EFFORT = 64
EFFORT_PER_BATCH = 512  # of the searches that run together, which bounds the memory for their worlds


class Expert(BuiltInAgent):
    """Its answers depend on the view and the seed alone, and it may be shared between threads."""

    can_analyse = True

    def __init__(
        self, name: str, policy: BuiltInAgent, models: Mapping[int, Model], *, effort: int, seed: int | None
    ) -> None:
        """`models` has one for each table size."""
        self.name, self._policy, self._models, self._effort = name, policy, models, effort
        self.table_sizes = tuple(models)
        self.views_together: int = max(1, EFFORT_PER_BATCH // effort)
        self._seed = int(new_streams(seed, 1)[0])

    def checkpoint(self, players: int | None = None) -> Checkpoint:
        return self._policy.checkpoint(players)

    def act_rows(self, views: Ints) -> Ints:
        together = self.views_together
        actions = np.empty(len(views), np.int64)
        for start in range(0, len(views), together):
            searches = self._searched(views[start : start + together])
            actions[start : start + together] = [search.action for search in searches]
        return actions

    def analyse(self, view: View) -> Analysis:
        """Expert's move, what every legal one is worth, and where it believes the unseen cards to be."""
        row, model = np.array(row_of(as_view(view, "view"))), self._model(view.num_players)
        if not view.legal_actions:
            number = self._effort * model.settings.plan_for(row).rounds[-1]
            holders = _holders(model.worlds(row, view.seat, number, self._seed), view) if view.unseen else {}
            return Analysis(None, {}, {}, holders, model.partner_chances(view, holders), model.unit)
        (search,) = self._searched(row[None])
        if exact := model.solved(row):
            values, margins = dict(sorted(exact.items())), dict.fromkeys(view.legal_actions, 0.0)
        else:
            run(model, {search: search.value_every_action()})
            values, margins = search.values(), search.margins()
        holders = _holders(search.worlds(), view)
        return Analysis(
            search.action, values, margins, holders, model.partner_chances(view, holders), model.unit
        )

    def outlook(self, views: Sequence[View], worlds: int) -> Floats:
        model = self._model(players := views[0].num_players)
        states = RawBatch(
            Options.for_size(players), new_streams(self._seed, len(views) * worlds), views
        ).states
        horizons = [read.tricks(row) + model.settings.plan_for(row).tricks_ahead for row in states[::worlds]]
        seats = [view.seat for view in views]
        values = model.outlook(states, np.repeat(horizons, worlds), np.repeat(seats, worlds))
        outlooks: Floats = values.reshape(len(views), worlds).mean(axis=1)
        return outlooks

    def _searched(self, views: Ints) -> list[Search]:
        """For each view a search that has chosen its action."""
        model, logits = self._model(read.players(views[0])), self._policy.logits(views)
        if model.settings.masked:
            never_right.rule_out(views, logits)
        searches, tasks = [], {}
        for view, own in zip(views, logits, strict=True):
            searches.append(search := Search(model, view, own, self._effort, self._seed))
            if exact := model.solved(view):
                search.action = next(action for action in exact if own[action] > never_right.RULED_OUT)
            elif model.is_decided(view):
                continue
            elif model.is_searched_alone(view):
                run(model, {search: search.choose()})
            else:
                tasks[search] = search.choose()
        run(model, tasks)
        return searches

    def _model(self, players: int) -> Model:
        if players not in self._models:
            raise wrong_table(self.name, self.table_sizes[0], int(players))
        return self._models[players]


def _holders(worlds: Ints, view: View) -> dict[int, tuple[float, ...]]:
    """For each unseen card, the share of the worlds in which each seat holds it."""
    hands = np.array([read.hand(worlds.T, seat) for seat in range(view.num_players)])
    return {card: tuple((hands >> card & 1).mean(axis=1).tolist()) for card in view.unseen}
