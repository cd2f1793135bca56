"""Expert: a network, and a search that improves on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from briscola_env.agents.base import as_rows
from briscola_env.agents.bots import endgame
from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.networks.network import Network, NetworkAgent
from briscola_env.agents.search.rounds import Search, run
from briscola_env.engine.batch import Ints
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import read, rules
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

    def __init__(self, name: str, *checkpoints: Checkpoint, effort: int, seed: int | None) -> None:
        super().__init__(name, *checkpoints)
        self._critics = {checkpoint.num_players: Network(checkpoint.critic) for checkpoint in checkpoints}
        self._effort = effort
        self._seed = int(new_streams(seed, 1)[0])

    def act_rows(self, views: Ints) -> Ints:
        together = max(1, EFFORT_PER_BATCH // self._effort)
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
        run(*self._networks(view.num_players), {search: search.value_every_action()})
        return Analysis(
            search.action,
            {action: float(search.chances[action].mean()) for action in view.legal_actions},
            {action: 1.96 * search.gain(action, search.action)[1] for action in view.legal_actions},
        )

    def analyse_many(self, views: Sequence[View]) -> list[Analysis]:
        return [self.analyse(view) for view in views]

    def _searched(self, views: Ints) -> list[Search]:
        """For each view a search that has chosen its action."""
        actor, critic = self._networks(int(read.players(views[0])))
        searches, tasks = [], {}
        for view, logits in zip(views, self.logits(views), strict=True):
            streams = new_streams([self._seed, *view[rules.MOVES :].tolist()], 1)
            search = Search(actor, view, logits, self._effort, streams)
            searches.append(search)
            if endgame.is_endgame(view):
                search.action = endgame.best_card(view.tolist())[0]
            elif not rules.hand_decided(view):
                tasks[search] = search.choose()
        run(actor, critic, tasks)
        return searches

    def _networks(self, players: int) -> tuple[Network, Network]:
        return self._actors[players], self._critics[players]
