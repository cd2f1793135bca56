"""Expert: a network, and a search that improves on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from briscola_env.agents.bots import endgame
from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.search import belief
from briscola_env.agents.search.evaluator import Evaluator, NetworkEvaluator
from briscola_env.agents.search.playout import play_out
from briscola_env.agents.search.rounds import Search, run
from briscola_env.agents.search.settings import SEARCH_V1, SearchSettings
from briscola_env.agents.search.styles import OWN_STYLE
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.asking import as_rows
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import Streams, new_streams
from briscola_env.game import read, rules
from briscola_env.game.options import Options
from briscola_env.game.view import View

DEFAULT_EFFORT = 64
EFFORT_PER_BATCH = 512  # of the searches that run together, which bounds the memory for their worlds


@dataclass(frozen=True)
class Analysis:
    action: int
    """What Expert plays."""
    chances: dict[int, float]
    """For every legal action, the chance of winning the hand after it. A draw counts as half."""
    margins: dict[int, float]
    """For every legal action, the 95% half-width of its difference in chance from `action`."""


class Expert(NetworkAgent):
    """Its answers depend on the view and the seed alone, and it may be shared between threads."""

    searches = True

    def __init__(
        self,
        name: str,
        *checkpoints: Checkpoint,
        effort: int,
        seed: int | None,
        settings: SearchSettings = SEARCH_V1,
    ) -> None:
        super().__init__(name, *checkpoints)
        self._evaluators: Mapping[int, Evaluator] = {
            checkpoint.num_players: NetworkEvaluator(checkpoint) for checkpoint in checkpoints
        }
        self._effort, self._settings = effort, settings
        self.views_together: int = max(1, EFFORT_PER_BATCH // effort)
        self._seed = int(new_streams(seed, 1)[0])

    def act_rows(self, views: Ints) -> Ints:
        together = self.views_together
        actions = np.empty(len(views), np.int64)
        for start in range(0, len(views), together):
            searches = self._searched(views[start : start + together])
            actions[start : start + together] = [search.action for search in searches]
        return actions

    def analyse(self, view: View) -> Analysis:
        """Expert's move, and the chance of winning the hand after every legal one."""
        rows = as_rows([view])
        (search,) = self._searched(rows)
        if endgame.is_endgame(rows[0]):
            values = {card: endgame.card_value(rows[0].tolist(), card) for card in view.hand}
            chances = {card: (1 + float(np.sign(value))) / 2 for card, value in values.items()}
            return Analysis(search.action, chances, dict.fromkeys(chances, 0.0))
        run(self._evaluator(rows), self._settings.styles, {search: search.value_every_action()})
        return Analysis(
            search.action,
            {action: float(search.chances[action].mean()) for action in view.legal_actions},
            {action: 1.96 * search.gain(action, search.action)[1] for action in view.legal_actions},
        )

    def worlds(self, view: View) -> Ints:
        """Those in which `analyse` tries the actions."""
        return self._searches(as_rows([view]))[0].worlds()

    def outlook(self, views: Sequence[View], worlds: int) -> Floats:
        """For each view of one table, on turn or not, its seat's chance of winning the unfinished hand.

        It is the mean over evenly drawn worlds, in which the network plays every seat as far as a
        search would look.
        """
        states = RawBatch(
            Options(views[0].num_players), new_streams(self._seed, len(views) * worlds), views
        ).states
        evaluator, rows = self._evaluator(states), np.arange(len(states))
        horizons = [read.tricks(row) + self._settings.plan_for(row).tricks_ahead for row in states[::worlds]]
        until_tricks, seats = np.repeat(horizons, worlds), np.repeat([view.seat for view in views], worlds)
        playouts = np.full((len(states), belief.WORLD_SIZE), OWN_STYLE)
        playouts[:, : belief.STYLE] = states
        actions = evaluator.playout_logits(playouts, rows).argmax(axis=1)
        chances = play_out(evaluator, self._settings.styles, playouts, actions, until_tricks, seats)
        outlooks: Floats = chances.reshape(len(views), worlds).mean(axis=1)
        return outlooks

    def _searched(self, views: Ints) -> list[Search]:
        """For each view a search that has chosen its action."""
        searches, tasks = self._searches(views), {}
        for view, search in zip(views, searches, strict=True):
            if endgame.is_endgame(view):
                search.action = endgame.best_card(view.tolist())[0]
            elif not rules.hand_decided(view):
                tasks[search] = search.choose()
        run(self._evaluator(views), self._settings.styles, tasks)
        return searches

    def _searches(self, views: Ints) -> list[Search]:
        return [
            Search(self._settings, view, logits, self._effort, partial(self._sample_worlds, view))
            for view, logits in zip(views, self._evaluator(views).logits(views), strict=True)
        ]

    def _sample_worlds(self, view: Ints, number: int, moves: int) -> Ints:
        evaluator = self._evaluators[read.players(view)]
        return belief.sample_worlds(evaluator, self._settings, view, number, moves, self._streams(view))

    def _streams(self, view: Ints) -> Streams:
        return new_streams([self._seed, *read.moves_and_hands(view)], 1)

    def _evaluator(self, views: Ints) -> Evaluator:
        return self._evaluators[self.checkpoint(int(read.players(views[0]))).num_players]
