"""Expert: a network, and a search that improves on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from briscola_env.agents.bots import endgame
from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.manners import NEVER_RIGHT, odd_actions
from briscola_env.agents.networks.checkpoint import Checkpoint, wrong_table
from briscola_env.agents.networks.tempered import HasLogits
from briscola_env.agents.search import belief
from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.agents.search.playout import is_teams_turn, play_out, team_up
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
RULED_OUT = -1e6  # as the logit of a legal action: it is valued, but never chosen


@dataclass(frozen=True)
class Analysis:
    action: int
    """What Expert plays."""
    chances: dict[int, float]
    """For every legal action, the chance of winning the hand after it. A draw counts as half."""
    margins: dict[int, float]
    """For every legal action, the 95% half-width of its difference in chance from `action`."""
    holders: dict[int, tuple[float, ...]] = field(default_factory=dict)
    """For each unseen card, the chance that each seat holds it. The rest is the stock's."""


class Expert(BuiltInAgent):
    """Its answers depend on the view and the seed alone, and it may be shared between threads."""

    searches = True

    def __init__(
        self,
        name: str,
        policy: HasLogits,
        evaluators: Mapping[int, Evaluator],
        *,
        effort: int,
        seed: int | None,
        settings: SearchSettings = SEARCH_V1,
    ) -> None:
        """`evaluators` has the policy, or a quicker likeness of it, and a critic, for each table size."""
        self.name, self._policy, self._evaluators = name, policy, evaluators
        self.table_sizes = tuple(evaluators)
        self._effort, self._settings = effort, settings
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
        """Expert's move, and the chance of winning the hand after every legal one."""
        rows = as_rows([view])
        (search,) = self._searched(rows)
        if endgame.is_endgame(rows[0]):
            values = {card: endgame.card_value(rows[0].tolist(), card) for card in view.hand}
            chances = {card: (1 + float(np.sign(value))) / 2 for card, value in values.items()}
            holders = dict.fromkeys(view.unseen, tuple(float(seat != view.seat) for seat in range(2)))
            return Analysis(search.action, chances, dict.fromkeys(chances, 0.0), holders)
        run(self._evaluator(rows), self._settings.styles, {search: search.value_every_action()})
        return Analysis(
            search.action,
            {action: float(search.chances[action].mean()) for action in view.legal_actions},
            {action: 1.96 * search.gain(action, search.action)[1] for action in view.legal_actions},
            belief.holders(search.worlds(), view.unseen),
        )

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
        for view, own in zip(views, np.split(playouts, len(views)), strict=True):
            if view.partner_hand is not None:
                team_up(own, view.seat)
        actions = evaluator.playout_logits(playouts, rows).argmax(axis=1)
        actions[is_teams_turn(playouts)] = rules.NO_ACTION
        chances = play_out(evaluator, self._settings.styles, playouts, actions, until_tricks, seats)
        outlooks: Floats = chances.reshape(len(views), worlds).mean(axis=1)
        return outlooks

    def _searched(self, views: Ints) -> list[Search]:
        """For each view a search that has chosen its action."""
        evaluator, logits = self._evaluator(views), self._policy.logits(views)
        if self._settings.mannerly:
            logits[odd_actions(views)[:, :NEVER_RIGHT].any(axis=1)] = RULED_OUT
        searches, tasks = [], {}
        for view, own in zip(views, logits, strict=True):
            search = Search(self._settings, view, own, self._effort, partial(self._worlds, view))
            searches.append(search)
            if endgame.is_endgame(view):
                cards = np.flatnonzero(own > RULED_OUT).tolist()
                search.action = max(cards, key=partial(endgame.card_value, view.tolist()))
            elif rules.hand_decided(view):
                continue
            elif _sees_partner(view):  # alone, or the plans would be made over other searches' worlds too
                run(evaluator, self._settings.styles, {search: search.choose()})
            else:
                tasks[search] = search.choose()
        run(evaluator, self._settings.styles, tasks)
        return searches

    def _worlds(self, view: Ints, number: int, moves: int) -> Ints:
        worlds = self._sample_worlds(view, number, moves)
        if _sees_partner(view):
            team_up(worlds, read.turn(view))
        return worlds

    def _sample_worlds(self, view: Ints, number: int, moves: int) -> Ints:
        evaluator = self._evaluators[read.players(view)]
        return belief.sample_worlds(evaluator, self._settings, view, number, moves, self._streams(view))

    def _streams(self, view: Ints) -> Streams:
        return new_streams([self._seed, *read.moves_and_hands(view)], 1)

    def _evaluator(self, views: Ints) -> Evaluator:
        if (players := int(read.players(views[0]))) not in self._evaluators:
            raise wrong_table(self.name, self.table_sizes[0], players)
        return self._evaluators[players]


def _sees_partner(view: Ints) -> bool:
    return bool(rules.partners_cards(view, read.turn(view)))
