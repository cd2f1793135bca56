"""Expert: a network, and a search that improves on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from briscola_env.agents import endgame
from briscola_env.agents.base import as_rows
from briscola_env.agents.checkpoint import Checkpoint
from briscola_env.agents.network import Network, NetworkAgent
from briscola_env.agents.search import Search
from briscola_env.game import rules
from briscola_env.game.batch import Floats, Ints
from briscola_env.game.shuffle import new_streams
from briscola_env.game.view import View

DEFAULT_EFFORT = 64
MAX_EFFORT = 10_000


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
        pairs = zip(views, self.logits(views), strict=True)
        return np.array([self._choose(view, logits, self._search(view)) for view, logits in pairs], np.int64)

    def analyse(self, view: View) -> Analysis:
        """Expert's move, and the chance of winning the hand after every legal one."""
        rows = as_rows([view])
        row, search = rows[0], self._search(rows[0])
        best = self._choose(row, self.logits(rows)[0], search)
        if endgame.is_endgame(row):
            chances = {
                card: (1 + float(np.sign(endgame.card_value(row.tolist(), card)))) / 2 for card in view.hand
            }
            return Analysis(best, chances, dict.fromkeys(chances, 0.0))
        return Analysis(
            best,
            {action: float(search.chances(action).mean()) for action in view.legal_actions},
            {action: 1.96 * search.gain(action, best)[1] for action in view.legal_actions},
        )

    def analyse_many(self, views: Sequence[View]) -> list[Analysis]:
        return [self.analyse(view) for view in views]

    def _search(self, view: Ints) -> Search:
        players = int(view[rules.PLAYERS])
        streams = new_streams([self._seed, *view[rules.MOVES :].tolist()], 1)
        return Search(self._actors[players], self._critics[players], view, self._effort, streams)

    def _choose(self, view: Ints, logits: Floats, search: Search) -> int:
        if endgame.is_endgame(view):
            return endgame.best_card(view.tolist())[0]
        return int(logits.argmax()) if rules.hand_decided(view) else search.best_action(logits)
